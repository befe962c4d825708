"""Who the parties are, and the tokens that stand for them in a sentence.

Readers match lower-case text in which every mention of a party has become a token: "@0" for the
first party, "@each" for "either party", "@other" for "the other party", "@that" for "such party".
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from veridict.analysis.findings import Contract, Party
from veridict.analysis.terms.patterns import pattern

EACH, OTHER, THAT = "@each", "@other", "@that"
PARTY = r"@(?:\d+|each|other|that)\b"

_ROLE_WORDS = """
    Advertiser Adviser Advisor Agency Agent Bank Borrower Buyer Carrier Client Company Consultant
    Contractor Corporation Customer Dealer Developer Distributor Employee Employer Executive
    Franchisee Franchisor Fund Guarantor Landlord Lender Lessee Lessor Licensee Licensor Manager
    Manufacturer Operator Owner Partner Producer Provider Publisher Purchaser Reseller Retailer
    Seller Servicer Shipper Sponsor Subcontractor Subscriber Supplier Tenant Trust Vendor
"""
_ROLES = frozenset(word.lower() for word in _ROLE_WORDS.split())
_NOT_A_PARTY = pattern(r"""
    \b(?:part(?:y|ies)|agreements?|contract|sections?|articles?|terms?|products?|services?|it
    |this|that|which|who|there|they|he|she|each|either|neither|nothing|and|or|such|any|all
    |notices?|payments?|fees?|date|committee|information|affiliates?|period|orders?|event
    |indemnit\w+|persons?|territory|plan|prices?|software|rights?|schedule|exhibit|laws?
    |jsc|jdc|j\wc|board|licen[cs]es?|recipient|invoices?|marks?|users?|arbitrators?|but|what)$
""")
_ACTING = re.compile(r" (?:shall|will|may|agrees|hereby|represents|acknowledges)\b")
_NAME_BEFORE = re.compile(r"(?<![\w'’-])(?:[A-Z0-9a-z][\w&-]*?)?[A-Z][\w&.-]*(?: [A-Z][\w&-]*)*$")
_ARTICLE = re.compile(r"^(?:the|each|neither|if|and|then) ", re.IGNORECASE)
_LEGAL_FORM = re.compile(
    r"(?:[, ]+(?:inc|incorporated|llc|l\.l\.c|ltd|limited|corp|corporation|co|company|plc|lp|l\.p"
    r"|llp|gmbh|ag|sa|s\.a|sas|bv|b\.v|nv|n\.v|ab|kk|pte|pty)\b\.?)+$",
    re.IGNORECASE,
)
_SIDE = r"(?:part(?:y|ies)|side)(?: hereto| to this agreement| hereunder)?"
_COLLECTIVE = pattern(rf"""
    \b(?:(?P<none>(?:neither|no|none) (?:of the |one of the )?{_SIDE}|neither of (?:us|them))
    |(?P<other>(?:the |any |each )?(?:other|non-?[a-z]+(?:ing|ed)) {_SIDE}
        |the other(?='s|[,.;)]| (?:may|can|shall|will|must|has|is|in|for|of|on|at|and|or|if
            |with|under|against|from|agrees|consents|first|gives|a|an|any|written|notice|not)\b)
        |each other|one another)
    |(?P<that>(?:such|that|said|the (?:[a-z]+ing|affected|acquired)) party)
    |(?P<each>(?:each|either|any|both|all|one|a|the)(?: one)?(?: of the(?: two)?)? {_SIDE}
        |(?:each|either|both) of (?:us|them)|either company|(?<!third )(?<!third-)parties hereto))\b
