"""Live boards, and the votes of those who watch them."""

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.play.install import Play
from bot.features.study.install import Study
from bot.features.watch import rules
from bot.features.watch.commands import WatchCommands, watchers
from bot.features.watch.live import LiveBoards
from bot.games.events import ErasingPlayer, GameAmended, TurnTaken
from bot.games.services import Services


def install(services: Services, chat: Chat, play: Play, study: Study) -> LiveBoards:
    services.additions.append(watchers)
    study.shown_in.append(rules.shown_in)
    services.events.inside(TurnTaken, rules.follow)
    services.events.inside(GameAmended, rules.follow)
    services.events.inside(ErasingPlayer, rules.note_orphans)

    live = LiveBoards(*chat.unasked, chat.shards)
    chat.router.add(WatchCommands(chat.bot, services.store, services.turns, play.boards, live))
    chat.listen(rules.ShownGameChanged, live.on_game_changed)
    chat.listen(rules.WatchersChanged, play.boards.on_game_changed)
    chat.listen(rules.LiveBoardsOrphaned, live.on_orphaned)
    chat.listen(Connected, live.sweeper.ring)
    return live
