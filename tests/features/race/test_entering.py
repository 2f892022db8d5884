"""Invitations and lobbies, and the seal on what they deal."""

import json
from dataclasses import replace

import pytest

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.race import refusals, rules
from bot.features.race.tables import Stage
from bot.features.study.practice import admit_and_mark_hinted
from bot.features.watch import rules as watching
from bot.games.refusals import NoGame, NoHelp, Refusal
from bot.games.views import Summary, public_view
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty
from tests.features.acting import HERE, Player, race, shortest_moves, snowflake
from tests.features.race.contesting import (
    DEAL,
    begin,
    contest_of,
    invite,
    line,
    lobby,
    member,
    start_race,
    wait,
)


async def test_a_deal_is_fresh_winnable_and_as_hard_as_asked(services, adelie, gentoo):
    contest = await contest_of(services, await invite(adelie, gentoo))
    drawn = rules.draw(replace(contest, difficulty=Difficulty.EASY))
    assert drawn.deal > 1_000_000
    assert rate(PENGUIN, drawn.deal) is Difficulty.EASY
    assert drawn.par.moves == sum(move.cost for move in shortest_moves(deal(PENGUIN, drawn.deal)))


async def test_only_the_guest_accepts_and_only_once(
    services, second_process, adelie, gentoo, macaroni
):
    contest_id = await invite(adelie, gentoo)
    for other in (adelie, macaroni):
        with pytest.raises(refusals.NotInvited):
            await begin(other, contest_id)
    twin = Player(second_process, gentoo.id)
    begun, refused = await race(begin(gentoo, contest_id), begin(twin, contest_id))
    assert (len(begun), [type(one) for one in refused]) == (1, [refusals.AlreadyBegun])
    assert len(await services.store.in_progress(adelie.id)) == 1


async def test_an_acceptance_does_not_take_the_hosts_next_move(services, adelie, gentoo):
    casual = await adelie.start(deal=1)
    await begin(gentoo, await invite(adelie, gentoo))
    assert (await adelie.type("3 to cell")).id == casual.id
    assert len(await services.store.in_progress(adelie.id)) == 2


async def test_invitations_cannot_pester(services, adelie, gentoo, macaroni):
    await macaroni.prefer(invitations="off")
    with pytest.raises(refusals.RefusesInvitations):
        await invite(adelie, macaroni)
    with pytest.raises(refusals.OwnOpponent):
        await invite(adelie, adelie)
    contest_id = await invite(adelie, gentoo)
    with pytest.raises(refusals.AlreadyInvited):
        await invite(gentoo, adelie)
    await services.store.write(rules.leave, contest_id, adelie.id)
    with pytest.raises(refusals.AskedLately):
        await invite(adelie, gentoo)
    await wait(services, minutes=11)
    assert await invite(adelie, gentoo) > contest_id


async def test_a_member_has_three_open_until_they_lapse(services, adelie, gentoo):
    await invite(gentoo, adelie)  # what others ask of them does not count
    lobbies = [await lobby(adelie) for _ in range(3)]
    with pytest.raises(refusals.TooManyOpen):
        await lobby(adelie)
    await wait(services, minutes=15)
    assert (await contest_of(services, lobbies[0])).stage is Stage.LAPSED
    with pytest.raises(refusals.ContestGone):
        await services.store.write(rules.join, lobbies[0], member(gentoo))
    await lobby(adelie)
    await wait(services, hours=13)
    assert [await contest_of(services, one) for one in range(1, 6)] == [None] * 5


async def test_a_lobby_takes_2_to_25_and_its_host_starts_it(services, adelie):
    contest_id = await lobby(adelie)
    with pytest.raises(refusals.NobodyToRace):
        await begin(adelie, contest_id)
    crowd = [Player(services, snowflake(100 + n)) for n in range(26)]
    joins = (services.store.write(rules.join, contest_id, member(one)) for one in crowd)
    joined, refused = await race(*joins)
    assert (len(joined), {type(one) for one in refused}) == (24, {refusals.LobbyFull})
    with pytest.raises(refusals.OnlyTheHost):
        await begin(crowd[0], contest_id)
    await begin(adelie, contest_id)
    with pytest.raises(NoGame):  # so nothing shows the deal before their clock starts
        await adelie.game()


async def test_the_deal_is_sealed_even_from_a_player_who_has_finished(services, adelie, gentoo):
    await start_race(adelie, gentoo)
    await services.store.write(watching.share, gentoo.turn)
    theirs = await services.store.write(watching.let_finishers_look, gentoo.turn, True)
    await services.store.write(watching.open_board, theirs, HERE, gentoo.channel)
    await adelie.win()
    mine, write = await adelie.game(), services.store.write

    async def exported_deal():
        return json.loads((await adelie.export())[1])["games"][0]["deal"]

    assert str(DEAL) not in mine.title
    assert isinstance(public_view(mine), Summary)
    assert await exported_deal() is None
    assert not (await adelie.stats()).games
    with pytest.raises(NoHelp):
        await gentoo.hint()
    with pytest.raises(NoHelp):
        await write(admit_and_mark_hinted, services.admission, adelie.on(mine))
    with pytest.raises(refusals.StillSealed):
        await write(services.admission.to_moves, adelie.on(theirs))
    with pytest.raises(refusals.StillSealed):
        await write(mine.mode.deal_again, member(adelie), None)
    with pytest.raises(refusals.StillSealed):
        await adelie.start(deal=DEAL, cells=6)
    with pytest.raises(Refusal, match="no suggestions"):
        await write(watching.suggest, adelie.on(theirs), line()[0])

    await gentoo.resign()
    assert await exported_deal() == DEAL
    assert await write(admit_and_mark_hinted, services.admission, adelie.on(mine))
    assert (await adelie.start(deal=DEAL)).game.setup.deal == DEAL
