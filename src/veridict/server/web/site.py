"""Adding the web app to the application."""

from fastapi import Depends, FastAPI

from veridict.server.storable import refuse_unstorable
from veridict.server.web.assets import STATIC, Assets
from veridict.server.web.error_pages import error_page
from veridict.server.web.pages import (
    account,
    admin,
    ask,
    audit,
    choices,
    deal,
    drafts,
    export,
    files,
    grid,
    matters,
    overview,
    panel,
    queue,
    settings,
    sign_in,
    source,
)

_PAGES = (
    *(sign_in, account, admin, matters, files, deal, settings, overview, export),
    *(grid, panel, source, queue, audit, ask, drafts, choices),
)


def install_pages(app: FastAPI) -> None:
    for page in _PAGES:
        checks = [Depends(refuse_unstorable)]
        app.include_router(page.router, dependencies=checks, include_in_schema=False)
    app.mount(STATIC, Assets())
    app.state.error_page = error_page
