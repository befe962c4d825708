"""Who the parties of a room are, through spellings, slips and changes of name."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from veridict.analysis.facts.names import is_company
from veridict.analysis.facts.roles import is_usual_role
from veridict.analysis.particulars.instruments.records import PRINCIPAL
from veridict.deal.families.index import Index
from veridict.deal.names import company_key, compare_names, first_word
from veridict.deal.room import Paper

_FEWEST_DEALINGS = 3
_BADLY_MISREAD = 0.85
_MEANT = {"0": "o", "1": "l", "i": "l", "5": "s", "rn": "m"}
_MISREAD = re.compile(r"rn|i|(?<!\d)[015](?=[a-z])")


class Entities:
    """Each party is known by one key."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._same: dict[str, str] = {}
        self._names: Index[str] = Index()
        self._parties: dict[str, frozenset[str]] = {}
        # Clean agreements spell names best, and two of them that differ have two parties.
        for paper in sorted(papers, key=_may_misspell):
            for name in _party_names(paper):
                self._enrol(name, _may_misspell(paper))
        for paper in papers:
            for one, other in paper.particulars.instrument.renamings:
                self._same[self._enrol(one, True)] = self._enrol(other, True)
        self._parties = {paper.path: self._keys(_party_names(paper)) for paper in papers}
        self.common = _most_common(self._parties.values())
        """The target, in all likelihood. That two papers share it says little."""

    def parties(self, paper: Paper) -> frozenset[str]:
        return self._parties[paper.path]

    def named(self, paper: Paper) -> frozenset[str]:
        """Its parties, and any other party of the room that it names."""
        return self.parties(paper) | self._keys(paper.particulars.instrument.names)

    def _keys(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(key for name in names if (key := self._known(name) or self._like(name)))

    def _enrol(self, name: str, loosely: bool) -> str:
        key = _key(name)
        if key not in self._same:
            self._same[key] = (loosely and self._like(name)) or key
            self._names.add(name, _handles(name))
        return self._known(name) or key

    def _known(self, name: str) -> str | None:
        key = self._same.get(_key(name))
        while key is not None and self._same[key] != key:
            key = self._same[key]
        return key

    def _like(self, name: str) -> str | None:
        near = self._names.find(_handles(name))
        keys = {self._known(other) for other in near if compare_names(name, other)}
        return keys.pop() if len(keys) == 1 else None


def any_alike(keys: Iterable[str], others: Collection[str]) -> bool:
    """Whether a worse slip than `compare_names` allows could make one of the other."""
    pairs = ((key, other) for key in keys for other in others if not re.search(r"\d$", key))
    return any(SequenceMatcher(None, *pair).ratio() >= _BADLY_MISREAD for pair in pairs)


def _key(name: str) -> str:
    return _MISREAD.sub(lambda slip: _MEANT[slip[0]], company_key(name))


def _may_misspell(paper: Paper) -> bool:
    instrument = paper.particulars.instrument
    return instrument.scanned or instrument.kind not in PRINCIPAL or instrument.subject is not None


def _party_names(paper: Paper) -> list[str]:
    names = (party.name.removeprefix("Mr. ").removeprefix("Ms. ") for party in paper.file.parties)
    return [
        name
        for name in names
        if company_key(name) and (is_company(name) or not is_usual_role(name))
    ]


def _handles(name: str) -> list[tuple[str, str]]:
    """One slip cannot spoil them all."""
    key = _key(name)
    return [("word", first_word(name)), ("head", key[:3]), ("tail", key[-9:]), ("mid", key[3:8])]


def _most_common(casts: Iterable[frozenset[str]]) -> frozenset[str]:
    dealings: defaultdict[str, set[frozenset[str]]] = defaultdict(set)
    for cast in casts:
        for party in cast if len(cast) > 1 else ():
            dealings[party].add(cast)
    least = max(_FEWEST_DEALINGS, max(map(len, dealings.values()), default=0) / 3)
    return frozenset(party for party, found in dealings.items() if len(found) >= least)
