"""Reading a tree of components, and the limits on it that the OpenAPI file leaves out."""

from collections import Counter
from enum import IntEnum

from tests.standin.errors import require_valid

MAX_COMPONENTS = 40
MAX_V2_CHARACTERS = 4000
MAX_CONTENT_CHARACTERS = 2000
MAX_CLASSIC_ROWS = 5


class Kind(IntEnum):
    ROW = 1
    BUTTON = 2
    STRING_SELECT = 3
    TEXT_INPUT = 4
    ROLE_SELECT = 6
    TEXT_DISPLAY = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    LABEL = 18


def walk(components):
    """Every component in the tree, in reading order."""
    found = []
    for component in components:
        found.append(component)
        if "components" in component:
            found += walk(component["components"])
        for key in ("accessory", "component"):
            if key in component:
                found += walk([component[key]])
    return found


def find(components, kind):
    return [component for component in walk(components) if component["type"] == kind]


def media_items(components):
    """The gallery items and thumbnails, each with its `media` and `description`."""
    galleries = find(components, Kind.GALLERY)
    items = [item for gallery in galleries for item in gallery["items"]]
    return items + find(components, Kind.THUMBNAIL)


def media_references(components):
    """Every `{"url": ...}` through which a component shows a picture or offers a file."""
    files = [component["file"] for component in find(components, Kind.FILE)]
    return [item["media"] for item in media_items(components)] + files


def number(components):
    """Give an id to each component that lacks one, as Discord does."""
    everything = walk(components)
    taken = {component.get("id") for component in everything}
    free = (n for n in range(1, 2 * len(everything) + 1) if n not in taken)
    for component in everything:
        component["id"] = component.get("id") or next(free)


def check_controls(components):
    everything = walk(components)
    _require_unique("custom_id", [c["custom_id"] for c in everything if c.get("custom_id")])
    for component in everything:
        if component["type"] == Kind.STRING_SELECT:
            _require_unique("option value", [option["value"] for option in component["options"]])
        elif component["type"] == Kind.ROW and len(component["components"]) > 1:
            require_valid(
                all(child["type"] == Kind.BUTTON for child in component["components"]),
                "only buttons can share a row",
            )


def check_v2_message(message):
    require_valid(not message.content, "a Components V2 message cannot have content")
    require_valid(not message.embeds, "a Components V2 message cannot have embeds")
    count = len(walk(message.components))
    require_valid(count <= MAX_COMPONENTS, f"{count} components, over {MAX_COMPONENTS}")
    length = sum(len(text["content"]) for text in find(message.components, Kind.TEXT_DISPLAY))
    require_valid(length <= MAX_V2_CHARACTERS, f"{length} characters, over {MAX_V2_CHARACTERS}")


def check_classic_message(message):
    length = len(message.content)
    require_valid(
        length <= MAX_CONTENT_CHARACTERS, f"{length} characters, over {MAX_CONTENT_CHARACTERS}"
    )
    require_valid(
        len(message.components) <= MAX_CLASSIC_ROWS
        and all(component["type"] == Kind.ROW for component in message.components),
        f"without the Components V2 flag, only {MAX_CLASSIC_ROWS} action rows are allowed",
    )


def _require_unique(name, values):
    repeated = [value for value, count in Counter(values).items() if count > 1]
    require_valid(not repeated, f"duplicate {name} {repeated}")
