import textwrap
from collections.abc import Sequence

import click

from outstage.api_types import Pruning
from outstage.commands.common import confirm, dbt_options, yes_option
from outstage.errors import BadSetup, Refused
from outstage.jobs import writing
from outstage.output import print_json
from outstage.project import DbtOptions
from outstage.session import Run, open_session


@click.command()
@click.option(
    "--forget", multiple=True, metavar="LOCATION", help="Forget this retired location, and leave its files there."
)
@yes_option
@dbt_options
def prune(options: DbtOptions, as_json: bool, yes: bool, forget: Sequence[str] = ()) -> None:
    """Drop retired workspaces and objects, and delete their files."""
    with open_session(options) as session:
        session.require_sound_project()
        session.connect()
        with writing(session):
            session.require_sound_project()  # Now with the state's problems too.
            found, locations = _retired(session.reader(for_distribution=True))
            forgotten = [location.rstrip("/") for location in forget]
            if unknown := [location for location in forgotten if location not in locations]:
                raise BadSetup(f"There is no retired location {unknown[0]}. Spell it as prune lists it.")
            locations = [location for location in locations if location not in forgotten]
            is_needed = found["workspaces"] or found["objects"] or found["tables"] or locations or forgotten
            if is_needed:
                if not yes:
                    question = "Drop them, and retired clients' history, for good?"
                    confirm(session, f"{_listing(found, locations)}\n{question}")
                with session.interrupts.allowed():
                    found = _prune(Run(session), bool(locations), forgotten)

    if as_json:
        listed = {key: value for key, value in found.items() if key != "failures"}
        print_json({"status": "Success", **listed, **({"locations": locations} if locations else {})})
    else:
        click.echo(f"{_listing(found, locations)}\nDropped." if is_needed else "Nothing is retired.")


def _writing_segments(run: Run) -> list[str]:
    return [name for name, segment in run.session.segments.items() if segment["writes_files"]]


def _retired(reader: Run) -> tuple[Pruning, list[str]]:
    found = reader.api.prune()
    for name in _writing_segments(reader):
        from outstage.destinations.files.pruning import record_locations

        record_locations(reader, name)
    return found, [row["location"] for row in reader.api.retired_files()["locations"]]


def _prune(run: Run, has_locations: bool, forgotten: Sequence[str]) -> Pruning:
    """An object is forgotten only once its files are gone. A former location that fails holds up nothing else."""
    of_locations: list[str] = []
    if forgotten:
        run.api.forget_locations(forgotten)
    if has_locations or _writing_segments(run):
        from outstage.destinations.files.pruning import clear_retired_locations, withdraw_retired_objects

        run.api.record_retirements()
        of_objects = [failure for name in _writing_segments(run) for failure in withdraw_retired_objects(run, name)]
        of_locations = clear_retired_locations(run)
        _require_none([*of_objects, *of_locations] if of_objects else [])
    found = run.api.prune()
    _require_none([*of_locations, *(f"{each['schema_name']}: {each['message']}" for each in found["failures"])])
    return found


def _require_none(failures: list[str]) -> None:
    if failures:
        raise Refused("\n".join(["Pruning did not finish. Mend this and run it again.", *failures[:5]]))


def _listing(found: Pruning, locations: list[str]) -> str:
    lines = [
        f"Retired {kind} ({len(names):,}): {textwrap.shorten(', '.join(names), 400, break_on_hyphens=False)}"
        for kind, names in [
            ("workspaces", found["workspaces"]),
            ("objects", found["objects"]),
            ("locations", locations),
        ]
        if names
    ]
    return "\n".join([*lines, f"Workspace tables: {found['tables']:,}"])
