"""Casual games and tables, and the board that every mode is played on."""

import discord

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.play import board_messages
from bot.features.play.additions import table_credits, ways_back
from bot.features.play.boards import Boards
from bot.features.play.coach import Coach, CoachedTurn, note_coached_turn
from bot.features.play.dealer import Dealer
from bot.features.play.hints import Hints
from bot.features.play.idle_tables import close_idle_tables
from bot.features.play.modes import Casual, Table, note_lost_credits
from bot.features.play.more import MoreCommands
from bot.features.play.move_commands import MoveCommands
from bot.features.play.questions import Questions
from bot.features.play.start_commands import StartCommands
from bot.features.play.typing_commands import TypingCommands
from bot.games.background import Alarm
from bot.games.events import ErasingPlayer, GameAmended, GameStarted, TurnTaken
from bot.games.hint_marks import follow_hint
from bot.games.services import Services


def install(services: Services, chat: Chat) -> Boards:
    store, events, background = services.store, services.events, services.background
    additions = services.additions
    additions.extend([table_credits, ways_back])
    dealer = Dealer(store, services.searches, services.deal_guards)
    hints = Hints(services.turns, services.searches)
    store.add_modes(Casual, Table)
    events.inside(TurnTaken, note_coached_turn)
    events.inside(TurnTaken, follow_hint)
    events.inside(TurnTaken, board_messages.after_turn)
    events.inside(GameAmended, board_messages.after_amendment)
    events.inside(ErasingPlayer, board_messages.remove_erased_boards)
    events.inside(ErasingPlayer, note_lost_credits)
    events.after(CoachedTurn, Coach(store, services.searches, background).on_turn)

    boards = Boards(services, chat.shards, chat.dispatcher.switching_boards)
    chat.keeper.keep(board_messages.RefreshBoard, boards.describe)
    router = chat.router
    idle_check = Alarm(background, lambda: store.write(close_idle_tables), retry_after=60)
    games = StartCommands(store, dealer, boards, router.dispatch)
    moves = MoveCommands(services.turns, hints, boards)
    typing = TypingCommands(
        chat.bot, chat.dispatcher, router.dispatch, store, services.turns, boards, moves, games
    )
    router.add(
        games,
        moves,
        MoreCommands(store, additions),
        Questions(store, boards, router.dispatch),
        typing,
    )
    chat.listen(GameStarted, lambda dealt: idle_check.ring() if dealt.saved.mode.shared else None)
    chat.listen(discord.Message, boards.on_message, typing.on_message)
    chat.listen(discord.RawMessageDeleteEvent, boards.on_deletion)
    chat.listen(Connected, idle_check.ring)
    return boards
