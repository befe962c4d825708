"""`veridict clauses`."""

import errno
from contextlib import closing

from veridict.cli.options import Paths, Workers
from veridict.cli.output import drop_output, tell
from veridict.errors import VeridictError

_STANDARD_OUTPUT = 1
# Windows reports a closed pipe as an invalid argument.
_READER_HAS_GONE = (errno.EPIPE, errno.EINVAL)


def clauses(paths: Paths, workers: Workers = None) -> None:
    """Print every clause as one line of JSON.

    Files come in order and nothing is stored. Whatever cannot be read is named on standard error.
    """
    from veridict.jobs.stream import stream_clauses

    files = stream_clauses(paths, lambda unread: tell(f"Not read: {unread}"), workers=workers)
    # Bytes, so that the output is UTF-8 in every locale, through a buffer that writes them all.
    with closing(files), open(_STANDARD_OUTPUT, "wb", closefd=False) as output:
        for ndjson in files:
            try:
                output.write(ndjson)
                output.flush()
            except OSError as error:
                drop_output()
                if error.errno in _READER_HAS_GONE:
                    return
                raise VeridictError(f"Cannot write the clauses: {error.strerror}.") from error
