"""What the store refuses."""

from veridict.errors import WorkspaceError


class Damaged(WorkspaceError):
    """Something stored is missing, or is not what was written."""


class BrokenSeal(WorkspaceError):
    """The key is wrong or missing, or a sealed value was altered."""


class FromNewerRelease(WorkspaceError):
    def __str__(self) -> str:
        return (
            "This workspace was made by a newer release of Veridict. "
            "Upgrade Veridict, or choose another folder."
        )


class Unreachable(WorkspaceError):
    """The database or the bucket does not answer, or refuses. It may do better later."""
