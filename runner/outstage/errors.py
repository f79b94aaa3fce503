"""Problems that end a command with a message and an exit status, never a traceback."""

import click


class Refused(click.ClickException):
    """An export failed, or a request cannot be met."""

    exit_code = 1


class MacroError(Refused):
    """A macro raised an error, or the warehouse refused its SQL."""


class BadSetup(click.ClickException):
    """Usage, settings or connection."""

    exit_code = 2


class BadUsage(BadSetup):
    """The command line names what a sound project does not have."""


class Busy(click.ClickException):
    """Another process holds the warehouse; 75 is the conventional "try again later"."""

    exit_code = 75
