"""Bytes to text, whatever saved them."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 64 * 1024
# Browsers read these labels as Windows-1252, and the files that carry them count on it.
_WINDOWS_LABELS = frozenset({"ascii", "iso8859-1"})
_WESTERN = ("cp1252", "mac_roman", "cp850")
_STRAY_BYTES = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(0x80, 0x100)}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_MULTIBYTE = re.compile("[\x80-\ud7ff\ue000-\U0010ffff]")
_HIGH_BYTE_RUN = re.compile(rb"[\x80-\xff]{3,}")

# Any byte is valid in the Western code pages, so they are told apart by what the text then says.
_TYPOGRAPHY = re.compile(
    r"""
      (?<!\w) [“‘] (?=\w) | (?<=\S) [”’] (?!\w)
    | (?<=\w) ’ (?=(?:s|t|d|ll|ve|re|S)\b) | (?<=\b[a-zA-Z]) ’
    | (?<!\w) [§¶€£•–—©] | (?<=\d) [–€°] | (?<=\w) [®™] (?!\w)
    """,
    re.VERBOSE,
)
_SPELLING = re.compile(
    r"""
      (?<=[A-Za-z]) [àáâãäåæçèéêëíîïñóôõöøúûüß] (?![A-Z])
    | \b [àáéÉÁÄÅÖØÜ] (?=[a-z ]) | (?<=[A-Z]) [ÉÈÁÄÅÖØÜÇÑ] (?![a-z])
    | (?<=[a-z]{2}) — (?=[A-Za-z]{2}) | \xa0
    """,
    re.VERBOSE,
)


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of a file. What the bytes prove counts for more than what a label declares."""
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    if (labelled := _decode_as_declared(data, declared)) is not None:
        return labelled
    sample = data.decode("utf-8-sig", "surrogateescape")
    if _count(_MULTIBYTE, sample) > _count(_STRAY_BYTE, sample):
        return sample.translate(_STRAY_BYTES)  # UTF-8 with a few pasted-in Windows characters.
    return data.decode(_legacy_encoding(data), "replace")


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by the mark or else by where Latin text leaves its zero bytes."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    if b"\0" not in sample:
        return None
    zeros = tuple(2 * sample[i::4].count(0) > len(sample[i::4]) for i in range(4))
    return {
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
    }.get(zeros)  # type: ignore[arg-type]


def _decode_as_declared(data: bytes, label: str | None) -> str | None:
    try:
        name = codecs.lookup(label or "").name
        if name.startswith("utf"):  # The bytes have already shown that they are not Unicode.
            return None
        return data.decode("cp1252" if name in _WINDOWS_LABELS else name)
    except (LookupError, ValueError):
        return None


def _legacy_encoding(data: bytes) -> str:
    sample = data[:_SAMPLE_BYTES]
    if sum(map(len, _HIGH_BYTE_RUN.findall(sample.replace(b"\xa0", b" ")))) > len(sample) / 4:
        from charset_normalizer import from_bytes  # Only another script needs it.

        if match := from_bytes(data).best():
            return match.encoding
    return max(_WESTERN, key=lambda name: _plausibility(data.decode(name, "replace")))


def _plausibility(text: str) -> int:
    return 2 * _count(_TYPOGRAPHY, text) + _count(_SPELLING, text)


def _count(pattern: re.Pattern[str], text: str) -> int:
    return sum(1 for _ in pattern.finditer(text))
