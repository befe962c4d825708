"""What a process keeps in memory of the matters that it served last."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from veridict.service.context import Service

T = TypeVar("T")


def remembered(service: Service, matter_id: str, make: Callable[[], T], most: int) -> T:
    """The matter's own holder of the kind that `make` builds, which must be quick.

    Only `most` matters have one of that kind. Its user checks that what it holds is still current.
    """
    return service.part(_Memory).of(matter_id, make, most)


def forget(service: Service, matter_id: str) -> None:
    service.part(_Memory).forget(matter_id)


class _Memory:
    def __init__(self, service: Service) -> None:
        self._kinds: dict[Callable[[], Any], OrderedDict[str, Any]] = {}
        self._lock = Lock()

    def of(self, matter_id: str, make: Callable[[], T], most: int) -> T:
        with self._lock:
            holders = self._kinds.setdefault(make, OrderedDict())
            holder: T = holders.pop(matter_id) if matter_id in holders else make()
            holders[matter_id] = holder
            if len(holders) > most:
                holders.popitem(last=False)
        return holder

    def forget(self, matter_id: str) -> None:
        with self._lock:
            for holders in self._kinds.values():
                holders.pop(matter_id, None)
