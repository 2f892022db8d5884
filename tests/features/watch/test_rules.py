import asyncio
from dataclasses import replace

import pytest

from bot.engine.errors import RuleError
from bot.engine.game import Game
from bot.engine.moves import HOME, Move
from bot.engine.options import legal_moves
from bot.features.watch import rules
from bot.features.watch.queries import boards_and_last_moves, boards_of_game, votes
from bot.features.watch.rules import BOARDS_PER_CHANNEL, BOARDS_PER_GAME, IDLE
from bot.games.admission import NotShown
from bot.games.refusals import Stale
from bot.storage.shards import Shards
from tests.features.acting import (
    CHANNEL,
    HERE,
    OTHER_CHANNEL,
    THERE,
    Player,
    snowflake,
)


async def watchable(services, guild_id, channel_id=CHANNEL):
    found = await services.store.read(rules.watchable, guild_id, channel_id)
    return [saved.player_id for saved in found]


async def look(player, saved):
    return await player.services.store.write(player.services.admission.to_moves, player.on(saved))


async def put_up(services, saved, guild_id=HERE, channel_id=CHANNEL):
    board = await services.store.write(rules.open_board, saved, guild_id, channel_id)
    await services.store.write(rules.record_message, board, snowflake(9))


async def test_a_game_is_shown_only_where_it_was_played_or_shared(services, adelie, gentoo):
    await adelie.start(deal=1, seen_in=HERE)
    private = await gentoo.start(deal=1, private=True, seen_in=HERE)
    assert (await watchable(services, HERE), await watchable(services, THERE)) == ([adelie.id], [])
    with pytest.raises(NotShown):
        await look(adelie, private)

    await put_up(
        services, await services.store.write(rules.share, gentoo.on(private)), THERE, OTHER_CHANNEL
    )
    assert await watchable(services, THERE, OTHER_CHANNEL) == [gentoo.id]
    assert await watchable(services, THERE) == []
    assert await watchable(services, HERE) == [adelie.id]
    await look(Player(services, adelie.id, OTHER_CHANNEL), private)
    with pytest.raises(NotShown):
        await look(adelie, private)
    with pytest.raises(rules.NoLongerShown):  # its menu would list the legal moves
        await services.store.read(rules.open_to_suggestions, adelie.on(private))
    await adelie.resign()
    assert await watchable(services, HERE) == []


async def test_the_player_can_shut_everyone_out(services, adelie, gentoo):
    async def assert_hidden():
        assert await watchable(services, HERE) == []
        with pytest.raises(NotShown):
            await look(gentoo, saved)
        with pytest.raises(rules.NoLongerShown):
            await services.store.read(rules.open_to_suggestions, gentoo.on(saved))
        await look(adelie, saved)

    saved = await adelie.start(deal=1, seen_in=HERE)
    await put_up(services, saved)
    await services.store.write(rules.stop_showing, adelie.on(saved))
    await assert_hidden()
    await services.store.write(rules.share, adelie.on(saved))
    assert await watchable(services, HERE) == [adelie.id]
    await adelie.prefer(watchable=False)
    await assert_hidden()
    with pytest.raises(rules.WatchingOff):
        await services.store.write(rules.share, adelie.on(await adelie.game()))


async def test_a_game_has_only_so_many_boards_and_one_a_channel(services, second_process, adelie):
    saved = await adelie.start(deal=1, seen_in=HERE)
    asks = (
        hub.store.write(rules.open_board, saved, HERE, CHANNEL)
        for hub in (services, second_process)
    )
    board, same = await asyncio.gather(*asks)
    assert await services.store.write(rules.record_message, board, snowflake(9))
    assert not await services.store.write(rules.record_message, same, snowflake(10))
    board = replace(board, message_id=snowflake(9))
    for number in range(1, BOARDS_PER_GAME):
        await services.store.write(rules.open_board, saved, HERE, snowflake(number))
    with pytest.raises(rules.GameFull):
        await services.store.write(rules.open_board, saved, HERE, OTHER_CHANNEL)
    assert await services.store.write(rules.open_board, saved, HERE, CHANNEL) == board

    earlier = replace(board, message_id=snowflake(8))
    await services.store.write(rules.close_board, earlier)
    assert len(await services.database.read(boards_of_game, saved.id)) == BOARDS_PER_GAME
    await services.store.write(rules.close_board, board)
    await services.store.write(rules.open_board, saved, HERE, OTHER_CHANNEL)


async def test_a_channels_limit_holds_when_all_ask_at_once(services):
    players = [Player(services, snowflake(number)) for number in range(BOARDS_PER_CHANNEL + 3)]
    games = [await player.start(deal=1) for player in players]
    for channel_id in (CHANNEL, OTHER_CHANNEL):
        asks = (services.store.write(rules.open_board, saved, HERE, channel_id) for saved in games)
        outcomes = await asyncio.gather(*asks, return_exceptions=True)
        assert [type(one) for one in outcomes if isinstance(one, Exception)] == [
            rules.ChannelFull
        ] * 3


async def test_a_board_is_idle_once_neither_opened_nor_moved_on(services, clock, adelie, gentoo):
    async def idle():
        boards = await services.database.read(boards_and_last_moves, Shards())
        return [board.game_id for board, moved in boards if rules.is_idle(board, moved, clock())]

    games = [await player.start(deal=1, seen_in=HERE) for player in (adelie, gentoo)]
    for saved in games:
        await put_up(services, saved)
    clock.now += IDLE / 2
    await adelie.type("3 to cell")
    assert await idle() == []
    clock.now += IDLE / 2
    assert await idle() == [games[1].id]


async def test_suggestions_are_one_legal_vote_each_and_lapse(services, adelie):
    await put_up(services, await adelie.start(deal=1, seen_in=HERE))
    saved = await adelie.game()
    first, second = legal_moves(saved.game.position)[:2]
    for voter, move in ((10, first), (11, first), (12, second), (10, second), (12, second)):
        await services.store.write(
            rules.suggest, Player(services, snowflake(voter)).at(saved), move
        )
    with pytest.raises(RuleError):
        await services.store.write(
            rules.suggest,
            Player(services, snowflake(13)).at(saved),
            Move(saved.game.position.beak, HOME),
        )
    with pytest.raises(rules.OwnGame):
        await services.store.read(rules.open_to_suggestions, adelie.on(saved))
    assert await services.database.read(votes, saved) == [(second, 2), (first, 1)]

    await adelie.play(legal_moves(saved.game.position)[2])
    back = await adelie.change(Game.undo)
    assert (await services.database.read(votes, back), back.helped) == ([], False)
    with pytest.raises(rules.Lapsed):
        await services.store.read(
            rules.open_to_suggestions, Player(services, snowflake(10)).at(saved)
        )
    with pytest.raises(Stale):
        await services.turns.change(adelie.at(saved), lambda game: game.play(second), helped=True)
    await services.turns.change(adelie.at(back), lambda game: game.play(second), helped=True)
    assert (await adelie.win()).helped
