import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from veridict.analysis.findings import State
from veridict.deal.audit.bounds import draws_needed, most_wrong, upper_bound
from veridict.deal.audit.certifying import certify, with_audit
from veridict.deal.audit.sample import Audit, Verdict, drawn, enlarged
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile, Status
from veridict.results.review import Review

NOW = datetime(2027, 1, 15, tzinfo=UTC)
CELLS = {
    f"{state}_{number}": Cell(state=state, settled=True, probability=0.5, evidence=())
    for state in State
    for number in range(10)
}


def room(contracts):
    files = (
        ReviewedFile(path=f"{n}.pdf", status=Status.REVIEWED, document_id=str(n), provisions=CELLS)
        for n in range(contracts)
    )
    return Review(max_error=0.01, documents=tuple(files))


def checked(review, audit, is_wrong=lambda entry: False):
    verdicts = (Verdict(e.check, not is_wrong(e), "AB", NOW) for e in drawn(review, audit))
    return replace(audit, verdicts=tuple(verdicts))


@pytest.mark.parametrize(
    ("wrong", "size", "bound"), [(0, 100, 0.0362), (1, 10, 0.4450), (5, 20, 0.4910)]
)
def test_the_bounds_are_those_of_clopper_and_pearson(wrong, size, bound):
    assert upper_bound(wrong, size, 0.025) == pytest.approx(bound, abs=0.0001)


def test_a_room_that_was_checked_whole_has_its_exact_count():
    assert most_wrong(2, 30, 30, 0.025) == 2
    assert draws_needed(2, 30, 0.01, 0.025) == 30


def test_a_clean_sample_of_the_size_drawn_gives_the_wanted_bound():
    review = room(100)
    certificate = certify(review, checked(review, enlarged(Audit(), review)))
    assert (certificate.found.drawn, certificate.found.more_to_draw) == (84, 0)
    assert (certificate.error_bound, certificate.missed_bound) == (0.05, 50)


def test_cells_left_unchecked_count_as_wrong():
    review = room(100)
    certificate = certify(review, enlarged(Audit(), review))
    assert certificate.error_bound == 1
    assert "168 drawn cells are unchecked" in " ".join(certificate.in_words())


def test_a_wrong_cell_returns_to_the_queue_and_asks_for_more_checks():
    review = room(100)
    audit = enlarged(Audit(), review)
    first = next(drawn(review, audit))
    audit = checked(review, audit, lambda entry: entry == first)
    audited = with_audit(review, audit)
    opened = [
        (f.path, p) for f in audited.documents for p, c in f.provisions.items() if not c.settled
    ]
    assert opened == [(first.file.path, first.provision)]
    more = audited.certificate.found.more_to_draw
    assert len(list(drawn(review, enlarged(audit, review)))) == 168 + more > 168


def test_new_files_join_the_sample_and_earlier_verdicts_stand():
    audit = checked(room(100), enlarged(Audit(), room(100)))
    grown = certify(room(200), audit)
    assert grown.found.checked == 84
    assert 50 < grown.found.drawn - 84 < 130


def test_the_bounds_cover_a_room_whose_errors_cluster_in_a_few_contracts():
    review, covered, trials = room(30), 0, 150
    for seed in range(trials):
        bad = {f"{n}.pdf" for n in random.Random(seed).sample(range(30), 3)}
        audit = enlarged(Audit(seed=seed, wanted=0.1), review)
        certificate = certify(review, checked(review, audit, lambda e, bad=bad: e.file.path in bad))
        covered += certificate.missed_bound >= 30 and certificate.error_bound >= 0.1
    assert covered / trials >= 0.95
