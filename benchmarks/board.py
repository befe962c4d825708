"""Times the grid, the queue, a cell and a decision at two sizes of room.

    python -m benchmarks.board [--contracts 400 4000]

The example room is reviewed under its deal, and its families are then repeated under new names up
to each size. Times are medians of the CPU time of whole requests, in one process, on SQLite.
"""

import argparse
import hashlib
import logging
import statistics
import tempfile
import time
import tomllib
from collections.abc import Callable
from itertools import count, cycle
from pathlib import Path

import structlog

from tests.support.boards import Lawyer, reviewed
from tests.support.serving import serving
from veridict.deal.profile import DealTerms
from veridict.results.review import Review
from veridict.service.board.setting_out import Grounds, set_out
from veridict.service.results.current import conclusion_of
from veridict.store import shapes

EXAMPLES = Path(__file__).parents[1] / "examples"
REQUESTS = {
    "grid": ("families", {}),
    "grid, by name": ("families", {"sort": "counterparty", "reverse": True}),
    "grid, filtered": ("families", {"provision": "anti_assignment", "state": "found"}),
    "grid, by action": ("families", {"action": ["consent", "termination_right", "review"]}),
    "grid, searched": ("families", {"q": "agreement"}),
    "queue": ("queue", {}),
    "board": ("board", {}),
}


def repeated(review: Review, contracts: int) -> Review:
    """The real families come last, so that a decision on one of them finds its documents."""
    by_path = {file.path: file for file in review.documents}
    files, families, flags = [], [], []
    spare = contracts - sum(len(family.documents) for family in review.families)
    for n, family in zip(count(), cycle(review.families)):
        if len(files) >= spare:
            break
        id = hashlib.sha256(str(n).encode()).hexdigest()[:12]
        paths = {path: f"{n}/{path}" for path in family.documents}
        members = tuple(m.model_copy(update={"path": paths[m.path]}) for m in family.members)
        renamed = {"id": id, "documents": tuple(paths.values()), "members": members}
        families.append(family.model_copy(update=renamed))
        files += (by_path[old].model_copy(update={"path": new}) for old, new in paths.items())
        own = (flag for flag in review.deal.flags if flag.family == family.id)
        flags += (flag.model_copy(update={"family": id}) for flag in own)
    return review.model_copy(
        update={
            "documents": (*files, *review.documents),
            "families": (*families, *review.families),
            "deal": review.deal.model_copy(update={"flags": (*flags, *review.deal.flags)}),
        }
    )


def milliseconds(call: Callable[[], object], times: int = 1) -> float:
    def once() -> float:
        start = time.process_time()
        call()
        return 1000 * (time.process_time() - start)

    return statistics.median(once() for _ in range(times))


def measure(lawyer: Lawyer, review: Review, contracts: int) -> dict[str, float]:
    matter, large = lawyer.permit.matter, repeated(review, contracts)
    grounds = Grounds(large, matter.memos.get(shapes.ENGAGEMENT), None)
    service, cell = lawyer.served.service, f"families/{review.families[0].id}/cells/governing_law"
    times = {"setting out": milliseconds(lambda: set_out(service, matter, large, "", grounds))}
    times["first request"] = milliseconds(lambda: lawyer.get("families"))
    for name, (path, params) in (REQUESTS | {"cell": (cell, {})}).items():
        times[name] = milliseconds(lambda path=path, params=params: lawyer.get(path, **params), 31)
    times["cell and decision"] = milliseconds(lambda: lawyer.decide("confirm", lawyer.get(cell)), 9)
    times["grid after a decision"] = milliseconds(lambda: lawyer.get("families"))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contracts", type=int, nargs="+", default=[400, 4000])
    sizes = parser.parse_args().contracts
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    room = EXAMPLES / "room"
    files = {p.relative_to(room).as_posix(): p.read_bytes() for p in room.rglob("*") if p.is_file()}
    keys = tomllib.loads((EXAMPLES / "deal.toml").read_text("utf-8"))
    deal = DealTerms(**{key: keys[key] for key in keys.keys() & DealTerms.model_fields})
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as served,
    ):
        lawyer = reviewed(served, files, deal.model_dump(mode="json"))
        review = conclusion_of(served.service, lawyer.permit.matter).review
        results = [measure(lawyer, review, size) for size in sizes]
    print(f"{'ms of CPU':<26}" + "".join(f"{size:>10,}" for size in sizes))
    for name in results[0]:
        print(f"{name:<26}" + "".join(f"{times[name]:>10.1f}" for times in results))


if __name__ == "__main__":
    main()
