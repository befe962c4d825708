"""Why a file gave no document. Messages say the cause and what to do, and hold no document text."""


class ReadError(Exception):
    """A file could not be turned into a document."""

    transient = False
    """True if the cause may pass, such as a helper program's timeout: the next run tries again."""


class Unreadable(ReadError):
    """The format is one we read, but this file is locked, empty, damaged or past a limit."""


class Unsupported(ReadError):
    """The format is not one we read, or needs a program that is not installed."""


class NotADocument(ReadError):
    """A spreadsheet, a slide deck or the like: recognised, and never a contract."""


class Spreadsheet(NotADocument):
    """No contract, but it may be the room's index or its revenue table."""
