"""Which of the instruments that a document names it belongs to, and what that makes it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from veridict.analysis.particulars.instruments import wording
from veridict.analysis.particulars.instruments.heading import is_letter
from veridict.analysis.particulars.instruments.phrases import Phrase, Stretch, names_agreement
from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Name
from veridict.analysis.particulars.instruments.titles import read_name, title_words

_DEFINITE = frozenset(("the", "that", "certain", "our", "your", "their", "its"))
_HEADED = re.compile(r"(?i)(?:re|subject)[:.]")
_AMENDED_BY = re.compile(r"(?i)\b(?:amended|varied|modified|supplemented|extended)\b.{0,200}\bby\b")
_ITSELF = re.compile(r"(?i)\b(?:this|these|it|parties|they|we)\b")
_CARRIES = re.compile(r"(?i)\b(?:assign|novat|transfer|assum|join|accede|adhere)")
_PREAMBLE = 2500
_LONGEST_LETTER = 8000


def subject_of(own: Name, stretch: Stretch) -> Phrase | None:
    """The agreement that best answers to the title and to words such as "amends"."""
    named = [p for p in stretch.phrases if names_agreement(p) and not _is_untied(own, stretch, p)]
    if own.kind is Kind.RESTATEMENT:
        named = [phrase for phrase in named if phrase.is_identified]
    named = [p for p in named if not _is_change(stretch, p) and not _is_title(own, p)]
    best = max(named, key=lambda phrase: _merit(own, stretch, phrase), default=None)
    if best is None or _merit(own, stretch, best) < 1:
        return None
    words = title_words(best.name.title)
    alike = [phrase for phrase in named if title_words(phrase.name.title) == words]
    # A recital of the whole history ends with the text that is now in force.
    restated = [phrase for phrase in alike if phrase.name.kind is Kind.RESTATEMENT and phrase.date]
    best = restated[-1] if restated else best
    reference = best.reference or next((p.reference for p in alike if p.reference), None)
    return replace(best, reference=reference)


def history_of(own: Name, stretch: Stretch) -> Iterator[Phrase]:
    """The amendments, orders and letters that are named well enough to be asked for."""
    for phrase in stretch.phrases:
        name = phrase.name
        if phrase.is_own or not phrase.is_identified or _is_untied(own, stretch, phrase):
            continue
        if _is_change(stretch, phrase):
            yield replace(phrase, name=Name(Kind.SIDE_LETTER, name.title, "Letter"))
        elif name.kind is Kind.RESTATEMENT and name.title == "Restatement":
            yield phrase
        elif name.kind not in PRINCIPAL and not _is_itself(own, phrase):
            yield phrase


def settled_name(own: Name, stretch: Stretch, subject: Phrase | None, length: int) -> Name:
    """A title can mislead: an assignment of patents stands alone, and a "Schedule" may not."""
    if own.kind is Kind.AGREEMENT:
        kind = _kind_by_wording(stretch, subject, length) if subject else None
        return own if kind is None else _renamed(own, kind, is_letter(stretch.text))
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
        r"(?i)patent|trade ?mark|invention|intellectual|\bIP\b|copyr", own.title
    )
    return not of_property and (
        subject.is_identified or bool(_CARRIES.search(stretch.lead(subject)))
    )


def _kind_by_wording(stretch: Stretch, subject: Phrase, length: int) -> Kind | None:
    lead = stretch.lead(subject)
    definite = subject.is_identified or subject.determiner in _DEFINITE
    if is_letter(stretch.text) and length < _LONGEST_LETTER:
        if wording.GIVES_NOTICE.search(stretch.text) and (subject.is_identified or length < 2500):
            return Kind.NOTICE
        known = subject.is_identified or (definite and length < 2500)
        return Kind.SIDE_LETTER if known and wording.CHANGES_TERMS.search(stretch.text) else None
    if subject.span.start > _PREAMBLE or not definite:
        return None
    if subject.is_identified and wording.RESTATES.search(stretch.text, subject.sentence.start):
        return Kind.RESTATEMENT
    says_so = _ITSELF.search(lead) and (subject.is_identified or title_words(subject.name.title))
    if says_so and (wording.AMENDS.search(lead[-60:]) or wording.FORMS_PART.search(lead[-90:])):
        return Kind.AMENDMENT
    is_master = re.search(r"(?i)master|framework|\bmsa", subject.name.title)
    if says_so and is_master and wording.MADE_UNDER.search(lead):
        return Kind.ORDER
    return Kind.AMENDMENT if subject.is_identified and _then_amended(stretch, subject) else None


def _then_amended(stretch: Stretch, subject: Phrase) -> bool:
    """As in "... dated 1 May 2020 (the Lease). The parties wish to vary the Lease"."""
    wish = wording.AMENDS.search(stretch.text, subject.span.end, subject.sentence.end + 300)
    if wish is None:
        return False
    noun = subject.name.title.rpartition(" ")[2]
    what = rf"(?i) (?:it\b|(?:the|that) (?:terms of (?:the|that) )?(?:\w+ )?(?:{re.escape(noun)}|agreement))"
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
        + 1.0 * bool(tied)
        + 1.0 * bool(wording.AMENDS.search(lead[-60:]) and phrase.is_identified)
        + 2.5 * phrase.is_identified
        + 0.5 * bool(words)
        - 1.0 * (vague and not _HEADED.match(lead))
    )


def _is_untied(own: Name, stretch: Stretch, phrase: Phrase) -> bool:
    if own.kind is Kind.RESTATEMENT or wording.RESTATES.search(stretch.lead(phrase)):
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
