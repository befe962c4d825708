"""The stages of training the jury, in order.

Every score that weighs or calibrates a juror is out of fold: it comes from a model that never
saw that contract. The shipped models are then trained the same way on all contracts.
"""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch

from training.jury.calibrating import calibrate, held_out_votes
from training.jury.encoder import Lesson, Tagger, base_tokenizer, fine_tune, lessons, revision
from training.jury.examples import Example, corpus_examples, written_examples
from training.jury.export import export
from training.jury.linear import fit_linear
from training.jury.weighing import Case, fit_weights
from veridict.analysis.jury import shipped
from veridict.analysis.jury.encoder import Encoder
from veridict.analysis.jury.hearing import Hearing
from veridict.analysis.jury.linear import LinearModel, Scores, Skim
from veridict.analysis.jury.rules import apply_rules
from veridict.analysis.jury.shortlist import promise, reading_list

LINEAR_FOLDS = 6
ENCODER_FOLDS = 3
EPOCHS = 4
RATE = 1e-4
REVISION_EPOCHS = 3
REVISION_RATE = 7e-5
log = logging.getLogger(__name__)


def train(corpus: Path, work: Path) -> None:
    """Encoders already trained in `work` are kept, so a change of rules costs only minutes."""
    log.info("Reading the contracts")
    examples = [*corpus_examples(corpus), *written_examples()]
    log.info("Training the linear juror")
    held_out = linear_models(examples)
    shipped.save_linear(fit_linear(examples))
    skims = [model.skim(e.passages) for model, e in zip(held_out, examples, strict=True)]
    rules = [apply_rules(example.passages) for example in examples]
    log.info("Fine-tuning the encoders")
    base_tokenizer().save(str(shipped.TOKENIZER), pretty=False)
    promises = [promise(skim.scores, ruled) for skim, ruled in zip(skims, rules, strict=True)]
    *folds, whole = train_encoders(examples, promises, work)
    shipped.ENCODER.write_bytes(whole.read_bytes())
    log.info("Weighing and calibrating the jury")
    encoders = [Encoder(model, shipped.TOKENIZER) for model in folds]
    cases = [
        case(example, *scores, encoders[example.fold(ENCODER_FOLDS)])
        for example, *scores in zip(examples, rules, skims, strict=True)
    ]
    familiarities = [c.hearing.skim.familiarity for c in cases if c.example.by_lawyers.any()]
    shipped.save_weights(fit_weights(cases))
    calibration = calibrate(held_out_votes(cases), familiarities)
    shipped.CALIBRATION.write_text(calibration.model_dump_json() + "\n")


def linear_models(examples: Sequence[Example]) -> list[LinearModel]:
    """For each example, a model that was trained without it."""
    models = [
        fit_linear([example for example in examples if example.fold(LINEAR_FOLDS) != fold])
        for fold in range(LINEAR_FOLDS)
    ]
    return [models[example.fold(LINEAR_FOLDS)] for example in examples]


def train_encoders(
    examples: Sequence[Example], promises: Sequence[Scores], work: Path
) -> list[Path]:
    """An ONNX model without each fold, then one trained on everything."""
    tokenizer = base_tokenizer()
    taught = [
        (example.fold(ENCODER_FOLDS), lesson)
        for example, scores in zip(examples, promises, strict=True)
        for lesson in lessons(example, scores, tokenizer)
    ]
    left_out = [*range(ENCODER_FOLDS), None]
    syllabuses = [[lesson for fold, lesson in taught if fold != out] for out in left_out]
    targets = [work / f"encoder-without-{out}.onnx".lower() for out in left_out]
    with ProcessPoolExecutor(min(len(targets), os.cpu_count() or 1), get_context("spawn")) as pool:
        list(pool.map(train_encoder, syllabuses[::-1], targets[::-1]))
    return targets


def train_encoder(syllabus: Sequence[Lesson], target: Path) -> None:
    if not target.exists():
        logging.basicConfig(format=f"%(asctime)s {target.stem}: %(message)s")
        logging.getLogger("training").setLevel(logging.INFO)
        torch.set_num_threads(1)
        torch.manual_seed(0)
        tagger = Tagger()
        fine_tune(tagger, syllabus, EPOCHS, RATE, target.with_suffix(".pt"))
        checkpoint = target.with_suffix(".revised.pt")
        fine_tune(tagger, revision(syllabus), REVISION_EPOCHS, REVISION_RATE, checkpoint)
        export(tagger, target)


def case(example: Example, rules: Scores, skim: Skim, encoder: Encoder) -> Case:
    rows = reading_list(promise(skim.scores, rules))
    scores = np.zeros(rules.shape, np.float32)
    scores[rows] = encoder.score([example.passages[row] for row in rows])
    return Case(example, Hearing(example.passages, rules, skim, partial(np.take, scores, axis=0)))
