"""Recognises a file that stands where a document should be.

A slip sheet, a shortcut, a lone cover or the sign-in page that a failed download saved has none of
the provisions. To report that would clear a contract that nobody has seen.
"""

import re

from veridict.analysis.facts.non_contracts import is_email
from veridict.documents.model import Document

_FEW_WORDS = 40
_LONGEST_NOTICE = 2000
_STATES_A_TERM = re.compile(
    r"""\b(?:shall|must|agrees?|hereby|waives?|consents?|terminates?|grants?|governed|amended
        |notice|we|(?:may|will)(?!\s(?:not\s)?be\b|\s\d))\b | [$€£]\s?\d | \d,\d{3}""",
    re.IGNORECASE | re.VERBOSE,
)
_BINDS = re.compile(r"\b(?:shall|agrees?|hereby)\b", re.IGNORECASE)
_SAYS_IT_IS_ELSEWHERE = re.compile(
    r"""\b(?:document|file|agreement|contract)\s(?:\w+\s){0,3}
        (?:withheld|removed|unavailable|not\savailable|not\sfound|uploaded|to\sfollow)
    | \bplaceholder | \bslip\s?sheet | \bclean\s(?:room|team) | \bpage\snot\sfound
    | \bsession\s(?:has\s)?(?:expired|timed) | \baccess\s(?:is\s)?denied
    | \b(?:sign|log)\s?in\s(?:again|to\s(?:view|continue|download))
    | \bprotected\sby\s(?:microsoft|azure) | \benable\sjavascript
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_stand_in(document: Document) -> bool:
    text = document.text
    if len(text) > _LONGEST_NOTICE or is_email(document):
        return False
    if _SAYS_IT_IS_ELSEWHERE.search(text):
        return not _BINDS.search(text)
    return 0 < len(text.split()) < _FEW_WORDS and not _STATES_A_TERM.search(text)
