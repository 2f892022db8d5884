"""Seeded walks. `python -m tests.anything` runs more of them, or repeats one that failed."""

import pytest

from bot.games.languages import Asker
from tests.anything.stage import staged
from tests.anything.walker import Walker, walk

MODES = {"casual", "table", "practice", "daily", "lesson", "puzzle", "duel", "race"}


@pytest.mark.parametrize("seed", [1, 4])
async def test_anything_in_any_order(seed):
    kinds = set()
    walker = await walk(seed, 150, on_shown=lambda shown, step: kinds.update(dict(shown.texts)))
    assert walker.modes >= MODES
    assert "daily" in walker.won
    assert kinds >= {"text", "button", "menu prompt", "option", "alt text"}


async def test_members_and_servers_have_the_locales_that_they_are_given():
    heard = []
    async with staged(1, {"Gentoo": "fr", "Antarctica": "de"}) as stage:
        languages = stage.app.dispatcher.languages
        real = languages.of
        languages.of = lambda asker: heard.append(asker) or real(asker)
        await Walker(stage, 1).command(stage.seat("Gentoo"), "settings")
        gentoo = stage.seat("Gentoo")
    assert heard == [Asker(gentoo.actor.id, gentoo.guild_id, "fr", "de")]
