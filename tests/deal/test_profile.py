from datetime import date

import pytest

from veridict.deal.profile import DealProfile, read_profile
from veridict.errors import InputError

LEAST = 'target = "Heron Analytics, Inc."\nstructure = "Stock purchase"\n'


def profile(folder, text, encoding="utf-8"):
    (folder / "deal.toml").write_bytes(text.encode(encoding))
    return read_profile(folder / "deal.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_target_and_a_structure_are_enough(tmp_path, encoding):
    read = profile(tmp_path, LEAST.replace("\n", "\r\n"), encoding)
    assert (read.target, read.structure) == (("Heron Analytics, Inc.",), "stock_purchase")
    assert DealProfile.model_validate_json(read.model_dump_json()) == read


@pytest.mark.parametrize(
    "typed",
    [
        "2027-03-31",
        "2027-03-31T09:00:00",
        '"31 March 2027"',
        '"Mar. 31st, 2027"',
        '"3/31/27"',
        '"\u200e31 \u200eMarch \u200e2027"',
        '"2027\u201103\u201131"',
    ],
)
def test_a_date_is_read_as_people_type_it(tmp_path, typed):
    assert profile(tmp_path, f"{LEAST}closing = {typed}").closing == date(2027, 3, 31)


@pytest.mark.parametrize(
    "typed",
    [
        "64_500_000",
        '"$64,500,000"',
        '"64.5 million"',
        '"£64.5M"',
        '"US$64.5mm"',
        '"USD 64,500,000.00"',
        '"64\u202f500\u202f000 €"',
        '"\u202a$64,500,000\u202c"',
        '"64.500.000"',
        '"EUR 64,5 Mio."',
        '"$ 64.500 million"',
        '"64,500k"',
        '"64.5 million dollars"',
    ],
)
def test_a_sum_is_read_as_people_type_it(tmp_path, typed):
    assert profile(tmp_path, f"{LEAST}purchase_price = {typed}").purchase_price == 64_500_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('structure = "asset_purchase"', "target: is missing"),
        ('target = []\nstructure = "asset_purchase"', "target: should name at least one"),
        ('target = " "\nstructure = "asset_purchase"', "target: has an empty name"),
        ('target = "Heron"\nstructure = "merger"', "structure: should be 'stock_purchase'"),
        (f'{LEAST}closing = "03/04/2027"', "closing: could be either of two days"),
        (f"{LEAST}closing = 2027", "closing: should be a date"),
        (f'{LEAST}as_of = "30 February 2027"', "as_of: should be a date"),
        (f"{LEAST}signing = 2027-04-01\nclosing = 2027-03-31", "closing: is before signing"),
        (f'{LEAST}materiality = "1.250"', "materiality: should be a sum"),
        (f'{LEAST}materiality = "64,50,0"', "materiality: should be a sum"),
        (f'{LEAST}materiality = "$60-70 million"', "materiality: should be a sum"),
        (f"{LEAST}purchase_price = -1", "purchase_price: should be greater than or equal to 0"),
        (f"{LEAST}closeing = 2027-03-31", r"closeing: is not a known key \(did you mean closing"),
    ],
)
def test_a_mistake_names_the_key(tmp_path, text, message):
    with pytest.raises(InputError, match=f"deal.toml: {message}"):
        profile(tmp_path, text)
