"""The few sentences that the record itself holds."""

from collections.abc import Sequence

from veridict.analysis.agents.records import Agent, Deviation, GapKind

AGENTS = {
    Agent.CLAUSE_ANALYSIS: "clause analysis",
    Agent.OBLIGATIONS: "obligations",
    Agent.CAPS: "caps",
    Agent.RISKS: "risks",
    Agent.DEFINITIONS: "definitions",
    Agent.COMPARISON: "comparison",
}

GAP_REMEDIES = {
    GapKind.TERM: "Look for the definition in a schedule or a related document, or have it added.",
    GapKind.REFERENCE: "Establish which section was meant, and have the reference corrected.",
}


def listed(words: Sequence[str], most: int | None = None) -> str:
    if most and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def favouring(parties: Sequence[str]) -> str | None:
    return f"Favours {listed(parties)}" if parties else None


def gaps(kind: GapKind, terms: Sequence[str]) -> str:
    one = len(terms) == 1
    if kind is GapKind.TERM:
        quoted = listed([f"“{term}”" for term in terms], most=5)
        return f"{quoted} {'is' if one else 'are'} used but not defined."
    return f"{listed(terms, most=5)} {'is' if one else 'are'} referred to but not in the contract."


def departure_remedy(deviation: Deviation) -> str:
    fallback = " and its fallback" if deviation.fallback_language else ""
    return f"Compare with the library’s standard wording{fallback}."
