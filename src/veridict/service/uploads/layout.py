"""The paths of a room, as uploads add to them, replace them and remove them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from veridict.documents.names import RoomPaths
from veridict.documents.room import place_in_walk
from veridict.results.assemble import RoomFile
from veridict.results.documents import Status


class Layout:
    def __init__(self, files: Iterable[RoomFile]) -> None:
        self._files = {file.path: file for file in files}

    def __iter__(self) -> Iterator[RoomFile]:
        return iter(self._files.values())

    def get(self, path: str) -> RoomFile | None:
        return self._files.get(path)

    def at(self, path: str) -> list[RoomFile]:
        """The file and, if it is a zip or an email, all that came out of it."""
        if (file := self._files.get(path)) is None:
            return []
        if file.status is not Status.CONTAINER:
            return [file]
        return [file, *(each for each in self if each.path.startswith(f"{path}/"))]

    def containers_of(self, path: str) -> list[str]:
        """The zips and emails that hold the path, outermost first."""
        folders = (path[:end] for end, character in enumerate(path) if character == "/")
        return [
            folder
            for folder in folders
            if (file := self._files.get(folder)) and file.status is Status.CONTAINER
        ]

    def remove(self, path: str) -> None:
        for file in self.at(path):
            del self._files[file.path]

    def put(self, files: Sequence[RoomFile]) -> None:
        """Each takes the place of whatever is at its path."""
        for file in files:
            self.remove(file.path)
        self._files.update((file.path, file) for file in files)

    def add(self, files: Sequence[RoomFile]) -> str:
        """Put a file and its members at a path where they displace nothing, and give that path.

        A second "msa.pdf" becomes "msa (2).pdf", unless it is the same file again.
        """
        wanted, names = files[0].path, RoomPaths()
        while True:
            path = names.claim(wanted)
            moved = [replace(f, path=path + f.path.removeprefix(wanted)) for f in files]
            if self.at(path) == moved:
                return path
            if not any(file.path in self._files for file in moved):
                self.put(moved)
                return path

    def in_order_of_folders(self) -> list[RoomFile]:
        """As the command line would walk them. Members stay behind their zip or email."""
        return sorted(self, key=lambda f: place_in_walk([*self.containers_of(f.path), f.path][0]))


def with_their_members(files: Iterable[RoomFile]) -> list[list[RoomFile]]:
    """A walk's files in groups: a zip or an email with its members, or any other file alone."""
    groups: list[list[RoomFile]] = []
    for file in files:
        head = groups[-1][0] if groups else None
        if head and head.status is Status.CONTAINER and file.path.startswith(f"{head.path}/"):
            groups[-1].append(file)
        else:
            groups.append([file])
    return groups
