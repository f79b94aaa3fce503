"""A progress bar on a terminal, and plain lines elsewhere. Both go to standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

Reporter = Callable[[str, int, int | None], None]
SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress_of(subject: str) -> Iterator[Reporter]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _plain_lines(subject)
        return
    with Progress(console=console, transient=True) as bar:
        task = bar.add_task(subject, total=None)
        yield lambda label, done, total: bar.update(
            task, description=escape(f"{subject}: {label}"), completed=done, total=total
        )


def _plain_lines(subject: str) -> Reporter:
    last_label, last_time = "", 0.0

    def report(label: str, done: int, total: int | None) -> None:
        nonlocal last_label, last_time
        if label != last_label or time.monotonic() - last_time > SECONDS_BETWEEN_LINES:
            last_label, last_time = label, time.monotonic()
            click.echo(f"{subject}: {label}" + (f" ({done:,} of {total:,})" if total and done else ""), err=True)

    return report
