"""Addresses of pages as a cut link, an old bookmark or a slip of the hand leaves them."""

import re
from urllib.parse import quote

from fastapi.routing import iter_route_contexts

ODD = [
    *("", "0", "-1", "2147483648", "9" * 30, "9" * 5000, "1.5", "nan", "true", "0000-00-00"),
    *map(quote, (" ", "\N{SUPERSCRIPT TWO}", "\N{ARABIC-INDIC DIGIT THREE}", "ß" * 300, "\r\n")),
    *map(quote, ("no_such_choice", "a/b", "a:b:c:d:e", "'\"<%_\\(", "0" * 32, "0" * 64)),
    *("%00", "%ED%A0%80", "%FF", "%"),  # A NUL, half a surrogate pair, no UTF-8, no escape.
]
"""As they stand in a URL."""
_READ_BY_HAND = {
    "grid": "q provision column state action structure contract_type severity sort reverse rows "
    "show hide open offset"
}


def _declared(dependant):
    for field in dependant.query_params:
        yield from getattr(field.field_info.annotation, "model_fields", [field.alias])
    for each in dependant.dependencies:
        yield from _declared(each)


def odd_addresses(app, ids, queries):
    """For each page, every address that has one odd value, alone or after a sound one."""
    for route in iter_route_contexts(app.routes):
        if route.methods != {"GET"} or route.path.startswith("/api/") or route.include_in_schema:
            continue
        path, sound = route.path, queries.get(f"GET {route.path}", "").format(**ids)
        by_hand = (names for step, names in _READ_BY_HAND.items() if f"/{step}" in path)
        addresses = [
            f"{path.format(**ids | {name: odd})}?{sound}"
            for name in re.findall(r"{(\w+)}", path)
            for odd in ODD
        ]
        for name in (*_declared(route.dependant), *" ".join(by_hand).split()):
            start = f"{path.format(**ids)}?{sound}&{name}="
            addresses += [start + odd for odd in ODD] + [f"{start}1&{name}={ODD[2]}"]
        yield addresses
