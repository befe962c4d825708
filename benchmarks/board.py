"""Times the web app's pages for a small matter and a large one, and gives the ratio.

    python -m benchmarks.board [--contracts 400 4000] [--times 21]

Each matter is the example room, reviewed under its deal, with its families then copied up to the
size. A copy has its own ids, paths, counterparty and revenue, and is stored as a worker stores any
family. The jury does not read the copies and their texts are not stored, so the panel and the
decisions are on an original. Times are medians of the wall time of whole requests to one server
over loopback HTTP, on SQLite. The matters take turns, so that a busy moment slows both.
"""

import argparse
import hashlib
import logging
import statistics
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, cycle
from pathlib import Path

import httpx
import structlog

from tests.support.boards import Lawyer, reviewed
from tests.support.browsing import listening
from tests.support.serving import Served, serving
from veridict.deal.profile import DealTerms
from veridict.reports.overview import listed
from veridict.results.families import Family
from veridict.results.review import Review
from veridict.service.board import parts
from veridict.service.board.setting_out import Grounds, set_out
from veridict.service.results.current import conclusion_of
from veridict.service.results.glancing import keep_glance
from veridict.service.results.records import CONTENTS, HEAD, REVIEW_ON_SHELF
from veridict.store import shapes
from veridict.store.matter import Matter

EXAMPLES = Path(__file__).parents[1] / "examples"
TARGET = 2.0
COPY = " (copy)/"
PAGES = {
    "grid": "/grid",
    "grid, every column": "/grid?show=all",
    "grid, by name": "/grid?sort=counterparty&reverse=true",
    "grid, by a column": "/grid?sort=governing_law",
    "grid, by state": "/grid?provision=anti_assignment&state=found",
    "grid, by action": "/grid?action=consent&action=termination_right",
    "grid, searched": "/grid?q=agreement",
    "grid, fifth page": "/grid?offset=200",
    "queue": "/queue",
    "overview": "",
    "panel": "/panel/families/{family}/cells/governing_law",
}
AFTER_CHANGES = ("grid", "queue", "overview")


@dataclass(frozen=True)
class Desk:
    """A matter, and a client that is signed in to it."""

    lawyer: Lawyer
    client: httpx.Client
    family: str
    """The id of an original."""

    def open(self, page: str) -> None:
        path = PAGES[page].format(family=self.family)
        self.client.get(f"/matters/{self.lawyer.permit.matter.id}{path}").raise_for_status()

    def decide(self) -> None:
        cell = self.lawyer.get(f"families/{self.family}/cells/governing_law")
        self.lawyer.decide("confirm", cell)

    def conclude(self) -> None:
        """What a server sees of a worker's refresh: a new head, with one slice of the index new."""
        matter, revision = self.lawyer.permit.matter, str(time.monotonic_ns())
        head = matter.memos.get(parts.HEAD)
        first, *others = parts.read_part(matter, parts.SLICE, head.index[0])
        rows = (replace(first, words=f"{first.words} {revision}"), *others)
        index = (parts.PartWriter(matter).put(parts.SLICE, rows), *head.index[1:])
        matter.memos.put(parts.HEAD, replace(head, revision=revision, index=index))


class WithCopies:
    """A matter in which what was read from a copy is what was read from its original."""

    def __init__(self, matter: Matter, review: Review) -> None:
        self._matter, self._particulars = matter, cache(matter.particulars)
        ids = {file.path: file.document_id for file in review.documents}
        self._originals = {id: ids.get(path.partition(COPY)[2], id) for path, id in ids.items()}

    def __getattr__(self, name: str):
        return getattr(self._matter, name)

    def particulars(self, document_id: str):
        return self._particulars(self._originals[document_id])

    def contract(self, document_id: str):
        return self._matter.contract(self._originals[document_id])


def changed(record, **fields):
    return record.model_copy(update=fields)


def copy_of(family: Family, n: int) -> Family:
    deal = family.deal
    names = tuple(f"{name} {n}" for name in deal.sides.counterparties)
    value = deal.value and changed(deal.value, amount=deal.value.amount + n)
    return changed(
        family,
        id=hashlib.sha256(str(n).encode()).hexdigest()[:12],
        documents=tuple(f"{n}{COPY}{path}" for path in family.documents),
        members=tuple(changed(member, path=f"{n}{COPY}{member.path}") for member in family.members),
        deal=changed(deal, value=value, sides=changed(deal.sides, counterparties=names)),
    )


