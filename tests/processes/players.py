"""Simulated players, who keep their own copy of their game to check the bot against."""

import sqlalchemy as sa

from bot.engine.game import Game, Setup
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.storage import tables
from tests.standin import until


class Player:
    def __init__(self, discord, channel, deal, chance):
        self.discord, self.channel, self.chance = discord, channel, chance
        self.user = discord.add_user(f"Player {deal}")
        self.game = Game.new(Setup(PENGUIN, deal))  # as far as the bot has acknowledged it
        self.attempted = self.game
        self.board = None

    async def begin(self):
        self.board = (await self.slash("play", deal=self.game.setup.deal)).message

    async def look(self):
        self.board = (await self.slash("board")).message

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
        if move is None or str(move) in self.board.labels:
            return self.discord.click(self.user, self.board, str(move or "Undo"))
        return self.discord.select(self.user, self.board, str(move))

    async def act(self):
        """Type or tap one move or undo, and return the interaction once the board shows it."""
        move = self.next_move()
        self.attempted = self.game.play(move) if move else self.game.undo()
        interaction = await self._send(move)
        if interaction.message.text == "…":  # deferred in private, so the board is still to come
            await until(lambda: interaction.followups)
            interaction.reply_seconds = self.discord.clock() - interaction.sent_at
        shown = interaction.message
        assert f"-# {self.attempted.score:,} move" in shown.text, shown
        self.game, self.board = self.attempted, shown
        return interaction


async def stored_logs(database):
    """Each player's current log."""
    games, players = tables.games, tables.players
    query = sa.select(players.c.user_id, games.c.log).where(games.c.id == players.c.current_game_id)
    async with database.read() as db:
        return dict((await db.execute(query)).all())


def daily_posts(channel):
    return [message for message in channel.messages if "Play" in message.labels]
