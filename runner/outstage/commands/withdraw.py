from functools import partial

import click

from outstage.commands.common import confirm, dbt_options, open_for_writing, yes_option
from outstage.erase.receipt import remove
from outstage.project import DbtOptions
from outstage.run.session import Run


@click.command()
@click.argument("object_name", metavar="OBJECT")
@yes_option
@dbt_options
def withdraw(options: DbtOptions, as_json: bool, object_name: str, yes: bool) -> None:
    """Empty an object in every workspace and file, and hold it until it is accepted."""
    from outstage.erase.removal import Removal, withdraw_object

    with open_for_writing(options) as session:
        api = Run(session).api
        (name,), segments = api.folded([object_name]), api.loaded_objects()
        session.require_exports([name], sorted(segments), "loaded stage object")
        if not yes:
            confirm(session, f"Empty {name} in every workspace's tables, views and files? Its snapshot stays.")
        ending = f"Withdrawn. Once its stage is mended, publish it again: outstage run --accept {name}"
        remove(
            session, Removal("withdrawal", partial(withdraw_object, name)), "withdraw", segments[name], as_json, ending
        )
