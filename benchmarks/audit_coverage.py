"""How often the audit's bounds hold, in simulated rooms whose true error is known.

python -m benchmarks.audit_coverage
"""

import random
from functools import cache

from veridict.deal.audit import bounds
from veridict.deal.audit.sample import risk_at

STRATA = (4_000, 16_000)
WANTED = 0.05
TRIALS = 2_000

most_wrong, draws_needed = cache(bounds.most_wrong), cache(bounds.draws_needed)


def holds(cells: int, error: float, draws: int, chance: random.Random) -> bool:
    """After each draw the lawyer tops the sample up, and stops once the bound is the one wanted."""
    truly_wrong = round(cells * error)
    order = chance.sample(range(cells), 1_000)
    wrong = 0
    for draw in range(1, draws + 1):
        size = min(len(order), draws_needed(wrong, cells, WANTED, risk_at(draw)))
        wrong = sum(cell < truly_wrong for cell in order[:size])
        most = most_wrong(wrong, size, cells, risk_at(draw))
        if most <= WANTED * cells:
            break
    return most >= truly_wrong


if __name__ == "__main__":
    for error in (0.01, 0.03, 0.051, 0.06, 0.1):
        chance = random.Random(0)
        covered = [
            sum(all(holds(n, error, draws, chance) for n in STRATA) for _ in range(TRIALS)) / TRIALS
            for draws in (1, 5)
        ]
        print(f"| {error:.1%} | {covered[0]:.1%} | {covered[1]:.1%} |")
