"""The failures that end in a message and not a traceback."""


class BuildError(Exception):
    """Something the user can mend. The message names the cause and the remedy, in one or two lines."""

    status = 1


class InputError(BuildError):
    """A bad flag, setting or file."""

    status = 2
