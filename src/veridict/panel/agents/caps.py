"""The caps agent, as models answer for it."""

from collections.abc import Sequence

from veridict.analysis.agents.records import Agent, Cap, CapType
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.patterns import named_in, plain
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.readers.cap_carve_outs import CARVE_OUTS
from veridict.analysis.terms.readers.currency import currency_of
from veridict.panel.agents.brief import NONE, Brief, Closed, Entry, Reply, by_figures, by_parties
from veridict.panel.agents.source import Source


class CapEntry(Entry):
    cap_type: CapType
    cap_amount: str | None
    applies_to: str
    protects: list[str]
    exceptions: list[str]

    def item(self, source: Source) -> Cap:
        amount = source.optional(self.cap_amount)
        numeric, currency = _bare_sum(amount or "", source)
        return Cap(
            span=source.quote(self.quote),
            cap_type=self.cap_type,
            cap_amount=amount,
            cap_amount_numeric=numeric,
            currency=currency,
            applies_to=self.applies_to,
            protects=source.parties(self.protects),
            exceptions=tuple(map(source.words, self.exceptions)),
        )


def _bare_sum(amount: str, source: Source) -> tuple[float | None, str | None]:
    """Read in code, never asked for. A sum among other words may be one limb of a formula."""
    words = plain(amount).lower().rstrip(").")
    money = next(iter(sums(words)), None)
    if money is None or money.figure.doubtful or (money.start, money.end) != (0, len(words)):
        return None, None
    case = source.case
    return money.figure.value, currency_of(money, Passage(case.contract, case.parties, ()))[0]


def _by_kinds(exceptions: Sequence[str], _: Source) -> str:
    kinds = named_in(plain("; ".join(exceptions)).lower(), CARVE_OUTS)
    return ", ".join(kinds).replace("_", " ") or ("other" if exceptions else NONE)


CAPS = Brief[Cap](
    agent=Agent.CAPS,
    stored_as="caps",
    reply=Reply[CapEntry],
    closed=(
        Closed("cap_type"),
        Closed("cap_amount", by_figures, carries=("cap_amount_numeric", "currency")),
        Closed("protects", by_parties),
        Closed("exceptions", _by_kinds),
    ),
    described_by="applies_to",
    prose=("applies_to",),
)
