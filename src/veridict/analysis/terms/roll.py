"""The roll of parties: those that the facts list, checked and completed from the wording."""

import re
from collections import Counter
from dataclasses import dataclass, field

from veridict.analysis.findings import Contract, Party
from veridict.analysis.terms.patterns import pattern, plain

_ROLE_WORDS = """
    advertiser adviser advisor agency agent bank borrower buyer carrier client company consultant
    contractor corporation customer dealer developer distributor employee employer executive
    franchisee franchisor fund guarantor landlord lender lessee lessor licensee licensor manager
    manufacturer member operator owner partner producer provider publisher purchaser reseller
    retailer seller servicer shipper sponsor subcontractor subscriber supplier tenant trust vendor
"""
ROLES = frozenset(_ROLE_WORDS.split())
SUPPLYING_ROLES = (
    "licensor",
    "franchisor",
    "supplier",
    "manufacturer",
    "seller",
    "vendor",
    "provider",
)
PRONOUNS = {"you": ("you", "your"), "we": ("we", "us", "our")}

_NOT_A_PARTY = pattern(r"""
    \b(?:part(?:y|ies)|agreements?|contract|sections?|articles?|terms?|products?|services?|it
    |this|that|which|who|there|they|he|she|each|either|neither|nothing|and|or|such|any|all
    |notices?|payments?|fees?|date|committee|information|affiliates?|period|orders?|event
    |indemnit\w+|persons?|territory|plan|prices?|software|rights?|schedule|exhibit|laws?|control
    |j\w\w?c|board|licen[cs]es?|recipient|invoices?|marks?|users?|arbitrators?|but|what|both)$
""")
# Things "shall be" and "shall include"; only people promise, pay and decide.
_ACTING = pattern(r"""
    [ ](?:(?:shall|will|may|must)(?! (?:not )?(?:be|mean|include|remain|apply|contain|have the m)\b)
    |agrees?|hereby|represents|acknowledges)\b
""")
_NAME_BEFORE = re.compile(r"(?<![\w'’.@-])\w*[A-Z][\w&@-]*(?:\.\w+)*(?: (?:of )?[A-Z][\w&-]*)*$")
_OPENING_WORD = re.compile(
    r"^(?:(?:the|each|neither|none|of|if|and|then|that|event) )+", re.IGNORECASE
)
_LEGAL_FORM = pattern(r"""
    (?i)(?:[, ]+(?:inc|incorporated|llc|l\.l\.c|ltd|limited|corp|corporation|co|company|plc|lp|l\.p
    |llp|gmbh|ag|sa|s\.a|sas|bv|b\.v|nv|n\.v|ab|kk|pte|pty)\b\.?){1,4}$
""")
_OFTEN = 4
"""How many times a capitalised term must act to pass for a party."""
_CANDIDATES = 20
_PREAMBLE = 4000


@dataclass(slots=True)
class Member:
    label: str
    spellings: set[str] = field(default_factory=set)
    """In lower case, without "the"."""
    acts: int = 0
    listed: bool = True


def members_of(contract: Contract) -> list[Member]:
    actors = _actors(contract.document.text)
    counts: Counter[str] = Counter()
    for actor, count in actors.items():
        counts[_key(actor)] += count
    members = [_listed(party, counts) for party in contract.facts.parties]
    for actor, _ in actors.most_common(_CANDIDATES):
        key = _key(actor)
        if _NOT_A_PARTY.search(key) or any(key in m.spellings for m in members):
            continue
        known = key in ROLES or key in PRONOUNS
        member = _by_short_name(members, key)
        if member is None and (known or counts[key] >= _OFTEN):
            member = _by_definition(members, actor, contract, counts)
            if member is None:
                members.append(member := Member(_role_of(actor, contract), listed=False))
        if member:
            member.spellings.add(key)
    for member in members:
        member.acts = sum(counts[spelling] for spelling in member.spellings)
    return members


def principals(members: list[Member]) -> list[int]:
    """Those whom "each party" means: those listed, unless others plainly act in their place."""
    listed = [i for i, member in enumerate(members) if member.listed]
    busiest = max((member.acts for member in members), default=0)
    if busiest < 2 * _OFTEN and len(listed) >= 2:
        return listed
    by_acts = sorted(range(len(members)), key=lambda i: -members[i].acts)
    busy = [i for i in by_acts if members[i].acts * 10 >= busiest]
    active = [i for i in listed if i in busy or (members[i].acts and not _outdone(members, i))]
    return (
        active if len(active) >= 2 else sorted(list(dict.fromkeys([*active, *busy, *listed]))[:2])
    )


