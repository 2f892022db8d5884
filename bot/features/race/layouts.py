"""Which panels show each kind of contest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.chat.layout import Panel
from bot.features.race import actions, panels, tournament_panels
from bot.features.race.kinds import Kind
from bot.features.race.tables import Contest
from bot.games.actions import Action
from bot.games.model import Snapshot


@dataclass(frozen=True, slots=True)
class Layout:
    card: Callable[[Snapshot, Contest], Panel]
    result: Callable[[Snapshot, Contest], Panel]
    own_result: Callable[[Snapshot, Contest, int], Panel]  # for one member, in private
    # By these buttons a card and a result are found, when it is unknown whether they were sent.
    card_marker: Callable[[int], Action]
    result_marker: Callable[[int], Action]


def _whole_result(view: Snapshot, contest: Contest, _reader_id: int | None = None) -> Panel:
    return panels.result_panel(panels.view_of(view, contest))


_WHOLE_FIELD = Layout(
    lambda view, contest: panels.card_panel(panels.view_of(view, contest)),
    _whole_result,
    _whole_result,
    actions.Join,
    actions.Rematch,
)
LAYOUTS = {
    Kind.DUEL: _WHOLE_FIELD,
    Kind.RACE: _WHOLE_FIELD,
    Kind.TOURNAMENT: Layout(
        tournament_panels.card,
        tournament_panels.result,
        tournament_panels.own_result,
        actions.PlayTournament,
        partial(actions.ShowResult, on_result=True),
    ),
}