def repeated(review: Review, contracts: int) -> Review:
    by_path = {file.path: file for file in review.documents}
    files, families, flags = [], [], []
    spare = contracts - sum(len(family.documents) for family in review.families)
    for n, family in zip(count(), cycle(review.families)):
        if len(files) >= spare:
            break
        families.append(copy := copy_of(family, n))
        for old, new in zip(family.documents, copy.documents, strict=True):
            id = hashlib.sha256(new.encode()).hexdigest()
            files.append(changed(by_path[old], path=new, document_id=id))
        own = (flag for flag in review.deal.flags if flag.family == family.id)
        flags += (changed(flag, id=f"{n}-{flag.id}", family=copy.id) for flag in own)
    flags = sorted((*review.deal.flags, *flags), key=lambda flag: flag.severity.rank)
    return changed(
        review,
        documents=(*review.documents, *files),
        families=(*review.families, *families),
        deal=changed(review.deal, flags=tuple(flags)),
    )


def desk_with(contracts: int, served: Served, url: str) -> Desk:
    room = EXAMPLES / "room"
    files = {p.relative_to(room).as_posix(): p.read_bytes() for p in room.rglob("*") if p.is_file()}
    keys = tomllib.loads((EXAMPLES / "deal.toml").read_text("utf-8"))
    deal = DealTerms(**{key: keys[key] for key in keys.keys() & DealTerms.model_fields})
    lawyer = reviewed(served, files, deal.model_dump(mode="json"))
    start = time.process_time()
    service, matter = served.service, lawyer.permit.matter
    large, memos = repeated(conclusion_of(service, matter).review, contracts), matter.memos
    grounds = Grounds(large, memos.get(shapes.ENGAGEMENT), None)
    set_out(service, WithCopies(matter, large), large, "large", grounds)
    keep_glance(service, matter, "large", large)
    memos.put(CONTENTS, replace(memos.get(CONTENTS), files=tuple(map(listed, large.documents))))
    memos.put(HEAD, replace(memos.get(HEAD), revision="large"))
    # A page that opens the whole review must fail here, and not be timed on the small one.
    matter.shelf.put(*REVIEW_ON_SHELF, b"")
    print(f"Copied up to {contracts:,} contracts in {time.process_time() - start:.1f} s of CPU.")
    headers = {"Authorization": f"Bearer {lawyer.person.key}"}
    client = httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False)
    return Desk(lawyer, client, large.families[0].id)


def milliseconds(
    desks: list[Desk], page: str, times: int, before: Callable[[Desk], None] | None = None
) -> list[float]:
    def once(desk: Desk) -> float:
        if before:
            before(desk)
        start = time.perf_counter()
        desk.open(page)
        return 1000 * (time.perf_counter() - start)

    rounds = [[once(desk) for desk in desks] for _ in range(times)]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]


def measures(desks: list[Desk], times: int) -> Iterator[tuple[str, list[float]]]:
    for page in PAGES:
        milliseconds(desks, page, 1)  # Loads the index, and compiles the templates.
        yield page, milliseconds(desks, page, times)
    for change, name in ((Desk.conclude, "a refresh"), (Desk.decide, "a decision")):
        for page in AFTER_CHANGES:
            yield f"{page}, first after {name}", milliseconds(desks, page, times // 2 + 1, change)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contracts", type=int, nargs=2, default=[400, 4000])
    parser.add_argument("--times", type=int, default=21, help="requests for each median")
    given = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as served,
        listening(served.app) as url,
    ):
        desks = [desk_with(size, served, url) for size in given.contracts]
        print(f"{'ms':<34}" + "".join(f"{size:>10,}" for size in given.contracts) + f"{'ratio':>8}")
        for name, (small, large) in measures(desks, given.times):
            missed = f"  over {TARGET:g}" if large > TARGET * small else ""
            print(f"{name:<34}{small:>10.1f}{large:>10.1f}{large / small:>8.2f}{missed}")


if __name__ == "__main__":
    main()
