from tests.processes.soak import soak


async def test_kills_lose_no_move_and_double_no_post():
    tally = await soak(kills=4, seed=1)
    assert tally["acknowledged moves"] > 0
    assert tally["posts found unrecorded after a kill"] > 0
    assert tally["races, each announced once"] >= 2
    assert tally["servers with a week to close"] > 0
