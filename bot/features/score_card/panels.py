"""The card, and what it adds to boards and to /history."""

from collections.abc import Iterator

from bot.chat.layout import Panel, mention, small
from bot.engine.comparing import steps_in_common
from bot.features.member_posts.tables import MemberPost
from bot.features.play import wording
from bot.features.play.actions import TryDeal
from bot.features.play.modes import Casual
from bot.features.score_card import actions, queries
from bot.features.score_card.queries import Win
from bot.features.score_card.rules import may_be_posted
from bot.features.score_card.tables import tries
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.model import SavedGame, Snapshot
from bot.games.values import Par, ParState, Status
from bot.games.views import summary_of
from bot.locales import _, ngettext
from bot.wording.moves import move_label

_WINS_LISTED = 5


def card_panel(view: Snapshot, card: MemberPost) -> Panel:
    won, tally = summary_of(view.load(card.subject_id)), queries.tally(view.db, card)
    if won.par == Par.known(won.score, proved=True):
        dare = ngettext(
            "🏁 **Can you match {n} move?**", "🏁 **Can you match {n} moves?**", won.score
        )
    else:
        dare = ngettext(
            "🏁 **Can you beat {n} move?**", "🏁 **Can you beat {n} moves?**", won.score
        )
    panel = Panel(dare, wording.heading(won))
    panel.text(*map(_win_line, tally.wins[:_WINS_LISTED]))
    counts = _("Played by {players} · won by {n}", players=tally.players, n=len(tally.wins))
    terms = _("You play in private, and a win is listed here.")
    panel.text(small(counts) if tally.players else None, small(terms))
    return panel.buttons(Button(_("Play"), actions.PlayCard(card.id), Style.SUCCESS))


def _score(game: Win | SavedGame, score: int) -> str:
    aid = _("hinted") if game.hinted else _("helped") if game.helped else None
    return f"**{score}** ({aid})" if aid else f"**{score}**"


def _win_line(win: Win) -> str:
    again = _("try {n}", n=win.try_number) if win.try_number > 1 else None
    return " · ".join(filter(None, [_score(win, win.score), mention(win.user_id), again]))


def post_button(saved: SavedGame) -> Button | None:
    if not may_be_posted(saved):
        return None
    return Button(_("Beat my {score}", score=saved.game.score), actions.PostCard(saved.id))


def board_addition(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not isinstance(saved.mode, Casual):
        return None
    card = queries.to_beat(view.db, saved.id) if tries in saved.rows_in else None
    if saved.playing:
        if not card:
            return None
        return Addition([small(ngettext("To beat: {n} move", "To beat: {n} moves", card.score))])
    again = actions.DealCard(card.card_id) if card else TryDeal(saved.id)
    buttons = Button(_("Try again"), again) if _could_do_better(saved) else None, post_button(saved)
    rival = card and view.find(card.game_id)
    return Addition([*_comparison(saved, rival)] if rival else (), [*filter(None, buttons)])


def _could_do_better(saved: SavedGame) -> bool:
    if saved.status is Status.WON:
        return saved.par.moves is not None and saved.game.score > saved.par.moves
    return saved.par.state is not ParState.UNWINNABLE


def _comparison(saved: SavedGame, rival: SavedGame) -> Iterator[str]:
    score, to_beat = saved.game.score, rival.game.score
    mine, theirs, player = _score(saved, score), _score(rival, to_beat), mention(rival.player_id)
    scores = {"mine": mine, "theirs": theirs, "player": player}
    if saved.status is not Status.WON:
        yield _("🏁 {player} won it in {theirs}.", player=player, theirs=theirs)
    elif score < to_beat:
        yield _("🏁 Your {mine} beats {player}'s {theirs}.", **scores)
    elif score == to_beat:
        yield _("🏁 Your {mine} ties with {player}'s {theirs}.", **scores)
    else:
        yield _("🏁 {player}'s {theirs} beats your {mine}.", **scores)
    yield small(_where_parted(saved, rival))


def _where_parted(saved: SavedGame, rival: SavedGame) -> str:
    """Of a game that is not on show, its player chose to post only the score."""
    line, theirs = saved.game.line, rival.game.line
    if (common := steps_in_common(line, theirs)) in (len(line), len(theirs)):
        return _("Your lines never parted.")
    number, mine = sum(step.move.cost for step in line[:common]) + 1, move_label(line[common].move)
    if not (rival.on_show or rival.player_id == saved.player_id):
        return _("Your lines parted at move {n}, your {mine}.", n=number, mine=mine)
    return _(
        "Your lines parted at move {n}: your {mine} against {theirs}.",
        n=number,
        mine=mine,
        theirs=move_label(theirs[common].move),
    )
