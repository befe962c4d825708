"""An email, whichever format it was saved in."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from veridict.documents.errors import ReadError
from veridict.documents.limits import ReadOptions
from veridict.documents.wording import unquote

HEADERS = ("From", "To", "Cc", "Date", "Subject")

_LONGEST_COVER_NOTE = 40
_POINTS_TO_ATTACHMENT = re.compile(r"attach|enclos|\bfyi\b|here(?:with| is| are|'s)", re.IGNORECASE)
_LEGAL_EFFECT = re.compile(
    r"""\b(?: terminat|cancel|waive|consent|noti[cf]|amend|renew|exten[ds]|assign|breach|default
            | approv|accept|reject|confirm|exercis|releas|disput|withdr|revok|resci|suspend|expir
            | agree[ds]?\b|hereby|shall|will\ not|won.t|no\ longer|effective|price|exclusiv
            | end(?:s|ed|ing)?\b|stop|ceas|discontinu|fees?\b|discount|increas|transfer|novat )
        | [$€£]\ ?\d | \d\ ?%""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    load: Callable[[], "bytes | Mail"]
    """Gives the file, or the message where one is forwarded whole. Raises `ReadError`."""
    is_decoration: bool = False
    """A logo in the sender's signature, or the message's digital signature."""


@dataclass(frozen=True, slots=True)
class Mail:
    headers: tuple[tuple[str, str], ...]
    plain: str
    markup: str
    attachments: tuple[Attachment, ...]

    @property
    def is_container(self) -> bool:
        return any(not attachment.is_decoration for attachment in self.attachments)

    @property
    def body_name(self) -> str:
        return "message.html" if self._prefers_markup else "message.txt"

    def body_file(self) -> bytes:
        """The message as a file of its own. Who wrote it and when is part of what it proves."""
        lines = [f"{name}: {' '.join(value.split())}" for name, value in self.headers if value]
        if self._prefers_markup:
            text = "<html>" + "".join(f"<p>{html.escape(line)}</p>" for line in lines) + self.markup
        else:
            text = "\n\n".join([*lines, unquote(self.plain)])
        return text.encode("utf-8", "replace")

    def says_something(self) -> bool:
        """False for a bare cover note. One line can waive a right, so doubt counts as content."""
        text = self.plain.strip() or self._text_of_markup()
        words = len(text.split())
        if words > _LONGEST_COVER_NOTE or _LEGAL_EFFECT.search(text):
            return True
        return words > 3 and not _POINTS_TO_ATTACHMENT.search(text)

    @property
    def _prefers_markup(self) -> bool:
        """Plain text cannot show what was struck out, and is sometimes only a stand-in."""
        if not self.markup or not self.plain.strip():
            return bool(self.markup)
        struck = re.search(r"line-through|<(?:s|del|strike)[ >]", self.markup, re.IGNORECASE)
        stand_in = len(self.plain) < 200 and len(self._text_of_markup()) > 2 * len(self.plain)
        return bool(struck) or stand_in

    def _text_of_markup(self) -> str:
        from veridict.documents.html import read_markup

        try:
            return read_markup(self.markup, ReadOptions()).text if self.markup else ""
        except ReadError:
            return ""
