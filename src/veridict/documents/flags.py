"""What the readers of text, HTML and Word files tell the lawyer about a file."""

from veridict.documents.model import Flag, FlagKind

TRACKED_CHANGES = Flag(
    FlagKind.MARKUP,
    "The file has tracked changes, which were read as accepted. Ask for the signed version.",
)
COMMENTS = Flag(
    FlagKind.MARKUP,
    "The file has comments, which were not read as contract text. It may be a draft.",
)
STRUCK_TEXT = Flag(
    FlagKind.MARKUP,
    "The file has struck-through text, which was read as deleted. Ask for the signed version.",
)
HIDDEN_TEXT = Flag(
    FlagKind.HIDDEN_TEXT,
    "The file has hidden text, which was not read as contract text. Open it to see what is hidden.",
)
UNREAD_PICTURES = Flag(
    FlagKind.UNREAD_PAGES,
    "The file shows pictures that may be pages and could not be read. Read them yourself, "
    "or save the file as a PDF and review that.",
)
UNREAD_INSERT = Flag(
    FlagKind.UNREAD_PAGES,
    "The file holds or links to another document, which was not read. Open it, save that "
    "document separately and add it to the room.",
)
TERMS_IN_MARGIN = Flag(
    FlagKind.UNREAD_PAGES,
    "A header or footer seems to state terms, and was not read as contract text. Read it yourself.",
)
