"""Draws the sample of the built-in agents' items from which their precision is judged.

python -m benchmarks.agent_sample CONTRACT... [--seed N]
"""

import argparse
import random
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.clause_by_clause import analyse_clauses
from veridict.analysis.agents.comparison import load_library, with_deviations
from veridict.analysis.agents.records import Agent, Item
from veridict.analysis.analyse import analyse
from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract
from veridict.clauses.outline import build_outline
from veridict.documents.reading import read_document

SIZES = dict.fromkeys(Agent, 30) | {Agent.OBLIGATIONS: 50}
_NOT_JUDGED = {"span", "votes", "remediation_suggestion", "standard_language", "fallback_language"}


def case_of(path: Path) -> Case:
    document = read_document(path.read_bytes(), path.name)
    outline = build_outline(document)
    contract = Contract(document, outline, read_facts(document, outline))
    return Case(contract, analyse(contract).findings)


def print_sample(cases: dict[str, Case], seed: int) -> None:
    items: defaultdict[Agent, list[tuple[str, Item]]] = defaultdict(list)
    for name, case in cases.items():
        for analysis in with_deviations(case, analyse_clauses(case), load_library()):
            for agent, found in analysis.by_agent().items():
                items[agent] += [(name, item) for item in found]
    for agent, size in SIZES.items():
        print(f"\n{agent}: {len(items[agent])} items")
        sample = random.Random(seed).sample(items[agent], min(size, len(items[agent])))
        for number, (name, item) in enumerate(sample, start=1):
            fields = (f"{k}={v}" for k, v in asdict(item).items() if v and k not in _NOT_JUDGED)
            print(f"{number}. {name}: {cases[name].cut(item.span)!r}\n   {'; '.join(fields)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contracts", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print_sample({path.stem: case_of(path) for path in arguments.contracts}, arguments.seed)
