"""Button ids: an action and its arguments, which is all the state that a message keeps."""

from enum import StrEnum


class Act(StrEnum):
    """Buttons outlive releases, so a value and its arguments keep their meaning for good."""

    NOTHING = "nothing"
    # The board
    MOVE = "move"
    MENU = "menu"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    HINT = "hint"
    BACK_TO_WINNABLE = "back"
    TYPE = "type"
    TYPED = "typed"
    PLAY_SUGGESTION = "accept"
    RESIGN = "resign"
    # Questions
    CHOOSE_READING = "reading"
    HINT_ANYWAY = "hint-anyway"
    GIVE_UP_RANKING = "forfeit"
    CANCEL = "cancel"
    # Starting and returning
    NEW_GAME = "new"
    OPEN = "open"
    TRY_DEAL = "try"
    # Study
    REVIEW = "review"
    MISTAKE = "mistake"
    REPLAY = "replay"
    STEP = "step"
    ANALYSE = "analyse"
    PRACTISE = "practise"
    # The daily
    DAILY = "daily"
    SOLUTION = "solution"
    SHARE_RESULT = "result"
    LEADERBOARD = "leaders"
    DAILY_SWITCH = "daily-switch"
    STOP_PINGING = "no-ping"
    # Watching
    WATCH = "watch"
    SUGGEST = "suggest"
    SUGGEST_PICKED = "suggest-pick"
    SUGGEST_TYPE = "suggest-type"
    SUGGEST_TYPED = "suggest-typed"
    SHOWING = "showing"
    STOP_SHOWING = "hide"
    ALLOW_PEEK = "peek"
    # The player's own
    SETTING = "setting"
    EXPORT = "export"
    ERASE = "erase"


ID_LENGTH = 100
Argument = int | str | None


def custom_id(act: Act, *arguments: Argument) -> str:
    words = (int(word) if isinstance(word, bool) else word for word in arguments)
    return ":".join([act.value, *("" if word is None else str(word) for word in words)])
