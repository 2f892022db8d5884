"""A move that is sent as a board arrives, before the bot has heard that it did."""

from tests.standin import BotProcess, Route, until


async def test_a_move_is_for_the_board_that_has_just_arrived(
    discord, adelie, channel, database_url
):
    async with BotProcess(discord, DATABASE_URL=database_url):
        for moves, place in enumerate([discord.add_channel(channel.guild, "other"), channel], 1):
            await discord.slash(adelie, place, "play", deal=1, private=True)
            unheard = discord.faults.hold(
                [Route.CALLBACK, Route.EDIT_ORIGINAL],
                after=True,
                where=lambda request: request.upload_bytes,
            )
            discord.slash(adelie, place, "daily")
            await until(lambda unheard=unheard: unheard.hits)
            move = await discord.slash(adelie, place, "move", move=f"{moves} to cell").answered()
            unheard.release()
            await until(lambda move=move: move.original and move.original.text)
            assert "Daily" in move.original.text
            assert f"{moves} move" in move.original.text
