"""Makes the default recogniser's files: the encoder, the nouns, the captions, the head and the orientation model."""

from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from transformers import SiglipVisionModel

from arsketch.geometry import unit_rows
from arsketch.io.archives import save_archive
from arsketch.io.console import progress
from arsketch.labels import LABELS, label_key
from arsketch.recognition import orientation
from arsketch.recognition.large import drawing_check, encoder, head, vocabulary
from arsketch.recognition.net import Net
from arsketch.recognition.runtime import open_session
from training.captions import export_captions
from training.categories import descriptions
from training.encoder import export_image_encoder, export_text_encoder
from training.features import Features, cached_features, cached_turns
from training.fusion import fit_weights
from training.orientation import export_orientation
from training.prototypes import fit_prototypes
from training.samples import teaching_samples, training_round, tuning_round
from training.vocabulary import common_nouns

TRAINING_ROUNDS, TUNING_ROUNDS, ORIENTATION_ROUNDS = 6, 3, 2
NOUN_LEVELS = 31  # six bits keep a cosine of 0.999, and zip a quarter smaller


def export_large(data: Path, work: Path, output: Path) -> None:
    """`net.onnx` must be in `output`. The encoder is exported only if its files are not there."""
    torch.set_grad_enabled(False)
    paths = [output / name for name in encoder.FILES]
    if not all(path.exists() for path in paths):
        vision = SiglipVisionModel.from_pretrained(vocabulary.MODEL, revision=vocabulary.REVISION).requires_grad_(False)
        pictures = [sample.sketch.picture for sample in islice(training_round(data, 0), 0, None, 60)]
        export_image_encoder(vision, encoder.encoder_input(pictures), paths)
    image_encoder, net, embed = encoder.ImageEncoder(output), Net(output / "net.onnx"), _text_encoder(work)

    def text_of(label: str) -> np.ndarray:
        return unit_rows(np.mean([embed(name) for name in descriptions(label)], axis=0))

    train, tuning = (
        Features.join(
            cached_features(work / f"{name}-{n}.npz", make(data, n), image_encoder, also) for n in range(count)
        )
        for name, make, count, also in (
            ("training", training_round, TRAINING_ROUNDS, None),
            ("tuning", tuning_round, TUNING_ROUNDS, net),
        )
    )
    teaching = cached_features(work / "teaching.npz", teaching_samples(data), image_encoder, net)
    fit_weights(fit_prototypes(train, text_of), tuning, teaching, text_of).save(output / head.FILE)

    nouns = {noun: embed(noun) for noun in progress(common_nouns(data), "Nouns")}
    export_nouns({label: text_of(label) for label in LABELS} | nouns, output / vocabulary.FILE)
    export_captions(output / drawing_check.FILE)

    turns = [cached_turns(work / f"turns-{n}.npz", training_round(data, n), net) for n in range(ORIENTATION_ROUNDS)]
    with torch.enable_grad():
        export_orientation(np.concatenate(turns), output / orientation.FILE)


def export_nouns(embeddings: dict[str, np.ndarray], output: Path) -> None:
    rows = np.array(list(embeddings.values()), np.float32)
    differences, steps = head.quantize_rows(rows - rows.mean(axis=0), NOUN_LEVELS)
    header = {"keys": [label_key(name) for name in embeddings]}
    arrays = {"mean": rows.mean(axis=0), "differences": differences, "steps": steps}
    save_archive(output, vocabulary.KIND, vocabulary.VERSION, header, **arrays)


def _text_encoder(work: Path) -> Callable[[str], np.ndarray]:
    model, tokenizer = vocabulary.load_text_model(LABELS[0])
    if not (path := work / "text.onnx").exists():
        export_text_encoder(model, vocabulary.tokenize(tokenizer, LABELS[::6]), path)
    session = open_session(path)

    @cache
    def embed(name: str) -> np.ndarray:
        tokens = model.embeddings(input_ids=vocabulary.tokenize(tokenizer, [name]))
        return unit_rows(session.run(None, {"input": tokens.numpy()})[0][0])

    return embed
