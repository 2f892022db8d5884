"""What contests add to boards, /stats and /leaderboard."""

from bot.chat.layout import Panel, small
from bot.features.play.board_messages import RefreshBoard
from bot.features.race import ratings
from bot.features.race.best_scores import best_score
from bot.features.race.modes import InContest
from bot.features.race.panels import countdown, result_button, stopwatch
from bot.features.race.tables import Kind, Outcome
from bot.games.additions import Addition
from bot.games.delivery import BoardDelivered
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.rankings import Archive, Ranking
from bot.locales import N_, _, ngettext, number

RANKING = Ranking(
    "duels",
    N_("Duels and races"),
    N_("Ratings from duels and races. Meeting the same member again within a week counts less."),
    N_("Play a /challenge or a /race to get a rating."),
    ratings.page,
    Archive(ratings.past_eras, ratings.past_page),
)


def contest_state(view: Snapshot, saved: SavedGame) -> Addition | None:
    mode = saved.mode
    if not isinstance(mode, InContest) or not mode.contest or not mode.entrant:
        return None
    contest, one = mode.contest, mode.entrant
    if saved.playing:
        when = countdown(one.deadline(contest))
        if contest.kind is Kind.DUEL:
            return Addition([small(_("Fewest moves wins. Your time is up {when}.", when=when))])
        return Addition([small(_("The fastest win takes it. Your time is up {when}.", when=when))])
    lines = []
    if contest.kind is Kind.RACE and one.tenths is not None:
        lines.append(_("Your time: **{time}**", time=stopwatch(one.tenths)))
    if mode.sealed:
        lines.append(small(_("The result and the review come when everyone has finished.")))
    ending = _("Your time ran out.") if one.outcome is Outcome.TIMED_OUT else None
    return Addition(lines, [] if mode.sealed else [result_button(contest)], result=ending)


def score_to_beat(view: Snapshot, saved: SavedGame) -> Addition | None:
    if not saved.playing or (best := best_score(view, saved)) is None:
        return None
    line = ngettext("Best on this server: {n} move", "Best on this server: {n} moves", best)
    return Addition([small(line)])


def show_score_to_beat(tx: Transaction, event: BoardDelivered) -> None:
    """A game has no server until its first board is there."""
    if best_score(tx, tx.load(event.game_id)) is not None:
        owe(tx, RefreshBoard(event.game_id))


def add_rating(view: Snapshot, panel: Panel, user_id: int, guild_id: int | None) -> None:
    page = ratings.page(view.db, guild_id, range(0), user_id) if guild_id else None
    if page and (own := page.own):
        panel.text(
            ngettext(
                "**Rating here: {rating}** · place {place} of {players}, after {n} contest",
                "**Rating here: {rating}** · place {place} of {players}, after {n} contests",
                own.days,
                rating=number(own.value),
                place=number(own.place),
                players=number(page.players),
            )
        )
