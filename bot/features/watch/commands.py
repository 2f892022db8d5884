"""Watching a game, sharing one, and suggesting moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import discord

from bot.chat.layout import Panel, mention, move_box
from bot.chat.places import Place
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.chat.server_checks import server_with_bot, why_not_posted
from bot.engine.moves import Move
from bot.features.play.boards import Boards
from bot.features.study.actions import StopShowing
from bot.features.study.panels import stop_showing_button
from bot.features.watch import actions, panels, queries, rules
from bot.features.watch.live_boards import LiveBoards
from bot.games.additions import Addition
from bot.games.addressing import Turn, addressed
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.store import Store
from bot.games.turns import Turns, read_moves
from bot.games.views import GameView, public_view, summary_of
from bot.locales import N_, _
from bot.wording.moves import move_label


def watchers(view: Snapshot, saved: SavedGame) -> Addition | None:
    is_live = saved.playing and queries.live_boards in saved.rows_in
    if not is_live or not (shown_in := rules.shown_in(view, saved)):
        return None
    return panels.watchers_addition(summary_of(saved), shown_in, queries.votes(view.db, saved))


def _showing(view: Snapshot, turn: Turn) -> Panel:
    saved = addressed(view, turn)
    if stop := stop_showing_button(saved):
        still = _("Others can still look through **{title}**.", title=saved.title)
        return Panel(still).buttons(stop)
    peekable = saved.peekable if saved.mode.sealed and saved.mode.allows_help else None
    return panels.showing_panel(summary_of(saved), rules.shown_in(view, saved), peekable)


@dataclass(frozen=True, slots=True)
class WatchCommands:
    store: Store
    turns: Turns
    boards: Boards
    live: LiveBoards

    async def _watchable(self, request: InteractionRequest, user_id: int | None) -> list[SavedGame]:
        place = server_with_bot(request), request.channel_id
        return await self.store.read(rules.watchable, *place, user_id)

    async def _put_up(
        self, request: InteractionRequest, game: Callable[[Transaction], SavedGame]
    ) -> str:
        guild_id = server_with_bot(request)
        if not (board := await self.live.open(game, guild_id, request.channel_id)):
            raise Declined(why_not_posted(request))
        if not board.message_id:
            raise Declined(_("That game's live board is on its way to this channel."))
        return Place(board.channel_id, board.message_id).link(guild_id)

    @command(
        "watch", N_("Put a live board of someone's game in this channel"), player=N_("Whose game")
    )
    async def list_games(
        self, request: InteractionRequest, player: discord.User | None = None
    ) -> None:
        if player:
            await self.watch(request, actions.Watch(player.id))
            return
        latest: dict[tuple[int, bool], SavedGame] = {}
        for saved in await self._watchable(request, None):
            latest.setdefault((saved.player_id, saved.mode.shared), saved)
        if not latest:
            raise Declined(_("Nobody is playing in public here just now. /play starts a game."))
        await request.send(panels.games_panel([summary_of(saved) for saved in latest.values()]))

    @handles
    async def watch(self, request: InteractionRequest, tap: actions.Watch) -> None:
        found = await self._watchable(request, tap.user_id)
        games = [saved for saved in found if tap.game_id in (None, saved.id)]
        player = mention(tap.user_id)
        if not games:
            raise Declined(
                _(
                    "{player} has no game that can be watched here. A private game, or one played"
                    " elsewhere, shows only once its player uses /share.",
                    player=player,
                )
            )
        if tables := [saved for saved in games if saved.mode.shared]:
            own = next((summary_of(saved) for saved in games if not saved.mode.shared), None)
            places = {table.channel_id or 0: table.id for table in tables}
            await request.send(panels.tables_panel(tap.user_id, places, request.channel_id, own))
            return
        link = await self._put_up(request, lambda tx: games[0])
        live = _("{player}'s game is [live in this channel]({link}).", player=player, link=link)
        await request.send(Panel(live))

    @command("share", N_("Put a live board of your game in this channel"))
    async def share(self, request: InteractionRequest) -> None:
        if request.guild_id:
            server_with_bot(request)
        saved = await self.store.read(addressed, request.turn())
        turn = replace(request.turn(), game_id=saved.id)
        if request.guild_id and not stop_showing_button(saved):
            await self._put_up(request, lambda tx: rules.share(tx, turn))
        await request.send(await self.store.read(_showing, turn))

    @handles
    async def show_watchers(self, request: Request, tap: actions.ShowWatchers) -> None:
        await request.send(await self.store.read(_showing, request.turn(tap)))

    @handles
    async def stop_showing(self, request: Request, tap: StopShowing) -> None:
        saved = await self.store.write(rules.stop_showing, request.turn(tap))
        hidden = _("Nobody can watch **{title}** now. /share shows it again.", title=saved.title)
        if not saved.playing:
            hidden = _("Nobody else can look through **{title}** now.", title=saved.title)
        await request.answer(Panel(hidden), in_place=tap.in_place)

    @handles
    async def allow_peek(self, request: Request, tap: actions.AllowPeek) -> None:
        await self.store.write(rules.let_finishers_look, request.turn(tap), tap.allowed)
        await request.update(await self.store.read(_showing, request.turn(tap)))

    @handles
    async def offer_moves(self, request: Request, tap: actions.OfferSuggestions) -> None:
        view = public_view(await self.store.read(rules.open_to_suggestions, request.turn(tap)))
        assert isinstance(view, GameView)
        await request.send(panels.suggest_panel(view))

    @handles
    async def open_box(self, request: InteractionRequest, tap: actions.OpenSuggestionBox) -> None:
        submit = actions.SubmitSuggestionBox(tap.game_id, tap.revision)
        await request.open_text_box(move_box(_("Suggest a move"), submit))

    @handles
    async def typed(self, request: InteractionRequest, box: actions.SubmitSuggestionBox) -> None:
        saved = await self.store.read(rules.open_to_suggestions, request.turn(box))
        moves = read_moves(saved.game, request.entered).moves
        if len(moves) != 1:
            raise Declined(_("Suggest one move at a time."))
        await self._suggest(request, request.turn(box), moves[0])

    @handles
    async def picked(self, request: Request, menu: actions.PickSuggestion) -> None:
        await self._suggest(request, request.turn(menu), Move.from_code(request.entered))

    async def _suggest(self, request: Request, turn: Turn, move: Move) -> None:
        player = mention((await self.store.write(rules.suggest, turn, move)).player_id)
        done = _("You suggested **{move}** to {player}.", move=move_label(move), player=player)
        await request.update(Panel(done))

    @handles
    async def accept(self, request: Request, tap: actions.PlaySuggestion) -> None:
        move, turn = Move.from_code(tap.code), request.turn(tap)
        played = await self.turns.change(turn, lambda game: game.play(move), helped=True)
        await self.boards.show(request, played)
