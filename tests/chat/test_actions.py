"""A button's id, and the action that it stands for."""

import pytest

from bot.chat.layout import Panel
from bot.features.daily.actions import GiveUpRanking
from bot.features.play.actions import DealNew, Replace
from bot.features.study.actions import ShowReplay
from bot.games.actions import Action, Button
from bot.solver.results import Difficulty
from tests.chat.reading import text


@pytest.mark.parametrize(
    "action",
    [
        *(DealNew("penguin", private) for private in (None, False, True)),
        Replace(4, DealNew("freecell", False, None, 3, Difficulty.EASY)),
        GiveUpRanking(2, ShowReplay(9, shortest=True)),
    ],
    ids=lambda action: action.id,
)
def test_an_id_reads_back_as_its_action(action):
    assert Action.parse(action.id) == action


@pytest.mark.parametrize(
    "custom_id",
    [
        *("gone:1", "undo:1", "undo:one:2", "replace:1:gone", f"more:{2**63}"),
        *("puzzle:klondike", "help:klondike", "lesson:gone", "help-page:penguin:gone"),
        *("move:1:0:ZZ", "accept:1:0:2H?", "ranking:gone", "leaders-post:cancel"),
        *("puzzle:penguin:1:1", "move:4:0:2HA:1:1", "new:penguin:0:::::1", "resign:1:0:7"),
    ],
)
async def test_an_id_that_cannot_be_read_gets_a_helpful_answer(world, adelie, custom_id):
    class Old(Action):
        id = custom_id

    old = await Panel("An old message").buttons(Button("Tap", Old())).render()
    message = await world.bot.get_channel(world.channel.id).send(**old.to_send())
    assert "I don't know that button" in text(await adelie.click(message, "Tap"))
