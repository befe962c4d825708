"""Whether consent is needed, from whom, and how freely it may be refused."""

import re

from veridict.analysis.terms.grammar import tokens
from veridict.analysis.terms.parties import PARTY
from veridict.analysis.terms.passage import Sentence
from veridict.analysis.terms.patterns import gap, joined, named_in, pattern, phrase

CONSENT = joined(r"""
    (?:consent\w*|approv(?:al|es|ed)|permission|authori[sz](?:ation|ed|es)|say-so|sign-?off|go-ahead
    |sign(?:s|ed)? off|(?<!\w)okay(?:s|ed)?|green light|blessing|(?<='s )licence|leave of
    |ask(?:s|ing)? (?:first|@\w+ first)
    |(?:written|prior|mutual|express|@\w+'s) agreement|agreement of
    |in writing signed|(?:first|has|have|@\w+) agree[sd]\b(?! (?:not|that|to (?!it|the)))
    |agree[sd]? (?:to )?in writing
    |(?<=, )agrees(?=\.|,)|says (?:yes|so)|allows? it|permits? it)
""")

_STANDARDS = {
    "sole_discretion": phrase(r"""
        (?:sole|absolute|unfettered|complete|entire|own|full)(?: and \w+)? (?:discretion|judg)
        |(?<!not )(?<!not be )(?<!never )
            (?:withh[eo]ld|refuse|den[yi]|decline|say no)\w*[^;.]{0,40}?
            (?:(?:any|whatever) (?:or no )?reason|no reason|without (?:giving )?(?:a |any )?reason\b
            |arbitrar|whim|at will|(?:its|their|@\w+'s) discretion|however unreasonabl
            |(?:as|if) it (?:sees|thinks|pleases|likes|chooses|wishes|wants))
        |(?:entirely|wholly|solely|completely) (?:at|in|within|up to)|for any reason or (?:for )?no
        |no (?:duty|obligation) to (?:be|act) reasonabl|free to (?:refuse|withhold|say no)
        |need not (?:(?:give|have) (?:a |any )?reason|explain|justify|say why)
        |need not (?:act|be) reasonabl
        |may (?:be )?unreasonably
    """),
    "not_unreasonably_withheld": phrase(r"""
        (?:not|never|neither|no|cannot)\b[^;.]{0,70}?
            (?:unreasonabl[ye]|without (?:a )?
            (?:good|reasonable|valid|proper|sound) (?:reason|cause|ground))
        |(?<!duty to )(?<!obligation to )(?<!need not )(?:act(?:ing)? reasonably|be reasonable)
        |only[^;.]{0,30}?(?:reasonable (?:grounds|cause)|(?:good|sound|valid) (?:\w+ )?reason)
        |(?:must have|needs) (?:a )?(?:good|sound|valid|reasonable) (?:reason|ground)
        |unless (?:it|there) (?:has|is) (?:a )?(?:good reason|reasonable)
    """),
}
_ABOUT_REFUSING = phrase(rf"{CONSENT}|withh[eo]ld|refus|declin|say no|decid|answer")
_ANOTHER_CHOICE = phrase(r"discretion,? (?:may )?(?:be treated|terminate|assign|elect)")
_UNREAD_STANDARD = phrase(r"reasonabl|discretion|refus|withh[eo]ld|say no")
_CONSENT = phrase(CONSENT)
_CONSENTER = phrase(rf"""
    (?:consent|approval|permission|agreement|authori[sz]ation)
        (?: in writing)? (?:of|from|by) ({PARTY})
    |({PARTY})'s? (?:\w+,? ){{0,4}}
        (?:consent|approval|permission|agreement|sign-?off|go-ahead|say-so|blessing)
    |(?:unless|until|only if|only when|only after) ({PARTY})[ ,](?!has @)
    |(?:approved|consented to|agreed)(?: in writing| in advance)* by ({PARTY})
""")
_NOT_NEEDED = phrase(r"""
    (?:no|nor|neither \S+ (?:needs|requires)
        |(?:not|n't|never) (?:need|require|have to|be (?:required|obliged))|need not)
        \b(?:(?!without|unless|until|only)[^;]){0,40}$
""")
_NOT_REQUIRED = pattern(r"""
    [\w ]{0,30}\b(?:not|n't) (?:be )?(?:required|needed|necessary)|[\w ]{0,20}unnecessary
    | is not an? (?:condition|requirement)
""")
_FORBIDS = phrase(
    r"(?:not|no|neither|nor|never|cannot|none|prohibited)\b(?! (?:less|later|limited))"
)
_INVALID = phrase(
    rf"{gap(160)}\b(?:void|breach|default|no effect|ineffective|prohibited|forbidden|invalid)"
)


def consenter(text: str) -> tuple[str, ...]:
    """The token for whoever gives the consent that the text speaks of."""
    named = _CONSENTER.search(text)
    return tokens(named[0])[:1] if named else ()


def demands_consent(text: str) -> bool:
    """Whether the text mentions a consent other than to say that none is needed."""
    for mention in _CONSENT.finditer(text):
        before = text[max(0, mention.start() - 600) : mention.start()]
        if _NOT_NEEDED.search(before[-70:]) or _NOT_REQUIRED.match(text, mention.end()):
            continue
        if before.endswith("hereby "):
            continue
        waiver = re.search(r"\bwithout\b[^;]{0,60}$", before[-70:])
        limb = re.split(r"\b(?:provided|except|but|however|notwithstanding)\b", before)[-1]
        if limb.lstrip(" ,").startswith("without"):
            limb = text[mention.end() :]
        if not waiver or _FORBIDS.search(limb) or _INVALID.search(text, mention.end()):
            return True
    return False


def consent_standard(main: list[Sentence], related: list[Sentence]) -> tuple[str, bool]:
    """The standard that the main rule sets, and whether it is in doubt."""
    own, every = _standards(main), _standards(related)
    unread = not every and any(_UNREAD_STANDARD.search(s.text) for s in main)
    return (*own, *every, "unspecified")[0], len(every) > 1 or own != every or unread


def _standards(sentences: list[Sentence]) -> tuple[str, ...]:
    texts = (_ANOTHER_CHOICE.sub("", s.text) for s in sentences if _ABOUT_REFUSING.search(s.text))
    return named_in("; ".join(texts), _STANDARDS)
