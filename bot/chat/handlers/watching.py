"""Watching a game, sharing one, and suggesting moves."""

import discord

from bot.chat import permissions
from bot.chat.ids import Act
from bot.chat.panel import Panel, button, mention, text_box
from bot.chat.panels.live import showing_panel, suggest_panel
from bot.chat.requests import InteractionRequest
from bot.chat.routing import action, command
from bot.engine.moves import Move
from bot.services.errors import GameOver, Refusal
from bot.services.games import read_moves
from bot.services.saved import SavedGame

_GAMES_LISTED = 9


def _server_with_bot(request: InteractionRequest) -> int:
    """The server of a request, as long as a live board can be kept in its channel."""
    if not request.guild_id:
        raise Refusal("Live boards are for a server's channels. Use this command in one.")
    if not request.interaction.is_guild_integration() and not request.bot.get_guild(
        request.guild_id
    ):
        raise Refusal(
            "I am installed only for you, not in this server, so I can't post or edit messages"
            " here, as a live board needs. An admin can add me to the server."
        )
    return request.guild_id


async def _put_up(request: InteractionRequest, saved: SavedGame) -> str:
    guild_id = _server_with_bot(request)
    try:
        board = await request.bot.live.open(saved, guild_id, request.channel_id)
    except discord.Forbidden:
        lacking = ", ".join(permissions.missing(request.bot, request.channel_id))
        raise Refusal(
            f"A live board needs **{lacking or 'access'}**, which I lack in this channel."
        ) from None
    return f"https://discord.com/channels/{guild_id}/{board.channel_id}/{board.message_id}"


@command("watch", "Put a live board of someone's game in this channel", player="Whose game")
async def watch_command(request: InteractionRequest, player: discord.User | None = None) -> None:
    if player:
        await _watch(request, player.id)
        return
    games = await request.services.spectating.watchable(_server_with_bot(request))
    latest = list({saved.record.user_id: saved for saved in reversed(games)}.values())
    latest.sort(key=lambda saved: saved.record.updated_at, reverse=True)
    if not latest:
        raise Refusal("Nobody is playing in public here just now. /play starts a game.")
    listed = list(enumerate(latest[:_GAMES_LISTED], 1))
    panel = Panel(
        "**Games to watch**",
        *(
            f"**{n}.** {mention(one.record.user_id)} · {one.title}\n-# {one.status}"
            for n, one in listed
        ),
    )
    panel.buttons(*(button(f"Watch {n}", Act.WATCH, one.record.user_id) for n, one in listed))
    await request.send(panel)


@action(Act.WATCH)
async def _watch(request: InteractionRequest, user_id: int) -> None:
    games = await request.services.spectating.watchable(_server_with_bot(request), user_id)
    if not games:
        raise Refusal(
            f"{mention(user_id)} has no game that can be watched here. A private game, or one"
            " played elsewhere, shows only once its player uses /share."
        )
    link = await _put_up(request, games[0])
    await request.send(Panel(f"{mention(user_id)}'s game is [live in this channel]({link})."))


@command("share", "Put a live board of your game in this channel")
async def share_command(request: InteractionRequest) -> None:
    services = request.services
    saved = await services.games.resolve(request.turn())
    if not saved.playing:
        raise GameOver(saved)
    if request.guild_id:
        _server_with_bot(request)
        await _put_up(request, await services.spectating.share(saved))
    await _showing(request, saved.record.id)


async def _showing_panel(request: InteractionRequest, saved: SavedGame) -> Panel:
    sealed = await request.services.challenges.is_open(saved.record.challenge_day)
    return showing_panel(saved, sealed)


@action(Act.SHOWING)
async def _showing(request: InteractionRequest, game_id: int) -> None:
    saved = await request.services.games.resolve(request.turn(game_id))
    await request.send(await _showing_panel(request, saved))


@action(Act.STOP_SHOWING)
async def _stop_showing(request: InteractionRequest, game_id: int) -> None:
    saved = await request.services.games.resolve(request.turn(game_id))
    saved = await request.services.spectating.stop_showing(saved)
    request.bot.live.update(game_id)
    request.bot.boards.redraw(game_id)
    await request.update(await _showing_panel(request, saved))


@action(Act.ALLOW_PEEK)
async def _allow_peek(request: InteractionRequest, game_id: int, allowed: bool) -> None:
    saved = await request.services.games.resolve(request.turn(game_id))
    saved = await request.services.spectating.let_finishers_look(saved, allowed)
    await request.update(await _showing_panel(request, saved))


@action(Act.SUGGEST)
async def _offer_moves(request: InteractionRequest, game_id: int) -> None:
    saved = await request.services.spectating.open_to_suggestions(game_id, request.user_id)
    await request.send(suggest_panel(saved))


@action(Act.SUGGEST_TYPE)
async def _open_text_box(request: InteractionRequest, game_id: int, revision: int) -> None:
    box = text_box("Suggest a move", "3 to cell", Act.SUGGEST_TYPED, game_id, revision)
    await request.open_text_box(box)


@action(Act.SUGGEST_TYPED)
async def _typed(request: InteractionRequest, game_id: int, revision: int, text: str) -> None:
    saved = await request.services.spectating.open_to_suggestions(
        game_id, request.user_id, revision
    )
    moves = read_moves(saved.game, text).moves
    if len(moves) != 1:
        raise Refusal("Suggest one move at a time.")
    await _suggest(request, saved, moves[0])


@action(Act.SUGGEST_PICKED)
async def _picked(
    request: InteractionRequest, game_id: int, revision: int, _menu: int, code: str
) -> None:
    saved = await request.services.spectating.open_to_suggestions(
        game_id, request.user_id, revision
    )
    await _suggest(request, saved, Move.from_code(code))


async def _suggest(request: InteractionRequest, saved: SavedGame, move: Move) -> None:
    await request.services.spectating.suggest(saved, request.user_id, move)
    request.bot.boards.redraw(saved.record.id)
    await request.update(Panel(f"You suggested **{move}** to {mention(saved.record.user_id)}."))
