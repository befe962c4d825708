import pytest

from veridict.analysis.agents.comparison.phrases import folded, occurs


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("as is", "Sold “AS-IS”.", True),
        ("as is", "It has issues.", False),
        ("renew*|extend", "On renewal.", True),
        ("renew*|extend", "It is extended.", False),
        ("not ... assign", "It shall not, under Section 4.2, assign.", True),
        ("not ... assign", "It shall not sell. It may assign.", False),
        ("not ... assign", "not " + "so " * 16 + "assign", False),
        ("a*|aa* " * 40 + "b", "b " + "aaa " * 200, False),
        ("a ... " * 40 + "b", "b " + "a " * 200, False),
    ],
)
def test_a_phrase_matches_whole_words_within_a_sentence(phrase, text, found):
    assert occurs([phrase], folded(text)) is found
