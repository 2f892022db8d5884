"""Moves typed as text: in /move, a text box, a DM, a mention or a game's channel."""

import re
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache

import discord

from bot.chat.dispatcher import Dispatcher
from bot.chat.escaping import escaped
from bot.chat.layout import Panel, move_box
from bot.chat.permissions import can_post
from bot.chat.requests import Declined, InteractionRequest, MessageRequest, Request
from bot.chat.routing import Choices, Dispatch, RunCommand, command, completes, handles
from bot.engine.deals import deal
from bot.engine.errors import RuleError
from bot.engine.notation import (
    Ambiguous,
    Refused,
    Unreadable,
    Verb,
    command_in,
    could_be_move,
    vocabulary_for,
)
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.rules import play
from bot.engine.variants import VARIANTS
from bot.features.play import actions
from bot.features.play.boards import Boards
from bot.features.play.move_commands import MoveCommands
from bot.features.play.start_commands import StartCommands
from bot.features.play.wording import recount
from bot.games.actions import ID_LENGTH, Button, Style
from bot.games.addressing import GameIsPrivate, Turn, WhichGame, addressed
from bot.games.events import Work
from bot.games.refusals import NoGame
from bot.games.store import Store
from bot.games.turns import NotPlayed, Turns, read_moves, vocabulary
from bot.locales import LANGUAGES, N_, _, listed, ngettext
from bot.wording.moves import describe, dig_label, move_label
from bot.wording.refusals import reading_labels

_CHOICE_LENGTH = 100
_JUDGED_LENGTH = 100  # characters: more than a long text is judged by


@cache
def _sample_positions() -> list[Position]:
    return [deal(variant, 1) for variant in VARIANTS.values()]


def _could_be_play(text: str) -> bool | None:
    """In any game and any language. None if that is for the author's own game to settle."""
    verdicts = []
    for words in map(vocabulary_for, LANGUAGES):
        verdicts.append(could_be_move(_sample_positions(), text, vocabulary=words))
        if verdicts[-1] or command_in(text, vocabulary=words, overheard=True):
            return True
        text = text[:_JUDGED_LENGTH]  # only a pasted solution needs more, and that has no language
    return None if None in verdicts else False


def _offers(cause: RuleError) -> dict[str, str]:
    """What might have been meant: a label, and the code that plays it."""
    offers = {}
    if isinstance(cause, Ambiguous):
        offers = dict(zip(reading_labels(cause), (one.code for one in cause.readings), strict=True))
    elif isinstance(cause, Refused | Unreadable) and cause.suggestion:
        offers = {move_label(cause.suggestion): cause.suggestion.code}
    if isinstance(cause, Ambiguous | Refused) and cause.dig:
        offers[dig_label(cause.dig)] = cause.dig.code
    return offers


