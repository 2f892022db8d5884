"""Beat my score: a casual win's card, its tally, and the comparison at the end."""

from bot.chat.front_end import Chat
from bot.features.member_posts.messages import MemberPosts
from bot.features.play.boards import Boards
from bot.features.score_card import panels, rules, tables
from bot.features.score_card.commands import CardCommands
from bot.features.study.install import Study
from bot.games.events import ErasingPlayer, GameAmended, TurnTaken, VisibilityChanged
from bot.games.services import Services


def install(
    services: Services, chat: Chat, boards: Boards, study: Study, posts: MemberPosts
) -> None:
    services.store.look_in += (tables.tries,)
    services.additions.append(panels.board_addition)
    study.history_buttons.append(panels.post_button)
    services.events.inside(TurnTaken, rules.after_change)
    services.events.inside(GameAmended, rules.after_change)
    services.events.inside(VisibilityChanged, rules.follow_standings)
    services.events.inside(ErasingPlayer, rules.erase)

    posts.kinds[tables.KIND] = panels.card_panel
    cards = rules.Cards(services.deal_guards)
    chat.router.add(CardCommands(services.store, posts, cards, boards, chat.router.dispatch))
