"""The page's own words, by the keys that its scripts use."""

from bot.engine.cards import DECK
from bot.locales import N_, _
from bot.wording.pictures import spoken_card

_WORDS = {
    "games": N_("Games"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Hint"),
    "more": N_("More"),
    "close": N_("Close"),
    "solved": N_("Solved!"),
    "tryAgain": N_("Try again"),
    "slow": N_("Waiting…"),
    "reconnecting": N_("Reconnecting…"),
    "unsaved": N_("The connection was lost, so your last move may not have been saved."),
    "keys": N_(
        "The arrow keys go from card to card. Enter plays a card, or offers its places if it has"
        " several."
    ),
    "oldLink": N_(
        "This link has been used, or is more than ten minutes old. For a new one, tap Full screen"
        " on a board in Discord."
    ),
    "signedOut": N_(
        "You are not signed in here. For a link, tap Full screen on a board in Discord."
    ),
    "tooManyTabs": N_("You have the board open in too many tabs. Close one, then try again."),
}


def page_words() -> dict[str, str]:
    """With each card's name, by its code."""
    names = {card.code: spoken_card(card.code) for card in DECK}
    return {key: _(message) for key, message in _WORDS.items()} | names
