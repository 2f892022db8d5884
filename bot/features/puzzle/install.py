"""One-minute puzzles, their ratings, and posts that share them."""

from bot.chat.front_end import Chat
from bot.features.play.boards import Boards
from bot.features.puzzle import modes, posts, records, rules, sharing
from bot.features.puzzle.commands import PuzzleCommands
from bot.features.puzzle.mistakes import Mistakes
from bot.features.puzzle.panels import puzzle_addition
from bot.features.puzzle.stock import Stock
from bot.features.study.install import Study
from bot.games.events import DetachingPlayer
from bot.games.services import Services


def install(services: Services, chat: Chat, boards: Boards, study: Study) -> None:
    store, searches = services.store, services.searches
    mistakes = Mistakes(store, searches)
    store.add_modes(modes.RatedTry, modes.UnratedTry)
    services.rankings.append(records.RANKING)
    services.export_editors.append(rules.seal_export)
    services.events.inside(DetachingPlayer, sharing.take_down_posts)
    services.additions.append(puzzle_addition)
    study.mistake_buttons.append(mistakes.button)

    stock = Stock(store, searches, services.background, chat.pacer.wait)
    chat.keeper.keep(modes.KeepPost, posts.describe)
    chat.router.add(PuzzleCommands(store, stock, mistakes, boards, services.outbox))
    chat.stats_sections.append(records.add_to_stats)
