"""A hard limit on what one run spends."""

import math
import threading
from collections.abc import Callable, Iterable

from veridict.errors import InputError
from veridict.llm.models import Model
from veridict.llm.prices import cost_of
from veridict.llm.tokens import Tokens


def check_budget(limit: float | None, models: Iterable[Model]) -> None:
    if limit is None:
        return
    if not 0 <= limit < math.inf:
        raise InputError("A budget is a number of US dollars, zero or more.")
    for model in models:
        if cost_of(model, Tokens(1, 1)) is None:
            raise InputError(
                f"A budget cannot be kept, because the price of {model.id} is not known. "
                "Give its input_price and output_price (0 if it is free)."
            )


class Budget:
    """The most that a request could cost is set aside before it is sent.

    Where several processes share the limit, `spent_by_all` gives what they have paid so far.
    """

    def __init__(self, limit: float | None, spent_by_all: Callable[[], float] = float) -> None:
        self.limit = limit
        self._spent_by_all = spent_by_all
        self.spent = 0.0
        self.exhausted = False
        self._maybe_spent = 0.0
        self._reserved: list[float] = []
        self._change = threading.Condition()

    def reserve(self, worst: float) -> bool:
        """Waits for the requests under way, which seldom use all that was set aside for them."""
        with self._change:
            while worst and not self._has_room_for(worst):
                if self.exhausted or not any(self._reserved):
                    self.exhausted = True
                    return False
                self._change.wait()
            self._reserved.append(worst)
            return True

    def settle(self, worst: float, cost: float | None) -> None:
        """A request of unknown cost, such as one that timed out, may have been billed in full."""
        with self._change:
            self._reserved.remove(worst)
            if cost is None:
                self._maybe_spent += worst
            else:
                self.spent += cost
            self._change.notify_all()

    def _has_room_for(self, worst: float) -> bool:
        if self.limit is None:
            return True
        committed = max(self.spent, self._spent_by_all()) + self._maybe_spent + sum(self._reserved)
        return not self.exhausted and committed + worst <= self.limit