""")
_TOKENS = {"none": f"neither {EACH}", "other": OTHER, "that": THAT, "each": EACH}
_PRONOUNS = {"you": r"your?", "we": r"we|us(?! ?\$| dollars)|our"}
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "‑": "-", "@": " "})
_OFTEN = 4
"""How many times a capitalised term must be the subject of a promise to pass for a party."""


@dataclass(slots=True)
class _Member:
    label: str
    spellings: set[str] = field(default_factory=set)
    acts: int = 0
    listed: bool = True


class Cast:
    """The parties that the facts name, and those that only the wording shows."""

    def __init__(self, contract: Contract) -> None:
        members = _listed(contract.facts.parties)
        _add_actors(members, contract)
        self._labels = [member.label for member in members]
        self._index = {s: i for i, m in reversed(list(enumerate(members))) for s in m.spellings}
        self._principals = _principals(members)
        self._mention = _mention_pattern(self._index)
        self._pronouns = [
            (re.compile(rf"\b(?:{forms})\b"), f"@{self._index[pronoun]}")
            for pronoun, forms in _PRONOUNS.items()
            if pronoun in self._index
        ]

    @property
    def complete(self) -> bool:
        """Whether "each party" can be spelt out with confidence."""
        return len(self._principals) == 2

    def mask(self, sentence: str) -> str:
        """The sentence in lower case, with a token for each mention of a party."""
        plain = " ".join(sentence.translate(_PLAIN).split())
        masked = self._mention.sub(self._token, plain).lower()
        masked = _COLLECTIVE.sub(lambda match: _TOKENS[match.lastgroup or ""], masked)
        for words, token in self._pronouns:
            masked = words.sub(lambda m, t=token: t + "'s" * m[0].endswith("r"), masked)  # type: ignore[misc]
        return masked

    def named(self, tokens: Iterable[str]) -> tuple[str, ...]:
        """The roles that tokens stand for, in the order of the preamble."""
        return tuple(self._labels[index] for index in sorted(self._indexes(tokens)))

    def others(self, tokens: Iterable[str]) -> tuple[str, ...]:
        """Tokens for the principal parties that are not among these."""
        taken = self._indexes(tokens)
        return tuple(f"@{index}" for index in self._principals if index not in taken)

    def token_of(self, *roles: str) -> str | None:
        return next((f"@{self._index[role]}" for role in roles if role in self._index), None)

    def _indexes(self, tokens: Iterable[str]) -> set[int]:
        found: set[int] = set()
        for token in tokens:
            found.update([int(token[1:])] if token[1:].isdigit() else self._principals)
        return found

    def _token(self, match: re.Match[str]) -> str:
        # "a customer" is anyone; "Customer" is the party.
        if match["name"].islower() and (match["name"] in _ROLES or " " not in match["name"]):
            return match[0] if not match["article"] else self._if_role(match)
        return f"@{self._index[match['name'].lower()]}"

    def _if_role(self, match: re.Match[str]) -> str:
        index = self._index[match["name"]]
        return f"@{index}" if self._labels[index].lower() == match["name"] else match[0]


def _key(name: str) -> str:
    return " ".join(name.translate(_PLAIN).lower().split()).removeprefix("the ")


def _listed(parties: Iterable[Party]) -> list[_Member]:
    members = []
    for party in parties:
        names = (party.role, *party.aliases, party.name, _LEGAL_FORM.sub("", party.name))
        spellings = {_key(name) for name in names if name} - {"", "party", "parties"}
        members.append(_Member(party.role or party.name, spellings))
    return members


def _actors(text: str) -> Counter[str]:
    """Capitalised terms by how often they stand before "shall", "may" and the like."""
    found: Counter[str] = Counter()
    for verb in _ACTING.finditer(text):
        before = text[max(0, verb.start() - 40) : verb.start()]
        if name := _NAME_BEFORE.search(before):
            found[_ARTICLE.sub("", name[0])] += 1
        elif before.endswith((" you", " we")):
            found[before.rpartition(" ")[2].title()] += 1
    return found


def _add_actors(members: list[_Member], contract: Contract) -> None:
    for actor, count in _actors(contract.document.text).most_common(24):
        key = _key(actor)
        member = next((m for m in members if key in m.spellings), None)
        if member is None and not _NOT_A_PARTY.search(key):
            member = _by_short_name(members, key) or _by_definition(members, actor, contract)
            if member is None and (key in _ROLES or key in _PRONOUNS or count >= _OFTEN):
                member = _Member(actor, listed=False)
                members.append(member)
        if member:
            member.spellings.add(key)
            member.acts += count


def _by_short_name(members: list[_Member], key: str) -> _Member | None:
    """ "Orvanta" for Orvanta Castings LLC, or a person's surname."""
    fits = [
        member
        for member in members
        if any(s.startswith(f"{key} ") or s.endswith(f" {key}") for s in member.spellings)
    ]
    return fits[0] if len(fits) == 1 else None


def _by_definition(members: list[_Member], actor: str, contract: Contract) -> _Member | None:
    """The party whose name comes last before the place where the term is first put in quotes."""
    opening = contract.document.text[:6000]
    quoted = re.search(rf"[\"“']{re.escape(actor)}[,.]?[\"”']", opening, re.IGNORECASE)
    if quoted is None:
        return None
    before = _key(opening[max(0, quoted.start() - 300) : quoted.start()])
    places = [(max(map(before.rfind, m.spellings), default=-1), i) for i, m in enumerate(members)]
    place, index = max(places, default=(-1, 0))
    # Once a party's own definition has closed, what follows belongs to somebody else.
    return members[index] if place >= 0 and '")' not in before[place:] else None


def _principals(members: list[_Member]) -> list[int]:
    """Those whom "each party" means: those listed, unless others plainly act in their place."""
    listed = [i for i, member in enumerate(members) if member.listed]
    by_acts = sorted(range(len(members)), key=lambda i: -members[i].acts)
    busiest = members[by_acts[0]].acts if members else 0
    stand_ins = [i for i in by_acts if i not in listed and members[i].acts * 8 >= busiest]
    if busiest >= 2 * _OFTEN or len(listed) < 2:
        active = [i for i in listed if members[i].acts]
        if len(active) >= 2:
            return active
        if stand_ins:
            idle = [i for i in listed if i not in active]
            return sorted([*active, *stand_ins, *idle][:2])
    return listed


def _mention_pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    names = sorted((s for s in spellings if s not in _PRONOUNS), key=len, reverse=True)
    choice = "|".join(map(re.escape, names)) or "(?!)"
    return re.compile(rf"(?<![\w-])(?P<article>the )?(?P<name>{choice})(?!\w)", re.I | re.A)
