"""`veridict serve` and `veridict worker`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veridict.cli.output import say

if TYPE_CHECKING:
    from veridict.server.running import Opened
    from veridict.service.settings import ServiceSettings

Host = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Where to listen. Default: 127.0.0.1, this machine only."),
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Where matters are kept. Default: your user data folder."),
]


def serve(
    host: Host = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="Default: 8000. 0 takes any free port.")
    ] = None,
    data: Data = None,
    no_worker: Annotated[
        bool, typer.Option("--no-worker", help="Leave the reviewing to `veridict worker`.")
    ] = False,
) -> None:
    """Serve the web app and the API. --data may also name the workspace of a review."""
    from veridict.service.settings.reading import read_settings

    settings = read_settings(host=host, port=port, data=data)

    from veridict.server.logs import configure_logs
    from veridict.server.running import run_server

    configure_logs(_log_level(settings))
    run_server(settings, not no_worker, _announce, say)


def worker(
    host: Host = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="A port for health and metrics. Default: none.")
    ] = None,
    data: Data = None,
) -> None:
    """Do the work that servers have queued."""
    from veridict.service.settings.reading import read_settings

    settings = read_settings(host=host, worker_port=port, data=data)

    from veridict.server.logs import configure_logs
    from veridict.server.running import run_lone_worker

    configure_logs(settings.log_level)
    run_lone_worker(settings, _announce_worker)


def _log_level(settings: "ServiceSettings") -> str:
    """On a terminal, a line for each request would sweep the key and the link off the screen."""
    is_chosen = "log_level" in settings.model_fields_set
    return "warning" if sys.stderr.isatty() and not is_chosen else settings.log_level


def _announce(opened: "Opened") -> None:
    """On standard output, apart from the log, which is often collected and kept."""
    from veridict.service.access.link import LINK_MINUTES

    if opened.first_key:
        say(f"Your first API key, which is not shown again: {opened.first_key}")
    if opened.exposed:
        say(
            "Warning: other machines can reach this server, and it has no TLS. Set "
            "VERIDICT_TLS_CERTIFICATE, or an https VERIDICT_PUBLIC_URL if a proxy adds TLS."
        )
    serving = f"Veridict is serving at {opened.address} (Ctrl-C stops it)."
    invitation = f"To sign in, open this link. It works once, within {LINK_MINUTES} minutes:"
    say(f"{serving}\n{invitation}\n  {opened.link}" if opened.link else serving)


def _announce_worker(address: str | None) -> None:
    watched = f", with health and metrics at {address}" if address else ""
    say(f"Veridict is working{watched} (Ctrl-C stops it).")
