"""A casual win is posted as a card, which others play, and which keeps their tally."""

import pytest

from bot.features.account.data import forget_server
from bot.features.member_posts.tables import member_posts
from bot.features.score_card.rules import Cards, NotForPosting
from bot.features.score_card.tables import tries
from bot.games.addressing import Turn
from bot.solver import search
from tests.chat.reading import buttons, files, text
from tests.features.acting import idle_move

DEAL = 1


@pytest.fixture
def par(shortest_line):
    return sum(step.move.cost for step in shortest_line)


async def win(member, over_par=0):
    for _ in range(over_par):
        await member.move(idle_move((await member.game()).game.position).text)
    return await member.win()


def beat_button(message):
    return next(label for label in buttons(message) if label.startswith("Beat my"))


def cards_for(member):
    return [one for one in member.sees() if text(one).startswith("🏁")]


async def post(member, over_par=1, **options):
    await member.slash("play", deal=DEAL, **options)
    ending = await win(member, over_par)
    await member.click(ending, beat_button(ending))
    (card,) = cards_for(member)
    return card


async def erase(member):
    question = await member.click(await member.slash("mydata"), "Delete…")
    await member.click(question, "Delete everything")


async def test_an_ending_offers_another_try_only_over_par(adelie, par):
    await adelie.slash("play", deal=DEAL)
    ending = await win(adelie, over_par=1)
    assert {"Try again", f"Beat my {par + 1}"} <= set(buttons(ending))
    await adelie.click(ending, "Try again")
    assert (await adelie.game()).game.setup.deal == DEAL
    assert set(buttons(await win(adelie))) == {"Review", "Replay", f"Beat my {par}", "New game"}


@pytest.mark.parametrize("private", [False, True])
async def test_a_card_shows_no_move_and_its_player_learns_where_the_lines_parted(
    adelie, gentoo, par, shortest_line, private
):
    card = await post(adelie, private=private)
    assert f"Can you beat {par + 1} moves?" in text(card)
    assert ("→" in text(card), files(card), list(buttons(card))) == (False, [], ["Play"])

    board = await gentoo.click(card, "Play")
    assert board.flags.ephemeral
    assert f"To beat: {par + 1} moves" in text(board)
    ending = text(await win(gentoo))
    assert f"Your **{par}** beats <@{adelie.id}>'s **{par + 1}**." in ending
    parting = next(line for line in ending.splitlines() if "parted at move 1" in line)
    assert parting.count("→") == (1 if private else 2)
    assert f"**{par}** · <@{gentoo.id}>" in text(cards_for(adelie)[0])


async def test_the_tally_follows_an_exclusion(adelie, gentoo):
    await gentoo.click(await post(adelie), "Play")
    await win(gentoo)
    for label, is_listed in (("Exclude", False), ("Readmit", True)):
        await adelie.click(await adelie.slash("moderate", member=gentoo.actor), label)
        assert (f"<@{gentoo.id}>" in text(cards_for(adelie)[0])) == is_listed


async def test_the_tally_has_each_members_best_with_unaided_wins_first(
    adelie, gentoo, macaroni, par
):
    card = await post(adelie, over_par=0)
    assert f"Can you match {par} moves?" in text(card)
    await macaroni.click(card, "Play")
    await macaroni.slash("hint")
    assert f"Your **{par}** (hinted) ties" in text(await win(macaroni))
    await gentoo.click(card, "Play")
    await gentoo.move("3 to cell")
    resigned = await gentoo.click(await gentoo.slash("resign"), "Resign")
    assert f"<@{adelie.id}> won it in **{par}**" in text(resigned)
    await gentoo.click(resigned, "Try again")
    await win(gentoo, over_par=1)
    await adelie.click(card, "Play")
    assert "never parted" in text(await win(adelie))

    assert text(cards_for(adelie)[0]).splitlines()[3:6] == [
        f"**{par + 1}** · <@{gentoo.id}> · try 2",
        f"**{par}** (hinted) · <@{macaroni.id}>",
        "-# Played by 2 · won by 2",
    ]


async def test_a_win_has_one_card_in_a_channel_until_that_is_deleted(world, adelie):
    card = await post(adelie)
    history = await adelie.slash("history")
    assert "already posted" in text(await adelie.click(history, beat_button(history)))
    with world.env.time_context():
        await card.delete()
    await adelie.click(history, beat_button(history))
    assert len(cards_for(adelie)) == 1


