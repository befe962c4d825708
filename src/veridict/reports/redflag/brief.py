"""A review arranged for the report: numbered findings, contracts by weight, and citations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from veridict.analysis.agents.records import Severity
from veridict.deal.flags.figures import listed, round_money
from veridict.deal.flags.matters import Matter, group_flags, leading
from veridict.deal.playbook import AREAS
from veridict.reports.blocks import Block, Heading, Look, Run, joined, note
from veridict.reports.digest import Digest
from veridict.reports.redflag.citations import Citations
from veridict.results.deal import Deal
from veridict.results.families import Family

_MOST_REFERENCES = 8


class Part(Enum):
    SUMMARY = "1. Executive summary"
    TRANSACTION = "2. Transaction and assumptions"
    SCOPE = "3. Scope and coverage"
    FINDINGS = "4. Findings"
    CONSENTS = "5. Consents and notices"
    PROTECTIONS = "6. Proposed protections"
    REQUESTS = "7. Outstanding requests"
    LIMITS = "8. Limits and reliance"
    CONTRACTS = "Annex A. Contracts and documents reviewed"
    STEPS = "Annex B. Consents and notices, by contract"
    DATES = "Annex C. Key dates"
    HISTORY = "Annex D. Decisions and changes"

    def heading(self, new_page: bool = False) -> Heading:
        return Heading(self.value, anchor=self.name.lower(), new_page=new_page)

    def link(self) -> Run:
        number = self.value.partition(".")[0]
        return Run(
            f"part\xa0{number}" if number.isdigit() else number, href=f"#{self.name.lower()}"
        )


@dataclass(frozen=True, slots=True)
class Finding:
    number: int
    matter: Matter

    @property
    def id(self) -> str:
        return f"F{self.number}"

    @property
    def likely(self) -> bool:
        return is_likely(self.matter)

    def link(self) -> Run:
        return Run(self.id, Look.CITATION, f"#{self.id}")


class Brief:
    def __init__(self, digest: Digest, deal: Deal) -> None:
        self.digest, self.review, self.deal = digest, digest.review, deal
        self.families = {f.id: f for f in sorted(self.review.families, key=_weight)}
        matters = group_flags(self.review)
        self.minor = [matter for matter in matters if matter.severity is Severity.LOW]
        first = {matter.flags[0].id: place for place, matter in enumerate(leading(matters))}
        reported = [matter for matter in matters if matter.severity is not Severity.LOW]
        reported.sort(
            key=lambda matter: (_place(matter), first.get(matter.flags[0].id, len(first)))
        )
        self.findings = [Finding(number, matter) for number, matter in enumerate(reported, 1)]
        numbered = {finding.matter.flags[0].id: finding for finding in self.findings}
        self.leading = [numbered[id] for id in first]
        self.cite = Citations(digest)
        self.findings_on: defaultdict[str, dict[int, Finding]] = defaultdict(dict)
        for finding in self.findings:
            for flag in finding.matter.flags:
                self.findings_on[flag.family][finding.number] = finding


def is_likely(matter: Matter) -> bool:
    return any(flag.likely for flag in matter.flags)


def counterparty(family: Family) -> str:
    known = family.deal.sides.counterparties if family.deal else ()
    return listed(known or [party.name for party in family.parties]) or family.title


def worth(family: Family) -> str:
    value = family.deal.value if family.deal else None
    return f"customer {value.rank}, {round_money(value.amount, value.currency)}" if value else ""


def some(names: Iterable[str], most: int = 3) -> str:
    """Such as "A, B, C and 38 others"."""
    named = list(dict.fromkeys(names))
    if len(named) > most + 1:
        named[most:] = [f"{len(named) - most:,} others"]
    return listed(named)


def references(findings: Iterable[Finding]) -> list[Run]:
    links = [finding.link() for finding in findings]
    if len(links) > _MOST_REFERENCES + 1:
        links[_MOST_REFERENCES:] = [Run(f"and {len(links) - _MOST_REFERENCES} more")]
    return joined(links)


def left_out(total: int, shown: int, where: str) -> Iterator[Block]:
    if total > shown:
        yield note(f"These are the first {shown:,} of {total:,}. All are in {where}.")


def _weight(family: Family) -> tuple[bool, float, str]:
    """The largest first. An unknown value comes before one known to be immaterial."""
    value = family.deal.value if family.deal else None
    immaterial = family.deal is not None and family.deal.material is False
    return immaterial, -value.amount if value else 0, counterparty(family).casefold()


def _place(matter: Matter) -> tuple[bool, int, str, int]:
    if not is_likely(matter):
        return True, 0, "", matter.severity.rank
    area = AREAS.index(matter.area) if matter.area in AREAS else len(AREAS)
    return False, area, matter.area, matter.severity.rank
