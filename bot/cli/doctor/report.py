"""What the checks find, printed as it comes."""

import click


class Report:
    def __init__(self) -> None:
        self.failures = 0

    def ok(self, check: str, finding: str) -> None:
        _print("ok", "green", check, finding)

    def note(self, check: str, finding: str) -> None:
        """Worth knowing, but the bot will work."""
        _print("note", "yellow", check, finding)

    def fail(self, check: str, finding: str) -> None:
        self.failures += 1
        _print("FAIL", "red", check, finding)


def _print(verdict: str, colour: str, check: str, finding: str) -> None:
    click.echo(f"{click.style(verdict.ljust(4), fg=colour)}  {check:<14}  {finding}")
