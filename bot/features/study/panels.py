"""Reviews, analysis, replays and earlier positions, for one reader at a time."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle

from bot.chat.layout import Button, Panel, small
from bot.engine.moves import Move
from bot.features.play import wording
from bot.features.play.board_panel import Addition
from bot.features.study import actions
from bot.features.study.review import Judgement, Outlook, Quality, Review
from bot.games.model import SavedGame, Snapshot
from bot.games.views import GameView, Summary
from bot.locales import _, ngettext
from bot.solver.results import Verdict
from bot.wording.moves import move_label
from bot.wording.pictures import review_chart
from render.charts.review import draw_review
from render.scene import ChartPoint, Grade, ReviewChart

SQUARES = {
    Quality.BEST: "🟩",
    Quality.COSTLY: "🟨",
    Quality.LOSING: "🟥",
    Quality.ALREADY_LOST: "⬛",
    Quality.UNPROVED: "⬜",
}
_GRADES: dict[Quality, Grade] = {
    Quality.BEST: "best",
    Quality.COSTLY: "costly",
    Quality.LOSING: "losing",
}
_MISTAKES_LISTED = 8


def review_button(game_id: int) -> Button:
    return Button(_("Review"), actions.ShowReview(game_id), ButtonStyle.primary)


def shortest_button(game_id: int) -> Button:
    return Button(_("Shortest win"), actions.ShowReplay(game_id, shortest=True))


def ways_to_look_back(view: Snapshot, saved: SavedGame) -> Addition | None:
    if saved.playing or not saved.mode.allows_help:
        return None
    replay = Button(_("Replay"), actions.ShowReplay(saved.id))
    return Addition(buttons=[review_button(saved.id), replay])


def chart_of(review: Review, title: str) -> ReviewChart:
    first = review.moves[0]
    points = [ChartPoint(first.before.needed, first.before.proved, None)]
    points += [
        ChartPoint(move.after.needed, move.after.proved, _GRADES.get(move.quality, "unknown"))
        for move in review.moves
    ]
    return review_chart(tuple(points), title, first.number)


def _verdict_on(mistake: Judgement) -> str:
    facts = {"number": mistake.number, "move": move_label(mistake.move)}
    if mistake.quality is Quality.LOSING:
        harm = _("Move {number}, {move}, lost the game.", **facts)
    elif mistake.before.proved and mistake.after.proved:
        harm = ngettext(
            "Move {number}, {move}, cost {n} move.",
            "Move {number}, {move}, cost {n} moves.",
            mistake.extra,
            **facts,
        )
    else:
        harm = ngettext(
            "Move {number}, {move}, cost at least {n} move.",
            "Move {number}, {move}, cost at least {n} moves.",
            mistake.extra,
            **facts,
        )
    assert mistake.before.move
    better = _("Better: **{move}**", move=move_label(mistake.before.move))
    return f"{SQUARES[mistake.quality]} {harm} {better}"


def _tally(review: Review) -> Iterator[str]:
    counts = Counter(move.quality for move in review.moves)
    names = {
        Quality.BEST: _("best"),
        Quality.COSTLY: _("cost extra moves"),
        Quality.LOSING: _("lost the game"),
        Quality.ALREADY_LOST: _("played when already lost"),
        Quality.UNPROVED: _("not proved either way"),
    }
    yield from (f"{SQUARES[one]} {counts[one]} {names[one]}" for one in names if counts[one])
    if review.taken_back:
        yield ngettext("↩️ {n} taken back", "↩️ {n} taken back", len(review.taken_back))


def review_panel(game: Summary, review: Review) -> Panel:
    panel = Panel(_("**Review of {title}**", title=game.title), small(wording.status_line(game)))
    if not review.moves:
        return panel.text(_("No move has been played.")).buttons(shortest_button(game.id))
    tally, mistakes, first = list(_tally(review)), review.mistakes, review.moves[0].number
    alt = f"{_('Chart of the moves still needed after each move.')} {', '.join(tally)}"
    panel.picture("chart.png", partial(draw_review, chart_of(review, game.title)), alt)
    panel.text(*tally, small(_("From move {number} on.", number=first)) if first > 1 else None)
    unlisted = len(mistakes) - _MISTAKES_LISTED
    panel.text(
        *map(_verdict_on, mistakes[:_MISTAKES_LISTED]),
        small(_("And {n} more.", n=unlisted)) if unlisted > 0 else None,
    )
    step = Button(_("Step through mistakes"), actions.ShowMistake(game.id, 0), ButtonStyle.primary)
    return panel.buttons(step if mistakes else None, shortest_button(game.id))


def _position(view: GameView, when: str, best: Move | None) -> Panel:
    scene = wording.scene(view, wording.move_count(view.score), best)
    return Panel(f"**{view.summary.title}** · {when}").scene(scene, view.reader.text_board)


def _practise_button(game_id: int, number: int) -> Button:
    return Button(_("Play from here"), actions.PlayFromHere(game_id, number), ButtonStyle.success)


def mistake_panel(view: GameView, mistakes: list[Judgement], index: int) -> Panel:
    game_id, mistake, count = view.summary.id, mistakes[index], len(mistakes)
    when = _("mistake {number} of {count}", number=index + 1, count=count)
    panel = _position(view, when, mistake.before.move).text(_verdict_on(mistake))
    return panel.buttons(
        Button(_("◀ Earlier"), actions.ShowMistake(game_id, index - 1), disabled=not index),
        Button(_("Chart"), actions.ShowReview(game_id, in_place=True)),
        Button(_("Later ▶"), actions.ShowMistake(game_id, index + 1), disabled=index + 1 == count),
        _practise_button(game_id, mistake.number),
    )


def _analysis(outlook: Outlook) -> str:
    if outlook.verdict is Verdict.UNWINNABLE:
        return _("This position cannot be won.")
    if outlook.needed is None or not outlook.move:
        return _("I found neither a win from here nor a proof that there is none.")
    move = move_label(outlook.move)
    best = _("Best move: **{move}**", move=move)
    advice = best if outlook.proved else _("My move: **{move}**", move=move)
    return f"{wording.still_winnable(outlook.needed, outlook.proved)}\n{advice}"


def position_panel(view: GameView, number: int, made: int, outlook: Outlook | None) -> Panel:
    """The position before a numbered move, with the solver's view of it if one is given."""
    game_id, over, now = view.summary.id, view.position.won, number > made
    when = _("as it stands") if now else _("before move {number} of {n}", number=number, n=made)
    panel = _position(view, when, outlook.move if outlook else None).text(
        wording.recount(view.recent[:1]),
        f"💡 {_analysis(outlook)}" if outlook and not over else None,
    )
    earlier, later = (actions.ShowPosition(game_id, number + by, True) for by in (-1, 1))
    return panel.buttons(
        Button(_("◀ Earlier"), earlier, disabled=number == 1),
        Button(_("Analysis"), actions.Analyse(game_id, number, in_place=True), disabled=over),
        Button(_("Later ▶"), later, disabled=now),
        None if over else _practise_button(game_id, number),
    )
