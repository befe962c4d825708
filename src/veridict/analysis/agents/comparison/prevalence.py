"""How common each departure is: counted in a named corpus, and in the room."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from veridict.analysis.agents.comparison.library import Library
from veridict.analysis.agents.comparison.profiles import Profile

COUNTS_FILE = "prevalence.json"
_FEWEST_FOR_A_SHARE = 20


@dataclass(frozen=True, slots=True)
class Count:
    departing: int
    read: int
    """Contracts that have the provision, and in which the point could be read."""


class Counted(BaseModel):
    fingerprint: str
    """Of the position as it was when counted."""
    departing: int
    read: int


class Survey(BaseModel):
    source: str
    contracts: int
    caveat: str
    counts: dict[str, Counted]


class Prevalence:
    def __init__(self, library: Library, profiles: Iterable[Profile] = ()) -> None:
        self._fingerprints = {
            entry.feature(name): entry.fingerprint(name)
            for entry in library.entries.values()
            for name in entry.positions
        }
        self._kept: Counter[str] = Counter()
        self._departed: Counter[str] = Counter()
        self.contracts = 0
        for profile in profiles:
            self._kept.update(profile.kept)
            self._departed.update(profile.departed)
            self.contracts += 1

    def in_corpus(self, feature: str) -> Count | None:
        """None for a position that the user added or changed."""
        counted = shipped_survey().counts.get(feature)
        if counted and counted.read and counted.fingerprint == self._fingerprints.get(feature):
            return Count(counted.departing, counted.read)
        return None

    def in_room(self, feature: str) -> Count | None:
        read = self._departed[feature] + self._kept[feature]
        return Count(self._departed[feature], read) if read else None

    def sentence(self, feature: str) -> str | None:
        """A room in which only one contract could be read says nothing of what is usual."""
        corpus, room = self.in_corpus(feature), self.in_room(feature)
        places = []
        if corpus:
            survey = shipped_survey()
            places.append(f"{_share(corpus)} among {survey.contracts} from {survey.source}")
        if room and room.read > 1:
            places.append(f"{_share(room)} in this room")
        return f"Found in {', and in '.join(places)}. Machine-read." if places else None

    def survey(self, source: str, caveat: str) -> Survey:
        """The room's counts, in the form in which the corpus's are shipped."""
        counts = {
            feature: Counted(fingerprint=fingerprint, departing=count.departing, read=count.read)
            for feature, fingerprint in self._fingerprints.items()
            for count in [self.in_room(feature) or Count(0, 0)]
        }
        return Survey(source=source, contracts=self.contracts, caveat=caveat, counts=counts)


@cache
def shipped_survey() -> Survey:
    shipped = files("veridict.analysis.agents.comparison") / COUNTS_FILE
    return Survey.model_validate_json(shipped.read_bytes())


def _share(count: Count) -> str:
    share = count.departing / count.read
    percent = f" ({share:.0%})" if count.read >= _FEWEST_FOR_A_SHARE and share >= 0.01 else ""
    return f"{count.departing} of {count.read} comparable contracts{percent}"
