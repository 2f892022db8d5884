"""The player's board, which at its fullest stays within the 40 components that Discord allows."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.chat.ids import Act
from bot.chat.panel import Button, Panel, button, mention
from bot.chat.panels.pictures import add_scene
from bot.chat.panels.wording import against_par, move_option, still_winnable, suits_as_text, told
from bot.engine.moves import HOME, Move
from bot.engine.options import best_of, legal_moves
from bot.engine.position import Position
from bot.services.hub import Services
from bot.services.saved import HINT_CARD, HINT_MOVE, SavedGame, counted
from bot.services.spectating import is_on_show
from bot.storage.records import Kind, ParState

MENU_MOVES = 75  # three menus; any more can still be typed
_TAPS_IN_A_ROW = 5  # a phone wraps five as three and two, where three could leave one alone
_EXTRA_BUTTONS = 4
_CREDITS = 8


async def board_panel(
    services: Services, saved: SavedGame, can_attach: bool, note: str | None = None
) -> Panel:
    record, last_step = saved.record, saved.game.last_step
    panel = Panel(heading(saved))
    await add_scene(panel, saved.scene(), can_attach, record.preferences.text_board)
    lines = [note or (told([last_step]) if last_step and saved.playing else None)]
    if record.kind is Kind.TABLE:
        lines.append(await _table_credits(services, saved))
    if not saved.playing:
        return await _ending(services, saved, panel, lines)

    moves = legal_moves(saved.game.position)
    votes = await services.spectating.votes(saved)
    panel.text(*lines, *_state_lines(saved, moves, votes))
    at = record.id, record.revision
    undo = button("Undo", Act.UNDO, *at, disabled=not saved.game.depth)
    if not moves:
        restart = button("Restart", Act.RESTART, *at, disabled=not saved.game.depth)
        panel.buttons(undo, restart, button("Hint", Act.HINT, *at))
        return panel.buttons(*_extra_buttons(saved, [], votes), button("Resign", Act.RESIGN, *at))
    taps = list(_taps(saved.game.position, moves))
    panel.buttons(
        *(_tap_button(saved, label, move) for label, move in taps), in_a_row=_TAPS_IN_A_ROW
    )
    options = [move_option(saved.game.position, move) for move in moves[:MENU_MOVES]]
    panel.menu("Every legal move", options, Act.MENU, *at)
    hint = button(_hint_label(saved), Act.HINT, *at)
    panel.buttons(undo, hint, button("Type", Act.TYPE, *at))
    extras = list(_extra_buttons(saved, [move for _, move in taps], votes))
    return panel.buttons(*extras[:_EXTRA_BUTTONS], in_a_row=_EXTRA_BUTTONS)


def heading(saved: SavedGame) -> str:
    record = saved.record
    marks = [
        mark for mark, earned in (("hinted", record.hinted), ("helped", record.helped)) if earned
    ]
    player = ("hosted by " if record.kind is Kind.TABLE else "") + mention(record.user_id)
    return f"**{saved.title}** · {player}\n-# {' · '.join([saved.status, *marks])}"


def _taps(position: Position, moves: list[Move]) -> Iterator[tuple[str, Move | None]]:
    """Each column's most natural move, then each cell card's."""
    for slot, cards in enumerate(position.columns):
        best = best_of(position, [move for move in moves if move.card in cards])
        yield (str(best[0]), best[0]) if best else (str(cards[-1] if cards else slot + 1), None)
    for card in position.cells:
        if best := best_of(position, [move for move in moves if move.card == card]):
            yield str(best[0]), best[0]


def _hinted_move(saved: SavedGame) -> Move | None:
    return saved.plan[0] if saved.record.plan and saved.record.hint_step >= HINT_MOVE else None


def _tap_button(saved: SavedGame, label: str, move: Move | None) -> Button:
    if move is None:
        return button(
            label if label[-1] in "♣♦♥♠" else f"{label}: empty", Act.NOTHING, label, disabled=True
        )
    hinted = _hinted_move(saved)
    obvious = move == hinted if hinted else move.to == HOME
    # Never grey: phones draw ♣ and ♠ as dark emoji, which vanish on it.
    style = ButtonStyle.success if obvious else ButtonStyle.primary
    return button(label, Act.MOVE, saved.record.id, saved.record.revision, move.code, style=style)


def _hint_label(saved: SavedGame) -> str:
    step = saved.record.hint_step if saved.record.plan else 0
    return {1: "Which card?", HINT_CARD: "Where to?"}.get(step, "Hint")


def _extra_buttons(
    saved: SavedGame, on_buttons: list[Move | None], votes: list[tuple[Move, int]]
) -> Iterator[Button]:
    record = saved.record
    at = record.id, record.revision
    if (hinted := _hinted_move(saved)) and hinted not in on_buttons:
        yield _tap_button(saved, str(hinted), hinted)
    if record.hint_step and not record.plan and record.par_state is not ParState.UNWINNABLE:
        yield button("Back to winnable", Act.BACK_TO_WINNABLE, *at, style=ButtonStyle.success)
    if record.shown_in and is_on_show(record):
        yield button("Watchers", Act.SHOWING, record.id)
    for move, count in votes[:3]:
        yield button(
            f"{move} 👍{count}", Act.PLAY_SUGGESTION, *at, move.code, style=ButtonStyle.primary
        )
    if saved.game.can_redo:
        yield button("Redo", Act.REDO, *at)
    if record.kind is Kind.TABLE and on_buttons:
        yield button("Close table", Act.RESIGN, *at)


def _state_lines(
    saved: SavedGame, moves: list[Move], votes: list[tuple[Move, int]]
) -> Iterator[str]:
    record, beak = saved.record, saved.game.position.beak
    if record.par_state is ParState.UNWINNABLE:
        yield "⚠️ **This deal cannot be won.** Play it if you like: it stays out of your records."
    elif record.hint_step:
        yield f"💡 {_hint_text(saved)}"
    elif beak and Move(beak, HOME) in moves:
        yield f"🐧 The beak, {beak}, is free: send it home to start its foundation."
    if not moves:
        yield "**No legal move is left.** Undo, or restart the deal."
    if votes:
        tally = ", ".join(f"{move} ({count})" for move, count in votes[:6])
        yield suits_as_text(f"Suggested: {tally}")
    if record.shown_in and is_on_show(record):
        yield "-# Shown live in " + ", ".join(f"<#{channel}>" for channel in record.shown_in)


def _hint_text(saved: SavedGame) -> str:
    record, plan = saved.record, saved.plan
    if not plan:
        return "This position can no longer be won."
    if record.hint_step >= HINT_MOVE:
        return f"Play **{plan[0]}**."
    if record.hint_step == HINT_CARD:
        return f"Move **{plan[0].card}**."
    return f"This game {still_winnable(sum(move.cost for move in plan), record.plan_proved)}."


async def _table_credits(services: Services, saved: SavedGame) -> str:
    credits = await services.games.credits(saved.record.id)
    if not credits:
        return "Anyone in this channel may move."
    latest = max(credits, key=lambda credit: credit.last_revision)
    tally = ", ".join(f"{mention(user_id)} {moves}" for user_id, moves, _ in credits[:_CREDITS])
    more = f" and {len(credits) - _CREDITS} more" if len(credits) > _CREDITS else ""
    return f"Last turn: {mention(latest.user_id)}\n-# Moves: {tally}{more}"


def result_line(saved: SavedGame) -> str:
    record = saved.record
    if not saved.game.position.won:
        return "The table is closed." if record.kind is Kind.TABLE else "Resigned."
    won = f"🎉 **Won in {counted(record.score, 'move')}**"
    if record.par is None:
        return f"{won}!"
    if record.score == record.par and record.par_state is ParState.PROVED:
        return f"{won}: par, a perfect game!"
    return f"{won}, {against_par(record.score, record.par, record.par_state is ParState.PROVED)}."


def new_game_button(after: SavedGame) -> Button:
    record = after.record
    return button(
        "New game", Act.NEW_GAME, record.variant, record.private, style=ButtonStyle.success
    )


def return_buttons(games: list[SavedGame]) -> list[Button]:
    return [button(f"Back to {other.title}", Act.OPEN, other.record.id) for other in games]


async def _ending(
    services: Services, saved: SavedGame, panel: Panel, lines: list[str | None]
) -> Panel:
    record = saved.record
    lines.append(result_line(saved))
    onward = new_game_button(saved)
    if record.kind is Kind.DAILY and record.challenge_id and saved.game.position.won:
        attempt = await services.daily.attempt(record.challenge_id, record.user_id)
        if attempt and attempt.score is not None:
            onward = button("Share result", Act.SHARE_RESULT, record.id, style=ButtonStyle.success)
        else:
            lines.append("-# Not ranked: the challenge had closed, or you gave up your ranking.")
    panel.text(*lines).buttons(
        button("Review", Act.REVIEW, record.id, style=ButtonStyle.primary),
        button("Replay", Act.REPLAY, record.id),
        onward,
    )
    if record.kind in (Kind.DAILY, Kind.PRACTICE):
        panel.buttons(*return_buttons(await services.games.in_progress(record.user_id)), in_a_row=1)
    return panel
