"""Works out whom a "shall" is said of."""

import re
from dataclasses import dataclass, replace

from veridict.analysis.agents.obligations.actors import ACTORS, JOINT, THAT_PARTY, Actors
from veridict.analysis.agents.obligations.excerpts import capitalised
from veridict.analysis.agents.obligations.statements import ITEM, Statement
from veridict.analysis.agents.obligations.verbs import verb_after
from veridict.analysis.agents.obligations.wording import PERSONAL_VERBS
from veridict.analysis.terms.patterns import joined, pattern

_ADVERBS = joined(r"""
    (?: (?:hereby|also|further|furthermore|then|each|both|itself|therefore|thereafter|thereupon
    |alone|jointly and severally|\w+ly
    |(?:acknowledges?|represents?|warrants?|covenants?|agrees?|understands?|undertakes?|assigns?)
        (?:,| and|, and))){0,4}
""")
_SUBJECT = re.compile(rf"(?<![\w'-]){ACTORS}(?i:{_ADVERBS})(?:,| •)?$")
_SUBJECT_AND_ASIDE = pattern(rf"""
    (?<![\w'-]){ACTORS}(?:, (?:at|on|in|upon|as|for|by|with|within|through|during|if|when|subject
    |together|acting|directly|however|to the|from)\b[^;•]{{0,120}},
    |,? at its (?:\w+ ){{0,4}}expense)$
""")
_BOTH_HANDS = pattern(r"""
    \b(?:[Ee]ach of )?(?P<one>(?:[Tt]he )?[A-Z]\w+(?: (?:and )?[A-Z]\w+){0,3}), on the one hand, and
    [ ](?P<other>(?:the )?[A-Z]\w+(?: (?:and )?[A-Z]\w+){0,3}), on the other(?: hand)?,$
""")
_ACTORS = re.compile(ACTORS)
_OPENING_ACTORS = re.compile(rf"(?:^|, |• |\b[Ii]f |\bthat ){ACTORS}(?= [a-z]+s?\b)")
_OPENS_CLAUSE = pattern(r"""
    (?:^|[,;:.•"\]—–-] ?|\d |\b(?:that|then|and|but|however|whereupon|thereafter|hereof|term|event
    |case|agreement|period|date|time|request|hereunder|foregoing|which|otherwise) )$
""")
_OPENING_WITHOUT_COMMA = pattern(r"""
    (?:within|in|for|during|upon|on|at|as a|after|following|prior to)\b[^,;]*[ ]
    (?!(?:of|to|by|for|with|from|in|on|at|and|or|between|against|the|under|upon)\b)\w+[ ]
""")
_NOT_IN_A_SUBJECT = re.compile(r".*(?:[;:]| (?:in|by|for|with|under|from|on|as|is|be|if) )")
_PRONOUN = re.compile(rf"\b(?:it or s?he|it|he|she|they|he or she|he/she){_ADVERBS}(?: •)?$")
_COORDINATED = re.compile(rf"(?:\b(?:and|but|or|nor)|[•;]){_ADVERBS}(?:, [^,;]{{1,120}},)?$")
_INVERTED = re.compile(r"\b(?:(?:in|under|at) no (?:event|case|circumstances?|time),?|nor)$")
SUBORDINATE = pattern(r"""
    \b(?:if|unless|until|when|whenever|where|wherever|whether|as|than|because|before|after|once
    |should|determines|believes|decides|finds|while|who|whom|what|whatever
    |(?<!failing )(?<!after )(?<!following )which
    |in (?:the )?(?:event|case)|extent|that)(?:,|, in each case,| at any time)? (?:• )?$
""")
_WORD = re.compile(r"[a-z][a-z-]*")
_NEW_SUBJECT = pattern(r"""
    ; (?:and |but )?|, (?:and|but|then) (?:that )?| and (?=the |such |a[ln])|that,?[ ]
""")
_EACH_OF = re.compile(r"each of (?:the )?\w+ and ")
_OTHER_SUBJECT = re.compile(r"\b(?:that(?!:? • $)|which|who|no|none|nothing|if)\b")
_AFTER_OPENING = pattern(r"""
    (?:.*• )?(?:if|in the event|in case|upon|on|when|where|after|following|should|during|except
        |subject|from|at|within|prior to|unless)\b
    (?:.*, (?:then )?(?:• )?(?=(?:the|all|any|this|such|no|each|an?) )|.*, (?:then )?(?=\w))
""")
_WHICHEVER_PARTY = pattern(r"""
    (?:^|(?<=[,;•] ))(?:the|a|any|each|either) party (?:\w+ing|that|who|whose)\b[^,;]{1,90}$
""")
_RELATIVES = ("which ", "that ", "who ", "as ", "which, in each case, ")
_REACH = 220


@dataclass(frozen=True, slots=True)
class Head:
    start: int
    """Where the subject starts, or the modal if the subject is an earlier head's."""
    modal: tuple[int, int]
    verb: int | None
    """None where the sentence breaks off before it, as a list's lead-in does."""
    subject: tuple[int, int] | None = None
    obligor: str | None = None
    nobody: bool = False
    """Whether the subject is "neither party" or the like."""
    borrowed: bool = False
    subordinate: bool = False

    @property
    def as_subject(self) -> tuple[int, int]:
        """What a later "and shall" is said of, whether that is a party or a thing."""
        return self.subject or (self.start, self.modal[0])


