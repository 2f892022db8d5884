"""Short ways into each mode, since chance alone would seldom get two members into one contest."""


async def _deal(walker, seat, **options):
    await walker.command(seat, "play", **options)
    if any(control.name == "replace" for control in walker.controls(seat, 1)):
        await walker.press(seat, "replace")


async def _play_on(walker, seat):
    await walker.play_well(seat, walker.random.choice([3, None]))


async def shared_game(walker, seat):
    await _deal(walker, seat, private=walker.random.random() < 0.5)
    await walker.play_well(seat, 2)
    await walker.command(seat, "share")


async def full_screen(walker, seat):
    await _deal(walker, seat, private=False)
    await walker.use_the_page(seat)
    await walker.command(seat, "share")
    await walker.use_the_page(walker.neighbours(seat)[0])


async def table(walker, seat):
    await walker.command(seat, "play", together=True)
    await walker.play_well(walker.neighbours(seat)[0], 2)


async def practice(walker, seat):
    """A spectator plays on from a live board, and its player opens an earlier challenge."""
    await _deal(walker, seat, deal=1)
    await walker.play_well(seat, 4)
    await walker.command(seat, "share")
    for name in ("step", "practise"):
        await walker.press(walker.neighbours(seat)[0], name)
    if walker.random.random() < 0.5:
        await walker.command(seat, "daily", date="yesterday")


async def daily(walker, seat):
    """The server's owner switches it on; one member wins, and another is left in mid-game."""
    owner = next(one for one in walker.stage.seats if one.channel is seat.channel)
    zone = walker.random.choice(["UTC", "Asia/Tokyo", "America/Los_Angeles"])
    await walker.command(owner, "setup", channel=seat.channel, timezone=zone, enabled=True)
    for one, moves in ((walker.neighbours(seat)[0], None), (seat, 3)):
        await walker.command(one, "daily")
        await walker.play_well(one, moves)
    if walker.random.random() < 0.5:
        await walker.command(seat, "share")


async def lesson(walker, seat):
    await walker.command(seat, "learn")


async def puzzle(walker, seat):
    await walker.command(seat, "puzzle")
    await _play_on(walker, seat)


async def duel(walker, seat):
    rival = walker.neighbours(seat)[0]
    await walker.command(seat, "challenge", player=rival.actor)
    await walker.press(rival, "contest-begin")
    for one in (rival, seat):
        await walker.press(one, "contest-board")
        await _play_on(walker, one)


async def race(walker, seat):
    rival = walker.neighbours(seat)[-1]
    await walker.command(seat, "race", minutes=5)
    await walker.press(rival, "contest-join")
    await walker.press(seat, "contest-begin")
    for one in (rival, seat):
        await walker.press(one, "contest-board")
        await _play_on(walker, one)


async def tournament(walker, seat):
    """The first in a channel owns its server, and so may organise one."""
    here = [one for one in walker.stage.seats if one.channel is seat.channel]
    await walker.command(here[0], "tournament", deals=2, days=1)
    for one in here[:2]:
        await walker.press(one, "tournament-play")
        await _play_on(walker, one)


ERRANDS = (shared_game, full_screen, table, practice, daily, lesson, puzzle, duel, race, tournament)
