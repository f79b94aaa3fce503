from collections.abc import Sequence
from functools import partial

import click

from outstage.commands.common import confirm, dbt_options, open_for_writing, yes_option
from outstage.erase.receipt import remove
from outstage.errors import BadSetup
from outstage.output import counted
from outstage.project import DbtOptions
from outstage.run.session import Run
from outstage.run.types import ErasureSearch

EVENTS = "Events have no client. To delete them by a label: outstage delete DATASET --label KEY=VALUE"


@click.command()
@click.argument("object_name", metavar="[OBJECT]", required=False)
@click.option("--client", "clients", multiple=True, metavar="ID", help="Erase this client's rows, of every object.")
@click.option(
    "--where", multiple=True, metavar="COLUMN=VALUE", help="Erase OBJECT's rows with this value. All given must match."
)
@yes_option
@dbt_options
def erase(
    options: DbtOptions, as_json: bool, object_name: str | None, clients: Sequence[str], where: Sequence[str], yes: bool
) -> None:
    """Remove a client's rows, or matching rows, from every snapshot, workspace and file."""
    from outstage.erase.removal import Removal, erase_rows

    if (len(clients), bool(object_name), bool(where)) not in [(1, False, False), (0, True, True)]:
        raise BadSetup("Choose the rows in one way: one --client ID, or OBJECT with --where COLUMN=VALUE.")
    client_id = clients[0] if clients else None
    if client_id is not None and not client_id.strip():
        raise BadSetup("--client is empty. Give the ID as the stage has it.")
    conditions = [_condition(text) for text in where]

    def search(run: Run) -> ErasureSearch:
        found = run.api.search_erasure(client_id, object_name, conditions)
        if found["refusal"] is not None:
            raise BadSetup(found["refusal"])
        return found

    with open_for_writing(options) as session:
        # On a copy of the state, so that a refusal changes nothing.
        with session.interrupts.allowed():
            found = search(session.reader(for_distribution=True))
        if not yes:
            confirm(session, _question(found))
        ending = f"{EVENTS}\nErased." if client_id and session.datasets else "Erased."
        remove(
            session,
            Removal("erasure", partial(erase_rows, search, client_id)),
            "erase",
            found["segments"],
            as_json,
            ending,
        )


def _condition(text: str) -> tuple[str, str]:
    column, _, value = text.partition("=")
    if not column.strip() or not value:
        raise BadSetup("--where takes COLUMN=VALUE, such as a__email=name@example.com. Neither may be empty.")
    return column.strip(), value


def _question(found: ErasureSearch) -> str:
    notes = [each["message"] for each in [*found["unsearched"], *found["warnings"]]]
    return "\n".join(
        [*notes, f"Erase {counted(found['row_count'], 'row')} of the snapshots, and every copy, for good?"]
    )
