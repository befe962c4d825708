"""`python -m veridict`, the same as the `veridict` command."""

import os
import sys

if __name__ == "__main__":
    # Python puts the current folder first on the import path, and it may be a data room.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():  # noqa: PTH109
        del sys.path[0]

    from veridict.cli import main

    main()
