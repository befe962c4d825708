"""The words that the chart and the report share, so that the two never disagree."""

import re
from datetime import date
from decimal import Decimal

from veridict.analysis.findings import Doubt, TermValue
from veridict.documents.model import Flag, FlagKind
from veridict.results.cells import Mark, Rival
from veridict.results.documents import Status
from veridict.results.log import Force
from veridict.results.review import Review

STATUSES = {
    Status.REVIEWED: "Reviewed",
    Status.DUPLICATE: "Duplicate",
    Status.CONTAINER: "Archive or email",
    Status.NOT_CONTRACT: "Not a contract",
    Status.UNSUPPORTED: "Not read: unsupported",
    Status.UNREADABLE: "Not read: unreadable",
}

FLAGS = {
    FlagKind.UNREAD_PAGES: "Partly unread",
    FlagKind.WEAK_SCAN: "Weak scan",
    FlagKind.MARKUP: "Markup",
    FlagKind.HIDDEN_TEXT: "Hidden text",
    FlagKind.SEVERAL_AGREEMENTS: "Several agreements",
    FlagKind.OTHER_LANGUAGE: "Other language",
    FlagKind.STRUCTURE: "Structure",
}

DOUBTS = {
    Doubt.FEW_LABELS: "the provision has too few labelled examples",
    Doubt.WEAK_SCAN: "the document is a weak scan",
    Doubt.UNFAMILIAR: "the document is unlike the contracts that were measured",
    Doubt.UNREAD_TEXT: "part of the document was not read",
    Doubt.UNMEASURED_MODELS: "language models agreed on it, and they have not been measured",
}

FACTS = {
    "parties": "Parties",
    "agreement_date": "Agreement date",
    "effective_date": "Effective date",
}

_TERMS = {
    "automatic": "Renews automatically",
    "basis": "Kind of cap",
    "bound": "Who is bound",
    "breach_results": "Result of a breach",
    "by_agreement": "Renews by agreement",
    "carve_outs": "Carve-outs",
    "days": "Time allowed (days)",
    "days_meaning": "What that time is for",
    "effects": "All effects",
    "exception_holders": "Who has the exceptions",
    "excludes_consequential": "Excludes consequential loss",
    "fee_months": "Months of fees",
    "fee_percent": "Share of fees (%)",
    "holder": "Who holds the right",
    "holder_is_other_party": "Holder given as “the other party”",
    "holders": "Who may terminate",
    "indemnitors": "Who indemnifies",
    "indirect": "Reaches indirect control",
    "lockout_months": "Lock-out (months)",
    "names_merger": "Names a merger",
    "notice": "Length of notice",
    "notice_by": "Who gives notice",
    "notice_days": "Notice (days)",
    "notice_unit": "Notice is counted in",
    "other_side_effect": "On a change of the other side",
    "price_percent": "Share of price (%)",
    "protects": "Who is protected",
    "renewal_months": "Renewal (months)",
    "subject": "Whose change counts",
    "successor_holders": "Who has the successor exception",
    "super_cap_amount": "Higher cap",
    "tail_months": "Months after the term",
    "third_party_only": "Third-party claims only",
    "threshold_percent": "Stake that counts (%)",
    "triggers": "Events that count",
}
"""For the terms whose own names do not explain them."""

_UNITS = {" (%)": "%", " (days)": " days", " (months)": " months"}
_CHOICES = {
    "exclusion_only": "no cap but some losses excluded",
    "greater_of": "the greater of a sum and the fees",
    "ip_infringement": "IP infringement",
    "lesser_of": "the lesser of a sum and the fees",
    "not_competitor": "not to a competitor",
    "undefined": "“change of control” is not defined",
}

ERROR_COVERS = "It covers whether a provision is there and where, not its terms."
MEASURED_ON = "The error is measured on US commercial contracts filed with the SEC."
RISK_SCORES = (
    "A contract is rated by its gravest issue, whichever party that hurts. The score, from 0 to "
    "10, is for putting contracts in order, and is not a measure of loss."
)
AGREED = "agreed, error not measured"
NOT_FOUND = "Not found"
NOT_RATED = "Not rated: its own report could not be made."
NOT_STATED = "Not stated"

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f"
_DIRECTION_OVERRIDES = r"\u202a-\u202e\u2066-\u2069"
_NON_CHARACTERS = r"\ud800-\udfff\ufffe\uffff"
_ILLEGIBLE = re.compile(f"[{_CONTROLS}{_DIRECTION_OVERRIDES}{_NON_CHARACTERS}]")
_NAMED_PART = re.compile(r"(?![IVXLC]+\b)[A-Z][A-Za-z]{3}")
"""Such as "Exhibit A" or "Schedule", which take no section sign, but not "VIII"."""
_CODE_WORD = re.compile(r"[a-z]+(_[a-z]+)+")


