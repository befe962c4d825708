"""Builds zips in memory, including the odd ones that old tools write."""

import io
import warnings
import zipfile


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """`members` maps names to contents, or lists them in pairs where a name repeats."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return buffer.getvalue()


def with_raw_name(name, content):
    """A zip whose one member has these bytes as its name, in no declared encoding."""
    stand_in = b"#" * len(name)
    return zipped({stand_in.decode(): content}).replace(stand_in, name)


def with_first_member_changed(data, offset, replacement):
    """Overwrites a field in the first record of the zip's directory."""
    start = data.index(b"PK\x01\x02") + offset
    return data[:start] + replacement + data[start + len(replacement) :]
