"""Whatever the bot prints as a move can be typed back, in every game and language."""

import re
from collections import Counter
from functools import cache

import pytest
from discord import ui

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.digging import Dig, play_dig
from bot.engine.errors import RuleError
from bot.engine.moves import Move
from bot.engine.notation import Verb, command_in, looks_like_move, read
from bot.engine.variants import VARIANTS
from bot.features.learn.help import example_of, typing_examples
from bot.features.learn.lessons import LESSONS
from bot.features.play import controls
from bot.features.play.board_panel import board_panel
from bot.games.turns import vocabulary
from bot.games.views import GivenHint
from bot.locales import LANGUAGES, speaking
from bot.wording.moves import as_typed, describe
from bot.wording.pictures import alt_text
from bot.wording.scenes import hint_of, scene_of
from tests.chat.test_board_limits import view_of
from tests.engine.boards import wander

every_game = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
_CARD_OR_NUMBER = re.compile(r"(10|[2-9AJQK])[♣♦♥♠]|[\d①-⑩]+")


@pytest.fixture(params=LANGUAGES, autouse=True)
def language(request):
    with speaking(request.param):
        yield


@cache
def steps_in(variant):
    return [step for seed in (1, 2, 3) for step in wander(variant, seed, 60)][::6]


def played(position, text):
    """Which cell is taken makes no difference."""
    try:
        return [move.text for move in read(position, text, vocabulary=vocabulary()).moves]
    except RuleError as error:
        return error.reason.why


def check(position, text, *moves):
    assert played(position, text) == [move.text for move in moves], text
    assert looks_like_move(position, text, vocabulary=vocabulary()), text


def last_clause(sentences):
    return re.split(r"[.:]\s", sentences)[-1]


@every_game
def test_buttons(variant):
    for step in steps_in(variant):
        view, offer = view_of(step.before), controls.on_offer(step.before)
        buttons = [
            *controls.column_buttons(view, offer, step.move),
            *controls.cell_buttons(view, offer.moves, step.move),
        ]
        live = [button for button in buttons if not button.disabled]
        assert any(button.action.codes == step.move.code for button in live)
        for button in live:
            check(step.before, button.label, Move.from_code(button.action.codes))


@every_game
def test_menus_and_accounts_of_moves(variant):
    forms = Counter()

    def check_a_few_of_each_form(position, text, *moves):
        forms[form := _CARD_OR_NUMBER.sub("", text)] += 1
        if forms[form] <= 8:
            check(position, text, *moves)

    for position in (step.before for step in steps_in(variant)):
        for option in controls.on_offer(position).menu:
            if Dig.is_code(option.value):
                steps = play_dig(position, Dig.from_code(option.value)).steps
                check_a_few_of_each_form(position, option.label, *(step.move for step in steps))
            else:
                move = Move.from_code(option.value)
                for text in (option.label, describe(rules.play(position, move)), as_typed(move)):
                    check_a_few_of_each_form(position, text, move)


@every_game
async def test_hints(variant):
    for position, move, *_ in steps_in(variant)[::3]:
        view = view_of(position)._replace(hint=GivenHint(9, True, move.card, move, "Why."))
        layout = (await board_panel(view, []).render(True)).view
        shown = (one.content for one in layout.walk_children() if isinstance(one, ui.TextDisplay))
        check(position, re.search(r"💡.*?\*\*.*?\*\*", "\n".join(shown))[0], move)
        check(position, last_clause(alt_text(scene_of(position, hint=hint_of(move)))), move)


def test_lessons():
    for lesson in LESSONS.values():
        for done, step in enumerate(lesson.line):
            for text in (last_clause(lesson.instruction(done)), as_typed(step.move)):
                check(step.before, text, step.move)


@every_game
def test_the_examples_in_help(variant):
    position, move = example_of(variant)
    typed = re.findall("`([^`/]+)`", " ".join(typing_examples(variant)).replace("`/move`", ""))
    parking, building, alone, digging = (played(position, text) for text in typed)
    assert parking == [f"{position.columns[2][-1].code} to cell"]
    assert building == alone == [move.text]
    assert digging == [f"{card.code} to cell" for card in position.columns[2][:-3:-1]]


def test_the_buttons_that_are_commands():
    view = view_of(deal(VARIANTS["penguin"], 1))
    undo, hint, *_ = controls.tools(view)
    restart, *_ = controls.ways_out(view)
    buttons = [undo, controls.redo_button(view), hint, restart]
    said = [command_in(one.label, vocabulary=vocabulary(), overheard=True) for one in buttons]
    assert [command.verb for command in said] == [Verb.UNDO, Verb.REDO, Verb.HINT, Verb.RESTART]
