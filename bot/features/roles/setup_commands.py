"""The second page of /setup: roles that the bot hands out, and quieter channels."""

from dataclasses import dataclass
from enum import StrEnum, auto

import discord

from bot.chat import permissions
from bot.chat.layout import Panel
from bot.chat.requests import Declined, InteractionRequest
from bot.chat.routing import handles
from bot.chat.server_checks import managed_server
from bot.features.daily import servers
from bot.features.daily.tables import Server
from bot.features.daily_post.actions import MoreSetup, ShowSetup
from bot.features.roles import guard, rules
from bot.features.roles.tables import Obstacle, Offer, Purpose
from bot.games.actions import Action, Button, Style
from bot.games.house_rules import HouseRules, rules_of, set_rule
from bot.games.outbox import Outbox
from bot.games.store import Store
from bot.locales import _
from bot.storage.database import Connection


class Rule(StrEnum):
    PRIVATE_GAMES = auto()
    RESULTS_IN_THREAD = auto()


class SetRule(Action, name="house-rule"):
    rule: Rule
    on: bool


class OfferRole(Action, name="role-offer"):
    purpose: Purpose
    role_id: int | None = None  # None on a menu of roles


class WithdrawRole(Action, name="role-withdraw"):
    purpose: Purpose


@dataclass(frozen=True, slots=True)
class _Settings:
    server: Server
    house: HouseRules
    champion: Offer | None
    ping: Offer | None


def _settings_of(db: Connection, guild_id: int) -> _Settings:
    champion, ping = (rules.offer_of(db, guild_id, one) for one in (Purpose.CHAMPION, Purpose.PING))
    return _Settings(servers.get(db, guild_id), rules_of(db, guild_id), champion, ping)


def _add_roles(panel: Panel, settings: _Settings) -> None:
    champion, server = settings.champion, settings.server
    if champion:
        panel.text(
            _("**Champion:** {role} passes to each week's winner.", role=f"<@&{champion.role_id}>")
        )
    else:
        panel.text(_("**Champion:** choose a role to pass to each week's winner."))
    panel.role_menu(_("The champion's role"), OfferRole(Purpose.CHAMPION))
    if champion:
        retry = Button(_("Try again"), OfferRole(Purpose.CHAMPION, champion.role_id), Style.PRIMARY)
        panel.buttons(
            retry if champion.problem else None,
            Button(_("No champion"), WithdrawRole(Purpose.CHAMPION)),
        )
    role = f"<@&{server.role_id}>"
    if settings.ping:
        panel.text(_("**Pings:** members can take or drop {role} themselves.", role=role))
        panel.buttons(Button(_("Stop offering it"), WithdrawRole(Purpose.PING)))
    elif server.role_id and server.role_id != server.guild_id:
        panel.text(_("**Pings:** members can't take {role} themselves.", role=role))
        panel.buttons(Button(_("Let them take it"), OfferRole(Purpose.PING, server.role_id)))


def _add_house_rules(panel: Panel, house: HouseRules) -> None:
    if house.private_games:
        games, label = _("**Casual games** are private by default."), _("Make them public")
    else:
        games, label = _("**Casual games** are public by default."), _("Make them private")
    panel.text(games).buttons(Button(label, SetRule(Rule.PRIVATE_GAMES, not house.private_games)))
    if house.results_in_thread:
        results = _("**Shared results** go in a thread under the daily post.")
        label = _("Stop gathering them")
    else:
        results = _("**Shared results** go where they are shared.")
        label = _("Gather them in a thread")
    gather = SetRule(Rule.RESULTS_IN_THREAD, not house.results_in_thread)
    panel.text(results).buttons(Button(label, gather))


@dataclass(frozen=True, slots=True)
class MoreSetupCommands:
    client: discord.Client
    store: Store
    outbox: Outbox

    async def warnings(self, guild_id: int) -> list[str]:
        if not (guild := self.client.get_guild(guild_id)):
            return []
        settings, found = await self.store.database.read(_settings_of, guild_id), []
        for offer in filter(None, (settings.champion, settings.ping)):
            obstacle = await guard.obstacle_to(guild, offer)
            if not obstacle and offer.problem:  # of past causes, only this one can't be seen
                two_factor = offer.problem is Obstacle.TWO_FACTOR
                obstacle = offer.problem if two_factor else Obstacle.REFUSED
            if obstacle:
                found.append(guard.explain(obstacle, guild, offer.role_id))
        if settings.champion and not settings.server.next_post_at:
            found.append(
                _("The champion's role passes with the daily post, which is not being sent.")
            )
        if settings.house.results_in_thread and (channel_id := settings.server.channel_id):
            found += self._thread_warnings(channel_id)
        return found

    def _thread_warnings(self, channel_id: int) -> list[str]:
        if isinstance(self.client.get_channel(channel_id), discord.Thread):
            return [_("The daily post is in a thread, so it can't have one for shared results.")]
        allowed = permissions.granted(self.client, channel_id)
        if not allowed or (allowed.create_public_threads and allowed.send_messages_in_threads):
            return []
        needs = _(
            "To gather shared results, I need **Create Public Threads** and **Send Messages in"
            " Threads** in {channel}.",
            channel=f"<#{channel_id}>",
        )
        return [needs]

    async def _show(self, request: InteractionRequest, guild_id: int) -> None:
        settings = await self.store.database.read(_settings_of, guild_id)
        panel = Panel(*(f"⚠️ {warning}" for warning in await self.warnings(guild_id)))
        _add_roles(panel, settings)
        _add_house_rules(panel, settings.house)
        await request.update(panel.buttons(Button(_("Back"), ShowSetup())))

    @handles
    async def more(self, request: InteractionRequest, tap: MoreSetup) -> None:
        await self._show(request, managed_server(request))

    @handles
    async def set_rule(self, request: InteractionRequest, tap: SetRule) -> None:
        guild_id = managed_server(request)
        await self.store.database.write(set_rule, guild_id, tap.rule.value, tap.on)
        await self._show(request, guild_id)

    @handles
    async def offer(self, request: InteractionRequest, tap: OfferRole) -> None:
        if not (guild := self.client.get_guild(managed_server(request))):
            raise Declined(_("I must be a member of this server to hand out its roles."))
        offer = Offer(guild.id, tap.purpose, tap.role_id or int(request.entered), request.user_id)
        obstacle = await guard.obstacle_to(guild, offer)
        if obstacle and obstacle not in guard.BOTS_OWN:
            raise Declined(guard.explain(obstacle, guild, offer.role_id))
        settings = await self.store.database.read(_settings_of, guild.id)
        other = settings.champion if tap.purpose is Purpose.PING else settings.ping
        if other and other.role_id == offer.role_id:
            raise Declined(_("The champion's role can't be one that anybody may take."))
        await self.store.write(rules.make_offer, offer)
        await self.outbox.tried(rules.PassChampionRole(guild.id))
        await self._show(request, guild.id)

    @handles
    async def withdraw(self, request: InteractionRequest, tap: WithdrawRole) -> None:
        guild_id = managed_server(request)
        await self.store.write(rules.withdraw_offer, guild_id, tap.purpose)
        await self.outbox.tried(rules.PassChampionRole(guild_id))
        await self._show(request, guild_id)
