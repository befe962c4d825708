"""Why a conclusion moved: each thing that changed and could have moved it."""

from collections.abc import Sequence

from veridict.deal.changes.standpoint import Advice, Standpoint
from veridict.results.changes import Cause
from veridict.results.log import LogEntry

Why = dict[Cause, str]

_MOST_NAMED = 3
_ANOTHER = {Cause.DOCUMENT: "another document of the room"}


class Causes:
    def __init__(self, old: Standpoint, new: Standpoint, log: Sequence[LogEntry]) -> None:
        self._old, self._new = old, new
        self._decided: dict[str, list[LogEntry]] = {}
        for entry in log[len(old.decisions) :]:
            self._decided.setdefault(entry.path, []).append(entry)
        before, now = old.inputs.profile, new.inputs.profile
        self._profile = sorted(key for key in before | now if before.get(key) != now.get(key))
        self._old_ids, self._new_ids = set(old.files.values()), set(new.files.values())

    def of_cell(self, before: Advice, now: Advice, key: str = "family") -> Why:
        return (
            self._own(before, now, (key, f"family:{key}", "family")) | self._reading()
            or self._remote()
        )

    def of_flag(self, before: Advice, now: Advice) -> Why:
        own = self._own(before, now)
        if not before.paths or not now.paths:
            return own or self._reading() or self._remote()
        return own | self._deal(self._profile) | self._reading() or self._remote()

    def of_action(self, before: Advice, now: Advice) -> Why:
        """The last delivery knew each structure's action, so a switch can be told from the rest."""
        foreseen = before.by_structure.get(self._new.inputs.profile.get("structure", ""))
        if "structure" in self._profile and foreseen and now.paths:
            if foreseen == now.action:
                return {Cause.PROFILE: "the profile: structure"}
            if foreseen == before.action:
                others = [key for key in self._profile if key != "structure"]
                why = self._own(before, now) | self._deal(others) | self._reading()
                return why or self._remote()
        return self.of_flag(before, now)

    def _own(self, before: Advice, now: Advice, about: Sequence[str] = ()) -> Why:
        """The family's own documents, and its decisions: all, or those `about` these subjects."""
        came = [path for path in now.paths if self._new.files[path] not in self._old_ids]
        went = [path for path in before.paths if self._old.files[path] not in self._new_ids]
        files = [f"{path} {'changed' if path in went else 'was added'}" for path in came]
        files += [f"{path} was removed" for path in went if path not in came]
        paths = dict.fromkeys((*before.paths, *now.paths))
        decided = (entry for path in paths for entry in self._decided.get(path, ()))
        entries = [
            f"decision {e.number} by {e.by}" for e in decided if not about or e.about in about
        ]
        return _given({Cause.DOCUMENT: _few(files), Cause.DECISION: _few(entries)})

    def _deal(self, keys: Sequence[str]) -> Why:
        old, new = self._old.inputs, self._new.inputs
        if not (old.profile and new.profile):
            return {Cause.PROFILE: "a profile was given" if new.profile else "no profile was given"}
        return _given(
            {
                Cause.PROFILE: f"the profile: {', '.join(keys)}" if keys else "",
                Cause.PLAYBOOK: "the playbook" if old.playbook != new.playbook else "",
                Cause.DATE: f"the date is now {new.as_of}" if old.as_of != new.as_of else "",
            }
        )

    def _reading(self) -> Why:
        old, new = self._old.inputs, self._new.inputs
        settings = "the accepted error or the models" if old.settings != new.settings else ""
        upgrade = "an upgrade of Veridict" if old.release != new.release else ""
        return _given({Cause.SETTINGS: settings, Cause.UPGRADE: upgrade})

    def _remote(self) -> Why:
        return {Cause.DECISION: "a decision on another document"} if self._decided else _ANOTHER


def _given(why: Why) -> Why:
    return {cause: words for cause, words in why.items() if words}


def _few(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
