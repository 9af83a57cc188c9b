"""The error that a caller can mend."""


class InputError(ValueError):
    """A wrong call, setting or input file. The message names the cause and needs no traceback."""
