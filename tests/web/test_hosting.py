"""Behind a real reverse proxy, with two processes, and what `penguin doctor` says of it."""

import asyncio
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest
from pydantic import ValidationError

from bot.cli.doctor import page
from bot.cli.doctor.report import Report
from bot.settings import Settings
from bot.web.messages import SIGNED_OUT
from tests.standin import BotProcess, StandIn, until
from tests.storage.test_hosts import pooled_url  # noqa: F401
from tests.web.harness import Browser, free_port, link_from, link_to_new_game, web_settings

SERVICE_RESTART = 1012


@contextmanager
def caddy(folder, origin, *ports):
    """On loopback alone. For https it is its own authority, which nothing else is told to trust."""
    if not (program := shutil.which("caddy")):
        pytest.skip("caddy is not installed")
    upstreams = " ".join(f"127.0.0.1:{port}" for port in ports)
    (folder / "Caddyfile").write_text(
        "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
        f"{origin} {{\nbind 127.0.0.1\n"
        f"reverse_proxy {upstreams} {{\nlb_policy round_robin\n}}\n}}\n"
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    options = {"cwd": folder, "env": os.environ | homes, "stderr": subprocess.PIPE, "text": True}
    ready = "certificate obtained" if origin.startswith("https") else "serving initial"
    with subprocess.Popen([program, "run"], **options) as proxy:
        try:
            assert any(ready in line for line in proxy.stderr), "caddy did not start"
            yield folder / "caddy/pki/authorities/local/root.crt"
        finally:
            proxy.kill()


async def test_two_processes_behind_https_and_pgbouncer(pooled_url, tmp_path, win):  # noqa: F811
    origin, ports = f"https://127.0.0.1:{free_port()}", (free_port(), free_port())
    both = {"DATABASE_URL": pooled_url, "PUBLIC_URL": origin, "LOG_LEVEL": "DEBUG", "wait": False}
    with caddy(tmp_path, origin, *ports) as authority:
        trusting = ssl.create_default_context(cafile=authority)
        async with (
            StandIn(shard_count=2) as discord,
            BotProcess(discord, SHARD_IDS="0", WEB_PORT=ports[0], **both) as first,
            BotProcess(discord, SHARD_IDS="1", WEB_PORT=ports[1], **both) as second,
            Browser(connector=aiohttp.TCPConnector(ssl=trusting)) as player,
            Browser(connector=aiohttp.TCPConnector(ssl=trusting)) as spectator,
        ):
            adelie, gentoo = discord.add_user("Adélie"), discord.add_user("Gentoo")
            channel = discord.add_guild(shard=0).general
            await asyncio.gather(first.ready(), second.ready())
            link = await link_to_new_game(discord, adelie, channel, deal=1)
            cookie = (await player.sign_in(link)).cookies["__Host-penguin"]
            assert cookie["secure"] and cookie["httponly"]

            one, other = await player.tab(), await player.tab()  # a process each
            await one.move(win[0])
            await other.until(lambda: other.view["revision"] == 1)
            await other.move(win[1])
            await one.until(lambda: one.view["revision"] == 2)

            await discord.slash(adelie, channel, "share")
            live = await until(lambda: next((m for m in channel.messages if "🔴" in m.text), None))
            await spectator.sign_in(await link_from(discord, gentoo, live))
            watching = [await spectator.tab("game=1") for _ in ports]
            await one.move(win[2])
            for tab in watching:
                await tab.until(lambda tab=tab: tab.view["revision"] == 3)
                assert tab.text == "You are watching Adélie."
            await one.press("Watchers")
            await one.press("Stop showing")
            for tab in watching:
                await tab.until(lambda tab=tab: tab.gone)

            settings = (await discord.slash(gentoo, channel, "settings")).message
            await discord.click(gentoo, settings, "Sign out")
            assert [await tab.closed() for tab in watching] == [SIGNED_OUT] * 2

            ends = first.terminate(), second.terminate(), one.closed(), other.closed()
            assert await asyncio.gather(*ends) == [0, 0, SERVICE_RESTART, SERVICE_RESTART]
            for secret in ("Traceback", cookie.value, urlsplit(link).fragment):
                assert secret not in first.output + second.output


@pytest.mark.slow
async def test_a_port_that_is_taken_stops_the_start(discord):
    settings = web_settings()
    with socket.create_server(("127.0.0.1", settings["WEB_PORT"])):
        async with BotProcess(discord, wait=False, **settings) as bot:
            assert await bot.exited() == 2
            assert "WEB_PORT cannot be used" in bot.output and "Traceback" not in bot.output


async def verdict(capsys, origin, port):
    await page.check(Report(), Settings(public_url=origin, web_port=port))
    return capsys.readouterr().out


async def test_doctor_follows_the_address_to_a_socket(tmp_path, capsys):
    origin, port = f"http://127.0.0.1:{free_port()}", free_port()
    assert "cannot be reached" in await verdict(capsys, origin, port)
    with caddy(tmp_path, origin, port):
        assert (await verdict(capsys, origin, port)).startswith("ok")
        assert "status 502" in await verdict(capsys, origin, free_port())


async def test_doctor_runs_beside_the_bot(app, settings, capsys):
    assert (await verdict(capsys, *settings.values())).startswith("ok")


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("https://Cards.Example.org/", "https://cards.example.org"),
        ("https://cards.example.org:443", "https://cards.example.org"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_the_address_is_read_as_a_browser_writes_it(written, origin):
    assert Settings(public_url=written).public_origin == origin


@pytest.mark.parametrize(
    "written",
    ["http://example.org", "http://127.0.0.1.example.org", "https://example.org/a", "example.org"],
)
def test_an_unsafe_or_partial_address_is_refused(written):
    with pytest.raises(ValidationError):
        Settings(public_url=written)
