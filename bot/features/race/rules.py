"""Getting a contest under way: invitations, lobbies, the deal and each player's game."""

from dataclasses import asdict, dataclass
from datetime import timedelta

from bot.engine.game import FREE_SLIPS, Setup
from bot.engine.variants import VARIANTS
from bot.features.race import clocks, queries, refusals
from bot.features.race.jobs import KeepCall
from bot.features.race.kinds import FORMATS, Kind
from bot.features.race.modes import OPEN_AT_ONCE, InContest
from bot.features.race.tables import Contest, ContestChanged, Draw, Entrant, Outcome, Stage
from bot.games.dealing import find_ranked_deal
from bot.games.delivery import BoardDelivered
from bot.games.members import Member, remember_name
from bot.games.model import NewGame, SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.queries import current_game, make_current
from bot.games.settings import Setting
from bot.games.values import Par
from bot.locales import N_
from bot.solver.results import Difficulty

MOST_RACERS = 25
DUEL_MINUTES = 24 * 60
TIME_TO_OPEN = timedelta(minutes=1)  # after which a racer's clock starts without them

INVITATIONS = Setting(
    "invitations", {"on": N_("On: duel invitations"), "off": N_("Off: duel invitations")}
)


@dataclass(frozen=True, slots=True)
class Terms:
    guild_id: int
    channel_id: int
    locale: str | None
    variant: str
    difficulty: Difficulty | None
    minutes: int
    deal_count: int = 1


def draw(contest: Contest) -> Draw:
    """A fresh deal with a proved par. This searches, so it belongs in `Searches`."""
    number, solution = find_ranked_deal(VARIANTS[contest.variant], contest.difficulty)
    return Draw(number, Par.found_by(solution))


def _check_room(view: Snapshot, user_id: int) -> None:
    if queries.commitments(view.db, user_id) >= OPEN_AT_ONCE:
        raise refusals.TooManyOpen(OPEN_AT_ONCE)


def _enter(tx: Transaction, contest: Contest, member: Member) -> None:
    _check_room(tx, member.user_id)
    queries.seat(tx.db, contest, member.user_id, Outcome.PLAYING)
    remember_name(tx.db, member)


def add_contest(tx: Transaction, kind: Kind, terms: Terms) -> Contest:
    due = tx.now + FORMATS[kind].waits
    times = {"due_at": due, "wake_at": due, "seen_at": tx.now}
    contest = queries.add(tx.db, kind=kind, stage=Stage.WAITING, **times, **asdict(terms))
    tx.publish(ContestChanged(contest.id))
    return clocks.schedule_check(tx, contest)


def _open(tx: Transaction, kind: Kind, host: Member, terms: Terms) -> Contest:
    contest = add_contest(tx, kind, terms)
    _enter(tx, contest, host)
    return contest


def invite(tx: Transaction, host: Member, guest_id: int, terms: Terms) -> Contest:
    tx.lock(host.user_id, guest_id)
    if guest_id == host.user_id:
        raise refusals.OwnOpponent
    if INVITATIONS.of(tx.db, guest_id) == "off":
        raise refusals.RefusesInvitations
    sent = queries.invitations_to(tx.db, guest_id, host.user_id)
    received = queries.invitations_to(tx.db, host.user_id, guest_id)
    if any(one.stage is Stage.WAITING for one in (*sent, *received)):
        raise refusals.AlreadyInvited
    # Or withdrawing would be a way to ping without end.
    if any(one.card_id and one.stage is not Stage.LAPSED for one in sent):
        raise refusals.AskedLately
    contest = _open(tx, Kind.DUEL, host, terms)
    queries.seat(tx.db, contest, guest_id, Outcome.INVITED)
    return contest


def open_lobby(tx: Transaction, host: Member, terms: Terms) -> Contest:
    tx.lock(host.user_id)
    return _open(tx, Kind.RACE, host, terms)


def race_again(tx: Transaction, old_id: int, member: Member, terms: Terms) -> tuple[Contest, bool]:
    """The first to ask opens a lobby, and the rest join it. Also says whether it is new."""
    tx.lock(member.user_id)
    old = queries.lock(tx.db, old_id)
    lobby = queries.find(tx.db, old.rematch_id or 0)
    if lobby and lobby.stage is Stage.WAITING:
        return join(tx, lobby.id, member), False
    lobby = open_lobby(tx, member, terms)
    queries.update(tx.db, old, rematch_id=lobby.id)
    return lobby, True


def _waiting(contest: Contest) -> Contest:
    if contest.stage is Stage.PLAYING:
        raise refusals.AlreadyBegun
    if contest.stage is not Stage.WAITING:
        raise refusals.ContestGone
    return contest


