"""Live boards, and the votes of those who watch them."""

from dataclasses import dataclass

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.play.boards import Boards
from bot.features.watch import queries, rules
from bot.features.watch.commands import WatchCommands, watchers
from bot.features.watch.live_boards import LiveBoards
from bot.features.watch.panels import LiveButton
from bot.games.events import ErasingPlayer, GameAmended, TurnTaken
from bot.games.services import Services


@dataclass(frozen=True, slots=True)
class Watch:
    added_buttons: list[LiveButton]


def install(services: Services, chat: Chat, boards: Boards) -> Watch:
    services.store.look_in += (queries.live_boards,)
    services.additions.append(watchers)
    services.admission.followers.append(rules.shown_in)
    services.events.inside(TurnTaken, rules.after_change)
    services.events.inside(GameAmended, rules.after_change)
    services.events.inside(ErasingPlayer, rules.remove_erased_boards)

    live = LiveBoards(services, chat.shards)
    chat.keeper.keep(rules.RefreshLiveBoard, live.describe)
    chat.router.add(WatchCommands(services.store, services.turns, boards, live))
    chat.listen(Connected, live.idle_check.ring)
    return Watch(live.buttons)
