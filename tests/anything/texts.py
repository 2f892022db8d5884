"""Every text that the bot shows, and Discord's limits on each kind."""

from typing import NamedTuple

LIMITS = {
    "content": 2000,
    "text": 4000,  # all the texts of a message together
    "button": 80,
    "menu prompt": 150,
    "option": 100,
    "option description": 100,
    "alt text": 1024,
    "box title": 45,
    "box label": 45,
    "box prompt": 100,
    "suggestion": 100,
    "id": 100,
}
MOST_COMPONENTS, MOST_OPTIONS = 40, 25
BUTTON, MENU, TEXT_INPUT, TEXT, LABEL = 2, 3, 4, 10, 18
_FIELDS = {
    BUTTON: {"label": "button"},
    TEXT_INPUT: {"label": "box label", "placeholder": "box prompt"},
    TEXT: {"content": "text"},
    LABEL: {"label": "box label", "description": "box prompt"},
}
_OTHER_FIELDS = {"placeholder": "menu prompt", "description": "alt text"}


class Text(NamedTuple):
    kind: str  # a key of LIMITS
    words: str


class Showing(NamedTuple):
    """One message as it was sent or edited, one text box, or one list of suggestions."""

    texts: list[Text]
    fresh: list[Text]  # those that it did not have before
    parts: list[dict]  # its components, flattened
    viewer: int | None  # None if a server's whole channel sees it
    guild_id: int | None
    message_id: int | None = None
    files: tuple[str, ...] = ()  # the content of those that are JSON


def parts_of(components):
    for part in components:
        yield part
        yield from parts_of(part.get("components", ()))
        yield from parts_of(part[key] for key in ("accessory", "component") if key in part)


def texts_of(parts):
    for part in parts:
        fields = _FIELDS.get(part["type"], _OTHER_FIELDS)
        found = [(kind, part.get(key)) for key, kind in fields.items()]
        found += [("alt text", item.get("description")) for item in part.get("items", ())]
        for option in part.get("options", ()):
            found += [("option", option["label"])]
            found += [("option description", option.get("description"))]
        yield from (Text(kind, words) for kind, words in found if words)


def past_limits(showing):
    texts = [text for text in showing.texts if text.kind != "text"]
    texts += [Text("text", "".join(words for kind, words in showing.texts if kind == "text"))]
    texts += [Text("id", part.get("custom_id") or "") for part in showing.parts]
    for kind, words in texts:
        if len(words) > LIMITS[kind]:
            yield f"{kind} of {len(words)} characters, past {LIMITS[kind]}: {words}"
    if len(showing.parts) > MOST_COMPONENTS:
        yield f"a message has {len(showing.parts)} components"
    if any(len(part.get("options", ())) > MOST_OPTIONS for part in showing.parts):
        yield "a menu has too many options"