def read_head(
    statement: Statement, modal: re.Match[str], earlier: Head | None, actors: Actors
) -> Head:
    bare, start = statement.bare, modal.start()
    low, end = max(0, start - _REACH), max(0, start - 1)
    verb = start if modal[0] in ("is", "are", "remain", "remains") else None
    head = Head(start, modal.span(), verb_after(bare, modal.end()) if verb is None else verb)
    near, close = max(0, end - 140), max(0, end - 40)
    if inverted := _INVERTED.search(bare, close, end):
        return _inverted(statement, replace(head, start=inverted.start()), earlier, actors)
    if pronoun := _PRONOUN.search(bare, close, end):
        obligor = _antecedent(statement, pronoun.start(), actors)
        subject = (pronoun.start(), pronoun.start() + len(pronoun[0].rstrip(f" {ITEM}")))
        return replace(head, start=subject[0], subject=subject, obligor=obligor)
    cased = statement.cased
    if " one hand" in bare and (sides := _BOTH_HANDS.search(cased, low, end)):
        obligor = actors.name(f"{sides['one']} and {sides['other']}")
        return replace(head, start=sides.start(), subject=sides.span(), obligor=obligor)
    named = _SUBJECT.search(cased, _earliest_subject(cased, near, end), end)
    if not named and bare.endswith((",", "expense"), 0, end):
        named = _SUBJECT_AND_ASIDE.search(cased, low, end)
    if named and (own := _with_subject(statement, head, named, earlier, actors)):
        return own
    if party := _WHICHEVER_PARTY.search(bare, low, end):
        obligor = capitalised(statement.words(*party.span()))
        return replace(head, start=party.start(), subject=party.span(), obligor=obligor)
    if _COORDINATED.search(bare, near, end):
        return _borrowing(statement, head, earlier, actors)
    return replace(head, start=_start_of_thing(bare, start, earlier))


def _earliest_subject(cased: str, low: int, end: int) -> int:
    """Past the last word that no subject holds, which spares a slow search."""
    stop = _NOT_IN_A_SUBJECT.match(cased, low, end)
    return stop.end() if stop else low


def _with_subject(
    statement: Statement, head: Head, named: re.Match[str], earlier: Head | None, actors: Actors
) -> Head | None:
    bare, start, who = statement.bare, named.start(), named["who"]
    verb = _WORD.match(bare, head.verb) if head.verb else None
    personal = bool(verb and verb[0] in PERSONAL_VERBS)
    near = max(0, start - 20)
    opens = _OPENS_CLAUSE.search(bare, near, start) or SUBORDINATE.search(bare, near, start)
    if not (opens or earlier or JOINT.search(who)):
        opens = _OPENING_WITHOUT_COMMA.fullmatch(bare, statement.own, start)
    surely = (personal and " and " not in who) or _EACH_OF.match(bare, start) is not None
    obligor = actors.name(who, surely) if opens else None
    # In "shall pay Seller and Seller shall deliver", the first name ends the clause before.
    for joint in JOINT.finditer(who):
        if not obligor and ("," in joint[0] or (earlier and "and" in joint[0])):
            start, obligor = named.start("who") + joint.end(), actors.name(who[joint.end() :])
    if not obligor:
        return None
    if obligor == THAT_PARTY:
        obligor = _antecedent(statement, start, actors) or obligor
    nobody = bare.startswith(("neither ", "none ", "no "), start)
    subject = (start, start + len(bare[start : named.end()].rstrip(f" {ITEM}")))
    return replace(head, start=start, subject=subject, obligor=obligor, nobody=nobody)


def _inverted(statement: Statement, head: Head, earlier: Head | None, actors: Actors) -> Head:
    named = _ACTORS.match(statement.cased, head.modal[1] + 1)
    if named:
        verb = verb_after(statement.bare, named.end())
        return replace(head, verb=verb, obligor=actors.name(named["who"]), nobody=True)
    if earlier and statement.bare.startswith(" it ", head.modal[1]):
        verb = verb_after(statement.bare, head.modal[1] + len(" it"))
        return replace(head, verb=verb, obligor=earlier.obligor, nobody=True)
    return head


def _borrowing(statement: Statement, head: Head, earlier: Head | None, actors: Actors) -> Head:
    if earlier:
        borrower = replace(earlier, start=head.start, modal=head.modal, verb=head.verb)
        return replace(borrower, subject=earlier.as_subject, borrowed=True)
    # As in "Seller has kept and shall keep", or a list's item that opens with "shall".
    itemised = head.start <= statement.own + 1
    opening = _ACTORS.match(statement.cased, 0 if itemised else statement.own)
    if not opening or opening["none"] or _OTHER_SUBJECT.search(statement.bare, 0, head.start):
        return head
    return replace(head, subject=opening.span(), obligor=actors.name(opening["who"]), borrowed=True)


def _antecedent(statement: Statement, pronoun: int, actors: Actors) -> str | None:
    """Whom "it" or "such party" means, if only one party has acted so far."""
    subjects = _OPENING_ACTORS.finditer(statement.cased, 0, pronoun)
    names = {actors.name(subject["who"]) for subject in subjects} - {None}
    return names.pop() if len(names) == 1 else None


def _start_of_thing(bare: str, modal: int, earlier: Head | None) -> int:
    """Roughly where a subject that is not a party starts."""
    if earlier is None:
        opening = _AFTER_OPENING.match(bare, 0, modal)
        start = opening.end() if opening else 0
        return modal if bare.endswith(_RELATIVES, 0, modal) else start
    joints = list(_NEW_SUBJECT.finditer(bare, earlier.modal[1], modal))
    firm = [joint for joint in joints if joint[0][0] in ";,"]
    unbroken = not joints or bare.endswith(_RELATIVES, 0, modal)
    return modal if unbroken else (firm or joints)[-1].end()
