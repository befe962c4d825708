"""One JSON schema that every provider's strict mode accepts, and the reading of a reply to it."""

import json
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from veridict.llm.asking import R, Rejected, Rejection

Schema = dict[str, Any]

_DEEPEST = 10
_MOST_UNIONS = 16
"""Anthropic's limit on the nullable fields of one schema."""


@cache
def schema_text(reply: type[BaseModel]) -> str:
    """Every field required, no references and no bounds. Bounds are checked on arrival."""
    full = reply.model_json_schema()
    text = json.dumps(_portable(full, full.get("$defs", {}), 0), ensure_ascii=False)
    if text.count('"anyOf": [') > _MOST_UNIONS:
        raise ValueError(f"{reply.__name__} has more than {_MOST_UNIONS} nullable fields")
    return text


def strict_schema(reply: type[BaseModel]) -> Schema:
    schema: Schema = json.loads(schema_text(reply))
    return schema


def parse(text: str, reply: type[R]) -> R:
    """Nothing is repaired or coerced. Only the case of an enum's value is forgiven."""
    try:
        value = json.loads(text, parse_constant=_no_constant, object_pairs_hook=_no_repeats)
    except (ValueError, RecursionError):
        raise Rejected(Rejection.NOT_JSON) from None
    try:
        conformed = _conform(value, strict_schema(reply))
        return reply.model_validate_json(json.dumps(conformed, allow_nan=False), strict=True)
    except (ValidationError, ValueError, RecursionError):
        raise Rejected(Rejection.OFF_SCHEMA) from None


def _portable(node: Schema, definitions: Schema, depth: int) -> Schema:
    if depth > _DEEPEST:
        raise ValueError("a reply's type is recursive, or nested too deeply")
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    kept = {key: node[key] for key in ("type", "description", "enum") if key in node}
    if "const" in node:
        kept["enum"] = [node["const"]]
    if "anyOf" in node:
        if len(node["anyOf"]) != 2 or node["anyOf"][1] != {"type": "null"}:
            raise ValueError("the only portable union is `X | None`")
        kept["anyOf"] = [_portable(option, definitions, depth) for option in node["anyOf"]]
    elif "items" in node:
        kept["items"] = _portable(node["items"], definitions, depth + 1)
    elif "properties" in node:
        fields = node["properties"].items()
        kept["properties"] = {name: _portable(of, definitions, depth + 1) for name, of in fields}
        kept |= {"required": list(node["properties"]), "additionalProperties": False}
    elif node.get("type") in (None, "object", "array"):
        raise ValueError("every field of a reply needs a concrete type")
    return kept


def _conform(value: Any, schema: Schema) -> Any:
    """A server may ignore the schema, so a missing or extra field is looked for here."""
    if "anyOf" in schema:
        return None if value is None else _conform(value, schema["anyOf"][0])
    if "properties" in schema and isinstance(value, dict):
        if value.keys() != schema["properties"].keys():
            raise Rejected(Rejection.OFF_SCHEMA)
        return {name: _conform(value[name], of) for name, of in schema["properties"].items()}
    if "items" in schema and isinstance(value, list):
        return [_conform(item, schema["items"]) for item in value]
    if "enum" in schema and isinstance(value, str) and value not in schema["enum"]:
        return next((v for v in schema["enum"] if str(v).casefold() == value.casefold()), value)
    return value


def _no_constant(name: str) -> None:
    raise ValueError(name)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A field given twice is two answers."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("repeated field")
    return fields
