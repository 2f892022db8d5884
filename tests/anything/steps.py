"""What was done in one step, as far as the checks need to know."""

from dataclasses import dataclass, field

from bot.games.actions import Action


def name_of(custom_id):
    return custom_id.partition(":")[0]


def named(custom_id, *fields):
    """The values of these fields in a button's id, and in any id that it carries."""
    try:
        action = Action.parse(custom_id)
    except ValueError:  # a menu's option
        return set()
    found = {getattr(action, name, None) for name in fields} - {None}
    return found | named(action.then.id, *fields) if hasattr(action, "then") else found


def games_named(custom_id):
    return named(custom_id, "game_id")


@dataclass
class Step:
    told: str
    user_id: int | None = None  # None for the clock and for restarts
    channel_id: int | None = None
    asked: str = ""  # the command, the typed text or the button's name
    ids: tuple[str, ...] = ()  # of the button or text box, or of the menu and its option
    overheard: bool = False
    answers_question: bool = False
    showings: list = field(default_factory=list)

    @property
    def games(self):
        return set().union(*map(games_named, self.ids))
