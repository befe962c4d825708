"""What was and was not read, and what is unsettled."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from veridict.deal.flags.figures import listed
from veridict.documents.model import FlagKind
from veridict.documents.room import CLUTTER
from veridict.reports import wording
from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Paragraph,
    Run,
    joined,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.digest import Digest, warning
from veridict.reports.redflag import tags
from veridict.reports.redflag.assurance import assurance
from veridict.reports.redflag.brief import Brief, Part, counterparty, left_out, some
from veridict.reports.redflag.texts import agreeing, sentences, texts
from veridict.reports.wording import counted
from veridict.results.documents import Status
from veridict.results.queue import Question

_FATES = {
    Status.DUPLICATE: ("was an exact duplicate", "were exact duplicates"),
    Status.CONTAINER: ("archive or email was unpacked", "archives or emails were unpacked"),
    Status.NOT_CONTRACT: ("was set aside as not a contract", "were set aside as not contracts"),
}
_CONTRACTS = 15
_FILES = 15
_POINTS = 6


def scope(brief: Brief) -> Iterator[Block]:
    yield Part.SCOPE.heading()
    yield paragraph(sentences(received_in_words(brief.digest), brief.review.notices))
    yield from _files(brief)
    yield from _reconciled(brief)
    yield Heading("Thresholds", 2)
    yield paragraph(
        f"Issues were graded under “{brief.deal.playbook}”. ", brief.deal.materiality, keep=True
    )
    levels = ((tags.severity(level), text) for level, text in texts().severities.items())
    yield table([Column("", 1.3), Column("", 9.55)], levels)
    yield from assurance(brief)
    yield from _unsettled(brief)


def received_in_words(digest: Digest) -> str:
    families = digest.review.families
    files = digest.review.documents
    fates = Counter(file.status for file in files if file.reason not in CLUTTER)
    reviewed = agreeing(len(digest.rows), "was reviewed", "were reviewed")
    said = [agreeing(fates[fate], *words) for fate, words in _FATES.items() if fates[fate]]
    if clutter := len(files) - fates.total():
        said.append(agreeing(clutter, "was a system file or a logo", "were system files or logos"))
    if digest.unread:
        said.append(f"{len(digest.unread):,} could not be read")
    contracts = counted(len(families), "contract")
    return sentences(
        f"Of {counted(len(files), 'file')} received, {listed([reviewed, *said])}.",
        f"With each amendment and order counted under its agreement, they make {contracts}."
        if families
        else None,
    )


def _files(brief: Brief) -> Iterator[Block]:
    """Every file that is wholly or partly unread is named, however many there are."""
    digest = brief.digest
    unread: defaultdict[str, list[Run]] = defaultdict(list)
    for file in digest.unread:
        unread[file.reason or wording.STATUSES[file.status]].append(Run(file.path))
    warned: defaultdict[str, dict[str, Run]] = defaultdict(dict)
    for file in digest.reviewed:
        for flag in file.flags:
            if flag.kind is FlagKind.UNREAD_PAGES:
                unread[warning(flag)].append(brief.cite.file(file.path))
            else:
                warned[texts().warnings.get(flag.kind) or warning(flag)][file.path] = (
                    brief.cite.file(file.path)
                )
    if unread:
        yield paragraph(strong("Nothing in this report covers text that was not read."), keep=True)
        rows = ((paragraph(*joined(names, "; ")), why) for why, names in unread.items())
        yield table([Column("Not read", 7), Column("Reason", 3.85)], rows)
    if warned:
        rows = ((_first_few([*names.values()]), why) for why, names in warned.items())
        yield table([Column("Read with a warning", 7), Column("Warning", 3.85)], rows)
    if aside := digest.files(Status.NOT_CONTRACT):
        names = _first_few([Run(file.path.rpartition("/")[2]) for file in aside])
        yield note("Set aside, and not reviewed for issues: ", *names.runs, ".")


def _reconciled(brief: Brief) -> Iterator[Block]:
    if index := brief.review.index:
        absent, unlisted = len(index.absent), len(index.unlisted)
        yield paragraph(
            strong("The index. "),
            f"Of its {agreeing(index.listed, 'entry', 'entries')}, "
            f"{agreeing(absent, 'has', 'have')} no file in the room",
            f", and so went unreviewed: {some(index.absent, _FILES)}." if absent else ".",
            f" It omits {counted(unlisted, 'file')} of the room." if unlisted else None,
        )
    if check := brief.deal.schedule and brief.deal.schedule.comparison:
        yield paragraph(
            strong("The seller's list of material contracts. "),
            f"Of its {agreeing(check.entries, 'entry', 'entries')}, "
            f"{agreeing(len(check.not_in_room), 'is', 'are')} not in the room and "
            f"{agreeing(len(check.misdescribed), 'differs', 'differ')} from the documents. "
            f"It omits {counted(len(check.not_listed), 'contract')} that may belong on it.",
        )


def _first_few(names: list[Run], most: int = _FILES) -> Paragraph:
    if len(names) > most + 1:
        names = [*names[:most], Run(f"and {len(names) - most:,} more")]
    return paragraph(*joined(names, "; "))


def _unsettled(brief: Brief) -> Iterator[Block]:
    queue = brief.review.queue
    if not queue.pressing and not queue.rest:
        return
    yield Heading("What is unsettled", 2)
    yield paragraph(
        f"{counted(len(queue.pressing), 'open question')} could change the advice.",
        f" Another {len(queue.rest):,} could not, for this deal." if queue.rest else None,
        keep=bool(queue.pressing),
    )
    by_contract: defaultdict[str, list[Question]] = defaultdict(list)
    for question in queue.pressing:
        by_contract[question.family or question.path].append(question)
    if by_contract:
        columns = [Column("Contract", 3.6), Column("Open points, the weightiest first", 7.25)]
        yield table(columns, (_points(brief, own) for own in [*by_contract.values()][:_CONTRACTS]))
        yield from left_out(len(by_contract), _CONTRACTS, "the review queue")


def _points(brief: Brief, questions: list[Question]) -> list[Content]:
    family, cite = brief.families.get(questions[0].family or ""), brief.cite
    points = (
        Run(q.title, href=(cite.words(q.evidence) if q.evidence else cite.file(q.path)).href)
        for q in questions
    )
    once = list({point.text: point for point in points}.values())
    return [counterparty(family) if family else questions[0].path, _first_few(once, _POINTS)]
