"""The fine-tuned sentence encoder, run through ONNX. It reads only shortlisted passages."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from veridict.analysis.jury.linear import Scores
from veridict.analysis.jury.passages import Passage

MOST_TOKENS = 176
_CONTEXT_TOKENS = 32


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, and on by default
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each core has a worker process of its own
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def score(self, passages: Sequence[Passage]) -> Scores:
        # One at a time: int8 scales are set per call, so in a batch the passages would sway
        # each other's scores.
        rows = [
            self._session.run(None, {"tokens": np.array([tokens(self._tokenizer, p)], np.int64)})
            for p in passages
        ]
        return np.array([row[0][0] for row in rows], np.float32)


def tokens(tokenizer: Tokenizer, passage: Passage) -> list[int]:
    """The passage as the encoder reads it: [CLS] heading and lead-in [SEP] wording [SEP]."""
    lead_in = "" if passage.lead_in in passage.text else passage.lead_in
    *context, separator = tokenizer.encode(f"{passage.heading} {lead_in}").ids
    _, *wording, _ = tokenizer.encode(passage.text).ids
    if len(context) > _CONTEXT_TOKENS:
        context = context[: _CONTEXT_TOKENS // 2] + context[-_CONTEXT_TOKENS // 2 :]
    return [*[*context, separator, *wording][: MOST_TOKENS - 1], separator]
