"""Beat my score: a casual win's card, its tally, and the comparison at the end."""

from bot.chat.front_end import Chat
from bot.features.play.boards import Boards
from bot.features.score_card import messages, panels, rules, tables
from bot.features.score_card.commands import CardCommands
from bot.features.study.install import Study
from bot.games.events import ErasingPlayer, GameAmended, TurnTaken, VisibilityChanged
from bot.games.services import Services


def install(services: Services, chat: Chat, boards: Boards, study: Study) -> None:
    services.store.look_in += (tables.tries,)
    services.additions.append(panels.board_addition)
    study.history_buttons.append(panels.post_button)
    services.events.inside(TurnTaken, rules.after_change)
    services.events.inside(GameAmended, rules.after_change)
    services.events.inside(VisibilityChanged, rules.follow_standings)
    services.events.inside(ErasingPlayer, rules.erase)

    cards, router = rules.Cards(services.deal_guards), chat.router
    chat.keeper.keep(rules.KeepCard, messages.describe)
    router.add(
        CardCommands(chat.bot, services.store, services.outbox, cards, boards, router.dispatch)
    )
