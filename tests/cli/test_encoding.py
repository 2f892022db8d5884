"""Output where the system's encoding has no suits, as in a pipe on Windows."""

import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.mark.parametrize(
    "arguments",
    [
        ["show", "--deal", "1"],
        ["show", "--deal", "1", "--moves", "KS to foundation"],
        ["show", "--help"],
    ],
)
@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_output_is_utf8_whatever_the_system_says(arguments, encoding):
    plain, narrow = (CliRunner(name).invoke(main, arguments) for name in ("utf-8", encoding))
    assert not plain.output.isascii()
    assert (narrow.exit_code, narrow.output_bytes) == (plain.exit_code, plain.output_bytes)
