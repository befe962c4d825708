"""Backing a server up and restoring it. A backup never holds the master key."""

import shutil
from pathlib import Path

from veridict.errors import InputError
from veridict.service.access.auditing import record
from veridict.service.context import Service
from veridict.service.master_keys import master_keys
from veridict.service.opening import open_parts, open_service
from veridict.service.settings import ServiceSettings
from veridict.store.backups.layout import Manifest
from veridict.store.backups.restoring import read_manifest, restore_backup
from veridict.store.backups.taking import take_backup
from veridict.store.errors import BrokenSeal


def back_up(service: Service, folder: Path) -> Manifest:
    """Into a folder that is new or empty. Servers and workers may go on."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is in use. Name a new or an empty folder for the backup.")
    settings = service.settings
    if not settings.clustered and folder.resolve().is_relative_to(settings.data.resolve()):
        raise InputError(f"{folder} is in the data folder, with which it would be lost.")
    is_ours = not folder.exists()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        manifest = take_backup(service.engine, service.store.blobs, folder)
    except BaseException:
        if is_ours:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    record(service, "back_up", matters=str(len(manifest.matters)))
    return manifest


def restore(settings: ServiceSettings, folder: Path) -> Manifest:
    """Into a store on which no server has started."""
    manifest = read_manifest(folder)
    masters = master_keys(settings, make=False)
    if not all(master_id in masters for master_id in manifest.master_ids):
        raise BrokenSeal(
            "This backup is sealed under another master key. Give the one that was in use on "
            f"{manifest.begun_at:%Y-%m-%d}, if need be in VERIDICT_PREVIOUS_MASTER_KEYS."
        )
    with open_parts(settings) as (engine, blobs):
        restore_backup(engine, blobs, folder, manifest)
    with open_service(settings) as service:
        record(service, "restore", backup_begun_at=manifest.begun_at.isoformat())
    return manifest
