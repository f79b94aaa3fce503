"""Options and endings that commands share."""

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import fields
from datetime import datetime
from typing import Any

import click

from outstage.errors import BadSetup, Refused
from outstage.events.window import Period
from outstage.output import json_alone, print_json, print_summaries
from outstage.project import DbtOptions
from outstage.run import clock
from outstage.run.jobs import writing
from outstage.run.session import Session, open_session
from outstage.run.types import Summary
from outstage.wrapping import laid_out, terminal_width

Command = Callable[..., None]

DBT_OPTION_HELP = {
    "project_dir": "The dbt project's folder.",
    "profiles_dir": "The folder of profiles.yml.",
    "profile": "The dbt profile to use.",
    "target": "The dbt target to use.",
    "vars": "dbt variables, as YAML.",
}


def json_option(command: Command) -> Command:
    """Adds --json, under which an error is a JSON document too."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON document on standard output.")
    @functools.wraps(command)
    def with_json_errors(**arguments: Any) -> None:
        try:
            try:
                with json_alone() if arguments["as_json"] else nullcontext():
                    command(**arguments)
            except OSError as error:
                raise BadSetup(str(error)) from None
            except KeyboardInterrupt:
                raise Refused("Interrupted before it finished. It is safe to run again.") from None
        except click.ClickException as error:
            if arguments["as_json"]:
                print_json({"status": "Fail", "error": error.format_message()})
            raise

    return with_json_errors


def dbt_options(command: Command) -> Command:
    """Adds dbt's own options, passed to the command as `options`, and --json."""

    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        options = DbtOptions(**{field.name: arguments.pop(field.name) for field in fields(DbtOptions)})
        command(options=options, **arguments)

    decorated: Command = json_option(with_options)
    for name, help_text in reversed(DBT_OPTION_HELP.items()):
        decorated = click.option(f"--{name.replace('_', '-')}", help=help_text)(decorated)
    return decorated


def period_options(command: Command) -> Command:
    command = click.option("--to", "end", metavar="T", help="End, exclusive: an ISO 8601 date or time, or now.")(
        command
    )
    return click.option("--from", "start", metavar="T", help="Start, inclusive. UTC unless T has a zone.")(command)


def parse_period(start: str | None, end: str | None) -> Period:
    if start is None or end is None:
        raise BadSetup("Give both --from and --to.")
    period = Period(clock.parse_time(start, "--from"), parse_end(end))
    if period.start >= period.end:
        raise BadSetup("--from must be before --to, which is exclusive.")
    return period


def parse_end(end: str) -> datetime:
    return clock.now() if is_now(end) else clock.parse_time(end, "--to")


def parse_labels(given: Sequence[str]) -> list[tuple[str, str]]:
    """No message quotes a value, which must not reach a scheduler's log."""
    labels: dict[str, str] = {}
    for text in given:
        key, _, value = text.partition("=")
        # An empty value is more likely an unset shell variable than a customer.
        if not key or not value:
            raise BadSetup("--label needs a key and a value, as in --label customer=acme.")
        if text.encode(errors="replace").decode() != text:
            raise BadSetup("--label is not UTF-8 text. Check the terminal's encoding.")
        if labels.setdefault(key, value) != value:
            raise BadSetup("--label gives one key two values, which no event has. Give one value at a time.")
    return list(labels.items())


def is_now(text: str | None) -> bool:
    return (text or "").strip().lower() == "now"


accept_option = click.option(
    "--accept", multiple=True, metavar="NAME", help="Let this object's, dataset's or workspace's held change through."
)
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


@contextmanager
def open_for_writing(options: DbtOptions) -> Iterator[Session]:
    """For a command that starts only if the project and the state are sound."""
    with open_session(options) as session:
        session.require_sound_project()
        session.connect()
        with writing(session):
            session.require_sound_project()  # Now with the state's problems too.
            yield session


def confirm(session: Session, question: str) -> None:
    question = "\n".join(laid_out(line, width=terminal_width(err=True)) for line in question.split("\n"))
    try:
        with session.interrupts.allowed():
            click.confirm(question, err=True, abort=True)
    except (click.Abort, KeyboardInterrupt):
        raise Refused("Nothing was changed. Answer y, or pass --yes.") from None


def finish(session: Session, summaries: Sequence[Summary], as_json: bool, dry_run: bool = False) -> None:
    print_summaries(summaries, as_json, dry_run)
    # A name in the settings that dbt cannot find breaks the parse of the package's own models.
    if session.settings["problems"] or "'model.outstage." in (session.project.parse_error or ""):
        sys.exit(BadSetup.exit_code)
    if any(summary["status"] != "Success" for summary in summaries):
        sys.exit(Refused.exit_code)
