"""The claims that a limit on liability does not reach."""

import re

from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import joined, named_in, pattern, phrase
from veridict.analysis.terms.quantities.money import sums

CARVE_OUTS = {
    "fraud": phrase(r"fraud|dishonest|deceit"),
    "gross_negligence": phrase(r"gross(?:ly)? negligen|gross fault"),
    "wilful_misconduct": phrase(r"""
        (?:will?ful+|intentional|deliberate)(?:ly)?(?! infring| misrep)\b|on purpose|intent\b
        |bad faith
    """),
    "confidentiality": phrase(r"confiden|non-?disclosure|secrecy|secrets\b"),
    "death_or_injury": phrase(
        r"death|(?:personal|bodily|physical) (?:injur|harm)|injur\w+ to (?:any )?person|kill"
    ),
    "indemnity": phrase(r"indemn|hold harmless"),
    "ip_infringement": phrase(
        r"infring|misappropriat|intellectual property|proprietary rights|ip\b"
    ),
    "data_breach": phrase(r"""
        data (?:breach|protection|security|privacy)|security (?:breach|incident)
        |personal (?:data|inform)
        |privacy|gdpr
    """),
    "payment": phrase(r"""
        payment obligations?|(?:obligations?|duty|failure|liability) to (?:pay|make payment)
        |non-?payment
        |unpaid|(?:fees|charges|amounts|sums|invoices|royalties|payments?) (?:\w+ )?
            (?:due|owed|owing)
        |payment of (?:the |any |all )?(?:fees|charges|amounts|royalt|invoices|price)
    """),
}
_EXCEPT = joined(r"""
    \b(?:except(?:ing)?|other than|save (?:for|in|as|where|that)|excluding|apart from|aside from
        |unless
    |with the exception of|subject to|without prejudice to|without limiting|absent
    |in the absence of|but not)\b
""")
_MAIN_CLAUSE = joined(r"""
    (?:in no (?:event|case)|whether (?:arising|in|based)|even if|under no|neither|no @|nor shall
    |(?<=, )(?:@\w+(?:'s?)? (?:shall|will|is|total|aggregate|liab|max|entire|cumul|sole)
        |the (?:total|aggregate|maximum|liab|entire|cumul|most))
    |(?<!\bnot )(?:shall|will|may) (?:not|in no|be limited)|(?:is|are) (?:limited|capped)|exceed)
""")
_EXCEPTION = re.compile(
    rf"\((?={_EXCEPT})(?:[^()]|\([^()]*\))*\)|{_EXCEPT}.*?(?=(?<!\w){_MAIN_CLAUSE}|$)"
)
_DISAPPLIES = phrase(r"""
    (?:not|n't|never) (?:\w+ ){0,3}?
        (?:apply|applies|applicable|limit\b|cover|protect|help|be available|benefit|restrict
            |extend to
            |affect|count)
    |(?:not|nothing|neither|no|none)\b[^;]{0,140}?\b
        (?:limits?|excludes?|restricts?|caps?|applies|apply)
        \b(?! of| on)
    |lifted|removed|falls away|disapplied|waived for|excepted|carved out|inapplicable
    |(?:sits?|falls?|is|are) outside
    |unlimited|uncapped
    |without (?:any )?(?:limit|cap)\b|no (?:limit|cap|ceiling)\b
    |not (?:be )?(?:limited|capped|subject to)(?<!but not limited)(?! to [^t])
    |outside (?:the|this|that)|excluded from|exempt|(?:fully|in full) liable|liable in full
""")
_ABOUT_LIMITS = phrase(r"""
    liab|limit|cap|exclusion|foregoing|ceiling|excepted|carved|this (?:section|clause)|that\b|^it\b
""")
_CITES = phrase(r"(?:sections?|articles?|clauses?|paragraphs?) ?[\divx]")
_INSIDE = re.compile(
    r"\b(?:including|even for|and also applies|applies even|also applies)\b[^;]*?(?=\bbut\b|$)"
)
_OWN_NUMBER = re.compile(
    r"\b(?:this|in|of) (?:section|article|clause|paragraph)s? [\d.()a-z]+(?: and [\d.]+)?"
)
_NEW_THOUGHT = pattern(r"""
    (?:[,;] | )(?:but|provided|however)\b(?! not)|,? and (?=its|@|liability for|does not|will not)
""")
_ANOTHER_PROMISE = phrase(
    r"(?:shall|will|agrees to) (?:\w+,? (?:and )?){0,2}(?:indemnify|defend|reimburse)"
)
_PROVISO = re.compile(r"\b(?:provided|except|unless|other than|but(?! not))\b(?:(?! whether ).)*")
_LIMITS_AT_LARGE = phrase(r"""
    nothing in this agreement|foregoing limit|limitations? (?:of|on) liability|notwithstanding
    |caps?\b
""")
_OWN_TERM = re.compile(r"excluded (?:claims?|liabilit\w+|matters?|losses|obligations)")


