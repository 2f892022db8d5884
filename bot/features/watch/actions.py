"""The buttons of spectators, and of a player who is being watched."""

from typing import Annotated

from bot.engine.moves import Move
from bot.games.actions import Action, AtPosition, OnGame


class Watch(Action, name="watch"):
    user_id: int
    game_id: int | None = None


class OfferSuggestions(OnGame, name="suggest"): ...


class PickSuggestion(AtPosition, name="suggest-pick"):
    menu: int


class OpenSuggestionBox(AtPosition, name="suggest-type"): ...


class SubmitSuggestionBox(AtPosition, name="suggest-typed"): ...


class PlaySuggestion(AtPosition, name="accept"):
    code: Annotated[str, Move.from_code]


class ShowWatchers(OnGame, name="showing"): ...


class AllowPeek(OnGame, name="peek"):
    allowed: bool
