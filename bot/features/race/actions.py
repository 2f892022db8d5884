"""The buttons of invitations, lobbies and results."""

from bot.games.actions import Action


class OnContest(Action):
    contest_id: int


class Begin(OnContest, name="contest-begin"):
    """Accept a duel, or start a race."""


class Join(OnContest, name="contest-join"): ...


class Leave(OnContest, name="contest-leave"): ...


class OpenBoard(OnContest, name="contest-board"):
    on_call: bool = False  # tells the call's button from the card's


class ShowResult(OnContest, name="contest-result"):
    on_result: bool = False  # tells the result's button from the card's


class Rematch(OnContest, name="contest-rematch"): ...


class ReviewMine(OnContest, name="contest-review"): ...


class PlayTournament(OnContest, name="tournament-play"): ...


class CallOff(OnContest, name="tournament-off"):
    confirmed: bool = False


class StopRepeating(OnContest, name="tournament-once"): ...
