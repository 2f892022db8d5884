"""What twenty live boards cost their player, and how soon they catch up.

python -m tests.benchmarks.spectating
"""

import asyncio
import time

from tests.benchmarks.crowd import Replies, crowd
from tests.standin import until

BOARDS, ROUNDS, MOVES, BURST = 20, 8, 15, 10
PAUSE = 0.3  # seconds between moves: faster than anyone thinks


async def measure():
    async with crowd([10, 10]) as run:
        discord, (alone, watched) = run.discord, run.players
        live = []
        for _ in range(BOARDS):
            channel = discord.add_guild().general
            await asyncio.sleep(0.1)
            await discord.slash(watched.user, channel, "share")
            live += [message for message in channel.messages if "Suggest" in message.labels]
        assert len(live) == BOARDS

        async def caught_up():
            await until(lambda: all(board.alt_text == watched.board.alt_text for board in live))

        times, delays = {alone: [], watched: []}, []
        for _ in range(ROUNDS):  # in turns, so that the machine's moods fall on both
            for player in times:
                await asyncio.sleep(1.5)
                times[player] += (await run.one_at_a_time([player] * MOVES, PAUSE)).milliseconds
            await run.one_at_a_time([watched] * BURST, pause=0)
            ended = time.monotonic()
            await caught_up()
            status = f"{watched.game.score} moves"
            await until(lambda status=status: all(status in board.text for board in live))
            delays.append(time.monotonic() - ended)

        without, with_boards = Replies(times[alone]), Replies(times[watched])
        limited = sum(request.status == 429 for request in discord.requests)
        print(f"No live board:  {without}\n{BOARDS} live boards: {with_boards}")
        print(f"Median reply: {with_boards.median / without.median - 1:+.0%} (target: within 20%)")
        print(f"Last board current after a burst: {max(delays):.2f} s at worst (target: 2 s)")
        print(f"Answers of 429: {limited}")


def main():
    asyncio.run(measure())


if __name__ == "__main__":
    main()
