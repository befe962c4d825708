"""Whether a sentence is about the life of the contract itself.

This is what keeps a warranty, a survival period or another contract from passing for the term.
"""

import re

from veridict.analysis.particulars.durations.statements import (
    Statement,
)
from veridict.analysis.terms.patterns import joined, pattern, phrase

_PAPER = joined(r"""
    (?:agreement|contract|(?:sub)?lease|licen[cs]e|order(?: form)?|statement of work|sow|msa|deed
    |subscription|memorandum|mou|addendum|amendment|engagement|appointment|arrangement|letter|plan
    |venture|pilot|trial)
""")
_CONTRACT = joined(rf"""
    (?:this (?!prev|prior|former)(?:[\w&/-]+ ){{0,4}}?{_PAPER}|these terms(?: and conditions)?
        |this [a-z]{{2,4}}(?= shall)
    |(?:the|our|your) (?:original |existing )?(?:agreement|contract|lease|msa)
    |(?:the|our|your) (?P<name>(?:[\w&/-]+ ){{0,4}}?{_PAPER}))
""")
_SORT = joined(r"""
    (?:(?:initial|original|primary|minimum|fixed|base|first|effective|current|lease|contract
    |agreement|subscription|employment|order|licen[cs]e|services?|pilot|trial) )
""")
_TERM = joined(rf"""
    (?:(?:the|its|this|your) )?"?(?:{_SORT}{{0,2}}(?:term|duration)
    |(?:initial|minimum|contract|agreement|subscription|employment) period|period(?= of this))"?
""")
_LAST_DAY = r"(?:the )?\"?(?:(?:lease|contract|term|order) )?(?:expiration|expiry|end) date\"?"
_ENGAGED = r"(?:\w+'s |the |your )?(?:employment|engagement|appointment|services)"
_LIVES = joined(r"""
    (?:(?:continue|run|last|end|expire|terminate|commence|begin|start|mean|extend|lapse|cease)s?\b
    |began|commenced|started|(?:take|go|goe|come|enter)s? (?:into|effect)|(?:is|be|has
        |have) (?:an?|the|no|now)\b
    |(?:is|be|become|remain|stay)s?(?: and remain| deemed(?: to \w+)?)?
        [ ](?:@|for|from|of|in (?:full|force|effect|place|operation)|effective|valid|binding
        |operative
        |perpetual|indefinite|co-?termin|made|entered|concluded|at least|commenc))
""")
SUBJECT = pattern(rf"""
    (?:^|(?<=[,:;".)\d] )|(?<=")|(?<=that )|(?<=and )|(?<=term ))
    (?:(?P<last_day>{_LAST_DAY})(?: of (?:this|the) {_PAPER})?
    |(?:(?P<term>{_TERM})(?: (?:of|for|under) |(?= )|(?=:)))?
        (?:{_CONTRACT}|(?(term)(?:{_ENGAGED}(?: (?:under|pursuant to) this {_PAPER})?)?
        |(?P<it>it))))
    (?: hereof| hereunder)?(?: \([^()]{{0,120}}\))?
    (?:,? (?:unless|subject to|as amended|and (?:the|all|its)|together|which)\b[^;]{{0,160}}?)?,?
    (?=:|(?<=date) @d|(?<=term) @[dp]|(?: shall| will)?(?:, [^;]{{0,160}}?,)?(?: \w+ly)? {_LIVES})
""")
_SUPPOSING = phrase(r"(?:if|in the event|in case|should|where|when|upon|surviv\w+|provided that)\b")
ITSELF = re.compile(r"this .*(?:amendment|addendum|letter)")
_ANOTHER_MATTER = pattern(r"(?i)warrant|confiden|compet|solicit|insur|surviv|escrow|guarant")


def is_own(said: Statement, subject: re.Match[str]) -> bool:
    if not subject[0] or _SUPPOSING.search(said.text, 0, subject.start()):
        return False
    if subject["it"]:
        return said.under_term_heading and subject.start() == 0
    if "this" not in subject[0] and _ANOTHER_MATTER.search(said.clause.title or ""):
        return False
    title = (said.case.contract.facts.title or "").lower()
    return all(word in title for word in (subject["name"] or "").split()) or (
        subject["name"]
        in ("subscription", "engagement", "appointment", "arrangement", "pilot", "trial")
        and said.under_term_heading
    )
