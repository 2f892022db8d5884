"""A game as an animation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from render.animations.gif import Frame, encode_frames, looping_gif
from render.animations.hops import Hop, hops_between, lifted
from render.art.cards import draw_card
from render.board.layout import HEIGHT, Layout
from render.board.picture import paint_board
from render.drawing.canvas import Canvas
from render.drawing.sprite import WIDTH
from render.scene import Scene

SIZE_LIMIT = 4_900_000
FINAL_PAUSE = 4000  # milliseconds, as are all durations here

_OPENING_PAUSE = 1400
_GLIDE_FRAME = 40
_MOST_GLIDE_FRAMES = 220  # shared among the player's moves
_MOST_SCENES = 201
_THINNED_SCENES = 100  # fewer, because scenes far apart share few pixels


def draw_replay(scenes: Sequence[Scene]) -> bytes:
    if not scenes:
        raise ValueError("A replay needs at least one scene.")
    shown = scenes if len(scenes) <= _MOST_SCENES else _thinned(scenes, _THINNED_SCENES)
    glide = min(5, _MOST_GLIDE_FRAMES // len(scenes))
    while (gif := _gif_within_limit(shown, glide if glide > 1 else 0)) is None:
        shown, glide = _thinned(shown, len(shown) // 2), 0
    return gif


def _thinned(scenes: Sequence[Scene], count: int) -> list[Scene]:
    """Evenly spaced scenes, the first and the last among them."""
    gaps = max(count - 1, 1)
    return [scenes[step * (len(scenes) - 1) // gaps] for step in range(gaps + 1)]


def _gif_within_limit(scenes: Sequence[Scene], glide: int) -> bytes | None:
    encoded, size = [], 0
    for frame in encode_frames(_frames(scenes, glide)):
        encoded.append(frame)
        size += len(frame)
        if size > SIZE_LIMIT:
            return None
    return looping_gif(WIDTH, HEIGHT, encoded)


def _frames(scenes: Sequence[Scene], glide: int) -> Iterator[Frame]:
    pause = 600 if glide else 400
    yield Frame(paint_board(scenes[0]).pixels, _OPENING_PAUSE if scenes[1:] else FINAL_PAUSE)
    for number, (before, after) in enumerate(pairwise(scenes), 2):
        for turn, hop in enumerate(hops_between(before, after) if glide else ()):
            yield from _glide(hop, 2 if turn else glide)
        yield Frame(paint_board(after).pixels, pause if scenes[number:] else FINAL_PAUSE)


def _glide(hop: Hop, frames: int) -> Iterator[Frame]:
    start, end = Layout(hop.before), Layout(hop.after)
    table = paint_board(lifted(hop.before, hop.cards)).pixels
    for step in range(1, frames + 1):
        time = step / (frames + 1)
        eased = time * time * (3 - 2 * time)
        canvas = Canvas(table)
        for card in hop.cards:
            old, new = start.run_box(card), end.run_box(card)
            face = (start if eased < 0.6 else end).pile_of(card).face
            x, y = old.x + (new.x - old.x) * eased, old.y + (new.y - old.y) * eased
            draw_card(canvas, card, round(x), round(y), face, hop.before.deck, moved=True)
        yield Frame(canvas.pixels, _GLIDE_FRAME)
