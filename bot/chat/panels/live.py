"""What spectators see."""

from dataclasses import replace
from itertools import islice

from discord import ButtonStyle

from bot.chat.ids import Act
from bot.chat.panel import Panel, button, mention
from bot.chat.panels.board import MENU_MOVES, heading, result_line
from bot.chat.panels.pictures import add_drawing, add_scene
from bot.chat.panels.wording import move_option, suits_as_text
from bot.engine.cards import Suit
from bot.engine.options import legal_moves
from bot.services.hub import Services
from bot.services.saved import SavedGame
from bot.storage.records import Audience
from render.progress import draw_progress
from render.scene import Deck, Progress

NOW = 0  # in place of a move's number: the position as it stands
_LAST_MOVES = 4


async def live_panel(services: Services, saved: SavedGame, can_attach: bool) -> Panel:
    record = saved.record
    panel = Panel(f"{'🔴 ' if saved.playing else ''}{heading(saved)}")
    sealed = await services.challenges.is_open(record.challenge_day)
    if sealed:
        await _add_progress(panel, saved, can_attach)
    else:
        await add_scene(panel, replace(saved.scene(), hint=None), can_attach)
        steps = islice(saved.game.backwards(), _LAST_MOVES)
        last = [suits_as_text(str(step.move)) for step in steps]
        panel.text(
            f"Last moves: {', '.join(reversed(last))}" if last else "At the start of the deal."
        )
    try_it = button("Try this deal", Act.TRY_DEAL, record.id, style=ButtonStyle.success)
    if not saved.playing:
        review = button("Review", Act.REVIEW, record.id, style=ButtonStyle.primary)
        return panel.text(result_line(saved)).buttons(review, try_it)
    if sealed:
        return panel.buttons(button("See the board", Act.STEP, record.id, NOW), try_it)
    return panel.buttons(
        button("Suggest", Act.SUGGEST, record.id, style=ButtonStyle.primary),
        button("Analysis", Act.ANALYSE, record.id, NOW),
        button("Earlier moves", Act.STEP, record.id, NOW),
        button("Play from here", Act.PRACTISE, record.id, NOW),
        in_a_row=2,
    )


async def _add_progress(panel: Panel, saved: SavedGame, can_attach: bool) -> None:
    home = saved.game.position.home
    counts = "Cards home: " + " · ".join(f"{suit.symbol} {home[suit]}" for suit in Suit)
    progress = Progress(home, saved.title, saved.status, Deck(saved.record.preferences.deck))
    await add_drawing(panel, lambda: draw_progress(progress), counts, can_attach, "progress.png")
    panel.text(suits_as_text(counts), "-# The challenge is still open, so its moves stay hidden.")


def closed_panel(saved: SavedGame, reason: str) -> Panel:
    return Panel(f"**{saved.title}** · {mention(saved.record.user_id)}", f"-# {reason}")


def suggest_panel(saved: SavedGame) -> Panel:
    record, position = saved.record, saved.game.position
    options = [move_option(position, move) for move in legal_moves(position)[:MENU_MOVES]]
    if not options:
        return Panel("There is no legal move to suggest.")
    at = record.id, record.revision
    panel = Panel(f"Suggest a move to {mention(record.user_id)}. You have one vote per position.")
    panel.menu("Pick a move", options, Act.SUGGEST_PICKED, *at)
    return panel.buttons(button("Type", Act.SUGGEST_TYPE, *at))


def showing_panel(saved: SavedGame, sealed: bool) -> Panel:
    """The player's own view of who can see their game."""
    record = saved.record
    if record.audience is Audience.NOBODY:
        return Panel(f"Nobody can watch **{saved.title}** now. /share shows it again.")
    if not record.shown_in:
        return Panel(f"**{saved.title}** has no live board. Use /share in a server's channel.")
    channels = ", ".join(f"<#{channel}>" for channel in record.shown_in)
    panel = Panel(f"**{saved.title}** is shown live in {channels}.")
    peek = None
    if sealed:
        who = "Those who have finished it can" if record.peekable else "Nobody can"
        panel.text(f"In public it shows your progress only. {who} see the real board.")
        label = "Hide the board" if record.peekable else "Let finishers see it"
        peek = button(label, Act.ALLOW_PEEK, record.id, not record.peekable)
    stop = button("Stop showing", Act.STOP_SHOWING, record.id, style=ButtonStyle.danger)
    return panel.buttons(stop, peek)
