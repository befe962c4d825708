import pytest

from tests.support.terms import clause_terms
from veridict.analysis.terms.reading import READERS
from veridict.llm.schema import strict_schema
from veridict.panel.terms.questions import groups, reply_type, term_questions


@pytest.mark.parametrize("provision", READERS)
def test_every_typed_term_can_be_asked_in_a_schema_that_all_providers_take(provision):
    names = tuple(clause_terms(provision, "Supplier shall keep the yard tidy.").values)
    assert tuple(term_questions()[provision]) == names
    assert sorted(name for group in groups(provision, names) for name in group) == sorted(names)
    assert strict_schema(reply_type(provision, names))["required"] == ["quotes", *names, "unclear"]
