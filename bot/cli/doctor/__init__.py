"""`penguin doctor`: a line for each thing that the bot needs, with its cure."""

import asyncio

import click

from bot.cli.deal_options import whole_number
from bot.cli.doctor.report import Report


@click.command()
@click.option(
    "--channel",
    callback=whole_number(1, 2**63 - 1),
    metavar="ID",
    help="Also post a board there, edit it, upload an animation and delete both.",
)
def doctor(channel: int | None) -> None:
    """Check the settings, this machine and the Discord application, and change none of them."""
    report = Report()
    asyncio.run(_examine(report, channel))
    if report.failures:
        raise click.ClickException(f"{report.failures} of the checks failed.")


async def _examine(report: Report, channel_id: int | None) -> None:
    from bot.cli.doctor import host, page

    settings = host.check_settings(report)
    host.check_versions(report)
    if settings:
        await host.check_metrics_host(report, settings)
        await page.check(report, settings)
        await host.check_database(report, settings)
    if host.check_solver(report) and settings:
        from bot.cli.doctor import application

        await application.check(report, settings, channel_id)
