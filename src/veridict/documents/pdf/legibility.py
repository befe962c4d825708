"""Whether a text layer holds words, or what a broken font or bad OCR left in their place."""

import re

_ENGLISH = "the of and to in or any by for with this that shall be is as on not will all such"
_OTHER = "de la le et les des du en el los que der die und das von il di per het van och"
_COMMON = frozenset(f"{_ENGLISH} {_OTHER}".split())
_PLAUSIBLE = re.compile(
    r"""[\W_]* (?: (?=[^\W\d_]*[aeiouyAEIOUYà-ü]) (?:[^\W\d_][^\W\dA-Z_]*|[^\W\da-z_]+)
                   (?:[-/'’][^\W\d_]+)*                  # a word with a vowel, in one case
                 | \d[\d.,:/%()-]*[a-z]{0,4} | [A-Z][A-Z\d./&-]* | [a-z]
                 | \d\d?-[A-Z][a-z]{2}-\d+ | \S+\.[a-z]{2,6}       # a date, an address
               ) [\W_]*""",
    re.VERBOSE,
)
_UNMAPPED = re.compile(r"[\ufffd\ue000-\uf8ff\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x80-\x9f]")
_LETTER = re.compile("[A-Za-z]")
_FILLER = re.compile(r"[\W_]{1,2}|[-_.*=\[\]…•$()]+")
_SAMPLE = 1500
_FEWEST_TOKENS = 12


def is_garbage(text: str, over_scan: bool) -> bool:
    """A scan's layer is doubted sooner: there the picture is the original, and can be read."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[start : start + _SAMPLE]
    if len(_UNMAPPED.findall(sample)) > max(8, 0.15 * len(sample)):
        return True
    if not over_scan and _common_share(sample) > 0.05:
        return False
    tokens = [token for token in sample.split() if not _FILLER.fullmatch(token)]
    if len(tokens) < _FEWEST_TOKENS:
        return sum(map(str.isalpha, "".join(tokens))) > 200 and sample.isascii()
    odd = sum(len(token) > 40 or not _PLAUSIBLE.fullmatch(token) for token in tokens) / len(tokens)
    if over_scan:
        return odd > 0.12 or _common_share(sample) < 0.03
    letters = _LETTER.findall(sample)
    # A font with no map to Unicode often comes out as a cipher, which is short of vowels.
    is_cipher = len(letters) > 200 and sum(map("aeiouAEIOU".count, letters)) < 0.27 * len(letters)
    return odd > 0.35 or (is_cipher and len(letters) > len(sample) / 2)


def reads_better(text: str, than: str) -> bool:
    """Whether OCR found words where the text layer has none. If not, the layer was sound."""
    return _common_share(text) > _common_share(than) + 0.02 or len(_UNMAPPED.findall(than)) > 8


def _common_share(text: str) -> float:
    tokens = text.lower().split()
    return sum(map(_COMMON.__contains__, tokens)) / max(1, len(tokens))
