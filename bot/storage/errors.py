"""How a call on the database fails. Every message is for the operator."""


class StorageError(Exception):
    """The database cannot be used just now, and nothing was changed (but see `CommitUnsure`)."""


class UnusableDatabase(StorageError):
    """Waiting will not help: the address is wrong, or the data is not for this release."""


class CommitUnsure(StorageError):
    """The one exception: the server was lost at COMMIT, so all was saved or none of it."""
