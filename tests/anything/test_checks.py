"""Each check fails when the source is given the fault that it looks for."""

import inspect
import textwrap

import pytest

from bot.features.daily import modes as daily_modes
from bot.features.daily import results
from bot.features.play.boards import Boards
from bot.features.play.move_commands import MoveCommands
from bot.features.study.gate import Gate
from bot.games import addressing, views
from tests.anything.doing import Broken
from tests.anything.stage import staged
from tests.anything.texts import Showing, Text, past_limits
from tests.anything.walker import Walker


def mutate(monkeypatch, function, old, new):
    source, made = textwrap.dedent(inspect.getsource(function)), {}
    assert source.count(old) == 1, f"{function.__name__} has changed: choose another mutation"
    exec(source.replace(old, new), function.__globals__, made)
    mutant = made[function.__name__]
    monkeypatch.setattr(function, "__code__", getattr(mutant, "fget", mutant).__code__)


async def chat_elsewhere(walker, adelie):
    await walker.command(adelie, "play", deal=1)
    await walker.say(walker.stage.seat("Adélie", "games"), "3 to cell")


async def resign(walker, adelie):
    await walker.command(adelie, "play", deal=1)
    await walker.command(adelie, "resign")


async def look_at_the_solution(walker, adelie):
    await walker.command(adelie, "play", deal=1)
    await walker.command(adelie, "replay", shortest=True)


async def share_the_daily(walker, adelie):
    await walker.command(adelie, "daily")
    await walker.command(adelie, "share")


async def play_in_private(walker, adelie):
    await walker.command(adelie, "play", deal=1, private=True)


async def win_the_daily(walker, adelie):
    await walker.command(adelie, "daily")
    await walker.play_well(adelie)


FAULTS = {
    "wrong game": (
        (addressing._is_shown_here, "turn.channel_id in channels", "True"),
        (chat_elsewhere, "only_the_addressed_game_changes"),
    ),
    "ended unasked": (
        (MoveCommands._resign, "if confirmed", "if True"),
        (resign, "nothing_is_lost_unasked: .* ended"),
    ),
    "hinted unasked": (
        (Gate.ask_first, "not is_agreed(request.action)", "False"),
        (look_at_the_solution, "nothing_is_lost_unasked: .* hinted"),
    ),
    "sealed number": (
        (daily_modes.title_of, "number=number", "number=challenge.deal"),
        (share_the_daily, "nothing_sealed_is_seen: .* sealed number"),
    ),
    "sealed cards": (
        (views.public_view, "saved.mode.sealed", "False"),
        (share_the_daily, "nothing_sealed_is_seen: a whole channel saw a position"),
    ),
    "private game": (
        (Boards._deliver, "private=private", "private=False"),
        (play_in_private, "nothing_sealed_is_seen: a whole channel saw cards"),
    ),
    "wrong total": (
        (
            results.count_on,
            "points(score, challenge.par, hinted)",
            "points(score, challenge.par, hinted) + 1",
        ),
        (win_the_daily, "standings_equal_a_recount: the totals"),
    ),
    "lost result": (
        (results.record, "for server in still_open", "for server in ()"),
        (win_the_daily, "standings_equal_a_recount: .* counted is False"),
    ),
    "no answer": (
        (MoveCommands._resign, "await request.send", "str"),
        (resign, "answered: the request was not acknowledged"),
    ),
    "error": (
        (MoveCommands._resign, "saved.title", "saved.titel"),
        (resign, "answered: the bot reported"),
    ),
}


@pytest.mark.parametrize(("mutation", "finding"), FAULTS.values(), ids=FAULTS)
async def test_a_fault_is_found(monkeypatch, mutation, finding):
    scene, complaint = finding
    mutate(monkeypatch, *mutation)
    async with staged(1) as stage:
        with pytest.raises(Broken, match=f"Seed 1 fails(?s:.*){complaint}"):
            await scene(Walker(stage, 1), stage.seat("Adélie"))


def test_a_text_past_its_limit_is_found():
    def faults(label):
        return list(past_limits(Showing([Text("button", label)], [], [], None, None)))

    assert not faults("x" * 80)
    assert faults("x" * 81)
