"""The terms that a contract defines for a party: `("Customer")`, `hereinafter called Acme`."""

import re
from collections.abc import Iterator

from veridict.analysis.findings import Party
from veridict.documents.model import Span

_QUOTED = re.compile(
    r"""["“”]{1,2}\s?([^\s"“”(),][^"“”()\n]{0,50}?)[\s,.]*(?:["“”]|(?=\)))
    | (?<!\w)['‘]{1,2}([^'‘’()\n]{1,40})['’](?!\w)""",
    re.VERBOSE,
)
_BARE_TERM = r"(?:[Tt]he\s+)?([A-Z][\w&.-]*(?:\s[A-Z][\w&-]*){0,3})"
_UNQUOTED = re.compile(
    rf"""(?i:referred\s+to(?:\s+herein)?\s+as|called|here(?:in)?after(?:\s+known\s+as)?[,:]?)\s+
         (?!(?i:referred|called)){_BARE_TERM}
    | \(\s?{_BARE_TERM}\s?\)(?![ ,]{{0,2}}(?i:co|ltd|limited|inc|pty)\b)""",
    re.VERBOSE,
)
_COLLECTIVE = re.compile(r"collectively|together|jointly|\beach\b|individually", re.IGNORECASE)
_NO_ROLE = re.compile(
    r"(?:a\s+)?part(?:y|ies)|.*\b(?:agreement|date|amendment|contract|addendum|act|term)s?|usa?\.?|uk",
    re.IGNORECASE,
)
_PRONOUNS = frozenset(("we", "us", "our", "you", "your", "i", "me", "my"))
_SAMPLE = 60_000


def party_from(text: str, name: Span, description: Span, label: str | None = None) -> Party:
    """A party, whose role is the one of its own terms that the contract uses most."""
    own, shared = [label] if label else [], []
    for term, offset in _terms(text, description):
        bracket = max(description.start, text.rfind("(", description.start, offset))
        (shared if _COLLECTIVE.search(text, bracket, offset) else own).append(term)
    terms = list(dict.fromkeys(own + shared))
    role = max(own or shared[:1], key=lambda term: _uses(text, term), default=None)
    return Party(
        name=" ".join(text[name.start : name.end].split()),
        role=role,
        aliases=tuple(term for term in terms if term != role),
        span=name,
    )


def defines_term(text: str, description: Span) -> bool:
    return any(_terms(text, description))


def _terms(text: str, span: Span) -> Iterator[tuple[str, int]]:
    for pattern in (_QUOTED, _UNQUOTED):
        found = False
        for match in pattern.finditer(text, span.start, span.end):
            term = re.sub(r"^[Tt]he\s+", "", " ".join((match[1] or match[2]).split())).rstrip(".")
            if not _NO_ROLE.fullmatch(term) and any(map(str.isalpha, term)):
                found = True
                yield term, match.start()
        if found:
            return


def _uses(text: str, term: str) -> int:
    return 0 if term.lower() in _PRONOUNS else text.count(term, 0, _SAMPLE)
