"""Builds emails as .eml and as .msg, and the OLE files that older Office formats use."""

import struct
from email.message import EmailMessage

_END, _FREE, _FAT_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
_SECTOR, _MINI_SECTOR, _MINI_CUTOFF = 512, 64, 4096


def message(body="See attached.", attachments=None, subject="Supply contract", subtype="plain"):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "buyer@example.com", "legal@example.com", subject
    mail.set_content(body, subtype=subtype)
    for name, content in (attachments or {}).items():
        if isinstance(content, EmailMessage):
            mail.add_attachment(content, filename=name)
        else:
            mail.add_attachment(content, "application", "octet-stream", filename=name)
    return mail


def outlook_message(body="See attached.", attachments=None, streams=None, embedded=False):
    """The streams of a .msg, for `ole_file`. An attachment is bytes, or an embedded message."""
    sent = struct.pack("<HHIQ", 0x40, 0x39, 0, 134_116_992_000_000_000)
    tree = {
        "__properties_version1.0": bytes(24 if embedded else 32) + sent,
        "__substg1.0_0037001F": "Supply contract".encode("utf-16-le"),
        "__substg1.0_0C1A001F": "Purchasing".encode("utf-16-le"),
        "__substg1.0_1000001F": body.encode("utf-16-le"),
        **(streams or {}),
    }
    for number, (name, content) in enumerate((attachments or {}).items()):
        tree[f"__attach_version1.0_#{number:08X}"] = {
            "__substg1.0_3707001F": name.encode("utf-16-le"),
            f"__substg1.0_3701{'000D' if isinstance(content, dict) else '0102'}": content,
        }
    return tree


def ole_file(tree):
    """A compound file from nested dictionaries of streams."""
    sectors, mini_sectors = _Sectors(_SECTOR), _Sectors(_MINI_SECTOR)
    entries = [None]

    def add(folder):
        following = _FREE
        for name, content in sorted(folder.items(), key=lambda p: (len(p[0]), p[0]), reverse=True):
            if isinstance(content, dict):
                entries.append(_entry(name, 1, following, add(content), 0, 0))
            else:
                start = (mini_sectors if len(content) < _MINI_CUTOFF else sectors).add(content)
                entries.append(_entry(name, 2, following, _FREE, start, len(content)))
            following = len(entries) - 1
        return following

    first = add(tree)
    mini_stream = sectors.add(mini_sectors.data)
    entries[0] = _entry("Root Entry", 5, _FREE, first, mini_stream, len(mini_sectors.data))
    mini_table = _table(mini_sectors.chain)
    mini_table_start, directory = sectors.add(mini_table), sectors.add(b"".join(entries))
    used = len(sectors.chain)
    count = used // 127 + 1
    header = struct.pack(
        "<8s16x5H6x9I109I",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        *(0x3E, 3, 0xFFFE, 9, 6),
        *(0, count, directory, 0, _MINI_CUTOFF, mini_table_start, len(mini_table) // _SECTOR),
        *(_END, 0, *range(used, used + count), *[_FREE] * (109 - count)),
    )
    return header + sectors.data + _table(sectors.chain + [_FAT_SECTOR] * count)


class _Sectors:
    def __init__(self, size):
        self.size, self.data, self.chain = size, b"", []

    def add(self, content):
        if not content:
            return _END
        start, count = len(self.chain), -(-len(content) // self.size)
        self.data += content.ljust(count * self.size, b"\0")
        self.chain += [*range(start + 1, start + count), _END]
        return start


def _table(chain):
    padded = chain + [_FREE] * (-len(chain) % 128)
    return struct.pack(f"<{len(padded)}I", *padded)


def _entry(name, kind, following, first_child, start, size):
    wide = name.encode("utf-16-le")
    fields = (wide, len(wide) + 2, kind, 1, _FREE, following, first_child, start, size)
    return struct.pack("<64sHBB3I36xIQ", *fields)
