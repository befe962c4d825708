"""Going through a file's pages within the limits, so that each page is accounted for."""

from collections.abc import Callable

from veridict.documents.errors import Unreadable
from veridict.documents.layout.sheet import Sheet
from veridict.documents.limits import MEGABYTE, Limits, ReadOptions
from veridict.documents.model import FlagKind, Page, PageSource


def check_file_size(data: bytes, limits: Limits) -> None:
    if not data:
        raise Unreadable("The file is empty. Ask for it to be uploaded again.")
    if len(data) > limits.file_bytes:
        raise Unreadable(f"The file is over the limit of {limits.file_bytes / MEGABYTE:,.0f} MB.")


def read_pages(count: int, read: Callable[[int], Sheet], options: ReadOptions) -> list[Sheet]:
    """`read` is given each page's number, from 1."""
    limits = options.limits
    if count > limits.pages:
        raise Unreadable(
            f"The file has {count:,} pages, over the limit of {limits.pages:,}. Split it."
        )
    sheets, characters = [], 0
    for number in range(1, count + 1):
        if number in options.skip_pages:
            sheets.append(unread_sheet(number))
            continue
        options.on_page(number)
        sheets.append(read(number))
        characters += sum(len(fragment.text) for fragment in sheets[-1].fragments)
        if characters > limits.text_characters:
            raise Unreadable(
                f"The file's text is over the limit of {limits.text_characters:,} characters."
            )
    return sheets


def unread_sheet(number: int) -> Sheet:
    return Sheet(Page(number, PageSource.UNREAD, 0.0), notices={FlagKind.UNREAD_PAGES})
