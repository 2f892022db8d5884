"""A review and its mistakes, for one reader at a time."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from bot.chat.layout import Panel, small
from bot.features.play import wording
from bot.features.study import actions
from bot.features.study.review import Judgement, Quality, Review
from bot.features.study.steps import PositionPanel, practise_button
from bot.games.actions import Action, Button, Style
from bot.games.additions import Addition
from bot.games.model import SavedGame, Snapshot
from bot.games.values import Audience
from bot.games.views import GameView, Summary
from bot.locales import _, ngettext
from bot.solver.results import Verdict
from bot.wording.moves import move_label
from bot.wording.pictures import review_chart
from render.charts.review import draw_review
from render.scene import ChartPoint, Grade, ReviewChart

AddsToMistake = Callable[[SavedGame, Judgement, int], Awaitable[Button | None]]  # for a reader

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
    return Button(_("Review"), actions.ShowReview(game_id), Style.PRIMARY)


def shortest_button(game_id: int) -> Button:
    return Button(_("Shortest win"), actions.ShowReplay(game_id, shortest=True))


def stop_showing_button(saved: SavedGame) -> Button | None:
    """For an ended game that was shared, which its last live board lets others review."""
    if saved.playing or saved.audience is not Audience.SHARED or not saved.mode.allows_help:
        return None
    return Button(_("Stop showing"), actions.StopShowing(saved.id, in_place=False))


def ways_to_look_back(view: Snapshot, saved: SavedGame) -> Addition | None:
    if saved.playing or not saved.mode.allows_help:
        return None
    replay = Button(_("Replay"), actions.ShowReplay(saved.id))
    stop = stop_showing_button(saved)
    return Addition(buttons=[review_button(saved.id), replay], last_rows=[stop] if stop else [])


def chart_of(review: Review, title: str) -> ReviewChart:
    start = review.moves[0].before
    points = [ChartPoint(start.needed, start.proved, None)]
    for move in review.charted:
        grade = _GRADES.get(move.quality, "unknown")
        points.append(ChartPoint(move.after.needed, move.after.proved, grade, move.on_score))
    return review_chart(tuple(points), title, len(review.unexamined) + 1)


def cost_of_mistake(extra: int | None, exact: bool) -> str:
    if extra is None:
        return _("It lost the game.")
    if exact:
        return ngettext("It cost {n} move.", "It cost {n} moves.", extra)
    return ngettext("It cost at least {n} move.", "It cost at least {n} moves.", extra)


def _harm(mistake: Judgement) -> str:
    if n := mistake.estimate:
        return ngettext("Estimate: it cost {n} move.", "Estimate: it cost {n} moves.", n)
    extra = None if mistake.quality is Quality.LOSING else mistake.extra
    return cost_of_mistake(extra, mistake.before.proved and mistake.after.proved)


def _verdict_on(mistake: Judgement, review: Review) -> str:
    move = move_label(mistake.move)
    if mistake.on_score:
        played = _("Move {number}: {move}.", number=mistake.score, move=move)
    else:
        played = _("Before move {number}: {move}.", number=mistake.score + 1, move=move)
    undone = " ↩️" if mistake.number in review.taken_back else ""
    return f"{SQUARES[mistake.quality]} {played} {_harm(mistake)}{undone}"


def _counted(quality: Quality, n: int) -> str:
    match quality:
        case Quality.BEST:
            return ngettext("{n} best move", "{n} best moves", n)
        case Quality.COSTLY:
            return ngettext("{n} costly move", "{n} costly moves", n)
        case Quality.LOSING:
            return ngettext("{n} losing move", "{n} losing moves", n)
        case Quality.ALREADY_LOST:
            return ngettext("{n} move when already lost", "{n} moves when already lost", n)
        case Quality.UNPROVED:
            return ngettext("{n} move not proved either way", "{n} moves not proved either way", n)


def _tally(review: Review) -> Iterator[str]:
    moves = [*review.unexamined, *review.charted]
    counts = Counter(move.quality for move in moves)
    yield from (f"{SQUARES[one]} {_counted(one, counts[one])}" for one in SQUARES if counts[one])
    if undone := sum(move.number in review.taken_back for move in moves):
        yield ngettext("↩️ {n} of these taken back", "↩️ {n} of these taken back", undone)


def _estimated_free(review: Review) -> str | None:
    if not (n := sum(move.estimate == 0 for move in review.charted)):
        return None
    return small(
        ngettext(
            "Estimate: {n} unproved move cost nothing.",
            "Estimate: {n} unproved moves cost nothing.",
            n,
        )
    )


def unplayed_panel(game: Summary) -> Panel:
    panel = Panel(_("No move has been played in **{title}**.", title=game.title))
    return panel.buttons(shortest_button(game.id))


class ReviewPanel(Panel):
    steps: list[tuple[Judgement, Action]]  # each charted move, and what opens it


def review_panel(game: Summary, review: Review) -> Panel:
    """It names no better move, so that the reader can look for each one first."""
    heading = _("**Review of {title}**", title=game.title)
    panel = ReviewPanel(heading, small(wording.status_line(game)))
    tally, first, fatal = list(_tally(review)), len(review.unexamined) + 1, review.fatal
    alt = _("Chart of the moves still needed after each move: {tally}", tally=", ".join(tally))
    panel.picture("chart.png", partial(draw_review, chart_of(review, game.title)), alt)
    panel.text(*tally, small(_("From move {number} on.", number=first)) if first > 1 else None)
    mistakes = review.mistakes
    asks = {move.number: actions.ShowMistake(game.id, n) for n, move in enumerate(mistakes)}
    panel.steps = [
        (move, asks.get(move.number, actions.ShowPosition(game.id, move.number, True)))
        for move in review.charted
    ]
    worst_first = sorted(mistakes, key=lambda m: (m is not fatal, m.quality is not Quality.LOSING))
    harmful = [*worst_first, *(move for move in review.charted if move.estimate)]
    unlisted = len(harmful) - _MISTAKES_LISTED
    panel.text(
        *(_verdict_on(mistake, review) for mistake in harmful[:_MISTAKES_LISTED]),
        small(_("And {n} more.", n=unlisted)) if unlisted > 0 else None,
        _estimated_free(review),
    )
    if not mistakes:
        return panel.buttons(shortest_button(game.id))
    begin = actions.ShowMistake(game.id, mistakes.index(worst_first[0]))
    step = Button(_("Step through mistakes"), begin, Style.PRIMARY)
    return panel.buttons(step, shortest_button(game.id))


def verdict_on_guess(guess: Judgement, mistake: Judgement) -> tuple[bool, str]:
    """Whether the guess is as good as the best move known, and what to say of it."""
    move, left, needed = move_label(guess.move), guess.after.needed, mistake.before.needed or 0
    as_short = left is not None and left + guess.move.cost <= needed
    if as_short or guess.move == mistake.better[0]:
        return True, _("✅ Yes: **{move}** is as good as any move I know.", move=move)
    if guess.move == mistake.move:
        return False, _("{move} is the move that was played. Try another.", move=move)
    if guess.after.verdict is Verdict.UNWINNABLE:
        return False, _("{move} loses the game. Try another.", move=move)
    if left is None:
        return False, _("I found no win after {move}. Try another.", move=move)
    return False, _("{move} can win, but I know a shorter way. Try another.", move=move)


def mistake_panel(
    view: GameView,
    review: Review,
    index: int,
    added: Sequence[Button | None],
    reason: str | None,
    said_of_guess: str | None = None,
) -> Panel:
    """With a reason, it shows the better move; without one, it asks for it."""
    game_id, mistakes = view.summary.id, review.mistakes
    mistake, count = mistakes[index], len(mistakes)
    when = _("mistake {number} of {count}", number=index + 1, count=count)
    panel = PositionPanel(view, mistake.number, when, mistake.better[0] if reason else None)
    verdict, reveal = _verdict_on(mistake, review), None
    if reason:
        better = _("Better: **{move}**.", move=move_label(mistake.better[0]))
        panel.text(verdict, said_of_guess, f"{better} {reason}")
    else:
        panel.text(verdict, said_of_guess or _("Can you find a better move?"))
        guess = partial(actions.GuessBetter, game_id, index)
        panel.menu(_("Try a move"), wording.move_options(view.position), guess, view.position)
        reveal = Button(_("Show me"), actions.ShowMistake(game_id, index, True), Style.PRIMARY)
    panel.buttons(
        Button(_("◀ Earlier"), actions.ShowMistake(game_id, index - 1), disabled=not index),
        Button(_("Chart"), actions.ShowReview(game_id, in_place=True)),
        Button(_("Later ▶"), actions.ShowMistake(game_id, index + 1), disabled=index + 1 == count),
    )
    return panel.buttons(reveal, practise_button(game_id, mistake.number), *added)
