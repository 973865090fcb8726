"""The error that users can mend themselves."""


class InputError(ValueError):
    """Bad input. The message stands alone: it names the file, the field and the mend."""
