"""The buttons that post a score card, and that play its deal."""

from bot.games.actions import Action, OnGame


class PostCard(OnGame, name="beat"): ...


class PlayCard(Action, name="card"):
    """Only ever on the card's own message."""

    card_id: int


class DealCard(Action, name="card-deal"):
    card_id: int
