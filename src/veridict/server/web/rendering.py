"""From a template to a response, under the policy that every page has."""

from datetime import UTC, datetime
from functools import cache

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from veridict.reports import outcomes, wording
from veridict.server.web.states import STATES

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types fragments"
)
"""No inline script or style. Only `fragments.js` can turn a string into elements."""


def render(template: str, status: int = 200, **values: object) -> HTMLResponse:
    html = _environment().get_template(template).render(values)
    return HTMLResponse(html, status, {"content-security-policy": _POLICY})


def _instant(moment: datetime) -> str:
    """What shows until `times.js` has put it in the reader's zone."""
    moment = moment.astimezone(UTC)
    return f"{wording.day(moment.date())}, {moment:%H:%M} UTC"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("veridict.server.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: wording.legible(value) if type(value) is str else value,
    )
    environment.globals.update(wording=wording, outcomes=outcomes, STATES=STATES)
    environment.filters.update(
        capitalised=wording.capitalised,
        counted=wording.counted,
        day=wording.day,
        instant=_instant,
        number="{:,}".format,
        percent=wording.percent,
    )
    return environment
