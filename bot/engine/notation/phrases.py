"""The grammar of a move.

move   = [verb] [count] ["from"] source [count] [["to"] target [count]]
source = card | rank | place | (card | rank) ["from" | "in"] place | place card
target = card | rank | place | "cell" | "empty column"

Only the board's shape matters here, not where its cards lie.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import HOME, Place
from bot.engine.notation.terms import Named, Rank, Term, Terms, Whichever, is_cell
from bot.engine.notation.tokens import ARTICLES, RANKS
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind


class Phrase(NamedTuple):
    """One move as it was said, before the position gives it a meaning."""

    text: str
    source: Term
    target: Term | None = None  # None sends the source to its best place
    size: int | None = None  # how many cards move
    origin: Term | None = None  # where the text says that a card or a rank is
    linked: bool = False  # with "to", a dash or an arrow
    length: int = 1  # in tokens
    dig: bool = False
    spells: Card | None = None  # "4d", taken as column 4 to cell D, also spells 4♦
    is_guess: bool = False  # may be offered, but is never played unasked

    @property
    def is_open(self) -> bool:
        """Whether it leaves the destination to be inferred."""
        return self.target is None and not self.dig


# For each token, the phrases that start there. A cut is a path from the first to past the last.
Chart = list[list[Phrase]]

_VERBS = (Kind.MOVE, Kind.PARK, Kind.FINISH, Kind.DIG)
_IMPLIED: dict[Kind | None, Term] = {Kind.PARK: Whichever.CELL, Kind.FINISH: HOME}


class Grammar(Terms):
    """The phrases of one clause. While one is built, its `length` is the next token's index."""

    @cached_property
    def chart(self) -> Chart:
        chart, starts = [], {0}
        for start in range(self.length):
            phrases = dict.fromkeys(self._phrases(start) if start in starts else ())
            chart.append(sorted(phrases, key=lambda phrase: phrase.is_guess))
            ends = ((start + phrase.length, phrase.is_open) for phrase in phrases)
            starts.update(end for end, is_open in ends if not is_open or self.is_boundary(end))
        return chart

    def is_boundary(self, index: int) -> bool:
        return index in (0, self.length) or self.can_be(index, Kind.THEN)

    def _phrases(self, start: int) -> Iterator[Phrase]:
        is_arrow = self.said(start, start + 1).endswith("→")
        is_bullet = self.can_be(start, Kind.DASH) or (is_arrow and not start)
        for first in [start + 1] if is_bullet else self._past(start, Kind.THEN):
            verbs = [(verb, first + 1) for verb in _VERBS if verb in self._tokens[first].senses]
            for verb, index in [(None, first), *verbs]:
                # "→ 5" and Spanish "mueve a 5" may only say where something goes.
                is_to = self.can_be(index, Kind.TO) and not self.can_be(index, Kind.COLUMN_ARTICLE)
                for subject, needs_link in self._subjects(index):
                    for phrase in self._predicates(subject, verb):
                        if self._is_sound(phrase, needs_link):
                            is_unclear = phrase.is_open and (is_bullet or is_to)
                            yield phrase._replace(
                                text=self.said(first, phrase.length),
                                length=phrase.length - start,
                                is_guess=phrase.is_guess or is_unclear,
                            )

    def _subjects(self, index: int) -> Iterator[tuple[Phrase, bool]]:
        """What moves, and whether "to" must follow it."""
        leads: list[tuple[int | None, int]] = []
        for at in self._past(index, *ARTICLES):
            leads += self.counts(at)
            if self.can_be(at, Kind.CARD) and self.can_be(at + 1, Kind.FROM, Kind.OF, Kind.TO):
                leads.append((1, at + 1))
        leads += [(None, index)] * self.can_be(index, Kind.FROM)
        sources: list[tuple[int | None, int, Named]] = [(None, *s) for s in self._sources(index)]
        for size, lead_end in leads:  # "2 cards from 3", "the card in cell b"
            for start in self._past(lead_end, Kind.FROM, Kind.OF, *[Kind.TO] * (size == 1)):
                for at in self._past(start, *ARTICLES):
                    sources += [(size, at, named) for named in self.at(at)]
        for size, at, (source, end, is_guess) in sources:
            if source is Whichever.EMPTY_COLUMN:
                continue
            phrase = Phrase("", source, size=size, length=end, is_guess=is_guess)
            name, name_end, _ = self.at(at)[0]
            is_part = name_end > end or (name_end == end and at == index)  # "as", but not "el as"
            if is_part and isinstance(name, Card) and not isinstance(source, Card):
                phrase = phrase._replace(spells=name)
            is_bare_ordinal = end == at + 1 and self.can_be(at, Kind.ORDINAL)
            is_after_to = any(self.can_be(one, Kind.TO) for one in range(index + 1, at))
            yield phrase, is_bare_ordinal or is_after_to or source in (Whichever.CELL, HOME)
            yield from self._located(phrase, at)

    def _sources(self, index: int) -> Iterator[tuple[int, Named]]:
        """Each with its first token. After "the" or "card", a number is likelier a rank."""
        for after_article in self._past(index, *ARTICLES):
            for at in self._past(after_article, Kind.CARD):
                terms = self.at(at)
                if at > index and not (at == index + 1 and self.can_be(index, Kind.COLUMN_ARTICLE)):
                    cards = [one for one in terms if isinstance(one.term, Card)]
                    is_name = cards and cards[0].end > at + 1
                    terms = cards if is_name else self._also_as_rank(at, is_likelier=True)
                yield from ((at, named) for named in terms)

    def _also_as_rank(self, at: int, *, is_likelier: bool) -> list[Named]:
        terms, ranks = self.at(at), self._tokens[at].values(*RANKS)
        if not ranks or not ranks[0] or any(isinstance(one.term, Rank) for one in terms):
            return terms
        if is_likelier:
            terms = [one._replace(is_guess=one.is_guess or one.end == at + 1) for one in terms]
        return [*terms, Named(Rank(ranks[0]), at + 1, is_guess=not is_likelier)]

    def _located(self, phrase: Phrase, at: int) -> Iterator[tuple[Phrase, bool]]:
        """A card together with its place: "10c from 3", or as buttons have it, "♣10 3 → cell"."""
        source, end = phrase.source, phrase.length
        has_from, has_word = self.can_be(end, Kind.FROM), self.can_be(end, Kind.FROM, Kind.IN)
        if not has_word and self.touches(end):
            return
        starts = self._past(end + 1, *ARTICLES) if has_word else [end]
        ranks = self._tokens[at].values(*RANKS) if end == at + 1 else []
        card = source if isinstance(source, Card | Rank) else ranks and ranks[0] and Rank(ranks[0])
        for term, after, is_guess in (one for start in starts for one in self.at(start)):
            found = phrase._replace(length=after, is_guess=phrase.is_guess or is_guess)
            if isinstance(source, Place) and isinstance(term, Card) and not has_word:
                yield found._replace(source=term, origin=source), True
            elif card and (isinstance(term, Place) or (has_from and term is Whichever.CELL)):
                is_guess = found.is_guess or not (has_from or card is source)
                yield found._replace(source=card, origin=term, is_guess=is_guess), not has_from

    def _predicates(self, subject: Phrase, opening_verb: Kind | None) -> Iterator[Phrase]:
        """Each way in which the move can go on from its source to its end."""
        for counted in self._counted(subject):
            for early_verb, said in self._late_verbs(opening_verb, counted):
                for aimed in self._targets(said):
                    for verb, phrase in self._late_verbs(early_verb, aimed):
                        yield from self._as_verb_says(verb, phrase)

    def _as_verb_says(self, verb: Kind | None, phrase: Phrase) -> Iterator[Phrase]:
        implied, to = _IMPLIED.get(verb), phrase.target
        if verb is Kind.DIG:
            phrase = phrase._replace(dig=True)
        elif implied and to is None and self.is_boundary(phrase.length):
            phrase = phrase._replace(target=implied)
        elif implied and implied != (Whichever.CELL if is_cell(to) and not phrase.spells else to):
            return  # "park 3 in 5"
        yield phrase
        if (phrase.dig or phrase.linked) and self.can_be(phrase.length, Kind.PARTICLE):
            yield phrase._replace(length=phrase.length + 1)

    def _targets(self, phrase: Phrase) -> Iterator[Phrase]:
        yield phrase
        source, starts = phrase.source, [phrase.length]
        while self.can_be(starts[-1], Kind.TO) and len(starts) <= 2:  # "on to"
            starts.append(starts[-1] + 1)
        for start in starts:
            linked = start > phrase.length
            may_have_article = linked or self.can_be(start + 1, Kind.CELL, Kind.HOME, Kind.FREE)
            for at in self._past(start, *ARTICLES * may_have_article):
                terms = self.at(at)
                has_article = at > start and not self.can_be(start, Kind.COLUMN_ARTICLE)
                if self.can_be(at, Kind.NUMBER) and (has_article or isinstance(source, Rank)):
                    parent = source.rank + 1 if isinstance(source, Card | Rank) else None
                    is_parent = self._tokens[at].values(Kind.NUMBER) == [parent]
                    terms = self._also_as_rank(at, is_likelier=is_parent)
                for target, end, is_guess in terms:
                    is_guess |= phrase.is_guess
                    yield from self._counted(
                        phrase._replace(target=target, linked=linked, length=end, is_guess=is_guess)
                    )

    def _counted(self, phrase: Phrase) -> Iterator[Phrase]:
        yield phrase
        for size, end in self.counts(phrase.length) if phrase.size is None else ():
            yield phrase._replace(size=size, length=end)

    def _late_verbs(self, verb: Kind | None, phrase: Phrase) -> list[tuple[Kind | None, Phrase]]:
        found, end = [(verb, phrase)], phrase.length + 1
        may_follow = self._vocabulary.verb_last and verb in (None, Kind.MOVE)
        if may_follow and (self.is_boundary(end) or self.can_be(end, Kind.TO)):
            found += [(v, phrase._replace(length=end)) for v in _VERBS if self.can_be(end - 1, v)]
        return found

    def _is_sound(self, phrase: Phrase, needs_link: bool) -> bool:
        source, end = phrase.source, phrase.length
        if needs_link and not phrase.linked:  # unless a button had no room for it: "♣10 3 Zelle"
            return isinstance(source, Card) and phrase.target is Whichever.CELL and not phrase.dig
        if self.touches(end) and not self.can_be(end, Kind.DASH):
            return False  # a move ends where a word does
        if phrase.dig:
            return isinstance(source, Card) and phrase.size is None
        if phrase.size == WHOLE_RUN and isinstance(source, Rank):
            return False
        if phrase.spells and not self.can_be(end - 1, Kind.RANK) and not phrase.linked:
            # A card's name is never an 8 to cell C, nor cell A to D.
            return isinstance(source, Place) and (not is_cell(source) or phrase.target == HOME)
        return True

    def _past(self, index: int, *kinds: Kind) -> list[int]:
        """Where reading may go on, if a word of these kinds is optional here."""
        return [index, index + 1] if self.can_be(index, *kinds) else [index]
