"""A seeded walk. `python -m tests.anything` runs more of them, or repeats one that failed."""

from tests.anything.walker import walk

MODES = {"casual", "table", "practice", "daily", "lesson", "puzzle", "duel", "race", "tournament"}


async def test_anything_in_any_order():
    kinds = set()
    walker = await walk(3, 150, on_shown=lambda shown, step: kinds.update(dict(shown.texts)))
    assert walker.modes >= MODES
    assert "daily" in walker.won and walker.used["played on the page"]
    assert kinds >= {"text", "button", "menu prompt", "option", "alt text"}
