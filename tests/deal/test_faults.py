import pytest

from tests.deal.test_lists import ROOM, advised
from veridict.deal import advice


@pytest.mark.parametrize("step", ["with_terms_in_force", "with_dates"])
def test_an_error_in_one_family_is_reported_and_spares_the_others(monkeypatch, step):
    sound = getattr(advice, step)

    def faulty(family, *rest):
        if "pellwick.txt" in family.documents:
            raise KeyError(ROOM["pellwick.txt"])
        return sound(family, *rest)

    before = {family.documents[0]: family for family in advised().families}
    monkeypatch.delenv("VERIDICT_DEBUG", raising=False)
    monkeypatch.setattr(advice, step, faulty)
    review = advised()
    after = {family.documents[0]: family for family in review.families}
    [notice] = review.notices
    assert notice.startswith("pellwick.txt") and "Supplier" not in notice
    assert after["larkhollow.txt"] == before["larkhollow.txt"]
    assert not (after["pellwick.txt"].deal.settled and after["pellwick.txt"].deal.action == "none")
