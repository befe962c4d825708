"""How much was read, settled and checked."""

from veridict.documents.model import FlagKind
from veridict.reports import sent, wording
from veridict.reports.digest import Digest, warning
from veridict.reports.glance.records import Coverage, Gap
from veridict.reports.redflag.assurance import checked_in_words, error_in_words
from veridict.reports.redflag.brief import Brief
from veridict.reports.redflag.scope import received_in_words
from veridict.results.log import Force

_GAPS = 8
_NOTICES = 5
_PARTLY_READ = (FlagKind.UNREAD_PAGES, FlagKind.OTHER_LANGUAGE)


def coverage_of(digest: Digest, brief: Brief | None) -> Coverage:
    review, notices = digest.review, digest.review.notices
    unread = [Gap(f.path, f.reason or wording.STATUSES[f.status]) for f in digest.unread]
    partly = [
        Gap(file.path, " ".join(warnings))
        for file in digest.reviewed
        if (warnings := [warning(flag) for flag in file.flags if flag.kind in _PARTLY_READ])
    ]
    if len(notices) > _NOTICES + 1:
        more = f"{len(notices) - _NOTICES:,} more notices of this kind are in the report."
        notices = (*notices[:_NOTICES], more)
    return Coverage(
        files=len(review.documents),
        unread=len(unread),
        partly_read=len(partly),
        gaps=(*unread, *partly)[:_GAPS],
        received_in_words=received_in_words(digest),
        cells=digest.cells,
        settled=sum(c.settled for file in digest.reviewed for c in file.provisions.values()),
        error_in_words=error_in_words(digest),
        decisions=sum(bool(entry.ruling) and entry.status is Force.STANDS for entry in review.log),
        checked_in_words=checked_in_words(brief) if brief else wording.checked(review),
        certificate=review.certificate,
        sent_in_words=sent.in_brief(review),
        notices=notices,
    )
