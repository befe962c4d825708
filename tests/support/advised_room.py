"""Builds an advised review from constructed records, without running a jury or a playbook."""

from datetime import UTC, date, datetime

from tests.support.reviews import Room
from veridict.reports.blocks import Heading, Paragraph, Table
from veridict.results.cells import Mark
from veridict.results.deal import Customer, Deal, Profile, RedFlag, Revenue
from veridict.results.families import Family, Member
from veridict.results.positions import Outcome, Position, Sides, Structure, Value

CLAUSE = "Customer may terminate within sixty (60) days after a change of control of Supplier."
TOTAL = 10_000_000


def mark(ruling="confirmed", **fields):
    return Mark(ruling=ruling, by="Reviewer", at=datetime(2027, 1, 14, tzinfo=UTC), **fields)


def words(item):
    if isinstance(item, Heading):
        return item.text
    if isinstance(item, Table):
        rows = (" | ".join(" ".join(map(words, cell)) for cell in row) for row in item.rows)
        return "\n".join(rows)
    return "".join(run.text for run in item.runs) if isinstance(item, Paragraph) else ""


class AdvisedRoom(Room):
    def __init__(self, **profile):
        super().__init__()
        self.families, self.flags, self.customers, self.fields = [], [], [], {}
        self.requests, self.schedule = [], None
        usual = {"name": "Project Wren", "structure": "stock_purchase", "target": ["Wren, Inc."]}
        self.profile = Profile(**usual | profile)

    def family(self, name, action="none", settled=True, amount=None, format="pdf", **fields):
        """The result is the same under each structure, but an asset purchase needs consent."""
        number = len(self.families) + 1
        path = f"Customers/{number} {name}.{format}"
        draft = self.contract(path, ["Recitals."], [CLAUSE], format=format)
        outcome = {"action": action, "settled": settled, "reason": f"Reason {number}."}
        others = dict.fromkeys(Structure, Outcome(**outcome))
        others[Structure.ASSET_PURCHASE] = Outcome(action="consent", settled=True, reason="Barred.")
        value = None
        if amount:
            rank = len(self.customers) + 1
            line = {"name": name, "amount": amount, "share": amount / TOTAL, "rank": rank}
            self.customers.append(Customer(families=(f"f{number}",), **line))
            value = Value(currency="USD", source="Revenue.xlsx", **line)
        position = Position(
            sides=Sides(counterparties=(name,)),
            evidence=(draft.quote(CLAUSE, "14.2"),),
            by_structure=others,
            value=value,
            **outcome,
        )
        family = Family(
            id=f"f{number}",
            title="Supply Agreement",
            documents=(path,),
            members=(Member(path=path, kind="agreement", label="Supply Agreement"),),
            deal=position,
            **fields,
        )
        self.families.append(family)
        return family

    def flag(self, family, issue="exit", **fields):
        name = family.deal.sides.counterparties[0]
        usual = {
            "id": f"{family.id}:{issue}",
            "title": f"Title of {issue}",
            "area": "Customers and suppliers",
            "severity": "high",
            "settled": True,
            "counterparty": name,
            "finding": f"{name} raises {issue}.",
            "summary": f"raise {issue}",
            "why": f"Why {issue} matters.",
            "action": f"Deal with {issue}.",
            "protection": "closing condition",
            "evidence": family.deal.evidence,
        }
        self.flags.append(RedFlag(family=family.id, issue=issue, **usual | fields))

    def review(self):
        found = {"flags": self.flags, "revenue": self._revenue(), "requests": self.requests}
        deal = Deal(profile=self.profile, playbook="Playbook 1", schedule=self.schedule, **found)
        advice = {"as_of": date(2027, 1, 15), "families": tuple(self.families), "deal": deal}
        return super().review().model_copy(update=advice | self.fields)

    def _revenue(self):
        if not self.customers:
            return None
        valued = [family.deal for family in self.families if family.deal.value]
        lost = [p for p in valued if p.settled and p.action in ("consent", "termination_right")]
        at_risk, covered = (sum(p.value.share for p in some) for some in (lost, valued))
        return Revenue(
            source="Revenue.xlsx",
            column="2026",
            currency="USD",
            total=TOTAL,
            customers=self.customers,
            at_risk=at_risk,
            by_structure=dict.fromkeys(Structure, at_risk) | {Structure.ASSET_PURCHASE: covered},
            in_doubt=sum(position.value.share for position in valued if not position.settled),
        )


def wren():
    room = AdvisedRoom(buyer="Marlow Group plc", closing=date(2027, 3, 31))
    pellwick = room.family("Pellwick Foods", "termination_right", amount=4_100_000)
    room.flag(pellwick, severity="critical")
    room.flag(room.family("Alder Ltd", format="docx"), "non_compete", reaches_buyer=True)
    room.family("Birch LLC", settled=False, amount=900_000)
    room.file("Finance/Credit.pdf", "unreadable", "It needs a password.")
    return room
