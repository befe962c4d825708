import json
from enum import StrEnum
from typing import Any

import pytest
from pydantic import BaseModel, Field, create_model

from veridict.llm.asking import Rejected
from veridict.llm.schema import parse, strict_schema


class Side(StrEnum):
    OWNER = "owner"
    TENANT = "Tenant"


class Duty(BaseModel):
    title: str = Field(description="In a word.", max_length=9)
    side: Side | None = None


class Duties(BaseModel):
    duties: tuple[Duty, ...]
    share: float = Field(ge=0, le=1)


class Tree(BaseModel):
    branches: list["Tree"]


def reply(share="1", duty='{"title": "Pay", "side": null}'):
    return f'{{"duties": [{duty}], "share": {share}}}'


def test_the_schema_has_no_reference_bound_or_optional_field():
    def closed(**properties):
        shut = {"required": list(properties), "additionalProperties": False}
        return {"type": "object", "properties": properties, **shut}

    duty = closed(
        title={"type": "string", "description": "In a word."},
        side={"anyOf": [{"type": "string", "enum": ["owner", "Tenant"]}, {"type": "null"}]},
    )
    expected = closed(duties={"type": "array", "items": duty}, share={"type": "number"})
    assert strict_schema(Duties) == expected


@pytest.mark.parametrize("kind", [Any, dict[str, int], int | str, list, tuple[int, str], Tree])
def test_a_type_that_some_provider_would_refuse_is_refused_here(kind):
    with pytest.raises(ValueError, match=r"concrete|union|recursive"):
        strict_schema(create_model("Reply", field=(kind, ...)))


@pytest.mark.parametrize(("written", "side"), [("OWNER", Side.OWNER), ("tenant", Side.TENANT)])
def test_the_case_of_an_enum_is_forgiven_and_no_other_text_is_touched(written, side):
    parsed = parse(reply(duty=json.dumps({"title": "OWNER", "side": written})), Duties)
    assert parsed == Duties(duties=(Duty(title="OWNER", side=side),), share=1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Here it is: {reply()}", "not_json"),
        (reply() * 2, "not_json"),
        (reply("NaN"), "not_json"),
        (reply('1, "share": 0'), "not_json"),
        pytest.param("[" * 100_000, "not_json", id="deep"),
        ("[]", "off_schema"),
        (reply('"1"'), "off_schema"),
        (reply("true"), "off_schema"),
        (reply("1.5"), "off_schema"),
        (reply("1e999"), "off_schema"),
        (reply('1, "note": ""'), "off_schema"),
        (reply(duty='{"title": "Pay"}'), "off_schema"),
        (reply(duty='{"title": "\\ud800", "side": null}'), "off_schema"),
    ],
)
def test_nothing_is_repaired(text, reason):
    with pytest.raises(Rejected, match=reason):
        parse(text, Duties)
