"""One JSON object a line on standard error, from our loggers and from libraries'.

A library's message may quote a document, a URL or a row, and so may any exception's. Of those
only the type and the place in the code are kept.
"""

import logging
import sys
import threading
import traceback
from datetime import date
from pathlib import PurePath
from types import TracebackType
from typing import Any

import structlog
from structlog.typing import EventDict

_FIRST = ("timestamp", "level", "event")
_INNERMOST = 4
_FRAMES = 20
_CAUSES = 5
_SERVER_LOGGER = "uvicorn"
"""Its messages are fixed wording, with all that varies in their arguments, which are dropped."""


def route_logs() -> None:
    """Left to itself, structlog prints a traceback with its variables, which hold documents."""
    if structlog.is_configured():
        return
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def configure_logs(level: str) -> None:
    route_logs()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(json_formatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("veridict").setLevel(level.upper())
    # DBOS prints to the console itself unless its logger has a handler.
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("dbos").propagate = False
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # Or a record that cannot be written is printed whole.
    threading.excepthook = lambda failed: _uncaught(failed.exc_value)
    sys.unraisablehook = lambda failed: _uncaught(failed.exc_value)


def json_formatter() -> logging.Formatter:
    return structlog.stdlib.ProcessorFormatter(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            structlog.processors.TimeStamper(fmt="iso"),
            _without_wording,
            _exception_as_places,
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            lambda _, __, entry: {name: entry[name] for name in (*_FIRST, *entry)},
            structlog.processors.JSONRenderer(default=_plainly),
        ],
        use_get_message=False,
    )


def _plainly(value: object) -> str:
    """Never its `repr`, which may hold anything."""
    return value.isoformat() if isinstance(value, date) else type(value).__name__


def _uncaught(error: BaseException | None) -> None:
    structlog.get_logger(__name__).error("uncaught_exception", exc_info=error)


def _without_wording(logger: object, method: str, entry: EventDict) -> EventDict:
    if not entry["_from_structlog"]:
        record: logging.LogRecord = entry["_record"]
        fixed = record.name.partition(".")[0] in ("veridict", _SERVER_LOGGER)
        entry["event"] = record.msg if fixed and isinstance(record.msg, str) else "library_message"
        entry["place"] = _place(record.pathname, record.lineno, record.funcName)
        entry.pop("stack_info", None)
    return entry


def _exception_as_places(logger: object, method: str, entry: EventDict) -> EventDict:
    error: Any = entry.pop("exc_info", None)
    if error is True:
        error = sys.exception()
    elif isinstance(error, tuple):
        error = error[1]
    chain: list[dict[str, object]] = []
    while isinstance(error, BaseException) and len(chain) < _CAUSES:
        chain.append({"type": type(error).__name__, "places": _places(error.__traceback__)})
        within = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        error = within or error.__cause__ or error.__context__
    if chain:
        entry["exceptions"] = chain
    return entry


def _places(trace: TracebackType | None) -> list[str]:
    """The innermost, and of the others only our own."""
    frames = list(traceback.walk_tb(trace))
    return [
        _place(frame.f_code.co_filename, line, frame.f_code.co_name)
        for depth, (frame, line) in enumerate(frames, -len(frames))
        if depth >= -_INNERMOST or frame.f_globals.get("__name__", "").startswith("veridict.")
    ][-_FRAMES:]


def _place(file: str, line: int, function: str) -> str:
    return f"{'/'.join(PurePath(file).parts[-3:])}:{line} {function}"
