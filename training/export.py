"""Writes the trained network as the calibrated 8-bit ONNX file that ships."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

from arsketch.io.console import progress
from arsketch.lab.quickdraw import read_strokes
from arsketch.recognition.net import SIDE, Net, prototype
from arsketch.recognition.preprocess import lines_view, network_input
from arsketch.recognition.temperature import fit_sharpness
from training import quickdraw
from training.data import Split, load_split
from training.network import Network
from training.onnx_files import save_network, store_convolutions_in_8_bits

EMBEDDING_SIZES = (512, 384)  # from the last stage, and from the one before
WHITENING = 0.7  # 1 would make every direction count the same
TUNING_SPLITS = ("validation", "quickdraw-tuning")
TUNING_EVERY = 3  # of the Quick, Draw! tuning drawings
TAUGHT_SHARE = 0.28  # of the drawings shown, once categories have been taught


def _features(network: Network, pictures: torch.Tensor) -> list[torch.Tensor]:
    """(n, 768) from the last stage, and (n, 384) from the one before, which is less set on the 250 categories."""
    body = network.body
    middle = body.stages[:3](body.stem(pictures))
    patches = middle.permute(0, 2, 3, 1)
    return [body.head(body.stages[3](middle)), torch.nn.functional.layer_norm(patches, (384,)).mean(dim=(1, 2))]


class Shipped(torch.nn.Module):
    def __init__(self, network: Network, train: Split) -> None:
        super().__init__()
        self.network = network
        batches = progress(np.array_split(np.arange(0, len(train), 10), 50), "Whitening")
        views = (network_input([lines_view(train.sketch(index)) for index in batch], SIDE) for batch in batches)
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
            found = [_features(network, torch.from_numpy(batch)) for batch in views]
        stages = [torch.cat(stage).float().numpy() for stage in zip(*found, strict=True)]
        self.embed = torch.nn.ModuleList(map(_whitening, stages, EMBEDDING_SIZES))

    def forward(self, pictures: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        stages = _features(self.network, pictures)
        embeddings = [embed(stage) for embed, stage in zip(self.embed, stages, strict=True)]
        return self.network.classify(stages[0]), torch.cat(embeddings, dim=1)


def export_network(network: Network, data: Path, work: Path, output: Path) -> None:
    exact, small = work / "net-float.onnx", work / "net-8-bit.onnx"
    torch.onnx.export(
        Shipped(network, load_split(data, work, "train")).eval(),
        (torch.zeros(2, 3, SIDE, SIDE),),
        exact,
        input_names=["pictures"],
        output_names=["scores", "embeddings"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=20,
        dynamo=False,
    )
    # Seven-bit weights cannot overflow on processors without VNNI.
    quantize_dynamic(exact, small, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
    model = onnx.load(small)
    store_convolutions_in_8_bits(model.graph)
    save_network(model, small, sharpness=1.0, score_from_likeness=[0.0, 0.0])
    save_network(model, output, **_calibrate(Net(small), data, work))


def tuning_targets(data: Path, work: Path) -> np.ndarray:
    """The labels of the sketches on which the few calibration constants are fitted."""
    validation, doodles = (load_split(data, work, name) for name in TUNING_SPLITS)
    return np.concatenate([validation.targets, doodles.targets[::TUNING_EVERY]])


def _whitening(features: np.ndarray, size: int) -> torch.nn.Linear:
    """Keeps the features' main directions, each partly evened out, so that likeness is not one direction's."""
    mean = features.mean(axis=0)
    _, spread, directions = np.linalg.svd(features - mean, full_matrices=False)
    weights = (directions / np.maximum(spread, 1e-2 * spread[0])[:, None] ** WHITENING)[:size]
    weights /= np.linalg.norm((features - mean) @ weights.T, axis=1).mean()
    embed = torch.nn.Linear(len(mean), size)
    embed.load_state_dict({"weight": torch.tensor(weights), "bias": torch.tensor(-weights @ mean)})
    return embed


def _calibrate(net: Net, data: Path, work: Path) -> dict[str, Any]:
    validation, doodles = (load_split(data, work, name) for name in TUNING_SPLITS)
    known = [(validation, index) for index in range(len(validation))]
    known += [(doodles, index) for index in range(0, len(doodles), TUNING_EVERY)]
    seen = [net.look(split.sketch(index)) for split, index in progress(known, "Calibrating")]
    scores, embeddings = map(np.array, zip(*seen, strict=True))
    sharpness = float(fit_sharpness([scores], tuning_targets(data, work))[0])

    new = [
        [net.look(read_strokes(strokes).sketch) for strokes in quickdraw.drawings(path, slice(20))]
        for path in progress(quickdraw.new_categories(data / "quickdraw", tuning=True), "Calibrating teaching")
    ]
    new_scores, new_embeddings = (np.array([[look[part] for look in looks] for looks in new]) for part in (0, 1))
    line = _fit_likeness(scores * sharpness, embeddings, new_scores * sharpness, new_embeddings)
    return {"sharpness": sharpness, "score_from_likeness": line}


def _fit_likeness(
    scores: np.ndarray, embeddings: np.ndarray, new_scores: np.ndarray, new_embeddings: np.ndarray
) -> list[float]:
    """The line from likeness to score that best sorts known sketches from those of categories taught with five."""
    count, tried = len(new_scores), new_scores.shape[1] - 5
    prototypes = np.array([prototype(examples[:5]) for examples in new_embeddings])
    likeness = np.concatenate([embeddings, *new_embeddings[:, 5:]]) @ prototypes.T
    built_in = logsumexp(np.concatenate([scores, *new_scores[:, 5:]]), axis=1, keepdims=True)
    truth = np.concatenate([np.full(len(scores), count), np.repeat(np.arange(count), tried)])
    weights = np.where(truth == count, (1 - TAUGHT_SHARE) / len(scores), TAUGHT_SHARE / (count * tried))

    def loss(line: np.ndarray) -> float:
        logs = log_softmax(np.hstack([np.polyval(line, likeness), built_in]), axis=1)
        return -weights @ logs[np.arange(len(truth)), truth]

    return minimize(loss, [10.0, 0.0]).x.tolist()
