"""The contracts that have reports of their own, the gravest first."""

from dataclasses import dataclass

from veridict.reports.overview import Listed
from veridict.reports.ranking import gravity
from veridict.results.risk import RATINGS
from veridict.service.board.rows import folded
from veridict.service.results.current import Conclusion

_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class Contract:
    document_id: str
    name: str
    folder: str
    title: str
    rating: str


@dataclass(frozen=True, slots=True)
class Contracts:
    items: tuple[Contract, ...]
    total: int
    words: str
    offset: int
    limit: int


def find_contracts(conclusion: Conclusion, words: str, offset: int) -> Contracts:
    wanted = set(folded(words).split())
    found = [
        (id, file) for id, file in conclusion.contracts.items() if not wanted or _has(file, wanted)
    ]
    found.sort(key=lambda each: gravity(each[1].overall_risk_rating, each[1].overall_risk_score))
    items = tuple(_contract(*each) for each in found[offset : offset + _A_PAGE])
    return Contracts(items, len(found), words, offset, _A_PAGE)


def _has(file: Listed, wanted: set[str]) -> bool:
    text = folded("\n".join(filter(None, (file.path, file.title, file.contract_type))))
    return all(word in text for word in wanted)


def _contract(document_id: str, file: Listed) -> Contract:
    folder, _, name = file.path.rpartition("/")
    rating = RATINGS[file.overall_risk_rating] if file.overall_risk_rating else "Not rated"
    return Contract(document_id, name, folder, file.title or file.contract_type or "", rating)
