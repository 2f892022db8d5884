"""Reviews, analysis and earlier positions, for one reader at a time."""

from collections import Counter
from collections.abc import Iterator

from discord import ButtonStyle

from bot.chat.ids import Act
from bot.chat.panel import Panel, button
from bot.chat.panels.pictures import add_drawing, add_scene
from bot.chat.panels.wording import still_winnable, suits_as_text, told
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.services.review import Judgement, Outlook, Quality, Review
from bot.services.saved import SavedGame, counted
from bot.services.scenes import hint_of, scene_of
from bot.solver.results import Verdict
from bot.storage.records import Preferences
from render.review import draw_review
from render.scene import ChartPoint, Deck, Grade, ReviewChart

SQUARES = {
    Quality.BEST: "🟩",
    Quality.COSTLY: "🟨",
    Quality.LOSING: "🟥",
    Quality.ALREADY_LOST: "⬛",
    Quality.UNPROVED: "⬜",
}
_NAMES = {
    Quality.BEST: "best",
    Quality.COSTLY: "cost extra moves",
    Quality.LOSING: "lost the game",
    Quality.ALREADY_LOST: "played when already lost",
    Quality.UNPROVED: "not proved either way",
}
_GRADES: dict[Quality, Grade] = {
    Quality.BEST: "best",
    Quality.COSTLY: "costly",
    Quality.LOSING: "losing",
}
_MISTAKES_LISTED = 8


def review_chart(saved: SavedGame, review: Review) -> ReviewChart:
    first = review.moves[0]
    points = [ChartPoint(first.before.needed, first.before.proved, None)]
    points += [
        ChartPoint(move.after.needed, move.after.proved, _GRADES.get(move.quality, "unknown"))
        for move in review.moves
    ]
    return ReviewChart(tuple(points), saved.title, first.number)


def _verdict_on(mistake: Judgement) -> str:
    harm = "lost the game"
    if mistake.quality is Quality.COSTLY:
        exact = mistake.before.proved and mistake.after.proved
        harm = f"cost {'' if exact else 'at least '}{counted(mistake.extra, 'move')}"
    played = f"{SQUARES[mistake.quality]} Move {mistake.number}, {mistake.move}, {harm}"
    return suits_as_text(f"{played}. Better: **{mistake.before.move}**")


def _summary(saved: SavedGame, review: Review) -> Iterator[str]:
    counts = Counter(move.quality for move in review.moves)
    for quality, name in _NAMES.items():
        if counts[quality]:
            yield f"{SQUARES[quality]} {counts[quality]} {name}"
    if undone := saved.game.moves_made - saved.game.depth:
        yield f"↩️ {undone} taken back"


async def review_panel(saved: SavedGame, review: Review, can_attach: bool) -> Panel:
    game_id, mistakes = saved.record.id, review.mistakes
    panel = Panel(f"**Review of {saved.title}**", f"-# {saved.status}")
    shortest = button("Shortest win", Act.REPLAY, game_id, True)
    if not review.moves:
        return panel.text("No move has been played.").buttons(shortest)
    summary = list(_summary(saved, review))
    chart = review_chart(saved, review)
    alt = f"Chart of the moves still needed after each move. {', '.join(summary)}"
    await add_drawing(panel, lambda: draw_review(chart), alt, can_attach)
    first = review.moves[0].number
    panel.text(*summary, f"-# From move {first} on." if first > 1 else None)
    unlisted = len(mistakes) - _MISTAKES_LISTED
    panel.text(
        *map(_verdict_on, mistakes[:_MISTAKES_LISTED]),
        f"-# And {unlisted} more." if unlisted > 0 else None,
    )
    step = button("Step through mistakes", Act.MISTAKE, game_id, 0, style=ButtonStyle.primary)
    return panel.buttons(step if mistakes else None, shortest)


async def _add_position(
    panel: Panel, saved: SavedGame, then: Game, best: Move | None, reader: Preferences, attach: bool
) -> None:
    scene = scene_of(
        then.position,
        last_step=then.last_step,
        hint=hint_of(best) if best else None,
        title=saved.title,
        status=counted(then.score, "move"),
        deck=Deck(reader.deck),
    )
    await add_scene(panel, scene, attach, reader.text_board)


async def mistake_panel(
    saved: SavedGame, review: Review, index: int, then: Game, reader: Preferences, can_attach: bool
) -> Panel:
    game_id, mistakes = saved.record.id, review.mistakes
    mistake = mistakes[index]
    panel = Panel(f"**{saved.title}** · mistake {index + 1} of {len(mistakes)}")
    await _add_position(panel, saved, then, mistake.before.move, reader, can_attach)
    panel.text(_verdict_on(mistake)).buttons(
        button("◀ Earlier", Act.MISTAKE, game_id, index - 1, disabled=not index),
        button("Chart", Act.REVIEW, game_id, True),
        button("Later ▶", Act.MISTAKE, game_id, index + 1, disabled=index + 1 == len(mistakes)),
    )
    return panel.buttons(
        button("Play from here", Act.PRACTISE, game_id, mistake.number, style=ButtonStyle.success)
    )


def _analysis(outlook: Outlook) -> str:
    if outlook.verdict is Verdict.UNWINNABLE:
        return "💡 This position cannot be won."
    if outlook.needed is None:
        return "💡 I found neither a win from here nor a proof that there is none."
    move = f"{'Best' if outlook.proved else 'My'} move: **{outlook.move}**"
    return f"💡 This position {still_winnable(outlook.needed, outlook.proved)}.\n{move}"


async def position_panel(
    saved: SavedGame,
    number: int,
    then: Game,
    outlook: Outlook | None,
    reader: Preferences,
    can_attach: bool,
) -> Panel:
    """The position before a numbered move, with the solver's view of it if one is given."""
    game_id, made = saved.record.id, saved.game.moves_made
    when = "as it stands" if number > made else f"before move {number} of {made}"
    panel = Panel(f"**{saved.title}** · {when}")
    await _add_position(panel, saved, then, outlook.move if outlook else None, reader, can_attach)
    over = then.position.won
    panel.text(
        told([then.last_step]) if then.last_step else None,
        _analysis(outlook) if outlook and not over else None,
    )
    panel.buttons(
        button("◀ Earlier", Act.STEP, game_id, number - 1, True, disabled=number == 1),
        button("Analysis", Act.ANALYSE, game_id, number, True, disabled=over),
        button("Later ▶", Act.STEP, game_id, number + 1, True, disabled=number > made),
    )
    practise = button("Play from here", Act.PRACTISE, game_id, number, style=ButtonStyle.success)
    return panel.buttons(None if over else practise)
