"""What the pages share: their templates, their assets and their content security policy."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from veridict.reports import wording


@cache
def asset(name: str) -> str:
    return (files("veridict.reports.html") / "assets" / name).read_text("utf-8")


def render(template: str, style: str, script: str = "", **values: object) -> bytes:
    """A page that may use its own style and script, and nothing else from anywhere."""
    policy = (
        f"default-src 'none'; style-src {_allow(style)}; script-src {_allow(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    page = _environment().get_template(template)
    return page.render(values, policy=policy, style=style, script=script).encode()


def _allow(source: str) -> str:
    if not source:
        return "'none'"
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["wording"] = wording
    environment.filters.update(
        legible=wording.legible, counted=wording.counted, number="{:,}".format
    )
    return environment
