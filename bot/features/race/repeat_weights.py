"""How much a result counts, given how often its players have lately met."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from bot.features.race.kinds import OPEN_TO_ALL
from bot.features.race.tables import Contest, Entrant, contests, entrants
from bot.storage.database import Connection

REPEAT_WEIGHTS = 1.0, 0.5, 0.25  # of two members' meetings in a week; any more count for nothing
_WEEK = timedelta(days=7)


def _worth(meetings: int) -> float:
    return REPEAT_WEIGHTS[meetings] if meetings < len(REPEAT_WEIGHTS) else 0


def weights(
    db: Connection, contest: Contest, field: Sequence[Entrant], now: datetime
) -> list[float]:
    """Each entrant's mean, over their opponents, of what one more meeting is worth.

    Nobody picks their opponents in a tournament, so an earlier one is not a meeting.
    """
    rivals, other = entrants.alias(), entrants.alias()
    members = sa.select(rivals.c.user_id).filter_by(contest_id=contest.id)
    here = contests.c.guild_id == contest.guild_id, contests.c.id != contest.id
    theirs = *here, entrants.c.user_id.in_(members), entrants.c.weight > 0
    firsts = sa.select(entrants.c.user_id, sa.func.min(contests.c.closed_at))
    firsts = firsts.join_from(entrants, contests).where(*theirs).group_by(entrants.c.user_id)
    first_rated = dict(db.execute(firsts).all())
    since = {one.user_id: first_rated.get(one.user_id) or now for one in field}
    in_order = sorted(since[one.user_id] for one in field)

    lately = (
        sa.select(entrants.c.user_id, other.c.user_id, contests.c.closed_at)
        .join_from(entrants, contests)
        .join(other, (other.c.contest_id == contests.c.id) & (other.c.seat != entrants.c.seat))
        .where(*theirs, contests.c.closed_at > now - _WEEK, contests.c.kind.not_in(OPEN_TO_ALL))
    )
    met = defaultdict[int | None, Counter[int]](Counter)
    met_erased = defaultdict[int | None, list[datetime]](list)
    for user_id, opponent_id, at in db.execute(lately):
        if not opponent_id:
            met_erased[user_id].append(at)
        elif opponent_id in since:
            met[user_id][opponent_id] += 1

    def weight(user_id: int | None) -> float:
        """Strangers are counted together, so that no step visits every pair."""
        # Whoever has deleted their data may be back, as anyone who was first rated after that.
        erased = sorted(met_erased[user_id])
        total = len(field) - _worth(bisect_right(erased, since[user_id]))
        for count, at in enumerate(erased):
            newer = len(field) - bisect_left(in_order, at)
            total -= newer * (_worth(count) - _worth(count + 1))
        for opponent_id, times in met[user_id].items():
            count = bisect_right(erased, since[opponent_id])
            total -= _worth(count) - _worth(count + times)
        return total / (len(field) - 1)

    return [weight(one.user_id) for one in field]
