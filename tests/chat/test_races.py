"""A race as its members see it."""

import asyncio

import discord
import pytest

from bot.features.race import queries
from bot.features.race.panels import ContestView, card_panel, result_panel, view_of
from bot.solver import search
from tests.chat.reading import alt_text, buttons, files, text


def results(member):
    return [message for message in member.sees() if "Rematch" in buttons(message)]


async def deadlines(world):
    view = await world.app.services.store.read(lambda view: view_of(view, queries.load(view.db, 1)))
    return [one.deadline(view.contest).timestamp() for one in view.field]


async def started(host, *others, **options):
    await host.slash("race", **options)
    lobby = others[0].sees()[0]
    for other in others:
        await other.click(lobby, "Join")
    await host.click(host.sees()[0], "Start")
    for other in others:
        await other.click(other.sees()[0], "Open my board")


async def test_a_lobby_follows_who_is_in_it(adelie, gentoo):
    assert "Your race is posted" in text(await adelie.slash("race"))
    (lobby,) = gentoo.sees()
    assert buttons(lobby)["Start"].disabled
    await gentoo.click(lobby, "Join")
    assert "**2 of 25:** Adélie and Gentoo" in text(gentoo.sees()[0])
    assert "already joined" in text(await gentoo.click(lobby, "Join"))
    assert "Only its host" in text(await gentoo.click(gentoo.sees()[0], "Start"))
    await gentoo.click(lobby, "Leave")
    assert "**1 of 25:** Adélie" in text(gentoo.sees()[0])
    await adelie.click(lobby, "Leave")
    assert "called off" in text(gentoo.sees()[0])


async def test_the_picture_follows_the_race_to_its_result(world, adelie, gentoo, macaroni):
    await started(adelie, gentoo, minutes=3)
    card, call = macaroni.sees()
    assert text(call) == f"-# Penguin race 1 has started: <@{gentoo.id}>"
    assert files(card) == ["race.png"]
    assert adelie.sees()[-1].id == adelie.board.id
    assert "not one of" in text(await macaroni.click(card, "Open my board"))

    line = search.shortest((await gentoo.game()).game.position).line
    await gentoo.move(", ".join(step.move.text for step in line[:-1]))
    home = sum((await gentoo.game()).game.position.home)
    assert "Your time: **0:" in text(await adelie.win())
    assert alt_text(macaroni.sees()[0]) == f"Cards home, lane by lane: 52 and {home}"
    assert not results(macaroni)

    await world.env.advance_time(600)
    (result,) = results(macaroni)
    assert "🥇 Adélie · 0:" in text(result)
    assert f"**2.** Gentoo · {home} card" in text(result)
    assert any("Your time ran out." in text(message) for message in gentoo.sees())
    assert text(await macaroni.click(macaroni.sees()[0], "Result")) == text(result)

    await gentoo.click(result, "Rematch")
    assert "You have joined Penguin race 2" in text(await adelie.click(result, "Rematch"))
    assert "3 min\n**2 of 25:** Gentoo and Adélie" in text(macaroni.sees()[-1])


async def test_clocks_stop_while_the_gateway_is_down(world, adelie, gentoo):
    away = 40
    await started(adelie, gentoo, minutes=1)
    await world.env.advance_time(20)
    before = await deadlines(world)
    shard, services = world.bot.get_shard(0), world.app.services

    async def cut_off(message):  # as the bot's own work, which runs in simulated time
        if message.author.id == gentoo.id:
            await shard.disconnect()
            loop = asyncio.get_running_loop()
            loop.call_later(away, lambda: services.background.spawn(shard.reconnect()))

    services.events.after(discord.Message, cut_off)
    await gentoo.actor.send(gentoo.channel, "Good luck!")
    await world.env.advance_time(away + 1)
    after = await deadlines(world)
    assert after == pytest.approx([at + away for at in before], abs=2)
    assert f"Your time is up <t:{int(after[1])}:R>" in text(gentoo.board)
    await world.env.advance_time(60)
    (result,) = results(adelie)
    assert "an outage interrupted it" in text(result)


async def test_the_fullest_messages_fit(world, adelie, gentoo):
    await started(adelie, gentoo)
    await adelie.win(detour=5)
    await gentoo.win()
    view = await world.app.services.store.read(lambda view: view_of(view, queries.load(view.db, 1)))
    crowd = ContestView(view.contest, [view.field[0]] * 25, {adelie.id: "_" * 32}, view.deals)
    for panel in (card_panel(crowd), result_panel(crowd)):
        assert (await panel.render()).view.content_length() <= 4000
    assert crowd.name(view.field[0]) == r"\_" * 23 + "…"
