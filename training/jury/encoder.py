"""Fine-tunes all-MiniLM-L6-v2 as a tagger of passages."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import AutoModel

from training.jury.examples import KEYS, Example
from veridict.analysis.jury.encoder import tokens
from veridict.analysis.jury.linear import Scores
from veridict.analysis.jury.shortlist import shortlist
from veridict.analysis.provisions import provisions

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH_TOKENS = 1024
_HEAD_BOOST = 20
_WORD_DROPOUT = 0.06
_REVISED = 0.2
_PAD, _MASK, _FIRST_WORD = 0, 103, 1000
log = logging.getLogger(__name__)


class Tagger(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Masking words regularises as well as dropout does, and costs a CPU far less.
        self.body = AutoModel.from_pretrained(
            BASE,
            add_pooling_layer=False,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        self.body.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(2 * self.body.config.hidden_size, len(KEYS))
        torch.nn.init.zeros_(self.head.weight)
        torch.nn.init.constant_(self.head.bias, -4.0)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        real = (tokens != _PAD)[..., None]
        states = self.body(tokens, attention_mask=real[..., 0]).last_hidden_state.float()
        mean = (states * real).sum(1) / real.sum(1)
        peak = states.masked_fill(~real, -1e4).amax(1)
        with torch.autocast("cpu", enabled=False):
            return self.read_out(mean, peak)

    def read_out(self, mean: torch.Tensor, peak: torch.Tensor) -> torch.Tensor:
        # Peaks hover around one; centring them lets the head learn faster.
        return self.head(torch.cat([mean, peak - 1.0], dim=1))


@dataclass(frozen=True)
class Lesson:
    tokens: list[int]
    labels: np.ndarray
    weights: np.ndarray
    chance: float
    """Of being drawn in an epoch."""
    written: bool = False


def base_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(BASE)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def lessons(example: Example, promise: Scores, tokenizer: Tokenizer) -> Iterator[Lesson]:
    written = not example.by_lawyers.any()
    chances = np.ones(len(promise)) if written else _chances(example, promise)
    for row, passage in enumerate(example.passages):
        labels = example.labels[row]
        doubted = example.present & (not written)
        weights = np.where(labels, 1.0 if written else 2.0, np.where(doubted, 0.6, 1.0))
        yield Lesson(tokens(tokenizer, passage), labels, weights, float(chances[row]), written)
        if written:
            # Again under the heading that it seems to deserve, so that wording outranks headings.
            headed = replace(passage, heading=provisions()[KEYS[promise[row].argmax()]].name)
            yield Lesson(tokens(tokenizer, headed), labels, weights, 0.5, written)


def _chances(example: Example, promise: Scores) -> np.ndarray:
    """Every labelled passage, those that tempt the cheap jurors, and a little of the rest."""
    return np.maximum.reduce(
        [
            np.full(len(promise), 0.01),
            0.15 * shortlist(promise, 8, -0.9).any(axis=1),
            0.5 * shortlist(promise)[:, example.by_lawyers].any(axis=1),
            0.9 * shortlist(promise, 2, -0.5)[:, example.by_lawyers].any(axis=1),
            1.0 * example.labels[:, example.by_lawyers].any(axis=1),
        ]
    )


def revision(syllabus: Sequence[Lesson]) -> list[Lesson]:
    """The written sentences in full, which teach negation, and enough of the rest to keep it."""
    return [
        lesson if lesson.written else replace(lesson, chance=_REVISED * lesson.chance)
        for lesson in syllabus
    ]


def fine_tune(
    tagger: Tagger, syllabus: Sequence[Lesson], epochs: int, rate: float, checkpoint: Path
) -> None:
    """Trains in place. A stopped run carries on from the last finished epoch."""
    body = [parameter for parameter in tagger.body.parameters() if parameter.requires_grad]
    groups = [{"params": body}, {"params": tagger.head.parameters()}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, betas=(0.9, 0.99), fused=True)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        tagger.load_state_dict(state["tagger"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["epochs"]
    for epoch in range(done, epochs):
        rng = np.random.default_rng([epoch, len(syllabus)])
        batches = _batches([lesson for lesson in syllabus if rng.random() < lesson.chance], rng)
        total = 0.0
        for step, batch in enumerate(batches, start=1):
            progress = (epoch + step / len(batches)) / epochs
            for group, peak in zip(optimiser.param_groups, (rate, _HEAD_BOOST * rate), strict=True):
                group["lr"] = peak * min(progress / 0.05, 1.0, (1.01 - progress) / 0.7)
            loss = _loss(tagger, batch, rng)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tagger.parameters(), 5.0)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
            if step % 200 == 0 or step == len(batches):
                log.info(
                    "epoch %d, step %d of %d: loss %.3f",
                    epoch + 1,
                    step,
                    len(batches),
                    total / step,
                )
        state = {"tagger": tagger.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save(state | {"epochs": epoch + 1}, checkpoint)


def _batches(drawn: list[Lesson], rng: np.random.Generator) -> list[list[Lesson]]:
    """Lessons of like length together, so that little time goes on padding."""
    rng.shuffle(drawn)
    batches: list[list[Lesson]] = [[]]
    for lesson in sorted(drawn, key=_padded_length):
        if (len(batches[-1]) + 1) * _padded_length(lesson) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(lesson)
    rng.shuffle(batches)
    return batches


def _padded_length(lesson: Lesson) -> int:
    return -(-len(lesson.tokens) // 8) * 8


def _loss(tagger: Tagger, batch: list[Lesson], rng: np.random.Generator) -> torch.Tensor:
    ids = np.full((len(batch), _padded_length(batch[-1])), _PAD)
    for row, lesson in zip(ids, batch, strict=True):
        row[: len(lesson.tokens)] = lesson.tokens
    # One word, such as "not", often decides a written sentence's label.
    rates = np.array([[0.0 if lesson.written else _WORD_DROPOUT] for lesson in batch])
    ids[(rng.random(ids.shape) < rates) & (ids >= _FIRST_WORD)] = _MASK
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        logits = tagger(torch.from_numpy(ids))
    labels = torch.tensor(np.array([lesson.labels for lesson in batch]), dtype=torch.float32)
    weights = torch.tensor(np.array([lesson.weights for lesson in batch]), dtype=torch.float32)
    loss = torch.nn.functional.binary_cross_entropy_with_logits(
        logits, labels, weights, reduction="sum"
    )
    return loss / 16
