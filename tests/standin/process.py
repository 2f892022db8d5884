"""The real bot as a child process, connected to a stand-in."""

import asyncio
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.standin.waiting import until

REPOSITORY = Path(__file__).resolve().parents[2]
PENGUIN_RUN = ("-m", "bot.cli", "run")
# Only these are inherited, so that a developer's own token, database or proxy is never used.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "SYSTEMROOT", "NUMBA_CACHE_DIR")


class BotProcess:
    """Use as `async with BotProcess(discord) as bot`: ready on entry, and killed on leaving.

    Keyword arguments are the bot's environment, such as `DATABASE_URL=url, SHARD_IDS="0,1"`; None
    leaves a setting out. By default it runs all the stand-in's shards, on a SQLite file in `folder`
    that lasts through `kill()` and `start()`. With `wait=False`, entry does not wait for the
    shards, which suits a start that should fail.
    """

    def __init__(self, discord, *, wait=True, arguments=PENGUIN_RUN, **settings):
        self._discord = discord
        self._wait = wait
        self._arguments = arguments
        self._temporary = tempfile.TemporaryDirectory(prefix="penguin-")
        self._process = None
        self._earlier_sessions = set()
        self.folder = Path(self._temporary.name)
        self.database_file = self.folder / "penguin.db"
        self._log = self.folder / "output.log"
        self.settings = {
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite:///{self.database_file}",
            "SHARD_COUNT": discord.shard_count,
            **settings,
        }

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def output(self):
        """All that it has printed, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def resident_megabytes(self):
        """Linux only."""
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    @property
    def processor_seconds(self):
        """Of all its threads. Linux only: this is the clock that clock_getcpuclockid names."""
        return time.clock_gettime(~self.pid << 3 | 2)

    async def start(self, *, wait=True):
        if self.running:
            raise RuntimeError("the bot is already running")
        self._earlier_sessions = set(self._discord.gateway.sessions)
        # A file, unlike a pipe, never fills up and stalls the bot.
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                *self._arguments,
                cwd=self.folder,
                env=self._environment(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self.ready()

    async def ready(self, within=120):
        """Wait until each of its shards has read all its servers.

        discord.py waits 5 s between two shards of one process, and fires `on_ready` 2 s after
        this returns. Interactions work at once.
        """
        await until(lambda: not self.running or self._shards_are_ready(), within=within)
        if not self.running:
            raise AssertionError(f"the bot exited with code {self._process.returncode}")

    async def exited(self, within=60):
        """Wait for it to end, and return its exit code."""
        async with asyncio.timeout(within):
            return await self._process.wait()

    async def terminate(self):
        """Send SIGTERM, and return the exit code."""
        self._process.terminate()
        return await self.exited()

    async def kill(self):
        """Send SIGKILL, unless it has already ended, and return the exit code."""
        with suppress(ProcessLookupError):
            self._process.kill()
        return await self.exited()

    async def __aenter__(self):
        try:
            await self.start(wait=self._wait)
        except BaseException as error:
            await self._clean_up(error)
            raise
        return self

    async def __aexit__(self, error_type, error, traceback):
        await self._clean_up(error)

    async def _clean_up(self, error):
        if self._process:
            await self.kill()
            if error:
                error.add_note(f"The bot's last output:\n{self.output[-4000:]}")
        self._temporary.cleanup()

    def _environment(self):
        return {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            **{name: str(value) for name, value in self.settings.items() if value is not None},
            "PYTHONPATH": str(REPOSITORY),
            "PYTHONUNBUFFERED": "1",
            # Last, so that no test can send the bot anywhere else.
            "DISCORD_API_URL": self._discord.api_url,
            "DISCORD_GATEWAY_URL": self._discord.gateway_url,
        }

    def _shards_are_ready(self):
        if listed := self._environment().get("SHARD_IDS"):
            wanted = {int(shard_id) for shard_id in listed.split(",")}
        else:
            wanted = set(range(int(self.settings["SHARD_COUNT"] or 1)))
        return wanted <= {
            session.shard_id
            for session in self._discord.gateway.sessions.values()
            if session.ready and session.id not in self._earlier_sessions
        }
