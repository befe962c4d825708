"""Serving the workspace of `veridict review` where it lies, so that both work on one store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from veridict.errors import WorkspaceError
from veridict.jobs.delivery import redeliver
from veridict.jobs.publishing import PRIVATE_FOLDER
from veridict.jobs.workspace import Workspace, open_workspace
from veridict.service.access.first_key import UNNAMED, oldest_admin, recovery_key
from veridict.service.access.spelling import one_line
from veridict.service.context import Service
from veridict.service.settings import ServiceSettings
from veridict.service.settings.storage import MAX_RETENTION_DAYS
from veridict.service.work.requests import cancel_matter, request_job
from veridict.store import shapes
from veridict.store.blobs import write_atomically
from veridict.store.firm.jobs import Kind
from veridict.store.firm.members import Members, Role
from veridict.store.firm.register import Register, enter
from veridict.store.firm.users import NAME_LENGTH, FirmRole, Users
from veridict.store.inserts import inserting


@contextmanager
def serve_workspace(settings: ServiceSettings, tell: Callable[[str], object]) -> Iterator[Service]:
    """Holds its lock. At the end its deliverables are written again, with what was decided."""
    with open_workspace(settings.data) as workspace:
        data = workspace.folder / PRIVATE_FOLDER / "store" / "server"
        data.mkdir(exist_ok=True)
        settings = settings.model_copy(update={"data": data})
        service = Service(settings, workspace.store, workspace.folder)
        _change_hands_if_copied(service, workspace, tell)
        owner_id = oldest_admin(service).id
        _register(service, workspace, owner_id)
        # The command line may have changed anything since, or been stopped half way.
        finished = all(work.finished for work in workspace.matter.all_work().values())
        kind = Kind.REFRESH if finished else Kind.ANALYSIS
        request_job(service, workspace.matter.id, kind, owner_id)
        yield service
        _deliver(workspace, tell)


def _change_hands_if_copied(
    service: Service, workspace: Workspace, tell: Callable[[str], object]
) -> None:
    """The sender's keys must not open a copy, nor its new decisions bear the sender's name."""
    users, data, matter = Users(service.engine), service.settings.data, workspace.matter
    # A folder keeps its inode when it is renamed, and a copy has another.
    note, place = data / "place", str(data.parent.stat().st_ino).encode()
    with suppress(FileNotFoundError):
        if note.read_bytes() == place:
            return
    if former := users.everyone():
        receiver = users.add(UNNAMED, FirmRole.ADMIN)
        for user in former:
            users.change(user.id, disabled=True)
        if Register(service.engine).get(matter):
            Members(service.engine).add(matter.id, receiver.id, Role.OWNER)
        cancel_matter(service, matter.id)
        tell(
            "This workspace was last served from another place, so its earlier users are disabled."
            f"\nYour new API key, which is not shown again: {recovery_key(service)[1]}"
        )
    write_atomically(note, place)


def _register(service: Service, workspace: Workspace, owner_id: str) -> None:
    matter = workspace.matter
    if Register(service.engine).get(matter) is None:
        deal = matter.memos.get(shapes.ENGAGEMENT)
        name = (deal and deal.profile.name) or workspace.folder.resolve().name
        with inserting(service.engine) as inserts:
            name = one_line(name, NAME_LENGTH) or "Workspace"
            enter(inserts, matter, name, MAX_RETENTION_DAYS, owner_id)


def _deliver(workspace: Workspace, tell: Callable[[str], object]) -> None:
    try:
        delivery = redeliver(workspace)
    except WorkspaceError as error:
        tell(f"Your decisions are kept, but the files in the folder do not show them yet. {error}")
        return
    for name in delivery.kept_edits:
        tell(f"A file that had been edited was kept as {workspace.folder / name}")
    tell(f"The deliverables in {workspace.folder} are up to date.")
