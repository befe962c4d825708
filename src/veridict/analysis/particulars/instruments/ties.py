"""Which of the instruments that a document names it belongs to, and what that makes it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from veridict.analysis.particulars.instruments import wording
from veridict.analysis.particulars.instruments.phrases import Phrase, Stretch, names_agreement
from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Name
from veridict.analysis.particulars.instruments.titles import read_name, title_words

_DEFINITE = frozenset(("the", "that", "certain", "our", "your", "their", "its"))
_HEADED = re.compile(r"(?i)(?:re|subject)[:.]")
_AMENDED_BY = re.compile(r"(?i)\b(?:amended|varied|modified|supplemented|extended)\b.{0,200}\bby\b")
_ITSELF = re.compile(r"(?i)\b(?:this|these|it|parties|they|we)\b")
_CARRIES = re.compile(r"(?i)\b(?:assign|novat|transfer|assum|join|accede|adhere)")
_TO_COME = re.compile(
    r"(?i)\b(?:will|shall|may|to) (?:\w+ )?(?:enter into|sign|execute|issue)\b|\bnew $"
)
_A_TERM = re.compile(r"(?i) (?:effective |commencement |start )?(?:date|term|period|fee|year)\b")
_PLAIN_NOUNS = frozenset(("Order", "Extension", "Assignment", "Waiver", "Supplement", "Notice"))
_MASTER = re.compile(r"(?i)master|framework|\bmsa")
_PREAMBLE = 2500
_SHORT_LETTER, _LONGEST_LETTER = 2500, 8000


def may_hang_on_another(stretch: Stretch) -> bool:
    """A quick look, which spares most agreements a close reading."""
    cues = [wording.AMENDS, wording.FORMS_PART, wording.RESTATES]
    cues += [wording.MADE_UNDER] if _MASTER.search(stretch.text) else []
    return stretch.is_letter or any(cue.search(stretch.text) for cue in cues)


def subject_of(own: Name, stretch: Stretch) -> Phrase | None:
    """The agreement that best answers to the title and to words such as "amends"."""
    named = [p for p in stretch.phrases if names_agreement(p) and _may_be_subject(own, stretch, p)]
    amended = {
        title_words(p.name.title) for p in named if wording.AMENDS.search(stretch.lead(p)[-40:])
    }
    merits = {p: _merit(own, stretch, p) + (title_words(p.name.title) in amended) for p in named}
    best = max(named, key=merits.__getitem__, default=None)
    if best is None or merits[best] < 1:
        return None
    words = title_words(best.name.title)
    alike = [phrase for phrase in named if title_words(phrase.name.title) == words]
    # A recital of the whole history ends with the text that is now in force.
    restated = [phrase for phrase in alike if phrase.name.kind is Kind.RESTATEMENT and phrase.date]
    return _completed(restated[-1] if restated else best, named)


def _completed(best: Phrase, named: list[Phrase]) -> Phrase:
    """A heading or a form may give the title in one place, and the date in another."""
    words = title_words(best.name.title)
    titled = [
        p for p in named if not p.is_identified and p.span < best.span and title_words(p.name.title)
    ]
    alike = [p for p in named if title_words(p.name.title) in (words, frozenset())]
    return replace(
        best,
        name=titled[0].name if titled and not words else best.name,
        date=best.date or next((p.date for p in alike if p.date), None),
        reference=best.reference or next((p.reference for p in alike if p.reference), None),
    )


def _may_be_subject(own: Name, stretch: Stretch, phrase: Phrase) -> bool:
    if own.kind is Kind.RESTATEMENT and not phrase.is_identified:
        return False
    if own.kind is Kind.AGREEMENT and wording.LEFT_IN_FORCE.search(stretch.tail(phrase)[:90]):
        return False
    if _is_title(own, phrase) and not stretch.is_letter:
        return False
    if own.kind is Kind.ORDER and _is_enclosed(stretch, phrase):
        return False
    return not _is_untied(own, stretch, phrase) and not _is_change(stretch, phrase)


def _is_enclosed(stretch: Stretch, phrase: Phrase) -> bool:
    """True of the terms that are printed on the back of an order."""
    near = f"{stretch.lead(phrase)[-20:]} {stretch.tail(phrase)[:40]}"
    return not phrase.date and wording.ENCLOSED.search(near) is not None


def history_of(own: Name, stretch: Stretch) -> Iterator[Phrase]:
    """The amendments, orders and letters that are named well enough to be asked for."""
    for phrase in stretch.phrases:
        name = phrase.name
        if phrase.is_own or not phrase.is_identified or _is_untied(own, stretch, phrase):
            continue
        if _is_change(stretch, phrase):
            yield replace(phrase, name=Name(Kind.SIDE_LETTER, name.title, "Letter"))
        elif (name.kind is Kind.RESTATEMENT and name.title == "Restatement") or (
            name.kind not in PRINCIPAL and not _is_itself(own, phrase) and _exists(stretch, phrase)
        ):
            yield phrase


def _exists(stretch: Stretch, phrase: Phrase) -> bool:
    """False for a paper yet to come, and for a word such as "renewal" in its plain sense."""
    name, lead = phrase.name, stretch.lead(phrase)
    if _TO_COME.search(lead[-50:]) or _A_TERM.match(stretch.tail(phrase)):
        return False
    if name.series in _PLAIN_NOUNS and not name.number:
        said = re.match(r"(?i)[ ,]*(?:dated|made|signed)", stretch.tail(phrase))
        return bool(said or name.title.lower().startswith("deed of"))
    return bool(name.number or phrase.date or phrase.reference or phrase.determiner in _DEFINITE)


def settled_name(own: Name, stretch: Stretch, subject: Phrase | None, length: int) -> Name:
    """A title can mislead: an assignment of patents stands alone, and a "Schedule" may not."""
    if own.kind is Kind.AGREEMENT:
        kind = _kind_by_wording(stretch, subject, length) if subject else None
        return own if kind is None else _renamed(own, kind, stretch.is_letter)
    if own.kind is Kind.ASSIGNMENT or own.series == "Waiver":
        stands_alone = subject is None or not _is_carried(own, stretch, subject)
        return Name(Kind.AGREEMENT, own.title) if stands_alone else own
    if own.kind is Kind.AMENDMENT and re.search(r"(?i)\bnotice of\b", own.title):
        return replace(own, kind=Kind.NOTICE)
    return own


def _is_carried(own: Name, stretch: Stretch, subject: Phrase) -> bool:
    """Whether the agreement is what changes hands, and not the deal under which property does."""
    if re.search(r"(?i)purchase|merger|employment|separation", subject.name.title):
        return bool(title_words(subject.name.title) & title_words(own.title))
    of_property = re.search(
        r"(?i)patent|rents|mortgage|collateral|trade ?mark|invention|intellectual|\bIP\b|copyr",
        own.title,
    )
    return not of_property and (
        subject.is_identified or bool(_CARRIES.search(stretch.lead(subject)))
    )


def _kind_by_wording(stretch: Stretch, subject: Phrase, length: int) -> Kind | None:
    lead = stretch.lead(subject)
    definite = subject.is_identified or subject.determiner in _DEFINITE
    if stretch.is_letter and length < _LONGEST_LETTER:
        return _kind_of_letter(stretch, subject, length < _SHORT_LETTER)
    if subject.span.start > _PREAMBLE or not definite:
        return None
    if subject.is_identified and wording.RESTATES.search(stretch.text, subject.sentence.start):
        return Kind.RESTATEMENT
    says_so = _ITSELF.search(lead) and (subject.is_identified or title_words(subject.name.title))
    if says_so and (wording.AMENDS.search(lead[-60:]) or wording.FORMS_PART.search(lead[-90:])):
        return Kind.AMENDMENT
    is_master = _MASTER.search(subject.name.title)
    if says_so and is_master and wording.MADE_UNDER.search(lead):
        return Kind.ORDER
    return Kind.AMENDMENT if subject.is_identified and _then_amended(stretch, subject) else None


def _kind_of_letter(stretch: Stretch, subject: Phrase, short: bool) -> Kind | None:
    if wording.GIVES_NOTICE.search(stretch.text) and (subject.is_identified or short):
        return Kind.NOTICE
    if short and (subject.is_identified or subject.determiner in _DEFINITE):
        return Kind.SIDE_LETTER
    changes = subject.is_identified and wording.CHANGES_TERMS.search(stretch.text)
    return Kind.SIDE_LETTER if changes and wording.TIES.search(stretch.lead(subject)) else None


def _then_amended(stretch: Stretch, subject: Phrase) -> bool:
    """As in "... dated 1 May 2020 (the Lease). The parties wish to vary the Lease"."""
    wish = wording.AMENDS.search(stretch.text, subject.span.end, subject.sentence.end + 300)
    if wish is None:
        return False
    noun = subject.name.title.rpartition(" ")[2]
    called = rf"(?:\w+ )?(?:{re.escape(noun)}|agreement)"
    what = rf"(?i) (?:it\b|(?:the|that) (?:terms of (?:the|that) )?{called})"
    return re.match(what, stretch.text[wish.end() : wish.end() + 80]) is not None


def _renamed(own: Name, kind: Kind, letter: bool) -> Name:
    """The subject line of a letter names the agreement, not the letter."""
    plain = "Side Letter" if kind is Kind.SIDE_LETTER else kind.title()
    name = read_name(plain)
    return replace(name, title=plain if letter or not own.title else own.title)


def _merit(own: Name, stretch: Stretch, phrase: Phrase) -> float:
    words, lead = title_words(phrase.name.title), stretch.lead(phrase)
    in_title = own.kind is not Kind.AGREEMENT and words and words <= title_words(own.title)
    tied = (
        wording.TIES.search(lead) or _HEADED.match(lead) or stretch.tail(phrase)[:1] in (":", "\t")
    )
    vague = phrase.determiner not in _DEFINITE and not phrase.is_identified and not in_title
    return (
        2.0 * bool(in_title)
        + 1.5 * (not in_title and own.kind is not Kind.AGREEMENT and _shares_title(own, phrase))
        + 1.0 * bool(tied)
        + 2.5 * phrase.is_identified
        + 0.5 * bool(words) * (1 + stretch.is_letter)
        - 1.0 * (vague and not _HEADED.match(lead))
    )


def _shares_title(own: Name, phrase: Phrase) -> bool:
    """True of "the Office Lease dated 1 May" in an "Amendment to Lease"."""
    return phrase.is_identified and bool(title_words(phrase.name.title) & title_words(own.title))


def _is_untied(own: Name, stretch: Stretch, phrase: Phrase) -> bool:
    if own.kind in (Kind.RESTATEMENT, Kind.NOTICE) or wording.RESTATES.search(stretch.lead(phrase)):
        return False
    lead, tail = stretch.lead(phrase)[-90:], stretch.tail(phrase)[:160]
    return bool(wording.UNTIES.search(lead) or wording.LEFT_ALONE.search(tail))


def _is_change(stretch: Stretch, phrase: Phrase) -> bool:
    """True of the letter in "as amended by a letter dated 1 May 2020"."""
    by_letter = re.fullmatch(r"(?i)letter(?: agreement)?|agreement|deed", phrase.name.title)
    return bool(by_letter and phrase.date and _AMENDED_BY.search(stretch.lead(phrase)))


def _is_title(own: Name, phrase: Phrase) -> bool:
    """Whether it is only the document's heading, or its name in its first sentence."""
    same = phrase.name.title.lower() == own.title.lower() and own.kind in PRINCIPAL
    return same and phrase.determiner == "" and phrase.span.start == phrase.sentence.start


def _is_itself(own: Name, phrase: Phrase) -> bool:
    name = phrase.name
    if name.kind is not own.kind:
        return False
    if name.number:
        return name.number == own.number and name.series == own.series
    return phrase.determiner == "" and phrase.span.start - phrase.sentence.start < 4
