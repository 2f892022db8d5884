import re
import subprocess
import sys
from datetime import date

import pytest

from bot import locales
from bot.wording.pictures import progress_chart, review_chart, stats_chart, text_board
from render.animations.celebration import draw_celebration
from render.board.picture import draw_board
from render.charts.progress import draw_progress
from render.charts.review import draw_review
from render.charts.stats import draw_stats
from render.drawing import lettering
from render.scene import ChartPoint, Deck
from tests.render.samples import dealt, played, with_long_column, won


class Wordy:
    """A language whose every letter is an n, and whose words are half as long again."""

    def gettext(self, message):
        parts = re.split(r"(\{\w+\})", message)
        parts[::2] = (re.sub(r"\w+", lambda w: "n" * (len(w[0]) * 3 // 2), p) for p in parts[::2])
        return "".join(parts)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


@pytest.fixture
def wordy(monkeypatch):
    monkeypatch.setattr(locales, "catalogue", lambda locale: Wordy())


@pytest.fixture
def written(monkeypatch):
    """Every word that is drawn."""
    words, draw = set(), lettering.word_sprite
    monkeypatch.setattr(lettering, "_typeset", lettering._typeset.__wrapped__)
    monkeypatch.setattr(lettering, "word_sprite", lambda w, style: words.add(w) or draw(w, style))
    return words


def test_pictures_show_only_the_words_that_they_are_given_and_cut_none_short(wordy, written):
    for game in ("penguin", "freecell", "seahaven"):
        draw_board(with_long_column(dealt(game), 9)._replace(title="", status=""))
    for draw in (draw_board, draw_celebration):
        draw(won()._replace(title="", status=""))
    points = [ChartPoint(None, proved, "unknown") for proved in (False, False, True, True)]
    draw_review(review_chart(points, ""))
    draw_progress(progress_chart((1, 2, 3, 4), "", "", Deck.TWO_COLOUR))
    draw_stats(stats_chart("", (), date(2026, 10, 5), ("won",))._replace(months=("n",) * 12))
    assert "n" * 9 + "!" in written
    assert {word for word in written if re.search(r"[a-mo-z…*]", word)} == set()


def test_a_wordy_text_board_still_fits_a_phone(wordy):
    for scene in played("penguin", 3, 10, hints=True):
        assert max(map(len, text_board(scene).splitlines())) <= 32


def test_wording_loads_without_pillow():
    code = "import sys, bot.wording.scenes; assert not {'PIL', 'numpy'} & sys.modules.keys()"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
