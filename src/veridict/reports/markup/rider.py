"""Proposals in a Word file of their own, for a contract that cannot take tracked changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from veridict.analysis.findings import Contract
from veridict.deal.flags.figures import listed
from veridict.documents.model import PageSource
from veridict.reports.blocks import Block, Heading, Paper, Role, note, paragraph
from veridict.reports.families import dated
from veridict.reports.markup.drafting import Proposal
from veridict.reports.markup.standing import Standing
from veridict.reports.markup.tracking import Reviser, Tracker
from veridict.reports.markup.wording import wording
from veridict.reports.word.paper import word_document
from veridict.reports.word.saving import saved
from veridict.reports.wording import citation, legible


def rider(
    standing: Standing, contract: Contract, proposals: Sequence[Proposal], reviser: Reviser
) -> bytes:
    """It names the contract as the parties would, and nothing of the room or the deal."""
    subject = _subject(standing)
    blocks = (
        paragraph("Rider", role=Role.TITLE),
        paragraph(f"to the {subject}", role=Role.SUBTITLE),
        paragraph(wording().rider_lead),
        *(block for n, each in enumerate(proposals, 1) for block in _item(n, each, contract)),
    )
    word = word_document(
        Paper(
            title=f"Rider to the {subject}", header="", footer=wording().rider_footer, blocks=blocks
        )
    )
    word.core_properties.author = word.core_properties.last_modified_by = legible(reviser.name)
    tracker = Tracker(word, reviser)
    quotes = [each for each in word.paragraphs if each.style and each.style.name == "Quote"]
    for quote, proposal in zip(quotes, proposals, strict=True):
        if not tracker.track(quote._p, replace(proposal, old=legible(proposal.old))):
            raise ValueError("A change could not be tracked in its rider.")
    return saved(word)


def _subject(standing: Standing) -> str:
    file, family = standing.file, standing.family
    members = family.members if family else ()
    own = [member for member in members if member.path == file.path]
    named = dict.fromkeys(dated(member) for member in (*own, *members[:1]))
    parties = [party.name for party in (family or file).parties]
    title = " to the ".join(named) or file.title or "Agreement"
    return f"{title} between {listed(parties)}" if len(parties) > 1 else title


def _item(number: int, proposal: Proposal, contract: Contract) -> Iterator[Block]:
    at, document = proposal.span.start, contract.document
    page, title = document.page_at(at), contract.outline.clause_at(at).title
    place = citation(contract.outline.section_at(at), page)
    yield Heading(f"Rider {number}: " + " – ".join(filter(None, (place, title))), level=2)
    yield paragraph(proposal.old, role=Role.QUOTE)
    if any(each.number == page and each.source is PageSource.OCR for each in document.pages):
        yield note("The present wording was read from a scan. Check it against the signed copy.")
