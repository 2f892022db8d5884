"""A small discord.py client with which the stand-in tests itself, in-process or as a child."""

import asyncio
import io
import os
import signal

import discord
import yarl
from discord import app_commands, ui

PICTURE = bytes(range(256)) * 8 + b"\r\n--\r\n"


def picture(name="board.png"):
    return discord.File(io.BytesIO(PICTURE), name)


def layout(*items):
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items))
    return view


def board(text="Your move"):
    menu = ui.Select(custom_id="menu", options=[discord.SelectOption(label="Eight", value="8")])
    return layout(
        ui.TextDisplay(text),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png", description="Cards")),
        ui.ActionRow(ui.Button(label="Undo", custom_id="undo")),
        ui.ActionRow(menu),
    )


class TinyBot(discord.AutoShardedClient):
    """Answers /where by itself, and queues everything else for the test to answer."""

    def __init__(self, *, message_content=False, **options):
        intents = discord.Intents(guilds=True, messages=True, message_content=message_content)
        super().__init__(intents=intents, guild_ready_timeout=0.01, **options)
        self.inbox = asyncio.Queue()
        self.heard = asyncio.Queue()
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True, user=True)
        )

        @self.tree.command()
        async def where(interaction: discord.Interaction):
            await interaction.response.send_message(f"process {os.getpid()}")

        @self.tree.command()
        async def play(interaction: discord.Interaction, deal: str | None = None):
            pass

        @play.autocomplete("deal")
        async def deals(interaction, typed):
            return [app_commands.Choice(name=f"Deal {typed}0", value=f"{typed}0")]

        daily = app_commands.Group(
            name="daily",
            description="The daily post",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self.tree.add_command(daily)

        @daily.command()
        async def setup(
            interaction: discord.Interaction,
            channel: discord.TextChannel,
            role: discord.Role,
            host: discord.Member,
        ):
            await interaction.response.send_message(f"{channel.name} {role.name} {host.name}")

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the 5 s pause between shards."""

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def on_message(self, message):
        if message.author != self.user:
            self.heard.put_nowait(message)


async def main():
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    shards = {}
    if "SHARD_IDS" in os.environ:
        shards["shard_count"] = int(os.environ["SHARD_COUNT"])
        shards["shard_ids"] = [int(each) for each in os.environ["SHARD_IDS"].split(",")]
    async with TinyBot(**shards) as bot:
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGTERM, lambda: asyncio.ensure_future(bot.close())
        )
        await bot.start(os.environ["DISCORD_TOKEN"])
    print("Closed")


if __name__ == "__main__":
    asyncio.run(main())
