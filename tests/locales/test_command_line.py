import os
import subprocess
import sys

import pytest

from tests.locales.catalogues import ROOT


@pytest.mark.parametrize(
    ("command", "words"),
    [("show --deal 1001", "Empty column takes"), ("solve 1001", "Deal 1001: winnable in")],
)
def test_the_command_line_is_in_english_on_a_german_machine(command, words):
    german = os.environ | dict.fromkeys(("LANG", "LC_ALL", "LANGUAGE"), "de_DE.UTF-8")
    arguments = [sys.executable, "-m", "bot.cli", *command.split()]
    assert words in subprocess.check_output(arguments, cwd=ROOT, env=german, encoding="utf-8")
