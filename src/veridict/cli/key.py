"""`veridict key`."""

from veridict.cli.output import say, tell
from veridict.cli.serve import Data
from veridict.errors import InputError


def key(data: Data = None) -> None:
    """Print a new API key for a server's administrator, in place of one that was lost."""
    from veridict.service.settings.reading import read_settings

    settings = read_settings(data=data)
    # Or a mistyped folder would give a key to a new, empty server.
    if not (settings.database_url or settings.data.is_dir()):
        raise InputError(f"{settings.data}: no server keeps its data here. Name it with --data.")

    from veridict.service.access.first_key import recovery_key
    from veridict.service.opening import open_service

    with open_service(settings) as service:
        admin, secret = recovery_key(service)
    tell(f"A new key for {admin.name}, not shown again. Their other keys work until revoked.")
    say(secret)
