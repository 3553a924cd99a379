"""Fine-tunes the network behind `net`, resuming from its last checkpoint."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import timm
import torch
from torch.nn import functional

from arsketch.io.console import console
from arsketch.io.files import atomic_path
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition.preprocess import network_input
from training import teacher
from training.augment import augment
from training.data import Split, load_split

BACKBONE = "convnext_tiny.fb_in22k_ft_in1k"
FROM_TU_BERLIN, FROM_QUICKDRAW = 52, 12  # in each batch
PEAK_RATE, RATE_DECAY_PER_BLOCK, WARM_UP_STEPS = 4e-4, 0.93, 60
DISTILLATION_WEIGHT = 2.0
CHECKPOINT_STEPS = 50


@dataclass(frozen=True)
class Phase:
    side: int
    steps: int
    rates: tuple[float, float]  # first and last, as shares of the peak
    distil: bool


# Small pictures first: most of what is to be learned shows in them, at a third of the cost.
PHASES = (
    Phase(96, 700, (1, 1), distil=False),
    Phase(128, 500, (1, 0.8), distil=False),
    Phase(128, 400, (0.8, 0.55), distil=False),
    Phase(160, 800, (0.55, 0), distil=True),
)


class Network(torch.nn.Module):
    """ConvNeXt-Tiny less its last block, so that its 8-bit weights fit in 25 MB."""

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.body = timm.create_model(BACKBONE, pretrained=pretrained, num_classes=0, drop_path_rate=0.1)
        del self.body.stages[3].blocks[2]
        self.classify = torch.nn.Linear(self.body.num_features, len(TU_BERLIN_LABELS))
        self.imitate = torch.nn.Linear(self.body.num_features, 768)

    def forward(self, pictures: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.body(pictures)
        return self.classify(features), self.imitate(features)


def train_network(data: Path, work: Path) -> Network:
    torch.manual_seed(0)
    checkpoint = work / "network.pt"
    network = Network(pretrained=not checkpoint.exists()).to(memory_format=torch.channels_last)
    optimizer = _optimizer(network)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]

    splits = [load_split(data, work, name) for name in ("train", "quickdraw-train")]
    schedule = [(phase, rate) for phase in PHASES for rate in np.linspace(*phase.rates, phase.steps)]
    lessons, losses = None, []
    for step, (phase, rate) in list(enumerate(schedule, 1))[done:]:
        if phase.distil and lessons is None:
            lessons = _lessons(splits, work)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * float(rate) * min(1, step / WARM_UP_STEPS)
        losses.append(_learn(network, optimizer, splits, step, phase.side, lessons))
        if step % CHECKPOINT_STEPS == 0 or step == len(schedule):
            with atomic_path(checkpoint) as partial:
                torch.save(
                    {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step},
                    partial,
                )
            console.print(f"step {step} of {len(schedule)}: loss {np.mean(losses[-CHECKPOINT_STEPS:]):.3f}")
    return network.eval()


def _optimizer(network: Network) -> torch.optim.Optimizer:
    """The first stage and the depthwise filters stay as pretrained: on a CPU their gradients cost the most."""
    body = network.body
    layers = [layer for stage in body.stages[1:] for layer in (stage.downsample, *stage.blocks)] + [body.head]
    peaks = [PEAK_RATE * RATE_DECAY_PER_BLOCK**depth for depth in reversed(range(len(layers)))]
    network.requires_grad_(False)
    groups = []
    for layer, peak in zip([*layers, network.classify, network.imitate], [*peaks, *[4 * PEAK_RATE] * 2], strict=True):
        for name, weights in layer.named_parameters():
            if "conv_dw" not in name:
                decay = 0.05 if weights.ndim > 1 else 0.0
                groups.append({"params": [weights.requires_grad_()], "peak": peak, "weight_decay": decay})
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


def _lessons(splits: list[Split], work: Path) -> list[np.ndarray]:
    """Per split, (n, 768) float32: how the teacher's embedding of each sketch differs from the mean.

    It is 0, which teaches nothing, for Quick, Draw!
    """
    seen = teacher.embeddings(splits[0], work)
    return [seen - seen.mean(axis=0), np.zeros((len(splits[1]), seen.shape[1]), np.float32)]


def _batch_indices(count: int, size: int, step: int) -> np.ndarray:
    """The step's share of an endless series of shuffles, so that a resumed run sees the same batches."""
    epochs, places = np.divmod(np.arange(step * size, (step + 1) * size), count)
    orders = {epoch: np.random.default_rng([count, epoch]).permutation(count) for epoch in set(epochs)}
    return np.array([orders[epoch][place] for epoch, place in zip(epochs, places, strict=True)])


def _learn(
    network: Network,
    optimizer: torch.optim.Optimizer,
    splits: list[Split],
    step: int,
    side: int,
    lessons: list[np.ndarray] | None,
) -> float:
    rng = np.random.default_rng(step)
    chosen = [
        (which, index)
        for which, size in enumerate((FROM_TU_BERLIN, FROM_QUICKDRAW))
        for index in _batch_indices(len(splits[which]), size, step)
    ]
    optimizer.zero_grad()
    total = 0.0
    for half in (chosen[::2], chosen[1::2]):  # half a batch stays in the processor's cache
        targets = [splits[which].targets[index] for which, index in half]
        pictures = [augment(splits[which].views[index], splits[which].targets[index], rng) for which, index in half]
        with torch.autocast("cpu", torch.bfloat16):
            scores, imitation = network(torch.from_numpy(network_input(pictures, side)))
        loss = functional.cross_entropy(scores.float(), torch.tensor(targets), label_smoothing=0.1)
        total += loss.item() / 2
        if lessons:
            wanted = torch.from_numpy(np.array([lessons[which][index] for which, index in half]))
            loss = loss - DISTILLATION_WEIGHT * functional.cosine_similarity(imitation.float(), wanted).mean()
        loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
    optimizer.step()
    return total