def legible(text: str) -> str:
    """Shows a replacement mark for each character that a page or a workbook cannot hold."""
    return text if text.isprintable() else _ILLEGIBLE.sub("\ufffd", text)


def opening(text: str, length: int) -> str:
    """The start of a text on one line, cut at a word, with an ellipsis where it was cut."""
    words = " ".join(text.split())
    if len(words) <= length:
        return words
    return words[:length].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def chance(probability: float) -> str:
    """Never rounds to a certainty that the jury does not have."""
    if probability > 0.99:
        return "over 99%"
    return "under 1%" if probability < 0.01 else f"{probability:.0%}"


def percent(share: float) -> str:
    return f"{share * 100:g}%"


def citation(section: str | None, page: int | None) -> str:
    """As a lawyer writes it: "§ 14.2, p. 3", or "Exhibit A, p. 9"."""
    parts = []
    if section:
        parts.append(section if _NAMED_PART.match(section) else f"§\xa0{section}")
    if page:
        parts.append(f"p.\xa0{page}")
    return ", ".join(parts)


def day(when: date) -> str:
    return f"{when.day} {when:%b} {when.year}"


def decision(mark: Mark | None) -> str:
    """Such as "Confirmed by A. Reyes, 3 Feb 2027." Empty if no lawyer has ruled."""
    if mark is None:
        return ""
    who = f"by {mark.by}, {day(mark.at)}"
    if mark.stale:
        return legible(f"Stale decision ({mark.ruling} {who}): {mark.stale}")
    return legible(f"{mark.ruling.capitalize()} {who}. {mark.note or ''}".strip())


def checked(review: Review) -> str:
    decisions = sum(bool(entry.ruling) and entry.status is Force.STANDS for entry in review.log)
    if not decisions:
        return "A machine’s first pass, on which no lawyer’s decision is recorded."
    return f"A machine’s first pass, but for {counted(decisions, 'decision')} by a lawyer."


def flag_name(flag: Flag) -> str:
    if not flag.pages:
        return FLAGS[flag.kind]
    return f"{FLAGS[flag.kind]} ({'p.' if len(flag.pages) == 1 else 'pp.'} {_ranges(flag.pages)})"


def term_name(name: str) -> str:
    return _TERMS.get(name) or name.replace("_", " ").capitalize()


def term_value(value: TermValue) -> str:
    match value:
        case None:
            return NOT_STATED
        case bool():
            return "Yes" if value else "No"
        case int() | float():
            return f"{Decimal(str(value)).normalize():,f}"
        case str() if value in _CHOICES:
            return _CHOICES[value]
        case str():
            return value.replace("_", " ") if _CODE_WORD.fullmatch(value) else value
        case _:
            return ", ".join(map(term_value, value)) or "None"


def term_reading(name: str, value: TermValue) -> tuple[str, str]:
    """Its name and its value, with the unit on the figure. A column or a field names the unit."""
    label, said = term_name(name), term_value(value)
    for mark, unit in _UNITS.items():
        if label.endswith(mark):
            if isinstance(value, int | float):
                said += unit.removesuffix("s") if value == 1 else unit
            return label.removesuffix(mark), said
    return label, said


def rivals(standings: tuple[Rival, ...]) -> str:
    """Such as "60 (3 votes); 30 (1 vote)"."""
    return legible(
        "; ".join(f"{term_value(r.value)} ({counted(r.votes, 'vote')})" for r in standings)
    )


def dollars(amount: float | None) -> str:
    if amount is None:
        return "not known"
    return "under $0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"


def _ranges(pages: tuple[int, ...]) -> str:
    present = set(pages)
    firsts = sorted(page for page in present if page - 1 not in present)
    lasts = sorted(page for page in present if page + 1 not in present)
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
