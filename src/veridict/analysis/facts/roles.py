"""The terms that a contract defines for a party: `("Customer")`, `hereinafter called Acme`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.places import is_place
from veridict.analysis.findings import Party
from veridict.documents.model import Span

USUAL_ROLE = r"""(?:party\s[a-d12]|(?:[a-z]+[ ])?(?:customer|client|provider|supplier|vendor|buyer
    |seller|purchaser|licensor|licensee|(?:sub)?(?:landlord|tenant|lessor|lessee)|hirer
    |employer|employee|executive
    |(?:sub)?contractor|consultant|advis[eo]r|reseller|distributor|subscriber|borrower|lender|agent
    |guarantor|franchisor|franchisee|sponsor|assignor|assignee|discloser|recipient|manufacturer
    |developer|investor|underwriter|(?:share|stock)?holder|issuer|shipper|carrier|publisher)s?
    |company|corporation|partner|principal|owner|bank|fund|trust|trustee|manager|affiliate|agency
    |operator|participant|member|dealer|host)"""
_USUAL_ROLE = re.compile(rf"(?:the\s)?{USUAL_ROLE}", re.IGNORECASE | re.VERBOSE)
_QUOTED = re.compile(
    r"""["“”]{1,2}\s?([^\s"“”(),;][^"“”()\n]{0,50}?)[\s,.]*(?:["“”]|['’](?!\w)|(?=\)))
    | (?<!\w)['‘]{1,2}([^'‘’“”()\n]{1,40})['’”](?!\w)""",
    re.VERBOSE,
)
_BARE_TERM = r"(?:[Tt]he\s+)?([A-Z][\w&.-]*(?:\s[A-Z][\w&-]*){0,3})"
_UNQUOTED = re.compile(
    rf"""(?i:referred\s+to(?:\s+herein)?\s+as|called|here(?:in)?after(?:\s+known\s+as)?[,:]?)\s+
         (?!(?i:referred|called)){_BARE_TERM}
    | \(\s?{_BARE_TERM}\s?\)(?![ ,]{{0,2}}(?i:co|ltd|limited|inc|pty)\b)
    | ,\sas\s(?:the\s)?((?i:{USUAL_ROLE}))\b""",
    re.VERBOSE,
)
_COLLECTIVE = re.compile(r"collectively|together|jointly|\beach\b|individually", re.IGNORECASE)
_NO_ROLE = re.compile(
    r"(?:an?\s+)?part(?:y|ies)|.*\b(?:agreement|date|amendment|contract|addendum|act|term|notes?)s?"
    r"|shares|services|products?|premises|territory|offering|plan|as is|and|or",
    re.IGNORECASE,
)
_TRADE_NAME = re.compile(
    r"""(?i:\bd/?b/?a|\bf/?k/?a|\bt/a|(?:doing\sbusiness|trading|formerly\sknown)\sas)\.?\s+
    ([A-Z][\w.'’&-]*(?:,?\s(?:Inc|Ltd|LLC)\b\.?|\s(?!and\b)[A-Z&][\w.'’-]*){0,6})""",
    re.VERBOSE,
)
_NEXT_PARTY = re.compile(r"[),;]\s+and\s(?![^()]*\))")
_PRONOUNS = frozenset(("we", "us", "our", "you", "your", "i", "me", "my"))
_SAME_BRACKET = 90
_SAMPLE = 60_000


@dataclass(frozen=True, slots=True)
class _Term:
    words: str
    span: Span
    shared: bool
    """Defined for several parties at once, as in `together, the "Sellers"`."""


def party_from(text: str, name: Span, description: Span, label: str | None = None) -> Party:
    """A party, whose role is the one of its own terms that the contract uses most."""
    written = " ".join(text[name.start : name.end].split())
    terms = _terms_for(text, written, description)
    own = ([as_used(text, label)] if label else []) + [
        term.words for term in terms if not term.shared
    ]
    shared = [term.words for term in terms if term.shared]
    role = max(own or shared[:1], key=lambda term: _uses(text, term), default=None)
    if role is None and is_usual_role(written):
        role = written
    trade_names = _TRADE_NAME.findall(text, description.start, description.end)
    aliases = dict.fromkeys(term for term in own + shared + trade_names if term != role)
    return Party(written, role, tuple(aliases), name)


def unnamed_party(text: str, description: Span) -> Party | None:
    """A party whose name is blank, redacted or given elsewhere goes by its defined term."""
    terms = _terms_for(text, "", description)
    if not terms or is_place(terms[0].words):
        return None
    words = dict.fromkeys(term.words for term in terms)
    role, *aliases = sorted(words, key=lambda term: term.lower() in _PRONOUNS)
    return Party(role, role, tuple(aliases), terms[0].span)


def is_named(party: Party) -> bool:
    if party.name != party.role:
        return True
    return not is_usual_role(party.name) and party.name.lower() not in _PRONOUNS


def first_term(text: str, description: Span) -> str | None:
    return next((term.words for term in _terms(text, description)), None)


def is_usual_role(term: str) -> bool:
    return _USUAL_ROLE.fullmatch(term) is not None


def as_used(text: str, label: str) -> str:
    """A form's label, such as "CUSTOMER", in the letters that its wording uses."""
    return max((label.title(), label), key=lambda term: _uses(text, term))


def suits(term: str, name: str) -> bool:
    """Whether a term is a usual role, or is made from the name's words or initials."""
    words = re.findall(r"[^\W_]+", name.casefold())
    folded = re.sub(r"[\W_]", "", term.casefold())
    if is_usual_role(term) or any(len(word) > 2 and word in folded for word in words):
        return True
    initials = iter("".join(words))
    return len(folded) > 1 and all(letter in initials for letter in folded)


def _terms_for(text: str, name: str, description: Span) -> list[_Term]:
    """The terms in the first bracket, and later ones unless they name something else."""
    terms = list(_terms(text, description))
    return [
        term
        for term in terms
        if (
            suits(term.words, name)
            and not _NEXT_PARTY.search(text, terms[0].span.end, term.span.start)
        )
        or (
            term.span.start - terms[0].span.end < _SAME_BRACKET
            and ")" not in text[terms[0].span.end : term.span.start]
        )
    ]


def _terms(text: str, span: Span) -> Iterator[_Term]:
    for pattern in (_QUOTED, _UNQUOTED):
        found = False
        for match in pattern.finditer(text, span.start, span.end):
            group = match.lastindex or 0
            words = re.sub(r"^[Tt]he\s+", "", " ".join(match[group].split())).rstrip(".")
            if _NO_ROLE.fullmatch(words) or not any(map(str.isalpha, words)):
                continue
            if pattern is _QUOTED or not is_place(words):
                found = True
                bracket = max(span.start, text.rfind("(", span.start, match.start() + 1))
                shared = _COLLECTIVE.search(text, bracket, match.start()) is not None
                yield _Term(words, Span(*match.span(group)), shared)
        if found:
            return


def _uses(text: str, term: str) -> int:
    return 0 if term.lower() in _PRONOUNS else text.count(term, 0, _SAMPLE)
