"""Sentence embeddings from a pretrained model, which is not shipped and may be missing."""

import logging
import os
from pathlib import Path
from threading import Thread
from zlib import crc32

import numpy as np
from tokenizers import Tokenizer

from veridict.answers.search.index import Scores
from veridict.errors import InputError

OFF = "off"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_MODELS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 128
_SECONDS_TO_REACH = 5.0

_log = logging.getLogger(__name__)


class Embedder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, and on by default
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self.name = f"{crc32(model.read_bytes()):08x}"
        """Tells the vectors of one model from those of another."""
        self.size = len(self.embed("size"))

    def embed(self, text: str) -> Scores:
        """Of length one. Texts go singly, for in an int8 batch they would sway each other."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        mean: Scores = np.atleast_2d(states[0]).mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean) or 1.0)


def open_embedder(choice: str | None) -> Embedder | None:
    """`choice` is "off", a folder, or None for the hub's model, which is fetched on first use.

    A folder that holds no model raises `InputError`. A hub that fails gives a warning and None.
    """
    if choice is None:
        return _from_hub()
    return None if choice.strip().lower() == OFF else _from_folder(Path(choice).expanduser())


def held_folder() -> Path | None:
    """Where the hub's model is, if it has been fetched. Nothing is asked of the hub."""
    import huggingface_hub

    model, tokenizer = (
        huggingface_hub.try_to_load_from_cache(REPOSITORY, name)
        for name in (_MODELS[0], _TOKENIZER)
    )
    return Path(tokenizer).parent if isinstance(model, str) and isinstance(tokenizer, str) else None


def _from_folder(folder: Path) -> Embedder:
    model = next((folder / name for name in _MODELS if (folder / name).is_file()), None)
    if model is None or not (folder / _TOKENIZER).is_file():
        raise InputError(
            f"{folder} holds no embedding model: it needs model.onnx and {_TOKENIZER}, "
            f"as in {REPOSITORY}."
        )
    try:
        return Embedder(model, folder / _TOKENIZER)
    except Exception as error:  # Neither library has a narrower class for a bad file.
        raise InputError(f"{model} cannot be run as an embedding model.") from error


def _from_hub() -> Embedder | None:
    try:
        return Embedder(_fetched(_MODELS[0]), _fetched(_TOKENIZER))
    except Exception as error:  # Whatever went wrong, the search can do without.
        _log.warning(
            "The embedding model %s could not be had (%s), so the search goes on without it.",
            REPOSITORY,
            type(error).__name__,
        )
        return None


def _fetched(name: str) -> Path:
    import huggingface_hub

    if isinstance(held := huggingface_hub.try_to_load_from_cache(REPOSITORY, name), str):
        return Path(held)
    if not _hub_answers(huggingface_hub.hf_hub_url(REPOSITORY, name)):
        raise ConnectionError
    return Path(huggingface_hub.hf_hub_download(REPOSITORY, name, token=False))


def _hub_answers(url: str) -> bool:
    """Asks once, in a thread: a download would retry, and no time-out covers a name look-up."""
    import huggingface_hub

    answered: list[bool] = []

    def ask() -> None:
        try:
            huggingface_hub.get_hf_file_metadata(url, token=False, timeout=_SECONDS_TO_REACH)
        except Exception:
            answered.append(False)
        else:
            answered.append(True)

    thread = Thread(target=ask, daemon=True)
    thread.start()
    thread.join(_SECONDS_TO_REACH)
    return any(answered)
