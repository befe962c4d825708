"""`veridict backup`, `veridict restore` and `veridict rotate-key`."""

from pathlib import Path
from typing import Annotated

import typer

from veridict.cli.output import say, tell
from veridict.cli.serve import Data

NewFolder = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.", show_default=False)
]
Backup = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="Made by `veridict backup`.", show_default=False)
]


def backup(folder: NewFolder, data: Data = None) -> None:
    """Copy a server's matters, users and audit log into a folder, even while it serves."""
    from veridict.service.backups import back_up
    from veridict.service.opening import open_existing
    from veridict.service.settings.reading import read_settings

    with open_existing(read_settings(data=data)) as service:
        manifest = back_up(service, folder)
    say(f"Backed up {_matters(len(manifest.matters))} to {folder}.")
    tell("The master key is not in the backup. Keep a copy of it elsewhere: a restore needs it.")


def restore(folder: Backup, data: Data = None) -> None:
    """Restore a backup into a new data folder, or a new database and bucket."""
    from veridict.service import backups
    from veridict.service.settings.reading import read_settings

    manifest = backups.restore(read_settings(data=data), folder)
    say(f"Restored {_matters(len(manifest.matters))}, from {manifest.begun_at:%Y-%m-%d %H:%M} UTC.")
    tell(
        "All that was done since is undone. Revoke keys, delete matters and place holds again. "
        "The first worker to start will delete matters that have expired."
    )


def rotate_key(data: Data = None) -> None:
    """Put every matter's key under the current master key, so that earlier ones can be dropped."""
    from veridict.service.master_keys import rotate
    from veridict.service.opening import open_existing
    from veridict.service.settings.reading import read_settings

    with open_existing(read_settings(data=data)) as service:
        count = rotate(service)
    say(f"Moved {_matters(count)} to the current master key. None is under an earlier one.")
    tell("Keep an earlier key for as long as you keep backups that were made under it.")


def _matters(count: int) -> str:
    return f"{count:,} matter{'' if count == 1 else 's'}"
