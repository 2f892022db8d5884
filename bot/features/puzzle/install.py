"""One-minute puzzles, their ratings, and posts that share them."""

from bot.chat.front_end import Chat
from bot.features.member_posts.messages import MemberPosts
from bot.features.play.boards import Boards
from bot.features.puzzle import modes, panels, records, rules, sharing, tables
from bot.features.puzzle.commands import PuzzleCommands
from bot.features.puzzle.mistakes import Mistakes
from bot.features.puzzle.stock import Stock
from bot.features.study.install import Study
from bot.games.events import ErasingPlayer
from bot.games.services import Services


def install(
    services: Services, chat: Chat, boards: Boards, study: Study, posts: MemberPosts
) -> None:
    store, searches = services.store, services.searches
    mistakes = Mistakes(store, searches)
    store.add_modes(modes.RatedTry, modes.UnratedTry)
    services.rankings.append(records.RANKING)
    services.export_editors.append(rules.seal_export)
    services.events.inside(ErasingPlayer, sharing.stop_counting)
    services.additions.append(panels.puzzle_addition)
    study.mistake_buttons.append(mistakes.button)

    stock = Stock(store, searches, services.background, chat.pacer.wait)
    posts.kinds[tables.POST_KIND] = panels.post_panel
    chat.router.add(PuzzleCommands(store, stock, mistakes, boards, study.gate, posts))
    chat.stats_sections.append(records.add_to_stats)
