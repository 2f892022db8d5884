"""Simulated players, who keep their own copy of their game to check the bot against."""

from datetime import UTC, datetime

import sqlalchemy as sa

from bot.engine.game import Game, Setup
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.features.daily import servers
from bot.features.daily.tables import Server
from bot.games import tables
from tests.standin import until


def button_for(board, code):
    ids = (button["custom_id"] for button in board.buttons)
    return next((one for one in ids if one.endswith(f":{code}")), None)


class Player:
    def __init__(self, discord, channel, deal, chance):
        self.discord, self.channel, self.chance = discord, channel, chance
        self.user = discord.add_user(f"Player {deal}")
        setup = Setup(PENGUIN, deal, free_undo=True)
        self.game = Game.new(setup)  # as far as the bot has acknowledged it
        self.attempted = self.game
        self.board = None

    async def begin(self):
        self.board = await self._board_of(await self.slash("play", deal=self.game.setup.deal))

    async def look(self):
        self.board = await self._board_of(await self.slash("board"))

    async def _board_of(self, interaction):
        if interaction.message.text == "…":  # deferred in private, so the board is still to come
            await until(lambda: interaction.followups)
            interaction.reply_seconds = self.discord.clock() - interaction.sent_at
        return interaction.message

    def slash(self, name, **options):
        return self.discord.slash(self.user, self.channel, name, **options)

    def next_move(self):
        """A legal move that does not end the game, or None for an undo."""
        position = self.game.position
        moves = legal_moves(position)
        if self.game.depth and (not moves or self.chance.random() < 0.3):
            return None
        move = self.chance.choice(moves)
        return None if play(position, move).after.won else move

    def play_unseen(self, length):
        """Play on without the bot, until the game has this many moves."""
        while self.game.moves_made < length:
            move = self.next_move()
            self.game = self.attempted = self.game.play(move) if move else self.game.undo()

    def _send(self, move):
        if self.chance.random() < 0.5:
            return self.slash("move", move=move.text) if move else self.slash("undo")
        if move is None:
            return self.discord.click(self.user, self.board, "Undo")
        if button := button_for(self.board, move.code):
            return self.discord.click(self.user, self.board, custom_id=button)
        return self.discord.select(self.user, self.board, move.code)

    async def act(self):
        """Type or tap one move or undo, and return the interaction once the board shows it."""
        move = self.next_move()
        self.attempted = self.game.play(move) if move else self.game.undo()
        interaction = await self._send(move)
        shown = await self._board_of(interaction)
        assert f". {self.attempted.score:,} move" in shown.alt_text, shown
        self.game, self.board = self.attempted, shown
        return interaction


async def rows_of(database, query):
    return await database.read(lambda db: db.execute(query).all())


async def stored_logs(database):
    """Each player's current log."""
    games, players = tables.games, tables.players
    query = sa.select(players.c.user_id, games.c.log).where(games.c.id == players.c.current_game_id)
    return dict(await rows_of(database, query))


async def make_posts_due(database, channels):
    now = datetime.now(UTC)

    def save_all(db):
        for channel in channels:
            servers.save(db, Server(channel.guild.id, channel.id, enabled=True, next_post_at=now))

    await database.write_at_length(save_all)


def daily_posts(channel):
    return [message for message in channel.messages if "Play" in message.labels]
