"""The `outstage` command. Nothing here imports dbt, so --help answers at once."""

from typing import Any

import click

from outstage import __version__
from outstage.commands import (
    backfill,
    delete,
    demo,
    erase,
    init,
    prune,
    reconcile,
    report,
    resend,
    run,
    status,
    validate,
    withdraw,
)
from outstage.wrapping import echo


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Shows an error as Click does, but wrapped."""
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            if isinstance(error, click.UsageError) and error.ctx:
                click.echo(f"{error.ctx.get_usage()}\nTry '{error.ctx.command_path} --help' for help.\n", err=True)
            echo(f"Error: {error.format_message()}", err=True)
            ctx.exit(error.exit_code)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="outstage")
def main() -> None:
    """Get finished data out of a dbt warehouse, and account for every row.

    Exit status: 0 all succeeded; 1 an export failed or a request was refused; 2 bad usage, settings or
    connection; 75 another process holds the warehouse.
    """


for command in (
    demo.demo,
    init.init,
    validate.validate,
    run.run,
    backfill.backfill,
    delete.delete,
    resend.resend,
    reconcile.reconcile,
    status.status,
    report.report,
    prune.prune,
    erase.erase,
    withdraw.withdraw,
):
    main.add_command(command)
