"""Reads when a term ends from a sentence whose subject is the contract or its term.

The subject is what keeps a warranty, a survival period or another contract from passing for it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from veridict.analysis.particulars.durations.days import day_at, named_day, unstated_start
from veridict.analysis.particulars.durations.records import Day, Ending, Limit
from veridict.analysis.particulars.durations.statements import (
    DATE,
    PERIOD,
    Statement,
    length_of,
    statement,
)
from veridict.analysis.terms.patterns import joined, pattern, phrase
from veridict.documents.model import Span

_PAPER = joined(r"""
    (?:agreement|contract|(?:sub)?lease|licen[cs]e|order(?: form)?|statement of work|sow|msa|deed
    |subscription|memorandum|mou|addendum|amendment|engagement|appointment|arrangement|letter|plan
    |venture|pilot|trial)
""")
_CONTRACT = joined(rf"""
    (?:this (?:[\w&/-]+ ){{0,4}}?{_PAPER}|these terms(?: and conditions)?|this [a-z]{{2,4}}(?= shall)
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
_SUBJECT = pattern(rf"""
    (?:^|(?<=[,:;".)\d] )|(?<=")|(?<=that )|(?<=and )|(?<=term ))
    (?:(?P<last_day>{_LAST_DAY})(?: of (?:this|the) {_PAPER})?
    |(?:(?P<term>{_TERM})(?: (?:of|for|under) |(?= )|(?=:)))?
        (?:{_CONTRACT}|(?(term)(?:{_ENGAGED}(?: (?:under|pursuant to) this {_PAPER})?)?|(?P<it>it))))
    (?: hereof| hereunder)?(?: \([^()]{{0,120}}\))?
    (?:,? (?:unless|subject to|as amended|and (?:the|all|its)|together|which)\b[^;]{{0,160}}?)?,?
    (?=:|(?<=date) @d|(?<=term) @[dp]| (?:shall|will|is|has|means|continues|remains|runs|lasts|ends
        |expires|terminates|commences|begins|starts|takes|becomes|comes|stays|goes|commenced|began|be)\b)
""")
_SUPPOSING = phrase(r"(?:if|in the event|in case|should|where|when|upon|surviv\w+|provided that)\b")
_RENEWING = phrase(r"""
    (?<!unless )(?<!or )(?:automatically (?:be )?)?(?:renew(?:s|ed|able)?\b|rolls?\b)|successive
    |(?:automatically|may be|thereafter be|further) extend|prolong|surviv|
    provided,? (?:however|that)|; thereafter|if (?!earlier|sooner)
""")
_SMALL = joined(r"""
    (?:,? (?:on|at|as of|of|the|and|including|inclusive|midnight|close|business|end|day|automatically
    |[\d:.]+ ?[ap]\.?m\.?|\(?\w+ (?:standard )?time\)?|[ecmp][sd]?t|in full|without \w+ \w+)){0,9},?
""")
_ENDS = r"(?:until|till|through|thru|expir\w+|end(?:s|ing)?|terminat\w+|conclud\w+|ceas\w+|laps\w+)"
_EITHER = r"(?:earli|lat|long|short|soon)(?:er|est) (?:to occur )?of\b[^@]{0,160}?"
_ON_DATE = phrase(rf"""
    (?:{_ENDS}{_SMALL}|(?:up |{DATE},? |date |hereof )(?:to|-){_SMALL}|{_EITHER}
    |(?:no|not|event) later than|runs? (?:out on|to)|extend(?:s|ed)? to)
    [ ](?:(?P<date>{DATE})|(?P<name>(?:expiration|expiry|end|termination) date))
""")
_NOT_NOTICE = joined(r"""
    (?!\d|'?s?'?(?: of)?(?: (?:prior|advance|written|advanced))* (?:notice|notif)| prior| before
    | in advance|[ -]to[ -](?:month|year)
    | (?:after|following|from|of) (?:(?:the|date|receipt|of) )*(?:\w+ )?(?:notice|terminat|expir))
""")
_FOR_PERIOD = phrase(rf"""
    (?:(?:for|be|is|means|lasts?|runs?|continues?|has|have|(?:term|period|duration) of|{_ENDS}
        |(?<=term)|(?<=:))
    (?:,? (?:an?|the|initial|original|fixed|minimum|firm|at|least|term|period|of|on|upon|date|day
        |that|which|is|end|expiry|expiration|its|full|total|not less than))*
    |{_EITHER}) \(?(?P<period>{PERIOD}){_NOT_NOTICE}
""")
_OPEN = phrase(r"""
    (?:until|till) (?:such time as )?(?:(?:it|this agreement) is )?(?:\w+ )?
        (?:terminated|cancell?ed|ended|termination (?!of|or exp|date))
    |(?:until|till) (?:either|one|a|you|we)\b[^,;]{0,60}(?:terminat|cancel|end|notice)
    |perpetu|indefinite|no (?:fixed|set) (?:term|end)|month[ -]to[ -]month|unlimited (?:period|term)
    |(?:end|terminate) when terminated
""")
_WHILE = r"(?:until|(?:so|as) long as|while|(?:expire|end|terminate)s? (?:up)?on the(?= \w+ of))"
_ORDERS = phrase(rf"{_WHILE}[^;]{{0,90}}\b(?:orders?|statements? of work|sows?|schedules)\b")
_EVENT = phrase(rf"{_WHILE}|{_EITHER}|co-?termin|for the (?:duration|life)")
_AT_LEAST = phrase(r"""
    (?:lat|long)(?:er|est) (?:to occur )?of|whichever \w+ (?:the )?(?:later|last|longer)|last to occur
    |at least (?:an? )?(?:\w+ ){0,3}@p\d+(?!\d|'| (?:prior|before|written|notice|in adv))|minimum
""")
_FROM = pattern(r"""
    \)?(?:[ -](?:initial )?(?:term|period))?,? (?:(?:which|that|and) (?:shall |will )?|to )?
    (?:(?:immediately )?(?:from and after|from|after|following|of|subsequent to|as of|as from)
    |(?:commenc|begin|start|effective|count|calculat|measur)\w*(?: (?:on|upon|from|as of|with|at))?)
    (?: and including)? (?=\S)
""")
_BEGINS = phrase(r"""
    (?:(?:commenc(?:e|es|ed|ing)|begin\w*|began|start(?:s|ed|ing)?|effective|effect|force)
        (?: (?:as of|as from|up?on|on|from|with|at|when|once|after)\b|(?= @d))
    |from(?= @d)) (?=\S)
""")
_EXTENDED = phrase(r"""
    (?:is|are|be|been|hereby) (?:hereby |further )*(?:extended|renewed)\b
    |(?:hereby|agrees? to|elects? to|exercis\w+ [^.;]{0,30}to|we) (?:further )?(?:extend|renew)s?\b
""")
_WHAT_IS_EXTENDED = phrase(r"(?:term|agreement|contract|lease|(?:expiration|expiry|end) date)\b")
_NOT_YET = phrase(r"""
    (?:may|automatic\w*|option to(?<!its option to)|unless|if|successive|not|can|could|whereas
    |warranty|payment|deadline|insurance|exclusiv\w+|each|any)\b
""")
_ITSELF = re.compile(r"this .*(?:amendment|addendum|letter)")
_SWAP = phrase(r"replac|substitut|chang|delet|in lieu|in place|instead|amended from")
_ANOTHER_MATTER = pattern(r"(?i)warrant|confiden|compet|solicit|insur|surviv|escrow|guarant")


def read_ending(said: Statement, beside: Sequence[Span]) -> Ending | None:
    """The sentences `beside` it may say when the term starts."""
    if extension := _extension(said) or _swap(said):
        return extension
    for subject in _SUBJECT.finditer(said.text):
        if _is_own(said, subject) and (ending := _ending(said, subject, beside)):
            return replace(ending, of_itself=_ITSELF.search(subject[0]) is not None)
    if said.under_term_heading and re.match(rf"(?:for |from )?(?:{PERIOD}|{DATE})", said.text):
        return read_ending(replace(said, text=f"the term is {said.text}"), ())
    return None


def _is_own(said: Statement, subject: re.Match[str]) -> bool:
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


def _ending(said: Statement, subject: re.Match[str], beside: Sequence[Span]) -> Ending | None:
    text, start = said.text, subject.end()
    end = renewing.start() if (renewing := _RENEWING.search(text, start)) else len(text)
    if subject["last_day"]:
        given = re.match(rf"(?::| shall| will| be| is| means?| now)* ({DATE})", text[start:])
        return _on_day(said, said.day(given[1])) if given else None
    dated, period = _ON_DATE.search(text, start, end), _FOR_PERIOD.search(text, start, end)
    day = None
    if dated:
        day = said.day(dated["date"]) if dated["date"] else named_day(said.case, dated["name"])
    fixed = min((match.start() for match in (dated, period) if match), default=end)
    for limit, words in ((Limit.NONE, _OPEN), (Limit.ORDERS, _ORDERS)):
        if (found := words.search(text, start, end)) and found.start() < fixed:
            return Ending(limit, said.cite())
    ending = _for_period(said, period, beside) if period else None
    if day and (day.value or not ending):
        since = ending.since if ending else _start(said)
        ending = replace(_on_day(said, day), since=since, length=ending.length if ending else None)
    if ending:
        return replace(ending, at_least=_AT_LEAST.search(text, subject.start(), end) is not None)
    return Ending(Limit.EVENT, said.cite()) if _EVENT.search(text, start, end) else None


def _on_day(said: Statement, day: Day) -> Ending:
    if day.value is None:
        return Ending(Limit.EVENT if day.name else Limit.HIDDEN, said.cite())
    return Ending(Limit.DATE, said.cite(), day)


def _for_period(said: Statement, found: re.Match[str], beside: Sequence[Span]) -> Ending:
    period, wording = said.period(found["period"]), said.wording(found["period"])
    if (length := length_of(period)) is None:
        return Ending(Limit.HIDDEN, said.cite())
    if counted := _FROM.match(said.text, found.end()):
        since = day_at(said, counted.end())
    else:
        nearby = (statement(said.case, said.clause, span) for span in beside)
        starts = (_start(other) for other in nearby if _SUBJECT.search(other.text))
        since = _start(said) or next(filter(None, starts), None) or unstated_start(said.case)
    in_parts = re.match(rf",? (?:and|plus) (?:{PERIOD}|a half|any|the)", said.text[found.end() :])
    odd_years = re.search("contract|(?:calendar|full) year", wording)
    return Ending(
        Limit.PERIOD,
        said.cite(),
        length=length,
        since=since,
        on_anniversary="anniversary" in wording,
        unclear_length=bool(period.figure.doubtful or in_parts or odd_years),
    )


def _start(said: Statement) -> Day | None:
    begins = _BEGINS.search(said.text)
    return day_at(said, begins.end()) if begins else None


def _extension(said: Statement) -> Ending | None:
    text = said.text
    verb = _EXTENDED.search(text)
    if not verb or not _WHAT_IS_EXTENDED.search(text) or _NOT_YET.search(text, 0, verb.end()):
        return None
    if re.search("successive|unless [^,]{0,80}noti|automatic", text[verb.end() :]):
        return None
    ends = re.findall(rf"\b(?:{_ENDS}|to){_SMALL} ({DATE})", text[verb.end() :])
    if ends:
        return replace(_on_day(said, said.day(ends[-1])), extends=True)
    more = re.search(rf"\b(?:for|by)\b[^@]{{0,40}}({PERIOD}){_NOT_NOTICE}", text[verb.end() :])
    if not more or (length := length_of(period := said.period(more[1]))) is None:
        return None
    counted = _FROM.match(text, verb.end() + more.end())
    since = day_at(said, counted.end()) if counted else None
    return Ending(
        Limit.PERIOD,
        said.cite(),
        length=length,
        since=since if since and since.value else None,
        unclear_length=period.figure.doubtful,
        extends=True,
    )


def _swap(said: Statement) -> Ending | None:
    """One date put for another. Whether it is the term's shows only beside the agreement."""
    if len(said.dates) < 2 or not _SWAP.search(said.text):
        return None
    old, new = said.dates[-2:]
    if re.search(
        rf"(?:for|in lieu of|in place of|instead of) \"? ?@d{len(said.dates) - 1}", said.text
    ):
        old, new = new, old
    if not (old.value and new.value):
        return None
    day = Day(new.value, ambiguous=new.ambiguous)
    return Ending(Limit.DATE, said.cite(), day, extends=True, replaces=old.value)
