"""The operator's packs and authorities, which all matters share, and CourtListener."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from veridict.drafting.authorities.desk import Desk
from veridict.drafting.authorities.logbook import KEPT, Logbook
from veridict.drafting.packs.loading import Packs
from veridict.errors import InputError
from veridict.jobs.drafting.authorities import Authorities, courtlistener, read_authorities
from veridict.jobs.drafting.briefing import checked_packs
from veridict.service.context import Service
from veridict.service.refusals import Unavailable
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape


@dataclass(frozen=True, slots=True)
class _Kept:
    answer: str
    at: float


_ANSWERS = Memo("courtlistener", Shape(dict[str, _Kept], compressed=True))
"""One record: a name for each answer would tell which cases a matter has looked up."""


class SealedLogbook(Logbook):
    """Answers belong to the matter. The file only counts requests, as the token is the firm's."""

    def __init__(self, service: Service, matter: Matter) -> None:
        super().__init__(service.settings.data / "courtlistener-requests.sqlite")
        self._memos = matter.memos

    def answer(self, question: str) -> str | None:
        kept = self._fresh().get(question)
        return kept.answer if kept else None

    def keep(self, answers: dict[str, str]) -> None:
        new = {question: _Kept(answer, self.clock()) for question, answer in answers.items()}
        self._memos.put(_ANSWERS, self._fresh() | new)

    def _fresh(self) -> dict[str, _Kept]:
        answers, since = self._memos.get(_ANSWERS) or {}, self.clock() - KEPT
        return {question: kept for question, kept in answers.items() if kept.at > since}


def packs_of(service: Service) -> Packs:
    with _the_operators_fault("VERIDICT_PACKS"):
        return service.part(_packs)


def desk_for(service: Service, matter: Matter) -> Desk:
    with _the_operators_fault("VERIDICT_AUTHORITIES or COURTLISTENER_TOKEN"):
        held = service.part(_authorities)
        return Desk(held.shelf, courtlistener(SealedLogbook(service, matter)), held.lapses)


def _packs(service: Service) -> Packs:
    return checked_packs(service.settings.packs)


def _authorities(service: Service) -> Authorities:
    return read_authorities(service.settings.authorities)


@contextmanager
def _the_operators_fault(setting: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Unavailable(f"The operator must mend {setting}. {error}") from None
