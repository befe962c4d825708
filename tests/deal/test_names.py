import pytest

from veridict.deal.names import Likeness, company_key, compare_names


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Heron Analytics, Inc.", "HERON ANALYTICS INCORPORATED"),
        ("Heron Analytics Corp", "heron analytics"),
        ("Société Générale du Thé S.A.R.L.", "Societe Generale du The SARL"),
        ("The Tarn & Obel Company", "Tarn and Obel Co."),
        ("O’Dell Mfg. Co., Ltd.", "ODell Manufacturing Company Limited"),
        ("Heron Data, L.L.C.", "Heron Data Limited Liability Company"),
        ("Blue-Heron Ltd", "BlueHeron Ltd."),
        ("Nørd Kraft A/S", "Nord Kraft AS"),
        ("Heron Data LLC, a Delaware company", "Heron Data LLC (Heron)"),
    ],
)
def test_two_spellings_of_one_company_are_the_same(first, second):
    assert company_key(first) == company_key(second)
    assert compare_names(first, second) is Likeness.SAME


@pytest.mark.parametrize(
    ("first", "second", "likeness"),
    [
        ("Heron", "Heron Analytics, Inc.", Likeness.PROBABLE),
        ("Heron Analytcs, Inc.", "Heron Analytics, Inc.", Likeness.PROBABLE),
        ("Heron Analytics Ltd", "Heron Analytics, Inc.", Likeness.PROBABLE),
        ("Heron Data LLC", "Heron Analytics, Inc.", Likeness.DIFFERENT),
        ("Heron LLC", "Heron Analytics, Inc.", Likeness.DIFFERENT),
        ("Heron Analytics", "Heron Analytics Holdings, Inc.", Likeness.DIFFERENT),
        ("Heron Analytics Fund II LP", "Heron Analytics Fund III LP", Likeness.DIFFERENT),
        ("", "...", Likeness.DIFFERENT),
    ],
)
def test_names_that_only_resemble_each_other_are_never_the_same(first, second, likeness):
    assert compare_names(first, second) is compare_names(second, first) is likeness
