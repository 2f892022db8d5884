"""Saying no in private, with buttons for whatever can be done instead."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.chat.ids import ID_LENGTH, Act
from bot.chat.panel import Button, Panel, button, escaped
from bot.chat.panels.board import new_game_button, return_buttons
from bot.chat.requests import InteractionRequest, Request
from bot.engine.errors import RuleError
from bot.engine.notation import Ambiguous, Refused, Unreadable
from bot.services.errors import GameOver, HintCostsRank, Refusal, Spoiler, Stale
from bot.services.games import NotPlayed
from bot.services.saved import to_codes
from bot.storage.records import Kind


async def explain(request: Request, refusal: Refusal | RuleError) -> None:
    # Only the reader's errors quote what was typed.
    message = escaped(str(refusal)) if isinstance(refusal, NotPlayed | RuleError) else str(refusal)
    buttons: list[Button] = []
    match refusal:
        case Stale(saved=saved) if request.pressed:
            at_table = saved.record.kind is Kind.TABLE
            await request.bot.boards.show(request, saved, None if at_table else message)
            if not at_table:
                return
        case NotPlayed():
            buttons = list(_readings(refusal))
            if any(len(choice.custom_id or "") > ID_LENGTH for choice in buttons):
                buttons, message = [], f"{message} Spell that move out, and send the line again."
        case GameOver():
            buttons = return_buttons(await request.services.games.in_progress(request.user_id))
            buttons.append(new_game_button(refusal.saved))
        case HintCostsRank(saved=saved):
            at = saved.record.id, saved.record.revision
            buttons = _confirm("Take the hint", Act.HINT_ANYWAY, *at)
        case Spoiler(challenge=challenge):
            then = request.retry_id if isinstance(request, InteractionRequest) else ""
            buttons = _confirm("Give up my ranking", Act.GIVE_UP_RANKING, challenge.id, then)
    await request.send(Panel(message).buttons(*buttons))


def _confirm(label: str, act: Act, *arguments: int | str) -> list[Button]:
    return [button(label, act, *arguments, style=ButtonStyle.danger), button("Cancel", Act.CANCEL)]


def _readings(refusal: NotPlayed) -> Iterator[Button]:
    cause, record = refusal.cause, refusal.saved.record
    offers = {}
    if isinstance(cause, Ambiguous):
        offers = dict(zip(cause.labels, (one.moves for one in cause.readings), strict=True))
    elif isinstance(cause, Refused | Unreadable) and cause.suggestion:
        offers = {str(cause.suggestion): (cause.suggestion,)}
    for label, moves in offers.items():
        arguments = record.id, record.revision, to_codes(moves)
        yield button(label, Act.CHOOSE_READING, *arguments, style=ButtonStyle.primary)
