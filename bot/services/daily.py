"""Opening a daily challenge: one ranked attempt each, and practice after that."""

from dataclasses import dataclass
from datetime import date

from bot.engine.variants import Variant
from bot.services import results
from bot.services.calendar import FIRST_DAY, Clock
from bot.services.challenges import Challenges
from bot.services.dealer import Dealer, Dealt, challenge_values
from bot.services.errors import Refusal
from bot.services.games import Games
from bot.storage import challenges, games, standings
from bot.storage.database import Database
from bot.storage.records import Attempt, Challenge, Kind


@dataclass(frozen=True, slots=True)
class Daily:
    database: Database
    clock: Clock
    games: Games
    dealer: Dealer
    challenges: Challenges

    async def open(
        self,
        user_id: int,
        guild_id: int | None,
        variant: Variant | None = None,
        day: date | None = None,
    ) -> Dealt:
        """Today's attempt, begun or resumed; for an earlier date, practice."""
        usual, today = await self.challenges.today(guild_id)
        day = day or today
        if not FIRST_DAY <= day <= today:
            raise Refusal(f"Challenges run from {FIRST_DAY} to {today}, which is today's here.")
        challenge = await self.challenges.on_day(variant or usual, day, user_id)
        if day == today:
            game_id = await self._attempt_today(challenge, user_id, guild_id)
        else:
            game_id = await self._unfinished(challenge, user_id)
        if game_id:
            return Dealt(await self.games.load(game_id))
        await self.challenges.allow_spoiler(challenge.id, user_id)
        return await self.dealer.practise_challenge(user_id, challenge)

    async def _attempt_today(
        self, challenge: Challenge, user_id: int, guild_id: int | None
    ) -> int | None:
        async with self.database.write() as db:
            await games.lock_player(db, user_id)
            attempt = await challenges.attempt(db, challenge.id, user_id)
            if attempt:
                game_id = attempt.game_id
            else:
                game_id = await games.create(
                    db,
                    user_id=user_id,
                    kind=Kind.DAILY,
                    updated_at=self.clock(),
                    **challenge_values(challenge),
                )
                await challenges.save_attempt(db, challenge.id, user_id, game_id=game_id)
                await challenges.mark_offered(db, challenge.id)
            if game_id:
                await games.make_current(db, user_id, game_id)
            if game_id and guild_id:
                await standings.enter(db, guild_id, challenge.id, user_id)
                if attempt and attempt.score is not None:
                    await results.count_on(
                        db, guild_id, challenge, user_id, attempt.score, attempt.hinted
                    )
        return game_id

    async def _unfinished(self, challenge: Challenge, user_id: int) -> int | None:
        attempt = await self.attempt(challenge.id, user_id)
        if not attempt or attempt.finished or not attempt.game_id:
            return None
        async with self.database.write() as db:
            await games.make_current(db, user_id, attempt.game_id)
        return attempt.game_id

    async def attempt(self, challenge_id: int, user_id: int) -> Attempt | None:
        async with self.database.read() as db:
            return await challenges.attempt(db, challenge_id, user_id)

    async def servers_entered(self, challenge_id: int, user_id: int) -> list[int]:
        async with self.database.read() as db:
            return await standings.entered_in(db, challenge_id, user_id)
