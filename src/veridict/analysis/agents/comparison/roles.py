"""Puts a contract's own names for its parties into the library's wording."""

import re
from collections.abc import Mapping

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison.library import PLACEHOLDER, Entry
from veridict.analysis.agents.comparison.values import as_tuple, settled_terms
from veridict.analysis.terms.roll import SUPPLYING_ROLES

_SELLING = (*SUPPLYING_ROLES, "contractor", "consultant", "developer")
_BUYING = ("customer", "client", "buyer", "purchaser", "subscriber", "licensee", "franchisee")
_RESELLING = ("distributor", "reseller", "dealer")
_BLANKS = {"bound": "Restricted Party", "law": "jurisdiction"}


def standard_wording(case: Case, entry: Entry) -> str:
    return fill(entry.standard, roles_in(case, entry))


def fallback_wording(case: Case, entry: Entry) -> str | None:
    return fill(entry.fallback, roles_in(case, entry)) if entry.fallback else None


def fill(wording: str, roles: Mapping[str, str]) -> str:
    """A placeholder with no role becomes a drafter's blank, such as "[Supplier]"."""

    def name(match: re.Match[str]) -> str:
        role = roles.get(match[1]) or f"[{_BLANKS.get(match[1], match[1].title())}]"
        opens = match.start() == 0 or wording.endswith(". ", 0, match.start())
        return f"The {role[4:]}" if opens and role.startswith("the ") else role

    return PLACEHOLDER.sub(name, wording)


def roles_in(case: Case, entry: Entry) -> dict[str, str]:
    """By placeholder, those that the contract leaves no doubt about."""
    cast = case.parties
    sells, buys = (
        cast.named(filter(cast.is_sure, cast.in_role(*roles)))
        for roles in (_SELLING, _BUYING + _RESELLING)
    )
    bound = tuple(
        map(str, as_tuple(settled_terms(case.findings.get(entry.provision)).get("bound")))
    )
    parties = {
        "supplier": sells or others(case, buys),
        "customer": buys or others(case, sells),
        "bound": bound,
        "counterparty": others(case, bound),
    }
    if sells == buys:
        del parties["supplier"], parties["customer"]
    roles = {key: _as_written(case, who[0]) for key, who in parties.items() if len(who) == 1}
    if law := settled_terms(case.findings.get("governing_law")).get("law"):
        roles["law"] = str(law)
    return roles


def others(case: Case, parties: tuple[str, ...]) -> tuple[str, ...]:
    """The other one of two parties."""
    both = case.parties.named(case.parties.others(()))
    rest = tuple(party for party in both if party not in parties)
    return rest if case.parties.complete and len(rest) == 1 else ()


def _as_written(case: Case, role: str) -> str:
    with_article = case.text.count(f"he {role}")
    return f"the {role}" if 2 * with_article > case.text.count(role) else role
