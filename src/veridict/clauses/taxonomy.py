"""The nine types of clause, and the type that a drafter's heading announces."""

import re
from enum import StrEnum
from functools import lru_cache


class ClauseType(StrEnum):
    INDEMNITY = "Indemnity"
    TERMINATION = "Termination"
    WARRANTY = "Warranty"
    LIABILITY = "Liability"
    CONFIDENTIALITY = "Confidentiality"
    IP = "IP"
    PAYMENT = "Payment"
    DEFINITIONS = "Definitions"
    OTHER = "Other"


# The first match wins: "Termination Fees" is Termination and "IP Indemnification" is IP, as in
# the PRD's table, while "Attorneys' Fees" is boilerplate and no term of payment.
_HEADINGS = (
    (
        ClauseType.OTHER,
        r"attorney|legal fees|broker|finder|survival|further assurance|severab|counterpart",
    ),
    (ClauseType.DEFINITIONS, r"definitions|defined terms|definitional|^interpretation$"),
    (ClauseType.IP, r"intellectual property|\bipr?\b"),
    (ClauseType.INDEMNITY, r"indemni|hold harmless|third.party claims?|defen[sc]e of claims?"),
    (ClauseType.TERMINATION, r"\bterminat|cancellation"),
    (ClauseType.WARRANTY, r"warrant[yi]|representations?\b|^disclaimers?$"),
    (
        ClauseType.LIABILITY,
        r"(?:limit|exclu|cap\b|disclaim|waiver).*(?:liabilit|damages)|^(?:no )?liability$"
        r"|liability (?:cap|limit)|(?:consequential|indirect|special) (?:damages|loss)",
    ),
    (ClauseType.CONFIDENTIALITY, r"confidential|non-?disclosure|secrecy|proprietary information"),
    (
        ClauseType.IP,
        r"patent|trade ?marks?|copyright|invention|proprietary rights|work product|infringement"
        r"|licen[sc]e grants?|grants? of licen[sc]e|^licen[sc]es?(?: to .*)?$"
        r"|sublicens|^ownership$",
    ),
    (
        ClauseType.PAYMENT,
        r"payments?\b|\bfees?\b|\bprices?\b|pricing|invoic|royalt|^compensation$|^consideration$"
        r"|salary|^commissions?$|remuneration|^charges$|billing|^rent$",
    ),
    (
        ClauseType.OTHER,
        r"governing law|(?:choice of|applicable) law|entire agreement|^notices?$|^assign|waivers?$"
        r"|amendments?\b|modification|headings|captions|force majeure|successors|binding effect"
        r"|jurisdiction|venue\b|arbitration|dispute|jury|independent contractor|relationship"
        r"|third.party benefici|^insurance$|non-?compet|non-?solicit|specific performance"
        r"|compliance with law|^duties|integration|^exclusivity$|^publicity$|^audits?$|^records$",
    ),
)
_PATTERNS = tuple((kind, re.compile(pattern)) for kind, pattern in _HEADINGS)


def types_in_heading(heading: str) -> list[ClauseType]:
    """Every type that a heading names, the ruling one first: "Warranty; Indemnity" names two."""
    words = heading.lower()
    return list(dict.fromkeys(kind for kind, pattern in _PATTERNS if pattern.search(words)))


@lru_cache(maxsize=4096)
def type_of_heading(heading: str) -> ClauseType | None:
    """None for a heading that says nothing of the type, such as "General"."""
    return next(iter(types_in_heading(heading)), None)
