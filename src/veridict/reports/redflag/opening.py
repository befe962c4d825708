"""The cover, the transaction and the limits: what frames the findings."""

from collections.abc import Iterator

from veridict.deal.flags.figures import listed, money
from veridict.reports.blocks import (
    Block,
    Column,
    Contents,
    Heading,
    Look,
    Role,
    Run,
    Table,
    paragraph,
    strong,
    table,
)
from veridict.reports.outcomes import (
    STRUCTURES,
)
from veridict.reports.redflag.brief import Brief, Part
from veridict.reports.redflag.texts import day, texts
from veridict.reports.wording import counted
from veridict.results.deal import Profile

_NOT_GIVEN = "Not given"


def project(profile: Profile) -> str:
    return profile.name or profile.target[0]


def cover(brief: Brief) -> Iterator[Block]:
    profile, as_of = brief.deal.profile, brief.review.as_of
    client = profile.buyer if profile.side == "buyer" else f"The seller of {profile.target[0]}"
    pressing = len(brief.review.queue.pressing)
    still_open = counted(pressing, "open question")
    yield from (paragraph(line, role=Role.LEGEND) for line in texts().legend)
    yield paragraph(project(profile), role=Role.TITLE)
    yield paragraph(texts().kind, role=Role.SUBTITLE)
    yield facts(
        ("Prepared for", client or "The buyer"),
        ("Transaction", f"{STRUCTURES[profile.structure]}: {profile.target[0]}"),
        ("Cut-off date", day(as_of) if as_of else _NOT_GIVEN),
        ("Status", texts().status + f". {still_open} could change the advice." * bool(pressing)),
    )
    yield Contents()


def transaction(brief: Brief) -> Iterator[Block]:
    profile = brief.deal.profile
    price = profile.purchase_price
    yield Part.TRANSACTION.heading()
    yield facts(
        ("Acting for", f"The {profile.side}"),
        ("Buyer", profile.buyer or _NOT_GIVEN),
        ("Target", profile.target[0]),
        ("Its other names and entities", listed(profile.target[1:]) or "None given"),
        ("Structure", STRUCTURES[profile.structure]),
        ("Purchase price", _NOT_GIVEN if price is None else money(price, None)),
        ("Signing", day(profile.signing) if profile.signing else _NOT_GIVEN),
        ("Closing", day(profile.closing) if profile.closing else _NOT_GIVEN),
        *[("Warranty insurance", "Assumed. It usually excludes matters in this report.")]
        * profile.rwi,
    )
    undated = None if profile.closing else "With no closing date, no send-by date is worked out."
    yield Heading("Assumptions", 2)
    yield from map(paragraph, filter(None, (*texts().assumptions, undated)))


def limits() -> Iterator[Block]:
    yield Part.LIMITS.heading()
    yield from (paragraph(strong(f"{name}. "), text) for name, text in texts().limits.items())


def facts(*pairs: tuple[str, str]) -> Table:
    rows = ((Run(name, Look.QUIET), value) for name, value in pairs)
    return table([Column("", 3), Column("", 8)], rows)
