"""The errors that users can mend themselves."""


class InputError(ValueError):
    """Bad input. The message stands alone: it names the file, the field and the mend."""


class MissingModelError(InputError):
    """A selector needs a model that the user has yet to train."""
