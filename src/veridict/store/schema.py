"""Every table, from whichever module defines it."""

import pkgutil
from importlib import import_module

from veridict.store import firm
from veridict.store.tables import metadata

__all__ = ["metadata"]

for _module in pkgutil.iter_modules(firm.__path__, f"{firm.__name__}."):
    import_module(_module.name)
