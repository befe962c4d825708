"""Plain names for OpenAPI's schemas, which generated clients take for their classes."""

import json
import re
from typing import Any

from fastapi import FastAPI

_QUALIFIED = re.compile(r"veridict__([a-z_]+)__([A-Z]\w*)")
"""How pydantic tells two classes of one name apart: by the whole path of each one's module."""
_UNTELLING = ("record", "records", "parts")


class PlainlyNamed(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            self.openapi_schema = json.loads(_QUALIFIED.sub(_plain, json.dumps(super().openapi())))
        return self.openapi_schema


def _plain(qualified: re.Match[str]) -> str:
    steps = [step for step in qualified[1].split("__") if step not in _UNTELLING]
    return "".join(step.title().replace("_", "") for step in steps[-2:]) + qualified[2]