def _outdone(members: list[Member], index: int) -> bool:
    least = max(_OFTEN, 3 * members[index].acts)
    return any(member.acts > least for member in members if not member.listed)


def _key(name: str) -> str:
    """As `Cast.mask` will see the name: there, "@" is kept for tokens."""
    return plain(name).replace("@", " ").lower().removeprefix("the ")


def _listed(party: Party, counts: Counter[str]) -> Member:
    names = (party.role, party.name, _LEGAL_FORM.sub("", party.name))
    member = Member(party.role or party.name, {_key(name) for name in names if name})
    aliases = [_key(alias) for alias in party.aliases]
    member.spellings.update([alias for alias in aliases if not _is_rival(alias, member, counts)])
    member.spellings -= {"", "party", "parties"}
    return member


def _is_rival(term: str, member: Member, counts: Counter[str]) -> bool:
    """A drafter keeps to one name for a party, so two names in steady use are two parties."""
    own = sum(counts[spelling] for spelling in member.spellings)
    return term in ROLES and min(own, counts[term]) >= max(2 * _OFTEN, max(own, counts[term]) / 6)


def _actors(text: str) -> Counter[str]:
    """Capitalised terms by how often they stand before "shall", "may" and the like."""
    found: Counter[str] = Counter()
    for verb in _ACTING.finditer(text):
        before = text[max(0, verb.start() - 40) : verb.start()]
        if before.endswith((" you", " we")):
            found[before.rpartition(" ")[2].title()] += 1
        elif not before.rpartition(" ")[2].islower() and (name := _NAME_BEFORE.search(before)):
            found[_OPENING_WORD.sub("", name[0])] += 1
    return found


def _role_of(actor: str, contract: Contract) -> str:
    """The role defined with a pronoun, as in ("you" or "Franchisee"); else the term itself."""
    if actor.lower() in PRONOUNS:
        for bracket in re.findall(r"\([^()]{0,120}\)", plain(contract.document.text[:_PREAMBLE])):
            terms = re.findall(r'"(\w+)[,.]?"', bracket)
            if actor.lower() in map(str.lower, terms):
                return next((str(term) for term in terms if term.lower() in ROLES), actor)
    return actor


def _by_short_name(members: list[Member], key: str) -> Member | None:
    """The party meant by the first or last word of its name, such as a surname."""
    fits = [
        member
        for member in members
        if member.listed
        and any(s.startswith(f"{key} ") or s.endswith(f" {key}") for s in member.spellings)
    ]
    return fits[0] if len(fits) == 1 else None


def _meaning(actor: str, opening: str) -> str | None:
    """The words after a pronoun's definition, as in '"We" and "us" refer to Acme'."""
    if actor.lower() not in PRONOUNS:
        return None
    defined = re.search(
        rf'"{actor},?"(?:,? (?:and |or )?"\w+,?")* (?:refers? to|means?) (.{{1,100}})',
        plain(opening),
        re.IGNORECASE,
    )
    return _key(defined[1]) if defined else None


def _by_definition(
    members: list[Member], actor: str, contract: Contract, counts: Counter[str]
) -> Member | None:
    """The party whose name comes last before the place where the preamble defines the term."""
    opening = contract.document.text[:_PREAMBLE]
    if meaning := _meaning(actor, opening):
        named = (m for m in members for s in m.spellings if re.match(rf"{re.escape(s)}\b", meaning))
        return next(named, None)
    quoted = re.search(rf"[\"“']{re.escape(actor)}[,.]?[\"”'](?! (?:means|shall))", opening, re.I)
    if quoted is None:
        return None
    before = _key(opening[max(0, quoted.start() - 300) : quoted.start()])
    places = [(max(map(before.rfind, m.spellings), default=-1), i) for i, m in enumerate(members)]
    place, index = max(places, default=(-1, 0))
    # Once a party's own definition has closed, what follows belongs to somebody else.
    if place < 0 or re.search(r'"[,.]?\)|\band (?!having|exist|with)', before[place:]):
        return None
    return None if _is_rival(_key(actor), members[index], counts) else members[index]