@dataclass(frozen=True, slots=True)
class TypingCommands:
    client: discord.Client
    dispatcher: Dispatcher
    dispatch: Dispatch
    store: Store
    turns: Turns
    boards: Boards
    moves: MoveCommands
    games: StartCommands

    async def _play(self, request: Request, text: str) -> None:
        overheard = request.turn().overheard
        if command := command_in(text, vocabulary=vocabulary(), overheard=overheard):
            await self._run_command(request, command.verb, command.times)
            return
        played, reading = await self.turns.play_text(request.turn(), text)
        if reading.steps:
            saved = played.saved
            cut_short = saved.mode.judged and not saved.playing  # perhaps before the last move
            await self.boards.show(request, played, None if cut_short else recount(reading.steps))
        else:
            gone = ngettext(
                "{cards} has already gone home by itself.",
                "{cards} have already gone home by themselves.",
                len(reading.skipped),
                cards=listed(reading.skipped),
            )
            await request.send(Panel(gone))

    async def _run_command(self, request: Request, verb: Verb, times: int) -> None:
        if request.turn().overheard:  # or anyone who says "help" would be answered
            with suppress(WhichGame, GameIsPrivate):
                await self.store.read(addressed, request.turn())
        match verb:
            case Verb.UNDO:
                await self.moves.undo_command(request, times)
            case Verb.REDO:
                await self.moves.redo(request, None, times)
            case Verb.HINT:
                await self.moves.hint_command(request)
            case Verb.RESTART:
                await self.moves.restart_command(request)
            case Verb.BOARD:
                await self.games.board(request)
            case Verb.HELP:
                await self.dispatch(request, actions.HowToPlay())

    @command("move", N_("Play one or more moves"), move=N_("Such as: 3 to cell, 2 to 5, 8c to 5"))
    async def move(self, request: Request, move: str) -> None:
        await self._play(request, move)

    @completes("move", "move")
    async def legal_moves(self, interaction: discord.Interaction, typed: str) -> Choices:
        turn = Turn(interaction.user.id, interaction.channel_id)
        saved = await self.store.read(addressed, turn)
        if command_in(typed, vocabulary=vocabulary()):
            return {typed: typed}
        if not saved.playing or len(typed) > _CHOICE_LENGTH:
            return {}
        position, words = saved.game.position, typed.casefold().split()
        found = {}
        # What was typed comes first, so that picking the top choice never plays something else.
        with suppress(RuleError):
            if steps := read_moves(saved.game, typed).steps:
                moves = ", ".join(move_label(step.move) for step in steps)
                found[(describe(steps[0]) if len(steps) == 1 else moves)[:_CHOICE_LENGTH]] = typed
        for move in legal_moves(position):
            name = describe(play(position, move))
            known_as = f"{name} {move.text} {str(move.card)[:-1]}{move.card.suit.code}".casefold()
            if all(any(known.startswith(word) for known in known_as.split()) for word in words):
                found.setdefault(name, move.text)
        return found

    @handles
    async def open_box(self, request: InteractionRequest, tap: actions.OpenMoveBox) -> None:
        await self.store.read(addressed, request.turn(tap))
        submit = actions.SubmitMoveBox(tap.game_id, tap.revision)
        await request.open_text_box(move_box(_("Type a move"), submit))

    @handles
    async def submitted(self, request: InteractionRequest, box: actions.SubmitMoveBox) -> None:
        await self._play(request, request.entered)

    @handles
    async def offer_readings(self, request: Request, refusal: NotPlayed) -> None:
        panel, at = Panel(escaped(str(refusal))), (refusal.saved.id, refusal.saved.revision)
        buttons = [
            Button(label, actions.PlayMoves(*at, code), Style.PRIMARY)
            for label, code in _offers(refusal.cause).items()
        ]
        if any(len(button.action.id) > ID_LENGTH for button in buttons):
            await request.send(panel.text(_("Spell that move out, and send the line again.")))
        else:
            await request.send(panel.buttons(*buttons))

    def on_message(self, message: discord.Message) -> Work | None:
        """Answer a message if it is for the bot. Its text is neither stored nor logged."""
        me = self.client.user
        if message.author.bot or message.is_system() or not message.content or not me:
            return None
        # A phone's suggestion list offers the bot's own role as readily as the bot.
        role = message.guild.self_role if message.guild else None
        names = f"<@!?{me.id}>" + (f"|<@&{role.id}>" if role else "")
        text, mentions = re.subn(f"(?:{names})[,:]?", " ", message.content)
        to_me = bool(mentions) or not message.guild
        # Most chat is turned away here, before it costs a query.
        if (is_play := to_me or _could_be_play(text)) is False:
            return None
        if not can_post(self.client, message.channel.id):  # the move would be played unseen
            return None

        async def handle(request: Request) -> None:
            if not text.strip():
                raise Declined(
                    _("Follow my name with a move, such as `3 to cell`. /help has the rest.")
                )
            with nullcontext() if to_me else suppress(NoGame):
                await self.dispatch(request, RunCommand("move", {"move": text}))

        request = MessageRequest(self.client, message, self.store, overheard=not to_me)
        request.may_be_chat = is_play is None
        return self.dispatcher.serve(request, handle)
