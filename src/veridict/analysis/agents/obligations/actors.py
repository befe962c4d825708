"""Tells a party from a thing, and names it by its role."""

import re

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.excerpts import capitalised
from veridict.analysis.agents.obligations.wording import COLLECTIVES, HONORIFIC, PERSONS, THINGS
from veridict.analysis.terms.parties import is_named
from veridict.analysis.terms.patterns import joined, pattern
from veridict.analysis.terms.roll import ROLES

EACH_PARTY = "Each party"
THAT_PARTY = "That party"

_WORD = joined(r"""
    (?!(?i:shall|will|must|may|and|or|nor|the|if|that|then|neither|each|upon|be|to|not|is|for|by|of
    |should|have|agrees?)\b)\d?[A-Zi]
""")
_NAME = rf"(?:{_WORD}(?:(?<!i)|(?=-?[A-Z]))[\w&-]*(?:\.\w+)*|e[A-Z]\w+)"
_ACTOR = joined(rf"""
    (?:(?i:(?:the|each|either|both|such|that(?= party)|said|any|an?|all|no|every) )?
    (?:(?i:(?:(?:other|applicable|relevant|respective|recipient|(?:non-? ?)?[a-z]+(?:ing|ed)) )?
        part(?:y|ies))
        (?: [A-D]\b| hereto| to this Agreement)?
    |(?:applicable |relevant |{HONORIFIC} )?{_NAME}(?: {_NAME}){{0,4}}(?:, (?:Inc|LLC|Ltd)\.?)?
    |{"|".join(sorted(ROLES))}|arbitrators?|recipient|undersigned)
    |(?i:you|we|us))(?![\w'])
""")
_RETINUE = joined(r"""
    (?:,? (?:and/or|and|or|nor)|,) (?:any |each |all )?(?:of )?(?:its|their|his|her|your|our)
    (?: respective)? [\w-]+(?: [A-Z]\w+)?
    (?:(?:, [\w-]+){0,8},? (?:and/or|and|or) (?!the\b)[\w-]+)?
""")
ACTORS = joined(rf"""
    (?P<none>(?i:neither of|none of|neither) )?(?i:each of |both |either of |any of )?
    (?P<who>{_ACTOR}(?:(?:, {_ACTOR}){{0,4}},? (?:and/or|and|or|nor) {_ACTOR})?)(?:{_RETINUE})?
""")
JOINT = re.compile(r",? (?:and/or|and|or|nor) |, (?!Inc|LLC|Ltd)")
_DETERMINER = re.compile(r"(?i)^(?:the|each|either|both|such|that|said|any|an?|all|no|every) ")
# "The JSC" is a committee, and "ACME" with no article is a company.
_INITIALS = re.compile(r"[Tt]he (?!SEC)[A-Z]{1,3}C|(?!IP|VAT|GST|API)[A-Z]{3,4}")
_TITLED = re.compile(HONORIFIC)
_STRANGER = re.compile("(?i)third.part")
_SIDE = pattern(r"(?i)(?:(?:respective )?part(?:y|ies)|us)(?: hereto| to this agreement)?")


class Actors:
    def __init__(self, case: Case) -> None:
        self._cast = case.parties
        self._roles: dict[str, str | None] = {}

    def name(self, words: str, surely_a_person: bool = False) -> str | None:
        """Such as "Buyer and Seller". None where the words name a thing."""
        names = JOINT.split(words)
        roles = [self._role(name) for name in names]
        if not (surely_a_person or (roles[0] and roles[-1])):
            return None
        if len(names) > 1 and EACH_PARTY in roles:
            return capitalised(words)
        nouns = (_DETERMINER.sub("", name) for name in names)
        *others, last = dict.fromkeys(r or noun for r, noun in zip(roles, nouns, strict=True))
        joint = next((word for word in ("and/or", "or") if f" {word} " in words), "and")
        return f"{', '.join(others)} {joint} {last}" if others else last

    def _role(self, words: str) -> str | None:
        if words not in self._roles:
            self._roles[words] = self._look_up(words)
        return self._roles[words]

    def _look_up(self, words: str) -> str | None:
        noun = _DETERMINER.sub("", words)
        if _SIDE.fullmatch(noun) and words != "us":
            particular = words.lower().startswith(("such ", "that ", "said ", "the party"))
            return THAT_PARTY if particular else EACH_PARTY
        last = noun.rpartition(" ")[2].lower()
        if (last in COLLECTIVES or _TITLED.match(noun)) and not _STRANGER.match(noun):
            return capitalised(noun)
        token = self._cast.mask(words if words.lower().startswith("the ") else noun)
        role = self._cast.named([token])[0] if token[:1] == "@" and is_named(token) else None
        sure = role and self._cast.is_sure(token) and noun.lower() != f"{role.lower()}s"
        # "The Trust" is a role already, and another in its place could be somebody else's.
        others = () if words.lower().startswith("the ") and " " not in noun else ROLES
        if role and sure and role.lower() in (noun.lower(), *others):
            return role
        person = last in PERSONS or last.removesuffix("s") in ROLES or last in ("you", "we")
        person = person or _INITIALS.fullmatch(words) is not None
        thing = noun.endswith("s") or last in THINGS or noun.startswith("Form ")
        known = role and (self._cast.is_sure(token) or not thing)
        return capitalised(noun) if (person or known) and not _STRANGER.match(noun) else None
