"""What a button, menu or text box asks for. Its id is all the state that a message keeps."""

from dataclasses import Field, dataclass, fields
from typing import Any, ClassVar, Self, dataclass_transform, get_args

ID_LENGTH = 100


@dataclass_transform(frozen_default=True)
class Action:
    """Buttons outlive releases: a name and its fields stay for good, and gain only optional ones.

    The id is the name and then each field, parted by colons.
    """

    name: ClassVar[str]
    _fields: ClassVar[tuple[Field[Any], ...]]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name = name
        dataclass(cls, frozen=True)
        cls._fields = fields(cls)

    @property
    def id(self) -> str:
        values = [*vars(self).values()]
        while values and values[-1] == self._fields[len(values) - 1].default:
            values.pop()
        return ":".join([self.name, *map(_word, values)])

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        """The last field takes the rest of the id, so it can hold another action's."""
        words = custom_id.split(":", len(cls._fields))[1:]
        return cls(*map(_value, words, (field.type for field in cls._fields)))


def _word(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _value(word: str, annotation: Any) -> object:
    kind, *optional = get_args(annotation) or [annotation]
    if optional and not word:
        return None
    return word == "1" if kind is bool else kind(word)


class OnGame(Action):
    game_id: int


class AtPosition(OnGame):
    """Made for one revision, so that a stale tap can't play another move."""

    revision: int


class Cancel(Action, name="cancel"): ...


class Nothing(Action, name="nothing"):
    """For buttons that are only labels. Ids must differ within a message."""

    distinction: str = ""
