"""/moderate, against the stand-in."""


async def test_an_unproved_par_is_not_called_par_before_a_moderator(club):
    await club.rank((club.bo, -1))
    assert "· best known " in (await club.slash(club.ada, "moderate", member=club.bo)).text


async def test_the_excluded_are_not_promised_a_place(club):
    await club.click(club.ada, await club.slash(club.ada, "moderate", member=club.bo), "Exclude")
    for options in ({}, {"ranking": "duels"}, {"ranking": "puzzles"}):
        assert "excluded you" in (await club.slash(club.bo, "leaderboard", **options)).text
    assert "take your place" in (await club.slash(club.cy, "leaderboard")).text


async def test_a_new_table_is_confirmed_and_the_old_one_readable(club):
    await club.rank((club.bo, 0))
    await club.pass_days(1)
    question = await club.click(
        club.ada, await club.slash(club.ada, "moderate"), "New all-time table…"
    )
    assert "Bo" in (await club.slash(club.cy, "leaderboard", period="all")).text
    club.guild.managers.remove(club.ada)
    assert "Manage Server" in (await club.click(club.ada, question, "Start afresh")).text
    club.guild.managers.add(club.ada)
    await club.click(club.ada, question, "Start afresh")
    board = await club.slash(club.cy, "leaderboard", period="all")
    assert "Bo" not in board.text
    assert "🥇 Bo" in (await club.click(club.cy, board, "Earlier")).text
    assert "since" in (await club.click(club.cy, board, "Later")).text
