"""How a game is put into words and pictures, on its board and wherever else it is shown."""

from collections.abc import Iterator, Sequence
from itertools import islice

import discord

from bot.chat.layout import mention, small
from bot.chat.options import DIFFICULTIES
from bot.engine.cards import Card
from bot.engine.game import Game
from bot.engine.moves import Move, Place
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.games.values import Par, ParState, Status
from bot.games.views import GameView, Summary
from bot.locales import _, ngettext, per_language
from bot.wording.moves import describe, move_label, place_name
from bot.wording.scenes import hint_of, scene_of
from render.scene import Hint, Scene

_MENU_MOVES = 75  # three menus; any more can still be typed
_STEPS_RECOUNTED = 3  # lines, which is what a board has room for
_CARDS_NAMED = 6


def move_count(count: int) -> str:
    return ngettext("{n} move", "{n} moves", count)


def par_label(par: Par) -> str | None:
    if par.moves is None:
        return _("unwinnable") if par.state is ParState.UNWINNABLE else None
    return _("par {n}", n=par.moves) if par.proved else _("best known {n}", n=par.moves)


def against_par(score: int, par: Par) -> str:
    over = score - (par.moves or 0)
    if not over:
        return _("level with par") if par.proved else _("level with best known")
    if over < 0:
        return _("{n} under best known", n=-over)
    return _("{n} over par", n=over) if par.proved else _("{n} over best known", n=over)


def status_line(game: Summary) -> str:
    """Moves against par: ``12 moves · par 25``."""
    score = move_count(game.score)
    if game.goal:
        return f"{score} · {game.goal}"
    if game.status is Status.WON:
        score = ngettext("Won in {n}", "Won in {n}", game.score)
    elif game.status is Status.RESIGNED:
        score = ngettext("Resigned at {n} move", "Resigned at {n} moves", game.score)
    return " · ".join(filter(None, [score, par_label(game.par)]))


def title_line(game: Summary) -> str:
    player = mention(game.player_id)
    who = _("hosted by {player}", player=player) if game.shared else player
    return f"**{game.title}** · {who}"


def marks(game: Summary) -> list[str]:
    earned = {_("clean"): game.clean, _("hinted"): game.hinted, _("helped"): game.helped}
    return [mark for mark, applies in earned.items() if applies]


def standing(game: Summary, *more: str | None) -> str:
    """In small print: ``12 moves · par 25 · Hard · hinted``."""
    level = game.difficulty and _(DIFFICULTIES[game.difficulty])
    return small(" · ".join(filter(None, [status_line(game), level, *marks(game), *more])))


def heading(game: Summary) -> str:
    return f"{title_line(game)}\n{standing(game)}"


def slips_left(game: Summary) -> str | None:
    if game.slips_left is None:
        return None
    if not game.slips_left:
        return _("no free undo")
    return ngettext("{n} free undo", "{n} free undos", game.slips_left)


def result_line(game: Summary) -> str:
    if game.status is not Status.WON:
        return _("The table is closed.") if game.shared else _("Resigned.")
    score = game.score
    if game.par.moves is None or game.goal:
        return ngettext("🎉 **Won in {n} move**!", "🎉 **Won in {n} moves**!", score)
    if game.par == Par.known(score, proved=True):
        return ngettext(
            "🎉 **Won in {n} move**: par, a perfect game!",
            "🎉 **Won in {n} moves**: par, a perfect game!",
            score,
        )
    margin = against_par(score, game.par)
    return ngettext(
        "🎉 **Won in {n} move**, {margin}.",
        "🎉 **Won in {n} moves**, {margin}.",
        score,
        margin=margin,
    )


def scene(view: GameView, status: str | None = None, marked: Move | None = None) -> Scene:
    hint = None
    if move := marked or (view.hint and view.hint.move):
        hint = hint_of(move)
    elif view.hint and view.hint.card:
        hint = Hint(view.hint.card.code)
    return scene_of(
        view.position,
        last_step=view.recent[0] if view.recent else None,
        hint=hint,
        title=view.summary.title,
        status=status or status_line(view.summary),
        deck=view.reader.deck,
    )


def recount(steps: Sequence[Step]) -> str:
    """How moves were read, and what then went home by itself."""
    lines = [describe(step) for step in steps[-_STEPS_RECOUNTED:]]
    if len(steps) > _STEPS_RECOUNTED:
        cost = sum(step.move.cost for step in steps[: 1 - _STEPS_RECOUNTED])
        lines[0] = ngettext("{n} move, then:", "{n} moves, then:", cost)
    return "\n".join([*lines, *_gone_home(steps)])


def recount_action(steps: Sequence[Step]) -> str:
    """The same for one move, or for a dig, which takes one sentence."""
    if len(steps) <= 1:
        return recount(steps)
    moves = ", ".join(move_label(step.move) for step in steps)
    cost = sum(step.move.cost for step in steps)
    dug = ngettext("Dug in {n} move: {moves}", "Dug in {n} moves: {moves}", cost, moves=moves)
    return "\n".join([dug, *_gone_home(steps)])


def _gone_home(steps: Sequence[Step]) -> Iterator[str]:
    gone = [str(card) for step in steps for card in step.automatic]
    if len(gone) > _CARDS_NAMED:
        yield small(ngettext("{n} card went home.", "{n} cards went home.", len(gone)))
    elif gone:
        cards = ", ".join(gone)
        yield small(ngettext("{cards} went home.", "{cards} went home.", len(gone), cards=cards))


def taken_back(before: Game, after: Game) -> str:
    steps = list(islice(before.backwards(), before.depth - after.depth))
    if len(steps) == 1:
        what = _("Took back {move}.", move=move_label(steps[0].move))
    else:
        what = ngettext("Took back {n} move.", "Took back {n} moves.", len(steps))
    if before.slips_left and not after.slips_left:
        cost = _("That was the last free undo. From here on, moves taken back still count.")
    elif after.slips_left and after.score == before.score and any(s.move.cost for s in steps):
        cost = _("Not free: a free undo takes back only the action just made.")
    else:
        return what
    return f"{what}\n{small(cost)}"


def move_options(position: Position, legal: Sequence[Move] = ()) -> list[discord.SelectOption]:
    moves = (legal or legal_moves(position))[:_MENU_MOVES]
    return [_move_option(move, *position.find(move.card)) for move in moves]


@per_language(2048)
def _move_option(move: Move, source: Place, run: tuple[Card, ...]) -> discord.SelectOption:
    origin = ngettext("From {place}", "{n} cards from {place}", len(run), place=place_name(source))
    return discord.SelectOption(label=move_label(move), value=move.code, description=origin)


def still_winnable(needed: int, proved: bool) -> str:
    if not needed:
        return _("This position can be won with no more moves than those to the foundations.")
    if proved:
        return ngettext(
            "This position can still be won, in {n} more move at best.",
            "This position can still be won, in {n} more moves at best.",
            needed,
        )
    return ngettext(
        "This position can still be won: I see {n} more move.",
        "This position can still be won: I see {n} more moves.",
        needed,
    )
