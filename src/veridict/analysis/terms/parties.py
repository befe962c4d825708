"""The tokens that stand for the parties in a sentence.

Readers match lower-case text in which every mention of a party has become a token: "@0" for the
first party, "@each" for "either party", "@other" for "the other party", "@that" for "such party".
"""

import re
from collections.abc import Iterable

from veridict.analysis.findings import Contract
from veridict.analysis.terms.patterns import pattern, plain
from veridict.analysis.terms.roll import PRONOUNS, members_of, principals

EACH, OTHER, THAT = "@each", "@other", "@that"
PARTY = r"@(?:\d+|each|other|that)\b"

_SIDE = r"(?:part(?:y|ies)|sides?)(?: hereto| to this agreement| hereunder)?"
_MODAL = r"(?:may|can|shall|will|must|has|is|needs?|owes|gives)"
_COLLECTIVE = pattern(rf"""
    \b(?:(?P<none>(?:neither|no|none) (?:of the |one of the |of )?{_SIDE}|neither of (?:us|them)
        |neither(?= {_MODAL} (?!it|@)))
    |(?P<other>(?:the |any |each )?(?:other|non-?[a-z]+(?:ing|ed)) {_SIDE}|each other|one another
        |the other(?='s|[,.;)]| (?:{_MODAL}|in|for|of|on|at|and|or|if|with|within|under|against
            |except|save|unless|provided|which|from|agrees|consents|first|an?|any|written|notice
            |not|so|harmless|before|\d+)\b))
    |(?P<that>(?:such|that|said|the (?:[a-z]+ing|affected|acquired)) party)
    |(?P<each>(?:each|either|any|both|all|one|a|the)(?: one)?(?: of the(?: two)?)? {_SIDE}
        |(?:each|either|both) of (?:us|them)|either company|(?:either|each)(?= {_MODAL} )))\b
""")
_TOKENS = {"none": f"neither {EACH}", "other": OTHER, "that": THAT, "each": EACH}
_FEW = 8
_PRONOUN = re.compile(r"\b(?:your?|we|our|us(?! ?\$| dollars))\b")


def is_named(token: str) -> bool:
    """Whether a token stands for one party in particular."""
    return token[1:].isdigit()


class Cast:
    """A contract's parties."""

    def __init__(self, contract: Contract) -> None:
        members = members_of(contract)
        self._labels = [member.label for member in members]
        self._principals = principals(members)
        least = min((members[i].acts for i in self._principals), default=0)
        rest = [m.acts for i, m in enumerate(members) if i not in self._principals]
        silent = not least and any(member.acts > 2 * _FEW for member in members)
        self._crowded = silent or any(acts > max(least, _FEW) for acts in rest)
        roles = [self._labels[i].lower().removesuffix("s") for i in self._principals]
        self._muddled = len(set(roles)) < len(roles)
        self._index = {s: i for i, m in reversed(list(enumerate(members))) for s in m.spellings}
        self._pronouns = {
            form: self._index.pop(form, self._index.get(subject))
            for subject, forms in PRONOUNS.items()
            for form in reversed(forms)
        }
        names = "|".join(map(re.escape, sorted(self._index, key=len, reverse=True))) or "(?!)"
        self._mention = re.compile(rf"(?<![\w-])(the )?({names})s?(?!\w)", re.IGNORECASE)

    @property
    def complete(self) -> bool:
        """Whether "each party" can be spelt out with confidence."""
        return len(self._principals) == 2 and not (self._crowded or self._muddled)

    def mask(self, sentence: str) -> str:
        """The sentence in lower case, with a token for each mention of a party."""
        masked = self._mention.sub(self._token, plain(sentence).replace("@", " ")).lower()
        masked = _COLLECTIVE.sub(lambda match: _TOKENS[match.lastgroup or ""], masked)
        return _PRONOUN.sub(self._pronoun_token, masked)

    def named(self, tokens: Iterable[str]) -> tuple[str, ...]:
        """The roles that tokens stand for, in the order of the preamble."""
        return tuple(dict.fromkeys(self._labels[i] for i in sorted(self._indexes(tokens))))

    def others(self, tokens: Iterable[str]) -> tuple[str, ...]:
        """Tokens for the principal parties that are not among these."""
        taken = self._indexes(tokens)
        return tuple(f"@{index}" for index in self._principals if index not in taken)

    def in_role(self, *roles: str) -> tuple[str, ...]:
        """The token for the party in the first of these roles that the contract has."""
        return tuple(f"@{self._index[role]}" for role in roles if role in self._index)[:1]

    def is_sure(self, token: str) -> bool:
        """Whether a token surely stands for a party, or for the parties."""
        if not is_named(token):
            return self.complete
        return int(token[1:]) in self._principals and not self._muddled

    def _indexes(self, tokens: Iterable[str]) -> set[int]:
        found: set[int] = set()
        for token in tokens:
            found.update([int(token[1:])] if is_named(token) else self._principals)
        return found

    def _token(self, match: re.Match[str]) -> str:
        article, name = match.groups()
        index = self._index.get(name.lower())
        # "Another customer" is anyone; "Customer" and "the customer" are the party.
        if index is None or (
            name.islower() and not (article and name == self._labels[index].lower())
        ):
            return match[0]
        return f"@{index}"

    def _pronoun_token(self, match: re.Match[str]) -> str:
        index = self._pronouns[match[0]]
        return match[0] if index is None else f"@{index}" + "'s" * match[0].endswith("r")
