"""From Discord's markup to lines of plain spans, which the page shows as text."""

import re
from datetime import datetime
from typing import Any

Json = dict[str, Any]

_LINE = re.compile(r"(-# |#{1,3} |)(.*)")
_BULLET = re.compile("^- ")
_MARKUP = re.compile(
    r"\\(?P<escaped>\W|_)|(?P<bold>\*\*)|`(?P<code>[^`]+)`|<t:(?P<at>\d+)(?::\w)?>"
    r"|\[(?P<label>[^]]+)]\(<?(?P<href>https?://[^)>]+)>?\)|(?P<plain>[^\\*`<[]+|.)"
)


def lines_of(markup: str, now: datetime) -> list[Json]:
    return [
        {
            "small": start == "-# ",
            "spans": _spans(_BULLET.sub("• ", rest), start.startswith("#"), now),
        }
        for start, rest in _LINE.findall(markup)
        if rest.strip("\u200b ")
    ]


def _spans(line: str, bold: bool, now: datetime) -> list[Json]:
    spans: list[Json] = []
    for found in _MARKUP.finditer(line):
        if found["bold"]:
            bold = not bold
            continue
        span: Json = {"text": found["plain"] or found["escaped"] or found["label"] or ""}
        if found["code"]:
            span |= {"text": found["code"], "code": True}
        elif found["href"]:
            span["href"] = found["href"]
        elif found["at"]:  # by the server's clock too, as a phone's may be wrong
            span |= {"at": int(found["at"]), "until": int(found["at"]) - now.timestamp()}
        spans.append(span | {"bold": True} if bold else span)
    return spans
