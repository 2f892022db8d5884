import asyncio
from dataclasses import replace

import pytest

from bot.engine.errors import RuleError
from bot.engine.game import Game
from bot.engine.moves import HOME, Move
from bot.engine.options import legal_moves
from bot.services.errors import Refusal, Stale
from bot.services.spectating import BOARDS_PER_CHANNEL, BOARDS_PER_GAME, IDLE
from bot.storage.servers import Shards
from tests.features.acting import CHANNEL, HERE, OTHER_CHANNEL, THERE, Player, snowflake


async def watchable(services, guild_id):
    return [saved.record.user_id for saved in await services.spectating.watchable(guild_id)]


async def put_up(services, saved, guild_id=HERE, channel_id=CHANNEL):
    board = await services.spectating.reserve(saved, guild_id, channel_id)
    return await services.spectating.posted(board, snowflake(9))


async def test_a_game_is_shown_only_where_it_was_played_or_shared(services, adelie, gentoo):
    await adelie.start(deal=1, seen_in=HERE)
    private = await gentoo.start(deal=1, private=True, seen_in=HERE)
    assert (await watchable(services, HERE), await watchable(services, THERE)) == ([adelie.id], [])
    with pytest.raises(Refusal, match="not showing"):
        await services.spectating.look(private.record.id, adelie.id)

    await put_up(services, await services.spectating.share(private), THERE)
    assert await watchable(services, THERE) == [gentoo.id]
    assert await watchable(services, HERE) == [adelie.id]
    await services.spectating.look(private.record.id, adelie.id)
    await adelie.resign()
    assert await watchable(services, HERE) == []


async def test_the_player_can_shut_everyone_out(services, adelie, gentoo):
    spectating = services.spectating

    async def assert_hidden():
        assert await watchable(services, HERE) == []
        for way_in in (spectating.look, spectating.study, spectating.open_to_suggestions):
            with pytest.raises(Refusal):
                await way_in(saved.record.id, gentoo.id)
        await spectating.look(saved.record.id, adelie.id)

    saved = await adelie.start(deal=1, seen_in=HERE)
    await put_up(services, saved)
    await spectating.stop_showing(saved)
    await assert_hidden()
    await spectating.share(saved)
    assert await watchable(services, HERE) == [adelie.id]
    await services.games.set_preferences(adelie.id, watchable=False)
    await assert_hidden()
    with pytest.raises(Refusal, match="turned watching off"):
        await spectating.share(await adelie.game())


async def test_analysis_is_a_hint_only_for_the_player(services, adelie, gentoo):
    game_id = (await adelie.start(deal=1, seen_in=HERE)).record.id
    await services.spectating.study(game_id, gentoo.id)
    await services.spectating.look(game_id, adelie.id)
    assert not (await adelie.game()).record.hinted
    await services.spectating.study(game_id, adelie.id)
    assert (await adelie.game()).record.hinted


async def test_a_game_has_only_so_many_boards_and_one_a_channel(services, second_process, adelie):
    saved = await adelie.start(deal=1, seen_in=HERE)
    asks = (hub.spectating.reserve(saved, HERE, CHANNEL) for hub in (services, second_process))
    outcomes = await asyncio.gather(*asks, return_exceptions=True)
    (board,) = (one for one in outcomes if not isinstance(one, Refusal))
    board = await services.spectating.posted(board, snowflake(9))
    for number in range(1, BOARDS_PER_GAME):
        await services.spectating.reserve(saved, HERE, snowflake(number))
    with pytest.raises(Refusal, match="the limit"):
        await services.spectating.reserve(saved, HERE, OTHER_CHANNEL)
    assert await services.spectating.reserve(saved, HERE, CHANNEL) == board

    await services.spectating.close(replace(board, message_id=snowflake(8)))  # an earlier message
    assert len(await services.spectating.boards(saved.record.id)) == BOARDS_PER_GAME
    await services.spectating.close(board)
    await services.spectating.reserve(saved, HERE, OTHER_CHANNEL)


async def test_a_channels_limit_holds_when_all_ask_at_once(services):
    players = [Player(services, snowflake(number)) for number in range(BOARDS_PER_CHANNEL + 3)]
    games = [await player.start(deal=1) for player in players]
    for channel_id in (CHANNEL, OTHER_CHANNEL):
        asks = (services.spectating.reserve(saved, HERE, channel_id) for saved in games)
        outcomes = await asyncio.gather(*asks, return_exceptions=True)
        assert [type(one) for one in outcomes if isinstance(one, Exception)] == [Refusal] * 3


async def test_boards_are_swept_when_idle_or_over(services, clock, adelie, gentoo):
    async def swept():
        return set(await services.spectating.games_shown(Shards(), only_idle=True))

    games = [await player.start(deal=1, seen_in=HERE) for player in (adelie, gentoo)]
    boards = [await put_up(services, saved) for saved in games]
    clock.now += IDLE / 2
    moved = await adelie.type("3 to cell")
    assert await swept() == set()
    clock.now += IDLE / 2
    assert await swept() == {games[1].record.id}
    assert services.spectating.is_idle(games[1].record, boards[1])
    assert not services.spectating.is_idle(moved.record, boards[0])
    await adelie.resign()
    assert await swept() == {saved.record.id for saved in games}


async def test_suggestions_are_one_legal_vote_each_and_lapse(services, adelie):
    spectating = services.spectating
    await put_up(services, await adelie.start(deal=1, seen_in=HERE))
    saved = await adelie.game()
    first, second = legal_moves(saved.game.position)[:2]
    for voter, move in ((10, first), (11, first), (12, second), (10, second), (12, second)):
        await spectating.suggest(saved, snowflake(voter), move)
    with pytest.raises(RuleError):
        await spectating.suggest(saved, snowflake(13), Move(saved.game.position.beak, HOME))
    with pytest.raises(Refusal, match="your own game"):
        await spectating.open_to_suggestions(saved.record.id, adelie.id)
    assert await spectating.votes(saved) == [(second, 2), (first, 1)]

    await adelie.play(first)
    back = await adelie.change(Game.undo)
    assert (await spectating.votes(back), back.record.helped) == ([], False)
    with pytest.raises(Refusal, match="lapsed"):
        await spectating.open_to_suggestions(saved.record.id, snowflake(10), saved.record.revision)
    with pytest.raises(Stale):
        await services.games.play_suggestion(adelie.at(saved), second)
    await services.games.play_suggestion(adelie.at(back), second)
    assert (await adelie.win()).record.helped