def join(tx: Transaction, contest_id: int, member: Member) -> Contest:
    tx.lock(member.user_id)
    contest = _waiting(clocks.lock_and_resume(tx, contest_id))
    members = queries.members_in(tx.db, contest_id)
    if member.user_id in members:
        raise refusals.AlreadyJoined
    if len(members) >= MOST_RACERS:
        raise refusals.LobbyFull(MOST_RACERS)
    _enter(tx, contest, member)
    tx.publish(ContestChanged(contest_id))
    return contest


def leave(tx: Transaction, contest_id: int, user_id: int) -> None:
    """Decline or withdraw an invitation, or leave a lobby, which closes without its host."""
    tx.lock(user_id)
    contest = _waiting(clocks.lock_and_resume(tx, contest_id))
    if not (one := queries.entrant(tx.db, contest_id, user_id)):
        raise refusals.NotInvited if contest.kind is Kind.DUEL else refusals.NotEntered
    if one.seat == 1:
        clocks.close(tx, contest, Stage.CALLED_OFF)
    elif contest.kind is Kind.DUEL:
        clocks.close(tx, contest, Stage.DECLINED)
    else:
        queries.unseat(tx.db, one)
        tx.publish(ContestChanged(contest_id))


def ready_to_begin(view: Snapshot, contest_id: int, user_id: int) -> Contest:
    """A duel is begun by its guest, and a race by its host."""
    contest = _waiting(queries.load(view.db, contest_id))
    host_id, *others = queries.members_in(view.db, contest_id)
    if contest.kind is Kind.DUEL:
        if user_id not in others:
            raise refusals.NotInvited
        _check_room(view, user_id)
    elif user_id != host_id:
        raise refusals.OnlyTheHost
    elif not others:
        raise refusals.NobodyToRace
    return contest


def begin(tx: Transaction, contest_id: int, member: Member, drawn: Draw) -> Contest:
    """A racer's game does not exist until they open it, so no route shows it off the clock."""
    tx.lock(member.user_id, *queries.members_in(tx.db, contest_id))
    clocks.lock_and_resume(tx, contest_id)
    contest = ready_to_begin(tx, contest_id, member.user_id)
    remember_name(tx.db, member)
    is_duel = contest.kind is Kind.DUEL
    contest = queries.update(
        tx.db,
        contest,
        stage=Stage.PLAYING,
        due_at=(tx.now if is_duel else tx.now + TIME_TO_OPEN) + contest.allowed,
        call_owed=not is_duel,
    )
    queries.add_deal(tx.db, contest_id, 1, drawn)
    if contest.call_owed:
        owe(tx, KeepCall(contest_id))
    for one in queries.field(tx.db, contest_id) if is_duel else ():
        assert one.user_id
        looking_at = current_game(tx.db, one.user_id)
        _deal_to(tx, contest, one)
        if looking_at:  # their next move is still for the game that they were playing
            make_current(tx.db, one.user_id, looking_at)
    tx.publish(ContestChanged(contest_id))
    return clocks.schedule_check(tx, contest)


def _deal_to(tx: Transaction, contest: Contest, one: Entrant) -> int:
    assert one.user_id
    drawn = queries.deals(tx.db, contest.id)[one.played]
    setup = Setup(VARIANTS[contest.variant], drawn.deal, free_slips=FREE_SLIPS)
    saved = tx.create(NewGame(one.user_id, InContest(), setup, drawn.par))
    queries.add_game(tx.db, one, saved.id)
    latest_start = contest.latest_start if contest.format.timed else tx.now
    queries.update_entrant(
        tx.db,
        one,
        outcome=Outcome.PLAYING,
        game_id=saved.id,
        home=sum(saved.game.position.home),
        started_at=one.started_at or min(tx.now, latest_start),
        active_at=tx.now,
    )
    return saved.id


def open_board(tx: Transaction, contest_id: int, user_id: int) -> SavedGame:
    """Their game in progress, or else their next deal, or else their last game."""
    tx.lock(user_id)
    contest = clocks.lock_and_resume(tx, contest_id)
    if not (one := queries.entrant(tx.db, contest_id, user_id)):
        raise refusals.NotEntered
    has_time = contest.stage is Stage.PLAYING and tx.now < contest.due_at
    if one.game_id:
        saved = tx.load(one.game_id)
        if saved.playing or not (one.playing and has_time):
            make_current(tx.db, user_id, saved.id)
            return saved
    elif not has_time:
        raise refusals.NeverOpened
    game_id = _deal_to(tx, contest, one)
    if contest.format.timed:
        clocks.schedule_check(tx, contest)
        tx.publish(ContestChanged(contest_id))
    return tx.load(game_id)


def start_clock(tx: Transaction, event: BoardDelivered) -> None:
    """The time that a racer's first board took to reach them is not theirs."""
    entry = queries.entry_of_game(tx.db, event.game_id)
    if not entry or not entry.contest.is_racing:
        return
    if entry.entrant.playing and not tx.load(event.game_id).game.log:
        started_at = min(tx.now, entry.contest.latest_start)
        queries.update_entrant(tx.db, entry.entrant, started_at=started_at, active_at=tx.now)