def without_exceptions(text: str) -> str:
    return _EXCEPTION.sub("  ", text)


def carve_outs(
    passage: Passage, limits: list[Sentence], higher: list[Sentence], exclusions: list[Sentence]
) -> tuple[tuple[str, ...], bool]:
    """The kinds of claim left unlimited, and whether that list is in doubt."""
    carving = {
        s: " ".join(_carving_words(s, s in limits, s in higher))
        for s in passage.wide
        if s in limits or s not in exclusions
    }
    passage.rely_on(*(s for s, words in carving.items() if _kinds([words]) or _CITES.search(words)))
    cited, unsure = _by_reference(passage, " ".join(carving.values()), limits)
    kinds = named_in(" ".join([*carving.values(), cited]), CARVE_OUTS)
    missed = _kinds(_unread(passage, limits, higher, exclusions)) - {*kinds}
    # A neighbouring clause may be lifting some other limit than this one.
    sure = [
        words
        for s, words in carving.items()
        if s in limits or _LIMITS_AT_LARGE.search(s.text) or s.nearness < Nearness.SECTION
    ]
    return kinds, bool(unsure or missed or {*kinds} - _kinds([*sure, cited]))


def _kinds(texts: list[str]) -> set[str]:
    return set(named_in(" ".join(texts), CARVE_OUTS))


def _unread(
    passage: Passage, limits: list[Sentence], higher: list[Sentence], exclusions: list[Sentence]
) -> list[str]:
    """Words near the limit that would be carve-outs if they were worded as we expect."""
    near = [*passage.core, *(s for limit in limits for s in passage.following(limit, 1))]
    accounted = [*limits, *higher, *exclusions]
    provisos = [_PROVISO.search(limit.text) for limit in limits if limit not in higher]
    return [
        *(s.text for s in near if s not in accounted and not _INSIDE.search(s.text)),
        *(proviso[0] for proviso in provisos if proviso and not sums(proviso[0])),
        # Exceptions to the waiver of consequential loss may or may not be meant for the cap too.
        *(e for s in exclusions if s not in limits for e in _EXCEPTION.findall(s.text)),
    ]


def _carving_words(sentence: Sentence, is_limit: bool, is_higher_cap: bool) -> list[str]:
    text = sentence.text
    parts = _NEW_THOUGHT.split(text)
    lifts = [part for part in parts if _DISAPPLIES.search(part)]
    if is_limit:
        lifts = [part for part in lifts if part is not parts[0] and not sums(part)]
        # "Except that liability for X is limited to $5M" is a higher cap, not a carve-out.
        excepted = _EXCEPTION.findall(text)
        return [*(e for e in excepted if not sums(e) and "except that liability" not in e), *lifts]
    far = sentence.nearness is Nearness.SECTION
    if not _ABOUT_LIMITS.search(text) or (far and not re.search(r"liab|limitation|\bcap", text)):
        return []
    if _ANOTHER_PROMISE.search(text):
        return []
    if lifts and not is_higher_cap:
        return [_OWN_NUMBER.sub("", " ".join(lifts), count=1)]
    return [_INSIDE.sub("", part) for part in lifts]


def _unexplained(text: str) -> list[str]:
    """The items of an exception that cite a section without saying what it is about."""
    items = re.split(r"[,;]| (?:or|and) (?!\d)", text)
    return [item for item in items if _CITES.search(item) and not named_in(item, CARVE_OUTS)]


def _by_reference(passage: Passage, text: str, limits: list[Sentence]) -> tuple[str, bool]:
    """Words for what cited sections and defined terms are about, and whether any stayed unread."""
    words, unsure = [], False
    for item in _unexplained(text):
        clauses = list(passage.cited(item))
        unsure = unsure or not clauses
        for clause in clauses:
            if not any(clause.span.overlaps(limit.span) for limit in limits):
                topic, sure = _topic(clause)
                words.append(topic)
                unsure = unsure or not sure
                passage.rely_on(clause)
    if _OWN_TERM.search(text) and (defined := passage.definition(_OWN_TERM)):
        words.append(defined.text)
        passage.rely_on(defined)
    return " ".join(words), unsure


def _topic(clause: Sentence) -> tuple[str, bool]:
    """The words that say what a cited clause is about, and whether they can be trusted."""
    own_heading, opening = clause.heading.partition(" / ")[0], clause.text[:300]
    if heading := next((h for h in (own_heading, clause.heading) if _kinds([h])), None):
        return heading, True
    if _DISAPPLIES.search(opening) and "liab" in opening:
        return clause.text, True
    return opening, bool(own_heading) and not _kinds([opening])
