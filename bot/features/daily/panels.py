"""A result to share."""

from bot.chat.escaping import escaped_name
from bot.chat.layout import Panel
from bot.engine.game import Game, MoveMade
from bot.features.daily.actions import PlayItToo
from bot.features.member_posts.tables import MemberPost
from bot.features.play.wording import against_par, move_count
from bot.features.study.panels import SQUARES
from bot.features.study.review import Quality, Review
from bot.games.actions import Button
from bot.games.model import Snapshot
from bot.games.views import Summary
from bot.locales import _

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SQUARES_IN_A_ROW, _SQUARES_SHOWN = 10, 200


def _square(made: MoveMade, quality: Quality) -> str:
    """However good it was, a move that was taken back still cost one."""
    wasted = made.undone and quality in (Quality.BEST, Quality.UNPROVED)
    return SQUARES[Quality.COSTLY if wasted else quality]


def squares_of(game: Game, review: Review) -> list[str]:
    """One for each move on the score. The review of a long game lacks its first moves."""
    history = game.history()
    qualities = [Quality.UNPROVED] * (len(history) - len(review.moves))
    qualities += [move.quality for move in review.moves]
    return [_square(*move) for move in zip(history, qualities, strict=True) if move[0].number]


def result_text(game: Summary, name: str, squares: list[str], streak: int) -> str:
    """Nothing here tells a card or a move."""
    rows = [
        "".join(squares[start : start + _SQUARES_IN_A_ROW])
        for start in range(0, min(len(squares), _SQUARES_SHOWN), _SQUARES_IN_A_ROW)
    ]
    hinted = " · " + _("💡 with hints") if game.hinted else ""
    lines = (
        f"**{game.title}** · {escaped_name(name)}",
        f"{move_count(game.score)}, {against_par(game.score, game.par)} · 🔥 {streak}{hinted}",
        "\n".join(rows) + ("…" if len(squares) > _SQUARES_SHOWN else ""),
    )
    return "\n".join(filter(None, lines))


def result_panel(view: Snapshot, post: MemberPost) -> Panel | None:
    """None for one that was shared before its words were stored."""
    play = Button(_("Play it too"), PlayItToo(post.subject_id))
    return Panel(post.text).buttons(play) if post.text else None
