import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.documents.encoding import decode

TEXTS = [
    "Société Frigélune (the “Distributor”) shall pay €118 under § 4 – Supplier’s price.",
    "The Company’s affiliates are bound.",
    "The fee is £500.",
    "Signed by José Muñoz for Müller GmbH.",
    "The term—five years—starts today.",
]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "encoding",
    [
        *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
        *("utf-32", "utf-32-le", "utf-32-be", "cp1252", "mac_roman"),
    ],
)
def test_text_comes_back_whatever_saved_it(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_windows_character_pasted_into_utf8_spoils_nothing_else():
    assert decode("“Société” pays ".encode() + b"\x80118") == "“Société” pays €118"


def test_bytes_that_are_utf8_outweigh_a_wrong_label():
    assert decode("Société".encode(), "iso-8859-1") == "Société"


def test_a_label_settles_what_the_bytes_leave_open():
    assert decode("Łódź".encode("cp1250"), "windows-1250") == "Łódź"


@pytest.mark.parametrize("label", ["no-such-charset", "hex", "utf-16", "\0"])
def test_a_useless_label_is_ignored(label):
    assert decode("the “Term”".encode("cp1252"), label) == "the “Term”"


def test_another_script_is_not_read_as_western():
    text = "Настоящий договор вступает в силу с момента его подписания обеими сторонами. " * 3
    assert decode(text.encode("cp1251")) == text


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.binary(max_size=60))
def test_any_bytes_give_text_that_can_be_stored(data):
    text = decode(data)
    assert text.encode().decode() == text
