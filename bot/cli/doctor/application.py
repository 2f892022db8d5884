"""The checks on the Discord application. They only read, and never open the gateway."""

import aiohttp
import discord

from bot.app import App
from bot.chat import permissions
from bot.chat.syncing import Tree, out_of_step
from bot.cli.doctor.channel import check_channel
from bot.cli.doctor.report import Report
from bot.cli.failures import CLOSE_CODES, NO_TOKEN, asks_to_wait
from bot.settings import Settings

_INSTALLATION = "the Developer Portal's Installation page"


async def check(report: Report, settings: Settings, channel_id: int | None) -> None:
    if not settings.discord_token:
        report.fail("Token", NO_TOKEN)
        return
    # The app is only asked for its commands: logging it in would migrate and sync. Its database
    # is never opened, and a bad DATABASE_URL has had its line.
    ours = App(settings.model_copy(update={"database_url": "sqlite:///unopened.db"})).bot.tree
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.Client(intents=discord.Intents(guilds=True), max_ratelimit_timeout=30)
    try:
        async with client:
            await client.login(settings.discord_token.get_secret_value())
            assert client.application and client.user
            report.ok("Token", f"It is {client.user}'s. Invite: {permissions.invite_link(client)}")
            _check_intent(report, settings, client.application.flags)
            _check_endpoint(report, client.application)
            _check_server_install(report, client.application)
            _check_user_install(report, client.application)
            _check_two_factor(report, client.user)
            await _check_commands(report, client, ours)
            if channel_id:
                await check_channel(report, client, channel_id)
    except discord.LoginFailure:
        report.fail("Token", CLOSE_CODES[4004])
    except discord.HTTPException as error:
        misdirected = settings.discord_api_url and isinstance(error, discord.NotFound)
        cure = "end DISCORD_API_URL with /api/v10" if misdirected else "try again later"
        report.fail("Discord", f"It answered {error.status} (code {error.code}): {cure}.")
    except discord.RateLimited as error:
        report.fail("Discord", asks_to_wait(error.retry_after))
    except (aiohttp.ClientError, OSError):
        report.fail("Discord", "It cannot be reached: check the network.")


def _check_intent(report: Report, settings: Settings, flags: discord.ApplicationFlags) -> None:
    if not settings.message_content:
        report.ok("Intents", "No privileged intent is needed.")
    elif flags.gateway_message_content or flags.gateway_message_content_limited:
        report.ok("Intents", "Message Content is on.")
    else:
        report.fail("Intents", f"{CLOSE_CODES[4014]} Switch it on, or unset MESSAGE_CONTENT.")


def _check_endpoint(report: Report, application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        cure = "empty Interactions Endpoint URL on the Developer Portal's General Information page"
        report.fail("Interactions", f"Discord sends every command and tap elsewhere: {cure}.")
    else:
        report.ok("Interactions", "Commands and taps come to the bot.")


def _check_server_install(report: Report, application: discord.AppInfo) -> None:
    name, config = "Server install", application.guild_integration_config
    defaults = config.oauth2_install_params if config else None
    if not config:
        report.fail(name, f"It is off: tick Guild Install on {_INSTALLATION}.")
    elif application.bot_require_code_grant:
        cure = "switch off Requires OAuth2 Code Grant on the Developer Portal's Bot page"
        report.fail(name, f"The invite link cannot add the bot: {cure}.")
    elif not application.bot_public:  # so it can have no Default Install Settings
        report.ok(name, "The bot is private: its owner adds it with the invite link above.")
    elif not defaults or "bot" not in defaults.scopes:
        report.fail(name, f"Add App leaves the bot out: add the `bot` scope on {_INSTALLATION}.")
    elif lacking := permissions.lacking_from(defaults.permissions):
        report.fail(name, f"Add these permissions on {_INSTALLATION}: {', '.join(lacking)}.")
    else:
        report.ok(name, "Add App brings the bot, with its permissions.")


def _check_user_install(report: Report, application: discord.AppInfo) -> None:
    if application.user_integration_config:
        report.ok("User install", "Members can take the app with them.")
    else:
        report.fail("User install", f"The commands need it: tick User Install on {_INSTALLATION}.")


def _check_two_factor(report: Report, bot: discord.ClientUser) -> None:
    """A bot has its owner's setting."""
    if bot.mfa_enabled:
        report.ok("Roles", "The owner's account has two-factor authentication.")
    else:
        report.note(
            "Roles",
            "Servers that require two-factor authentication will not let the bot hand out roles:"
            " switch it on for the account that owns the application.",
        )


async def _check_commands(report: Report, client: discord.Client, ours: Tree) -> None:
    synced = await discord.app_commands.CommandTree(client).fetch_commands()
    if any(one.type not in list(discord.AppCommandType) for one in synced):
        cure = "switch Activities off in the Developer Portal, and delete that command"
        report.fail("Commands", f"An Entry Point command will block every sync: {cure}.")
    elif not synced:
        report.note("Commands", "None is synced yet: `penguin run` will do that.")
    elif names := out_of_step(ours, synced):
        listed = ", ".join(f"/{name}" for name in names)
        report.fail("Commands", f"Discord's differ ({listed}): restart `penguin run` to sync them.")
    else:
        report.ok("Commands", f"All {len(synced)} are synced.")
