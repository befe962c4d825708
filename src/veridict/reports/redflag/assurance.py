"""Who has checked the findings, and how far the rest can be trusted."""

from collections import Counter
from collections.abc import Iterator

from veridict.deal.flags.figures import listed
from veridict.reports import sent, wording
from veridict.reports.blocks import (
    Block,
    Heading,
    paragraph,
    strong,
)
from veridict.reports.digest import Digest
from veridict.reports.redflag.brief import Brief
from veridict.reports.redflag.texts import agreeing, sentences
from veridict.reports.wording import counted
from veridict.results.log import Force


def assurance(brief: Brief) -> Iterator[Block]:
    yield Heading("How far the findings have been checked", 2)
    yield paragraph(strong("By a lawyer. "), checked_in_words(brief))
    yield paragraph(strong("Measured error. "), error_in_words(brief.digest))
    certificate = brief.review.certificate
    audit = certificate.in_words() if certificate else "No sample of this room has been audited."
    yield paragraph(strong("Audit of this room. "), sentences(audit))
    yield paragraph(strong("Language models. "), _sent(brief))


def checked_in_words(brief: Brief) -> str:
    log = [entry for entry in brief.review.log if entry.ruling]
    standing = [entry for entry in log if entry.status is Force.STANDS]
    stale = sum(entry.status is Force.STALE for entry in log)
    rulings = Counter(entry.ruling for entry in standing)
    flags = [flag for finding in brief.findings for flag in finding.matter.flags]
    marked = sum(1 for flag in flags if flag.mark and not flag.mark.stale)
    said = "No lawyer has yet confirmed, corrected or dismissed any finding."
    if standing:
        each = listed([f"{count:,} {ruling}" for ruling, count in rulings.items()])
        said = (
            f"{listed(sorted({entry.by for entry in standing}))} made "
            f"{counted(len(standing), 'decision')}: {each}. Counting each contract in a "
            f"group, a lawyer has ruled on {marked:,} of {counted(len(flags), 'finding')}."
        )
    if stale:
        gone = agreeing(stale, "decision is", "decisions are")
        said += f" {gone} stale, because the source has changed since, and no longer applied."
    return said


def error_in_words(digest: Digest) -> str:
    settled = [c for file in digest.reviewed for c in file.provisions.values() if c.settled]
    outside = sum(bool(cell.unmeasured) for cell in settled)
    return sentences(
        "Each document is searched for each kind of provision. An answer is treated as settled "
        f"only where at most about {wording.percent(digest.review.max_error)} of such answers are "
        "expected to be wrong.",
        f"Here {len(settled):,} of {digest.cells:,} were settled." if digest.cells else None,
        wording.MEASURED_ON,
        "On other kinds it may be higher.",
        wording.ERROR_COVERS,
        "Nor does it cover the effect of amendments, the dates or the advice.",
        f"Of the settled answers, {outside:,} are of kinds for which it was not measured."
        if outside
        else None,
    )


def _sent(brief: Brief) -> str:
    review = brief.review
    if not review.sent:
        return sent.in_brief(review)
    return sentences(sent.in_brief(review), sent.in_use(review), [*map(sent.account, review.sent)])
