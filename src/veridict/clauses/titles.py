"""Headings, told from wording by emphasis where there is any, else by capitals and stops."""

import re
from dataclasses import dataclass

_LONGEST = 200
_MOST_WORDS = 24
_MOST_PLAIN_WORDS = 6

_SMALL_WORDS = re.compile(
    "a|an|and|or|nor|of|the|to|for|in|on|by|with|without|at|as|from|upon|under|into|not|no|etc|re"
    "|its|this|that|after|before|between|against|among|during|over|per|vs|than|if|be|is|are|but"
    "|regarding|concerning|relating|respect|prior|through|other|any|all|about|de|within|s"
)
_VERB = re.compile(
    r"""\b(?: (?i:shall|will|must|may|hereby|means?|agrees?|acknowledges?|is|are|was|were|has|have
                 |does|represents|undertakes|cannot)
        | owns|retains|pays|keeps
        | governs?|applies|apply|controls?(?=\ this)
        | survives|renews|expires|waives|disclaims|can|should
        | (?:grants|warrants|assigns|licenses)(?=\ (?:to|that|all|the|an?|[A-Z])) )\b""",
    re.VERBOSE,
)
_SENTENCE_LIKE = re.compile(r"(?:The|This|Each|Either|Neither|All|Any|You|We|It|See)\b|.*[\d\[]")
_SHOUTED_SENTENCE = re.compile(r"(?:EACH|EITHER|NEITHER|THIS|THE|EXCEPT|IN NO|UNDER NO|TO THE)\b")
_PLAIN_RUN = re.compile(r" [a-z]+(?: [a-z]+){5}")
_NAME_ENDING = re.compile(r"\b(?:inc|ltd|co|corp|mr|ms|mrs|dr)$", re.IGNORECASE)
_STRAY_LETTER = re.compile(r"(?<=[a-z])\(a\)$")
_WORD = re.compile(r"(?<![\w(])[^\W\d_][\w’'/-]*")
_NO_ABBREVIATION = r"(?<!\b[A-Z]\.[A-Z]\.)(?<!\bNo\.)(?<!\bvs\.)(?<!\bU\.)"
_SENTENCE_FOLLOWS = r"(?=[A-Z]\S*\ [a-z])"
# Each branch opens with a plain character, so that the search can skip all others.
_STOP = re.compile(
    rf"""\.{_NO_ABBREVIATION}(?=\s|$|[A-Z(“"][a-z])(?!\ [a-z]+[\ ,])
    | :(?=\s|$) | \t | —\ ?{_SENTENCE_FOLLOWS} | \ (?:—\ ?|[-–]{{1,2}}\ ){_SENTENCE_FOLLOWS}""",
    re.VERBOSE,
)
_SENTENCE_OPENER = (
    "The|This|There|Each|Either|Neither|None|No|If|In|At|All|Any|Upon|Except|Subject|During|For|As"
    "|You|We|Unless|Notwithstanding|Prior|From"
)
# With no stop after a heading, only the capital that starts the sentence shows where it ends.
_UNSTOPPED = re.compile(
    rf"""[A-Z][A-Z&/,;’'\ -]{{3,90}}?[A-Z](?=\ (?:(?:{_SENTENCE_OPENER})\b|[A-Z][a-z]+\ [a-z]))
    | (?!(?:{_SENTENCE_OPENER})\b)[A-Z][A-Za-z;’'\ -]{{2,70}}?[a-z]
      (?=\ (?:{_SENTENCE_OPENER})\ (?:[A-Z]\w+\ )?[a-z]{{2}})""",
    re.VERBOSE,
)
_PADDING = re.compile(r"[\s.:\-–—]*")
_DANGLING = re.compile(r"(?:[,;]|\b(?:and|or|of|the|to|by|a|in|with))$")


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    end: int
    """Where the wording after it starts."""


def read_title(text: str, start: int, end: int, emphasis_end: int = 0) -> Title | None:
    """The heading with which `text[start:end]` opens, alone or run in before its wording."""
    opening = text[start : min(end, start + _LONGEST)]
    if not opening or not (opening[0].isupper() or opening[0] in '[“"' or opening[0].isdigit()):
        return None
    length = _heading_length(opening, end - start, emphasis_end - start)
    if not length:
        return None
    heading = " ".join(opening[:length].split()).rstrip(".: ")
    padding = _PADDING.match(text, start + length, end)
    after = padding.end() if padding else end
    if len(heading) < 2 or (_NAME_ENDING.search(heading) and text.startswith("(", after, end)):
        return None
    return Title(_STRAY_LETTER.sub("", heading), after)


def is_title_case(words: str) -> bool:
    """Capitalised as a heading is, give or take a word that the drafter forgot."""
    if _PLAIN_RUN.search(words):
        return False
    found = _WORD.findall(words)
    if not 0 < len(found) <= _MOST_WORDS or _DANGLING.search(words):
        return False
    if len(found) > _MOST_PLAIN_WORDS and _SHOUTED_SENTENCE.match(words):
        return False
    plain = sum(word[0].islower() and not _SMALL_WORDS.fullmatch(word) for word in found)
    if verb := _VERB.search(words):
        # "Company May Terminate" is a heading; a disclaimer in capitals is not.
        return not plain and len(found) <= (4 if words.isupper() else 9) and not verb[0].islower()
    return plain <= len(found) // 5


def has_verb(words: str) -> bool:
    return _VERB.search(words) is not None


def _heading_length(opening: str, available: int, emphasis: int) -> int:
    stop = _STOP.search(opening)
    if stop is None and available > len(opening):
        length = 0
    else:
        length = stop.start() if stop else len(opening)
    phrase = opening[:length].rstrip()
    if 0 < emphasis < (length or len(opening)) - 1 and _is_emphasised_heading(opening, emphasis):
        return emphasis
    if is_title_case(phrase) or (emphasis >= length and _is_phrase(phrase, _MOST_WORDS // 2)):
        return length
    # "Limitation of liability. Neither party", but not the list item "Loss of profit."
    is_lead_in = stop is not None and (stop[0] == ":" or stop.end() >= available)
    if (
        not is_lead_in
        and _is_phrase(phrase, _MOST_PLAIN_WORDS)
        and not _SENTENCE_LIKE.match(phrase)
    ):
        return length
    unstopped = _UNSTOPPED.match(opening)
    return unstopped.end() if unstopped and is_title_case(unstopped[0]) else 0


def _is_emphasised_heading(opening: str, emphasis: int) -> bool:
    """A party's name or a defined term may be bold too, but the sentence runs on from it."""
    heading, rest = opening[:emphasis].rstrip(), opening[emphasis:].lstrip(" .:-–—")
    starts_sentence = (rest[:1].isupper() or rest[:1] in '("“') and not is_title_case(
        _STOP.split(rest, maxsplit=1)[0]
    )
    return starts_sentence and heading[0] not in '"“' and _is_phrase(heading, _MOST_WORDS)


def _is_phrase(words: str, most: int) -> bool:
    count = len(_WORD.findall(words))
    return 0 < count <= most and not _VERB.search(words) and not _DANGLING.search(words)
