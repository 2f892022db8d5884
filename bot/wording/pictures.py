"""The words in pictures, and a position in words: as a text board, and for screen readers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from textwrap import wrap

from bot.locales import N_, _, day_name, ngettext, per_language, pgettext
from render import text_grid
from render.scene import (
    CALENDAR_WEEKS,
    BoardWords,
    ChartPoint,
    Day,
    Deck,
    Progress,
    ReviewChart,
    Scene,
    Spot,
    StatsChart,
    card_label,
    rank_label,
)

ALT_TEXT_LIMIT = 1024

_SUITS = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
_RANKS = {"A": N_("ace"), "J": N_("jack"), "Q": N_("queen"), "K": N_("king")}
_LAST_MOVE = {
    None: N_("Last move: {card}"),
    "column": N_("Last move: {card} from column {place}"),
    "cell": N_("Last move: {card} from cell {place}"),
}
_HINT = {
    None: N_("Hint: {card}"),
    "column": N_("Hint: {card} to column {place}"),
    "cell": N_("Hint: {card} to cell {place}"),
    "foundation": N_("Hint: {card} to home"),
}

_Naming = Callable[[str], str]


def board_words(takes: str | None, beak: str | None) -> BoardWords:
    # Translators: in pictures, what stands between asterisks is drawn larger.
    rule, vacancy = _("Empty column takes *any card*"), _("*any*\ncard")
    if takes:
        rule = _("Empty column takes *{rank}*", rank=rank_label(takes))
        vacancy = _("*{rank}*\nonly", rank=rank_label(takes))
    beak_note = _("Beak *{rank}*", rank=rank_label(beak)) if beak else ""
    needs = _("next *{rank}*", rank="{rank}")
    return BoardWords(needs, _("done"), vacancy, rule, beak_note, solved=_("Solved!"))


def progress_chart(home: Sequence[int], title: str, status: str, deck: Deck) -> Progress:
    total = ngettext("*{n}* of 52 cards home", "*{n}* of 52 cards home", sum(home))
    return Progress(tuple(home), title, status, total, deck)


def review_chart(points: Sequence[ChartPoint], title: str, first_move: int = 1) -> ReviewChart:
    graded = list(points)
    for turn, point in enumerate(points[1:], 1):
        # A move in a game already lost is neither good nor bad, and nothing about it is unproved.
        if points[turn - 1].outlook == point.outlook == "lost" and point.grade == "unknown":
            graded[turn] = point._replace(grade=None)
    tally = Counter(point.grade for point in graded)
    key = (
        ngettext("{n} best", "{n} best", tally["best"]),
        ngettext("{n} costly", "{n} costly", tally["costly"]),
        ngettext("{n} losing", "{n} losing", tally["losing"]),
        ngettext("{n} unproved", "{n} unproved", tally["unknown"]),
    )
    axes, outlooks = (_("move"), _("Moves still needed")), (_("lost"), _("no win found"))
    return ReviewChart(tuple(graded), title, first_move, *axes, *outlooks, key)


def stats_chart(
    title: str, distribution: Sequence[tuple[str, int]], monday: date, days: Sequence[Day]
) -> StatsChart:
    """The first label of `distribution` also names the calendar's best days."""
    won = sum(day in ("par", "won", "hinted") for day in days)
    held = sum(day != "none" for day in days)
    best = distribution[0][0] if distribution else _("par")
    return StatsChart(
        title,
        tuple(distribution),
        tuple(days),
        headings=(_("Wins by score"), _("Daily challenges")),
        no_wins=_("No wins yet"),
        weekdays=tuple(day_name(monday + timedelta(n), "E")[0].upper() for n in range(7)),
        months=tuple(day_name(monday + timedelta(weeks=n), "MMM") for n in range(CALENDAR_WEEKS)),
        summary=_("Won {won} of {held}", won=won, held=held) if held else _("None yet"),
        key=(best, _("won"), _("with hints"), _("not won"), _("missed")),
    )


