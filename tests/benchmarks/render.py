"""Time and size of every picture: ``python -m tests.benchmarks.render``.

Times are CPU times. The baseline pastes the same cards, cached as RGBA, on a cached RGB table and
saves a default PNG. It draws no heading or marks, which flatters it.
"""

import time
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from io import BytesIO
from itertools import zip_longest
from statistics import mean, quantiles

import numpy as np
from PIL import Image

from bot.engine.variants import VARIANTS
from bot.wording.pictures import progress_chart, review_chart, stats_chart
from render.animations.celebration import draw_celebration
from render.animations.replay import draw_replay
from render.art.cards import SHADOW, Face, draw_card
from render.board.guide import draw_guide
from render.board.layout import Layout
from render.board.picture import draw_board
from render.charts.progress import draw_progress
from render.charts.review import draw_review
from render.charts.stats import draw_stats
from render.drawing.canvas import Box, Canvas
from render.drawing.palette import NIGHT, colours, index_of
from render.scene import ChartPoint, Deck, Note, Scene
from tests.render.samples import dealt, played, winning_game, won

MOST_MILLISECONDS, MOST_BYTES, LEAST_SPEED_UP = 10, 100_000, 6


@cache
def rgba_card(card: str, face: Face, deck: Deck, moved: bool) -> Image.Image:
    canvas = Canvas.filled(face.height + SHADOW, NIGHT)
    draw_card(canvas, card, 0, SHADOW, face, deck, moved)
    pixels = canvas.cut(Box(0, 0, face.width, canvas.height))
    alpha = (pixels != index_of(NIGHT)) * np.uint8(255)
    return Image.fromarray(np.dstack((colours()[pixels], alpha)))


@cache
def rgb_table(columns: int, cells: int) -> Image.Image:
    bare = dealt("freecell")._replace(columns=((),) * columns, cells=(None,) * cells)
    return Image.open(BytesIO(draw_board(bare))).convert("RGB")


def draw_baseline(scene: Scene) -> bytes:
    image, file = rgb_table(len(scene.columns), len(scene.cells)).copy(), BytesIO()
    for cards, box, step, face in Layout(scene).piles.values():
        for row, card in enumerate(cards):
            sprite = rgba_card(card, face, scene.deck, card in scene.moved)
            image.paste(sprite, (box.x, box.y + row * step - SHADOW), sprite)
    image.save(file, "PNG")
    return file.getvalue()


def timed(draw: Callable[..., bytes], *arguments: object) -> tuple[float, int]:
    start = time.process_time()
    size = len(draw(*arguments))
    return (time.process_time() - start) * 1000, size


def compare(name: str, warm_up: Sequence[Scene], scenes: Sequence[Scene]) -> bool:
    """Boards are timed the first time they are drawn; the baseline's sprites are all cached."""
    for scene in (*scenes, *warm_up):
        draw_baseline(scene)
    for scene in warm_up:
        draw_board(scene)
    # In turns, so that a busy machine slows both alike.
    rows = [(*timed(draw_board, scene), *timed(draw_baseline, scene)) for scene in scenes]
    times, sizes, baseline_times, baseline_sizes = zip(*rows, strict=True)
    speed_up = mean(baseline_times) / mean(times)
    print(
        f"{name:<24}{mean(times):>8.1f}{quantiles(times, n=20)[-1]:>8.1f}"
        f"{mean(sizes) / 1000:>9.0f}{max(sizes) / 1000:>8.0f}"
        f"{mean(baseline_times):>9.1f}{mean(baseline_sizes) / 1000:>8.0f}{speed_up:>9.1f}x"
    )
    return (
        mean(times) <= MOST_MILLISECONDS and max(sizes) <= MOST_BYTES and speed_up >= LEAST_SPEED_UP
    )


def mixed(number: int) -> list[Scene]:
    """Every game in every deck, taking turns: more sprites than the caches can hold."""
    games = [played(game, number, 6, deck=deck) for game in VARIANTS for deck in Deck]
    return [scene for turn in zip_longest(*games) for scene in turn if scene]


def compare_boards() -> bool:
    print(f"{'Boards':<24} mean ms  p95 ms  mean KB  max KB   RGB ms  RGB KB  speed-up")
    met = [
        compare(
            variant.name,
            played(game, 1, 20) + played(game, 2, 20),
            [scene for number in range(3, 7) for scene in played(game, number, 20)],
        )
        for game, variant in VARIANTS.items()
    ]
    compare(
        "Penguin, with a hint",
        played("penguin", 1, 20, hints=True),
        played("penguin", 5, 40, hints=True),
    )
    compare("All games and decks", mixed(1), mixed(2))
    return all(met)


def time_other_pictures() -> None:
    scene, game = dealt(), winning_game()
    notes = [
        Note(column[-1], "Build down in suit; a run moves as one.") for column in scene.columns
    ]
    review = review_chart(tuple(ChartPoint(40 - n, True, "best") for n in range(41)), scene.title)
    stats = stats_chart(
        "Penguin", (("par", 9), ("+1–2", 30)), date(2026, 10, 5), ("won", "par") * 42
    )
    there_and_back = [s._replace(won=False) for s in game[:-1] + game[-2::-1]]
    print(f"\n{'Other pictures':<24}first ms  next ms      KB")
    for name, draw, *arguments in (
        ("Celebration", draw_celebration, won()),
        ("Guide", draw_guide, scene, notes[:6]),
        ("Review, 40 moves", draw_review, review),
        ("Stats", draw_stats, stats),
        ("Progress", draw_progress, progress_chart((3, 13, 0, 7), scene.title, "", scene.deck)),
        (f"Replay, {len(game) - 1} moves", draw_replay, game),
        ("Replay, 200 moves", draw_replay, (there_and_back * 3)[:201]),
        ("Replay, 2,000 moves", draw_replay, (there_and_back * 25)[:2001]),
    ):
        (first, size), (again, _) = timed(draw, *arguments), timed(draw, *arguments)
        print(f"{name:<24}{first:>8.0f}{again:>9.0f}{size / 1000:>8.0f}")


def main() -> None:
    print(f"First board of the process: {timed(draw_board, dealt())[0]:.0f} ms\n")
    met = compare_boards()
    time_other_pictures()
    target = f"{MOST_MILLISECONDS} ms, {MOST_BYTES // 1000} KB, {LEAST_SPEED_UP}x"
    print(f"\nTarget for each game ({target}): {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