async def test_play_asks_before_ending_a_game_and_a_second_tap_resumes(adelie, gentoo):
    card = await post(adelie)
    await gentoo.slash("play", deal=DEAL + 1)
    await gentoo.move("3 to cell")
    await gentoo.click(await gentoo.click(card, "Play"), "Resign and deal")
    await gentoo.move("3 to cell")
    begun = await gentoo.game()
    assert "To beat" in text(await gentoo.click(card, "Play"))
    assert ((await gentoo.game()).id, begun.game.setup.deal) == (begun.id, DEAL)


async def test_on_anothers_board_the_button_deals_the_game_and_posts_nothing(adelie, gentoo):
    await adelie.slash("play", deal=DEAL)
    ending = await win(adelie)
    await gentoo.click(ending, beat_button(ending))
    assert ((await gentoo.game()).game.setup.deal, cards_for(gentoo)) == (DEAL, [])


@pytest.mark.parametrize("options", [{}, {"date": "yesterday"}])
async def test_a_daily_and_its_practice_do_not_travel(world, adelie, options):
    await adelie.slash("daily", **options)
    shown = [await adelie.win(), await adelie.slash("history")]
    assert not [label for one in shown for label in buttons(one) if "Beat my" in label]
    turn = Turn(adelie.id, adelie.channel.id, (await adelie.game()).id)
    with pytest.raises(NotForPosting):
        await world.app.services.store.read(lambda view: Cards([]).draft(turn, view))


async def test_a_deal_that_has_become_the_daily_is_neither_posted_nor_dealt(
    world, adelie, gentoo, macaroni, monkeypatch
):
    card = await post(adelie)
    solution = search.shortest((await adelie.game()).game.setup.start())
    monkeypatch.setattr("bot.features.daily.challenges._choose", lambda *_: (DEAL, solution))
    await macaroni.slash("daily", game="freecell")
    assert "is a daily challenge" in text(await gentoo.click(card, "Play"))
    history = await adelie.slash("history")
    assert "is a daily challenge" in text(await adelie.click(history, beat_button(history)))


async def test_deleted_members_leave_the_card_and_the_comparison(adelie, gentoo, macaroni):
    card = await post(adelie)
    for member in (gentoo, macaroni):
        await member.click(card, "Play")
        await win(member)
    assert [row["card_id"] for row in (await macaroni.export())["score_card_tries"]] == [1]
    await erase(macaroni)
    tally = text(cards_for(adelie)[0])
    assert (str(gentoo.id) in tally, str(macaroni.id) in tally) == (True, False)

    await erase(adelie)
    left = "\n".join(map(text, gentoo.sees()))
    assert "a perfect game" in left
    assert not [trace for trace in (str(adelie.id), "parted", "🏁") if trace in left]


async def test_a_card_is_forgotten_with_its_server(world, adelie, gentoo):
    await gentoo.click(await post(adelie), "Play")
    database = world.app.services.database
    await database.write(forget_server, world.channel.guild.id)
    for table in (member_posts, tries):
        assert not await database.read(lambda db: db.execute(table.select()).all())  # noqa: B023
    assert "To beat" not in text(await gentoo.move("3 to cell"))


async def test_the_shortest_win_of_anothers_game_marks_ones_own_of_that_deal(adelie, gentoo):
    card = await post(adelie)
    await gentoo.click(card, "Play")
    ending = next(one for one in gentoo.sees() if "Review" in buttons(one))
    question = await gentoo.click(await gentoo.click(ending, "Review"), "Shortest win")
    assert "marks that one as hinted" in text(question) and not (await gentoo.game()).hinted
    await gentoo.click(question, "Go ahead")
    await gentoo.win()
    assert "(hinted)" in text(*cards_for(adelie))


async def test_a_review_marks_another_try_only_once_it_has_named_a_move(adelie):
    await adelie.slash("play", deal=DEAL)
    ending = await win(adelie, over_par=1)
    review = await adelie.click(ending, "Review")
    await adelie.click(ending, "Try again")
    assert not (await adelie.game()).hinted
    await adelie.win()
    await adelie.click(review, "Shortest win")
    await adelie.click(ending, "Try again")
    assert (await adelie.game()).hinted


@pytest.mark.parametrize("shown", [False, True])
async def test_a_mistake_is_a_hint_only_once_its_better_move_is_shown(adelie, shown):
    await adelie.slash("play", deal=DEAL)
    ending = await win(adelie, over_par=1)
    mistake = await adelie.click(await adelie.click(ending, "Review"), "Step through mistakes")
    if shown:
        await adelie.click(mistake, "Show me")
    await adelie.click(ending, "Try again")
    assert (await adelie.game()).hinted == shown