def _notes(scene: Scene, card_name: _Naming, rank_name: _Naming) -> Iterator[tuple[str, str]]:
    """What the cards alone do not say, each after the mark that it explains on a text board."""
    if scene.empty_column_takes:
        yield "", _("Empty column takes {rank}", rank=rank_name(scene.empty_column_takes))
    else:
        yield "", _("Empty column takes any card")
    if scene.beak:
        yield text_grid.BEAK, _("Beak: {card}", card=card_name(scene.beak))
    if scene.moved:
        yield text_grid.MOVED, _journey(_LAST_MOVE, card_name(scene.moved[0]), scene.moved_from)
    if scene.hint:
        yield text_grid.HINTED, _journey(_HINT, card_name(scene.hint.card), scene.hint.to)


def _journey(messages: dict[str | None, str], card: str, spot: Spot | None) -> str:
    return _(messages[spot.zone if spot else None], card=card, place=spot and spot.label)


def text_board(scene: Scene) -> str:
    """The board for a monospaced font: no wider than a phone, and of one height all game."""

    def lines(*texts: str) -> list[str]:
        return [line for text in texts for line in wrap(text, text_grid.PHONE_WIDTH)]

    heading = lines(scene.title, scene.status)
    home = text_grid.home_rows(scene, _("Home"), pgettext("cards to go home", "Next"))
    if scene.won:
        blocks = [heading, home[:1], lines(_("Solved! All 52 cards are home."))]
    else:
        columns = text_grid.column_rows(scene)
        room = len(scene.columns) + text_grid.MOST_EXTRA_LINES - len(columns)
        key = [""]  # which gives way to long columns
        for mark, note in _notes(scene, card_label, rank_label):
            if len(longer := key + lines(f"{mark} {note}".lstrip())) <= room:
                key = longer
        padded = columns + (key + [""] * room)[:room]
        blocks = [heading, home + text_grid.cell_rows(scene), padded]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _rank_name(card_or_rank: str) -> str:
    return _(_RANKS[card_or_rank[0]]) if card_or_rank[0] in _RANKS else rank_label(card_or_rank)


_NAMINGS: tuple[_Naming, ...] = (  # from the fullest to the shortest
    lambda card: _("{rank} of {suit}", rank=_rank_name(card), suit=_(_SUITS[card[1]])),
    lambda card: f"{_rank_name(card)} {_(_SUITS[card[1]])}",
    lambda card: f"{rank_label(card)} {_(_SUITS[card[1]])}",
    card_label,
)


@per_language(8)
def _namings() -> list[_Naming]:
    """A card's name is made once in each language, since every board names them all."""
    return [cache(naming) for naming in _NAMINGS]


def spoken_suit(suit: str) -> str:
    return _(_SUITS[suit])


def spoken_card(card: str) -> str:
    return _NAMINGS[0](card)


def _sentences(scene: Scene, name: _Naming) -> Iterator[str]:
    if scene.won:
        yield _("Solved: all 52 cards are home.")
        return
    yield _("Columns, buried card first.")
    for column, cards in enumerate(scene.columns, 1):
        listing = ", ".join(map(name, cards))
        yield f"{column}: {listing}." if cards else _("{column}: empty.", column=column)
    cells = {Spot("cell", slot).label: card for slot, card in enumerate(scene.cells)}
    yield from (_("Cell {cell}: {card}.", cell=at, card=name(c)) for at, c in cells.items() if c)
    free = ", ".join(label for label, card in cells.items() if not card)
    yield _("Free cells: {cells}.", cells=free) if free else _("Free cells: none.")
    needs = (
        name(needs) if needs else _("{suit} done", suit=_(_SUITS[suit]))
        for suit, _top, needs in scene.foundations
    )
    yield _("Next home: {cards}.", cards=", ".join(needs))
    yield from (f"{note}." for _mark, note in _notes(scene, name, _rank_name))


def alt_text(scene: Scene) -> str:
    """The whole position, with the fullest card names that fit Discord's limit."""
    heading = [f"{text}." for text in (scene.title, scene.status.replace(" ·", ",")) if text]
    for name in _namings():
        if len(text := " ".join([*heading, *_sentences(scene, name)])) <= ALT_TEXT_LIMIT:
            return text
    # Only an enormous heading gets this far, and the position matters more.
    return " ".join(_sentences(scene, card_label))
