import sys

import click

from outstage.alerts.endpoints import endpoint_warnings
from outstage.alerts.heartbeat import heartbeat_warnings
from outstage.commands.common import dbt_options
from outstage.errors import BadSetup, MacroError, Refused
from outstage.output import folded, print_json
from outstage.project import DbtOptions
from outstage.run.session import Run, Session, open_session
from outstage.run.types import Finding
from outstage.wrapping import echo

# For each export, its "problems" and "warnings".
Exports = dict[str, dict[str, list[Finding]]]


@click.command()
@dbt_options
def validate(options: DbtOptions, as_json: bool) -> None:
    """Check settings, connection, columns, registries and locations, and list every problem."""
    for warning in [*endpoint_warnings(), *heartbeat_warnings()]:
        echo(f"warning: {warning}", colour="yellow", err=True)
    with open_session(options) as session:
        exports: Exports = {}
        try:
            session.connect()
        except BadSetup as error:
            setup = [*session.findings, Finding(code="no_connection", subject="project", message=error.message)]
        else:
            with session.interrupts.allowed():
                exports = {} if session.problems else _validate_exports(session)
            setup = session.findings

    is_sound = not setup and not any(found["problems"] for found in exports.values())
    if as_json:
        listed = {name: {kind: _messages(found[kind]) for kind in found} for name, found in exports.items()}
        print_json({"status": "Success" if is_sound else "Fail", "problems": _messages(setup), "exports": listed})
    else:
        _print_findings(setup, exports)
    if not is_sound:
        sys.exit(BadSetup.exit_code if setup else Refused.exit_code)


def _validate_exports(session: Session) -> Exports:
    reader = session.reader()
    exports: Exports = {}
    for name in [] if session.problems else [*session.datasets, *session.segments]:
        try:
            found = reader.api.validate(name)
            problems = [*found["problems"], *_outside_problems(reader, name)]
        except MacroError as error:
            session.interrupts.check()
            exports[name] = {"problems": [Finding(code="error", subject=name, message=error.message)], "warnings": []}
        else:
            exports[name] = {"problems": problems, "warnings": found["warnings"]}
    return exports


def _outside_problems(reader: Run, name: str) -> list[Finding]:
    """Those of DataHub or of the files. A location's have no code: those that say the same are of a kind."""
    if name in reader.session.datasets:
        return reader.api.delivery_problems(name) if reader.session.datasets[name]["deliver"] else []
    if not reader.session.segments[name]["writes_files"]:
        return []
    from outstage.copies.publishing import check_places

    found = check_places(reader, name)
    return [Finding(code=cause, subject=workspace, message=f"{workspace}: {cause}") for workspace, cause in found]


def _messages(findings: list[Finding]) -> list[str]:
    return [finding["message"] for finding in findings]


def _print_findings(setup: list[Finding], exports: Exports) -> None:
    unshown = _print_folded("problem", setup, indent=0)
    if not setup and not exports:
        echo("The connection works, but the settings name no dataset or segment.")
    for name, found in exports.items():
        echo(f"{name}: {'not ready' if found['problems'] else 'ready'}")
        for kind in ("problem", "warning"):
            unshown += _print_folded(kind, found[f"{kind}s"], indent=2)
    if unshown:
        echo("To list every one: outstage validate --json")


def _print_folded(kind: str, findings: list[Finding], indent: int) -> int:
    """Returns how many were only counted."""
    lines = folded(findings)
    for line in lines:
        echo(f"{kind}: {line}", indent, colour="red" if kind == "problem" else "yellow")
    return len(findings) - len(lines)
