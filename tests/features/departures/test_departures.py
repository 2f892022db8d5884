from tests.standin import Route, until


async def test_those_who_leave_drop_out_and_come_back(club):
    discord, bo = club.discord, club.bo
    await club.rank((bo, 0), (club.cy, 1))
    discord.leave(bo, club.guild)
    held = discord.faults.hold(Route.GET_MEMBER)
    await discord.slash(club.ada, club.channel, "leaderboard")
    await until(lambda: held.hits)
    held.release()
    await club.idle()
    asked = discord.faults.delay(Route.GET_MEMBER, 0)
    board = await club.slash(club.ada, "leaderboard", period="all")
    assert "🥇 Cy" in board.text
    assert "Bo" not in board.text + club.posts[0].text
    assert not asked.hits
    discord.join(bo, club.guild)
    await club.pass_days(1)
    assert all("🥇 Bo" in post.text for post in club.posts)
