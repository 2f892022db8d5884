from datetime import UTC, datetime

import pytest

from bot.chat.escaping import escaped
from bot.web.text import lines_of
from tests.web.harness import words_in

NOW = datetime.fromtimestamp(100, UTC)


def test_markup_becomes_spans():
    lines = lines_of("-# **Up** <t:160:R>\n\u200b\n[here](https://example.org) `a*b`", NOW)
    assert [line["small"] for line in lines] == [True, False]
    assert [span for line in lines for span in line["spans"] if span["text"] != " "] == [
        {"text": "Up", "bold": True},
        {"text": "", "at": 160, "until": 60},
        {"text": "here", "href": "https://example.org"},
        {"text": "a*b", "code": True},
    ]


@pytest.mark.parametrize(
    "name",
    ["**Gentoo**", "[x](https://example.org)", "<t:1:R>", "<b>", "`a`", "a_b_c\\", "# 1", "-# 1"],
)
def test_a_name_stays_text(name):
    (line,) = lines_of(escaped(name), NOW)
    assert words_in([line]).replace("\u200b", "") == name
    assert all(span.keys() == {"text"} for span in line["spans"])
