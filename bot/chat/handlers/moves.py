"""Playing: moves, undo, hints and resigning, by command and by button."""

from contextlib import suppress

from discord import ButtonStyle, app_commands

from bot.chat.handlers.typed import play_text
from bot.chat.ids import Act
from bot.chat.panel import Panel, button, text_box
from bot.chat.requests import InteractionRequest
from bot.chat.routing import Choices, Interaction, action, command, completer
from bot.engine.errors import RuleError
from bot.engine.game import MAX_MOVES, Game
from bot.engine.moves import Move
from bot.engine.notation import describe
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.services.games import Turn, read_moves
from bot.services.saved import counted, from_codes
from bot.storage.records import Kind

_CHOICE_LENGTH = 100


@command("move", "Play one or more moves", move="Such as: 3 to cell, 2 to 5, 8c on 9c")
async def move_command(request: InteractionRequest, move: str) -> None:
    await play_text(request, request.turn(), move)


@move_command.autocomplete("move")
@completer
async def _legal_moves(interaction: Interaction, typed: str) -> Choices:
    games = interaction.client.services.games
    saved = await games.current(interaction.user.id, interaction.channel_id or 0)
    if not saved.playing or len(typed) > _CHOICE_LENGTH:
        return []
    position, words = saved.game.position, typed.casefold().split()
    found = {}
    # What was typed comes first, so that picking the top choice never plays something else.
    with suppress(RuleError):
        if steps := read_moves(saved.game, typed).steps:
            moves = ", ".join(str(step.move) for step in steps)
            found[(describe(steps[0]) if len(steps) == 1 else moves)[:_CHOICE_LENGTH]] = typed
    for move in legal_moves(position):
        name = describe(play(position, move))
        known_as = (
            f"{name} {move.text} {str(move.card)[:-1]}{move.card.suit.code}".casefold().split()
        )
        if all(any(known.startswith(word) for known in known_as) for word in words):
            found.setdefault(name, move.text)
    return [app_commands.Choice(name=name, value=value) for name, value in found.items()]


@action(Act.MOVE)
@action(Act.CHOOSE_READING)
async def _tapped(request: InteractionRequest, game_id: int, revision: int, codes: str) -> None:
    turn = request.turn(game_id, revision)
    saved = await request.services.games.change(turn, lambda game: game.play_all(from_codes(codes)))
    await request.bot.boards.show(request, saved)


@action(Act.MENU)
async def _picked(
    request: InteractionRequest, game_id: int, revision: int, _menu: int, code: str
) -> None:
    await _tapped(request, game_id, revision, code)


@action(Act.PLAY_SUGGESTION)
async def _accepted(request: InteractionRequest, game_id: int, revision: int, code: str) -> None:
    turn = request.turn(game_id, revision)
    saved = await request.services.games.play_suggestion(turn, Move.from_code(code))
    await request.bot.boards.show(request, saved)


@action(Act.TYPE)
async def _open_text_box(request: InteractionRequest, game_id: int, revision: int) -> None:
    await request.services.games.resolve(request.turn(game_id))
    await request.open_text_box(text_box("Type a move", "3 to cell", Act.TYPED, game_id, revision))


@action(Act.TYPED)
async def _typed(request: InteractionRequest, game_id: int, revision: int, text: str) -> None:
    await play_text(request, request.turn(game_id, revision), text)


async def _undo(request: InteractionRequest, turn: Turn, count: int) -> None:
    saved = await request.services.games.change(turn, lambda game: game.undo(count))
    await request.bot.boards.show(request, saved)


@command("undo", "Take back moves; they still count in your score", count="How many (default 1)")
async def undo_command(
    request: InteractionRequest, count: app_commands.Range[int, 1, MAX_MOVES] = 1
) -> None:
    await _undo(request, request.turn(), count)


@action(Act.UNDO)
async def _undo_tapped(request: InteractionRequest, game_id: int, revision: int) -> None:
    await _undo(request, request.turn(game_id, revision), 1)


@command("redo", "Play the last undone move again")
async def redo_command(request: InteractionRequest) -> None:
    await _redo(request)


@action(Act.REDO)
async def _redo(
    request: InteractionRequest, game_id: int | None = None, revision: int | None = None
) -> None:
    saved = await request.services.games.change(request.turn(game_id, revision), Game.redo)
    await request.bot.boards.show(request, saved)


@command("restart", "Go back to the start of this deal; your moves still count")
async def restart_command(request: InteractionRequest) -> None:
    await _restart(request)


@action(Act.RESTART)
async def _restart(
    request: InteractionRequest, game_id: int | None = None, revision: int | None = None
) -> None:
    saved = await request.services.games.change(request.turn(game_id, revision), Game.restart)
    await request.bot.boards.show(request, saved, "Back at the start. The moves made still count.")


@command("hint", "Can it still be won? Ask again for the card, and again for the move")
async def hint_command(request: InteractionRequest) -> None:
    await _hint(request)


@action(Act.HINT)
async def _hint(
    request: InteractionRequest, game_id: int | None = None, revision: int | None = None
) -> None:
    saved = await request.services.hints.next_step(request.turn(game_id, revision))
    await request.bot.boards.show(request, saved)


@action(Act.HINT_ANYWAY)
async def _hint_anyway(request: InteractionRequest, game_id: int, revision: int) -> None:
    saved = await request.services.hints.next_step(request.turn(game_id, revision), warned=True)
    await request.bot.boards.show(request, saved)


@action(Act.BACK_TO_WINNABLE)
async def _back_to_winnable(request: InteractionRequest, game_id: int, revision: int) -> None:
    saved, count = await request.services.hints.back_to_winnable(request.turn(game_id, revision))
    note = f"Took back {counted(count, 'move')}: this position can be won."
    await request.bot.boards.show(request, saved, note)


@command("resign", "Give up this game, or close your table")
async def resign_command(request: InteractionRequest) -> None:
    saved = await request.services.games.resolve(request.turn())
    await _resign(request, saved.record.id, saved.record.revision)


@action(Act.RESIGN)
async def _resign(
    request: InteractionRequest, game_id: int, revision: int, confirmed: bool = False
) -> None:
    turn = request.turn(game_id, revision)
    saved = await request.services.games.resolve(turn)
    if saved.playing and saved.record.kind is Kind.DAILY and not confirmed:
        question = Panel(f"Resigning ends your one ranked attempt at **{saved.title}**.")
        resign = button("Resign", Act.RESIGN, game_id, revision, True, style=ButtonStyle.danger)
        await request.send(question.buttons(resign, button("Cancel", Act.CANCEL)))
    else:
        await request.bot.boards.show(request, await request.services.games.resign(turn))


@action(Act.CANCEL)
async def _cancel(request: InteractionRequest) -> None:
    await request.update(Panel("-# Cancelled: nothing has changed."))


@action(Act.NOTHING)
async def _nothing(request: InteractionRequest) -> None:
    """For buttons that are only labels."""
