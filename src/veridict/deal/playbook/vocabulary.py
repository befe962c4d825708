"""A misspelt name would silence an issue for ever, so each is checked."""

from collections.abc import Collection
from difflib import get_close_matches


def one_of(name: str, known: Collection[str], kind: str) -> str:
    if name in known:
        return name
    near = get_close_matches(name, list(known), n=1)
    hint = f"did you mean {near[0]}?" if near else f"there are: {', '.join(known) or 'none'}"
    raise ValueError(f"names an unknown {kind} ({hint})")
