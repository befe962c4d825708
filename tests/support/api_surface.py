"""The routes and fields that the API promises. The name of a schema is no part of that.

`python -m tests.support.api_surface` records what is new in tests/server/promised.json. It refuses
while a promise is broken.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.support.serving import serving

PROMISED = Path(__file__).parents[1] / "server" / "promised.json"
_REQUIRED = "!"


def surface_of(document):
    """By route and by place, such as `200.items[]`, the names there. "!" marks a needed input."""
    return {
        f"{method.upper()} {path}": _places(operation, document["components"]["schemas"])
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }


def broken_promises(promised, surface):
    broken = [f"{route} is gone" for route in promised if route not in surface]
    for route in promised.keys() & surface.keys():
        for place, names in promised[route].items():
            if place not in surface[route]:
                broken.append(f"{route}: {place} is gone")
                continue
            before, now = set(names.split()), set(surface[route][place].split())
            broken += [f"{route}: {place}.{name} is gone" for name in _bare(before) - _bare(now)]
            needed = _bare(name for name in now - before if name.endswith(_REQUIRED))
            broken += [f"{route}: {place}.{name} has become required" for name in needed]
    return sorted(broken)


def _places(operation, schemas):
    places = defaultdict(set, request=set())
    for parameter in operation.get("parameters", ()):
        places["request"].add(parameter["name"] + _REQUIRED * parameter.get("required", False))
    if body := operation.get("requestBody"):
        places["request"].add("body" + _REQUIRED * body.get("required", False))
        for place, name, required in _in_content(body, "request.body", schemas):
            places[place].add(name + _REQUIRED * required)
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            places[status] = set()
            for place, name, _ in _in_content(response, status, schemas):
                places[place].add(name)
    return {place: " ".join(sorted(names)) for place, names in places.items()}


def _in_content(message, place, schemas):
    for content in message.get("content", {}).values():
        yield from _fields(content.get("schema", {}), place, schemas)


def _fields(schema, place, schemas):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        # Without it, so that a record which holds itself comes to an end.
        yield from _fields(schemas.get(name, {}), place, schemas | {name: {}})
    for key in ("anyOf", "oneOf", "allOf", "prefixItems"):
        for each in schema.get(key, ()):
            yield from _fields(each, place, schemas)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            yield from _fields(schema[key], f"{place}[]", schemas)
    for name, field in schema.get("properties", {}).items():
        yield place, name, name in schema.get("required", ())
        yield from _fields(field, f"{place}.{name}", schemas)


def _bare(names):
    return {name.removesuffix(_REQUIRED) for name in names}


def record():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as served:
        surface = surface_of(served.app.openapi())
    if PROMISED.exists() and (broken := broken_promises(json.loads(PROMISED.read_text()), surface)):
        sys.exit("\n".join(broken))
    PROMISED.write_text(json.dumps(surface, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    record()
