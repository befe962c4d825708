"""`veridict markup`."""

import logging
from typing import Annotated

import typer

from veridict.cli.options import Workspace
from veridict.cli.output import say, tell
from veridict.cli.report import Files
from veridict.cli.review import LibraryFiles
from veridict.errors import WorkspaceError

Author = Annotated[str, typer.Option(metavar="NAME", help="Shown on each change and comment.")]


def markup(
    workspace: Workspace,
    files: Files = None,
    libraries: LibraryFiles = None,
    author: Author = "Counsel",
) -> None:
    """Highlight the findings in PDFs, and redline what departs from the library."""
    from veridict.jobs.markup import write_markup

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # Its warnings can quote the file.
    paths = [path.expanduser() for path in libraries or ()]
    failed = written = 0
    for marked in write_markup(workspace.expanduser(), files or (), paths, author):
        for remark in marked.remarks:
            tell(f"{marked.contract}: {remark}")
        for path in marked.paths:
            say(str(path))
        failed += marked.failed
        written += len(marked.paths)
    if failed:
        raise WorkspaceError(f"{failed} of the contracts could not be marked up.")
    if not written:
        tell("There is nothing to highlight in a PDF, and nothing to redline.")
