"""What a button, menu or text box asks for. Its id is all the state that a message keeps."""

from dataclasses import Field, dataclass, fields
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar, NamedTuple, dataclass_transform, get_args, get_origin

from bot.engine.variants import VARIANTS

ID_LENGTH = 100
_STORED_BITS = 63
_KINDS: dict[str, type["Action"]] = {}

# A word is annotated with what reads it. If that fails, so does the reading of its id.
VariantId = Annotated[str, VARIANTS.__getitem__]


@dataclass_transform(frozen_default=True)
class Action:
    """Its id is its name and then each field, parted by colons. The last may be another action."""

    name: ClassVar[str]
    _fields: ClassVar[tuple[Field[Any], ...]]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name = name
        dataclass(cls, frozen=True)
        cls._fields = fields(cls)
        if name:
            assert name not in _KINDS
            _KINDS[name] = cls

    @property
    def id(self) -> str:
        values = [*vars(self).values()]
        while values and values[-1] == self._fields[len(values) - 1].default:
            values.pop()
        return ":".join([self.name, *map(_word, values)])

    @staticmethod
    def parse(custom_id: str) -> "Action":
        """Raises ValueError for an id that no action has."""
        try:
            kind = _KINDS[custom_id.partition(":")[0]]
            words = custom_id.split(":", len(kind._fields))[1:]
            return kind(*map(_value, words, (field.type for field in kind._fields)))
        except (LookupError, TypeError) as error:
            raise ValueError(custom_id) from error


def _word(value: object) -> str:
    if isinstance(value, Action):
        return value.id
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _value(word: str, annotation: Any) -> object:
    if annotation is Action:
        return Action.parse(word)
    if ":" in word or (annotation is int and int(word).bit_length() > _STORED_BITS):
        raise ValueError(word)
    if get_origin(annotation) is Annotated:
        get_args(annotation)[1](word)
        return word
    if kind_or_none := get_args(annotation):
        return _value(word, kind_or_none[0]) if word else None
    return {"0": False, "1": True}[word] if annotation is bool else annotation(word)


class OnGame(Action):
    game_id: int


class AtPosition(OnGame):
    """Made for one revision, so that a stale tap can't play another move."""

    revision: int


class Cancel(Action, name="cancel"): ...


class Anyway(Action, name="anyway"):
    """Do this, at the cost that a question has named."""

    then: Action


def is_agreed(action: Action | None) -> bool:
    """Whether it says Anyway, even within the answer to a later question."""
    return bool(action) and (isinstance(action, Anyway) or is_agreed(getattr(action, "then", None)))


class Nothing(Action, name="nothing"):
    """For buttons that are only labels. Ids must differ within a message."""

    distinction: str = ""


class Style(StrEnum):
    PLAIN = auto()
    PRIMARY = auto()
    SUCCESS = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    action: Action
    style: Style = Style.PLAIN
    disabled: bool = False
