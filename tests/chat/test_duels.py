"""A duel as its members see it."""

from tests.chat.reading import buttons, text


def showing(member, label):
    return [message for message in member.sees() if label in buttons(message)]


async def accepted(host, guest):
    await host.slash("challenge", player=guest.actor)
    await guest.click(*showing(guest, "Accept"), "Accept")
    await host.slash("board")


async def test_from_invitation_to_rematch(adelie, gentoo, macaroni):
    await adelie.slash("challenge", player=macaroni.actor)
    (card,) = gentoo.sees()
    assert f"<@{macaroni.id}>, Adélie challenges you to a game of Penguin." in text(card)
    assert "Only the member who was invited" in text(await gentoo.click(card, "Accept"))
    board = await macaroni.click(card, "Accept")
    assert board.flags.ephemeral
    assert "Fewest moves wins" in text(board)
    assert "Penguin duel 1" in text(await adelie.slash("board"))

    won = await adelie.win()
    number = (await adelie.game()).game.setup.deal
    assert "Review" not in buttons(won)
    for name in ("review", "replay"):
        assert "open when the contest ends" in text(await adelie.slash(name))
    for name in ("share", "undo"):
        assert "the contest goes on" in text(await adelie.slash(name))
    assert "stays sealed" in text(await gentoo.slash("play", deal=number))
    assert "Adélie has finished." in text(gentoo.sees()[0])
    assert not [one for one in adelie.sees() if str(number) in text(one)]

    assert "Your place: 2 of 2" in text(await macaroni.win(detour=5))
    assert any("Your place: 1 of 2" in text(one) for one in adelie.sees())
    (result,) = showing(gentoo, "Rematch")
    for words in ("Adélie wins!", "rating 1,053 (+53)", r"🥈 \*Macaroni\*", f"Penguin #{number}"):
        assert words in text(result)
    assert "Penguin duel 1" in text(await adelie.click(result, "Review"))
    assert "no game here" in text(await gentoo.click(result, "Review"))
    assert "Rating here: 947" in text(await macaroni.slash("stats"))
    await gentoo.click(result, "Try this deal")
    best = (await adelie.game()).game.score
    assert any(f"Best on this server: {best} moves" in text(one) for one in gentoo.sees())

    assert "not one of" in text(await gentoo.click(result, "Rematch"))
    await macaroni.click(result, "Rematch")
    assert f"<@{adelie.id}>, " in text(*showing(gentoo, "Accept"))


async def test_declining_and_lapsing_take_the_buttons_away(world, adelie, gentoo, macaroni):
    for guest in (gentoo, macaroni):
        await adelie.slash("challenge", player=guest.actor)
    await gentoo.click(gentoo.sees()[0], "Decline")
    await world.env.advance_time(13 * 3600)
    declined, lapsed = gentoo.sees()
    assert "declined" in text(declined)
    assert "lapsed" in text(lapsed)
    assert not showing(gentoo, "Accept")


async def test_a_deleted_invitation_is_called_off(world, adelie, gentoo):
    await adelie.slash("challenge", player=gentoo.actor)
    await adelie.actor.delete(gentoo.sees()[0])
    await gentoo.slash("challenge", player=adelie.actor)
    assert showing(adelie, "Accept")


async def test_a_result_outlasts_its_card_and_is_not_told_again(world, adelie, gentoo, macaroni):
    await accepted(adelie, gentoo)
    await adelie.actor.delete(macaroni.sees()[0])
    await adelie.win()
    await world.restart()
    await gentoo.click(await gentoo.slash("resign"), "Resign")
    await world.restart()
    await world.env.advance_time(600)
    (result,) = macaroni.sees()
    assert "Adélie wins!" in text(result)


async def test_a_deleted_member_leaves_the_result(adelie, gentoo, macaroni):
    await accepted(adelie, gentoo)
    await adelie.win()
    await gentoo.win()
    question = await gentoo.click(await gentoo.slash("mydata"), "Delete…")
    await gentoo.click(question, "Delete everything")
    card, result = map(text, macaroni.sees())
    assert "Former player" in result
    assert "Gentoo" not in card + result
