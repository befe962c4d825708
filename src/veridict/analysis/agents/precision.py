"""How often each built-in agent's items were right, in a model-labelled sample."""

from veridict.analysis.agents.records import Agent

SAMPLE: dict[Agent, tuple[int, int]] = {
    Agent.CLAUSE_ANALYSIS: (29, 30),
    Agent.OBLIGATIONS: (45, 50),
    Agent.CAPS: (26, 30),
    Agent.RISKS: (28, 30),
    Agent.DEFINITIONS: (24, 30),
    Agent.COMPARISON: (28, 30),
}
"""Items judged right, and items judged. docs/agents.md gives the method."""


def measured_precision(agent: Agent) -> float | None:
    if agent not in SAMPLE:
        return None
    right, judged = SAMPLE[agent]
    # One more right and one more wrong: a small sample with no error does not show certainty.
    return round((right + 1) / (judged + 2), 2)
