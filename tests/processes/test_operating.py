"""`penguin doctor`, `penguin status`, and what a start says of its commands."""

import asyncio
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

from discord import Permissions

from bot.storage.database import Database
from bot.storage.health import ping
from bot.storage.status import format_of
from tests.standin import BotProcess, Route, until

FIRST_FORMAT = Path(__file__).parents[1] / "storage" / "formats" / "0001.sql"


async def penguin(discord, *arguments, **settings):
    arguments = ("-m", "bot.cli", *map(str, arguments))
    async with BotProcess(discord, wait=False, arguments=arguments, **settings) as process:
        code = await process.exited()
        assert "Traceback" not in process.output
        assert discord.token not in process.output
        assert [file.name for file in process.folder.iterdir()] == ["output.log"]
        return code, process.output


def failures(output):
    return {line[6:20].strip(): line[22:] for line in output.splitlines() if line[:4] == "FAIL"}


async def test_a_first_visit_creates_and_syncs_nothing(discord):
    (code, output), (status, said) = await asyncio.gather(
        penguin(discord, "doctor"), penguin(discord, "status")
    )
    assert code == 0, output
    assert "not set up yet" in output
    assert "None is synced yet" in output
    assert {request.route.method for request in discord.requests} == {"GET"}
    assert not discord.gateway.identifies
    assert (status, "no database yet" in said) == (2, True)


async def test_a_running_bot_is_well_and_its_channel_is_left_as_it_was(
    discord, bot, adelie, channel
):
    for number in (1, 2):
        await discord.slash(adelie, channel, "play", deal=number)
    quiet, url = discord.add_channel(channel.guild, "quiet"), bot.settings["DATABASE_URL"]
    code, output = await penguin(discord, "doctor", "--channel", quiet.id, DATABASE_URL=url)
    print(output)
    assert code == 0
    assert all(line.startswith("ok") for line in output.splitlines() if "Compiling" not in line)
    writes = [one.route for one in discord.requests if f"/channels/{quiet.id}/" in one.path]
    post, edit, delete = Route.CREATE_MESSAGE, Route.EDIT_MESSAGE, Route.DELETE_MESSAGE
    assert writes == [post, edit, post, Route.HISTORY, delete, delete]
    assert not quiet.messages

    code, output = await penguin(discord, "status", DATABASE_URL=url)
    assert output.splitlines()[1:] == [
        "Servers   1 played in, 1 in the last 24 hours",
        "Players   1 in all, 1 in the last 24 hours",
        "Games     2 in all, 1 in progress",
    ]


async def test_each_fault_has_its_line_and_its_cure(discord, bot, channel):
    discord.application.server_permissions = Permissions(view_channel=True, send_messages=True)
    discord.application.user_scopes = None
    del discord.commands["undo"]
    discord.deny_bot(channel, "attach_files")
    settings = {"MESSAGE_CONTENT": "true", "DATABASE_URL": "mysql://root:secret@127.0.0.1/x"}
    code, output = await penguin(discord, "doctor", "--channel", channel.id, **settings)
    print(output)
    cures = {
        "Database": "must look like",
        "Intents": "Switch it on",
        "Server install": "Attach Files, Read Message History",
        "User install": "tick User Install",
        "Commands": "(/undo): restart",
        "Post": "Attach Files",
    }
    assert (code, failures(output).keys()) == (1, cures.keys())
    assert all(cure in failures(output)[check] for check, cure in cures.items())
    assert "secret" not in output

    await bot.terminate()
    await bot.start()
    assert "undo" in discord.commands
    await bot.terminate()
    await bot.start()
    assert bot.output.count("Synced") == 2


async def test_a_foreign_address_and_a_hidden_history_fail(discord, channel):
    discord.deny_bot(channel, "read_message_history")
    settings = {"METRICS_HOST": "192.0.2.1", "METRICS_PORT": 9000}
    code, output = await penguin(discord, "doctor", "--channel", channel.id, **settings)
    assert (code, list(failures(output))) == (1, ["Monitoring", "History"])


async def test_an_old_database_is_not_migrated(discord, sqlite_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "penguin.db")) as stored:
        stored.executescript(FIRST_FORMAT.read_text(encoding="utf-8"))
        before = list(stored.iterdump())
        discord.application.server_scopes = ("applications.commands",)
        discord.application.has_activities = True
        (_, output), (code, counts) = await asyncio.gather(
            penguin(discord, "doctor", DATABASE_URL=sqlite_url),
            penguin(discord, "status", DATABASE_URL=sqlite_url),
        )
        assert list(stored.iterdump()) == before
    assert "took a write, and is in format 0001" in output
    assert "`bot` scope" in failures(output)["Server install"]
    assert "Activities" in failures(output)["Commands"]
    assert (code, "format 0001 (the next start migrates" in counts) == (0, True)


async def test_an_empty_database_has_no_format(database_url):
    async with aclosing(Database(database_url)) as database:
        await ping(database)
        assert await format_of(database) is None


async def test_a_bad_token_or_setting_fails(discord):
    (code, token), (_, setting) = await asyncio.gather(
        penguin(discord, "doctor", DISCORD_TOKEN="a.secret.guess"),
        penguin(discord, "doctor", SHARD_COUNT="two"),
    )
    assert (code, list(failures(token)), list(failures(setting))) == (1, ["Token"], ["Settings"])
    assert "secret" not in token


async def test_a_refused_sync_gives_discords_reason(discord):
    discord.faults.refuse_sync("That name is reserved")
    async with BotProcess(discord, wait=False) as bot:
        assert await bot.exited() == 2
        await until(lambda: "That name is reserved" in bot.output.splitlines()[-1])
        assert "login" not in bot.output


async def test_a_capped_sync_gives_the_wait(discord):
    discord.faults.fail(Route.PUT_COMMANDS, 429, code=30034, retry_after=40_000)
    async with BotProcess(discord, wait=False) as bot:
        assert await bot.exited() == 1
        assert bot.output.splitlines()[-1].endswith("try again in 40,000 seconds.")


async def test_a_private_bot_needs_no_default_install_settings(discord):
    discord.application.public = discord.application.owner_has_two_factor = False
    discord.application.server_scopes = discord.application.user_scopes = ()
    code, output = await penguin(discord, "doctor")
    assert code == 0, output
    assert "ok    Server install  The bot is private" in output
    assert "note  Roles           Servers that require two-factor" in output


async def test_portal_settings_that_cut_the_bot_off_and_a_long_rate_limit_fail(discord, channel):
    discord.application.interactions_endpoint_url = discord.api_url
    discord.application.requires_code_grant = True
    for route in (Route.EDIT_MESSAGE, Route.DELETE_MESSAGE):
        discord.faults.fail(route, 429, retry_after=600)
    code, output = await penguin(discord, "doctor", "--channel", channel.id)
    cures = {
        "Interactions": "empty Interactions Endpoint URL",
        "Server install": "switch off Requires OAuth2 Code Grant",
        "Edit": "try again in 600 seconds",
        "Delete": f"by hand: {channel.messages[0].id}",
    }
    assert (code, failures(output).keys()) == (1, cures.keys())
    assert all(cure in failures(output)[check] for check, cure in cures.items())
