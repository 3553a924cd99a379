"""Makes the segmenter's weights: `python -m training.scenes DATA`. The same command goes on where it was stopped."""

import io
from pathlib import Path
from typing import Annotated

import numpy as np
import onnx
import torch
import typer

from arsketch.io.files import ASSETS, atomic_path
from arsketch.recognition.segmenter import FILE, SIDE
from training.onnx_files import save_network, store_convolutions_in_8_bits
from training.scenes.network import Segmenter, losses
from training.scenes.samples import POINTS, load_samples
from training.scenes.things import Sketches

SHARDS, SHARD_SIZE = 22, 1000
BATCH, BATCH_POINTS = 32, 96
LEARNING_RATE, WARM_UP = 3e-3, 60
LOSS_WEIGHTS = torch.tensor([1.0, 2.0, 2.0, 0.4])


def augmented(samples: np.ndarray, rng: np.random.Generator) -> dict[str, torch.Tensor]:
    """Mirrored, shifted in colour and, since a page may be any way up, sometimes turned."""
    chosen = rng.permutation(POINTS)[:BATCH_POINTS]
    batch = {name: torch.from_numpy(samples[name][:, chosen].copy()) for name in ("points", "owners", "kinds", "boxes")}
    pictures, points, boxes = torch.from_numpy(samples["picture"].copy()), batch["points"], batch["boxes"]
    pixels = pictures.view(torch.int32)[..., 0]
    for n in range(len(samples)):
        is_turned = rng.random() < 0.12
        for axis in np.flatnonzero(rng.random(2) < (0.5, 0.6 * is_turned)).tolist():
            pixels[n] = pixels[n].flip(1 - axis)
            points[n, :, axis] *= -1
            boxes[n, :, axis::2] = -boxes[n, :, axis::2].flip(1)
        if is_turned and rng.random() < 0.7:
            pixels[n] = pixels[n].T.clone()
            points[n, :, :2], boxes[n] = points[n, :, :2].flip(1), boxes[n][:, [1, 0, 3, 2]]
    points[..., 2:] *= 1 - 0.4 * torch.rand(len(samples), BATCH_POINTS, 1) ** 2  # the fringe of a line is pale
    return batch | {"picture": pictures}


def train(samples: np.ndarray, steps: int, checkpoint: Path) -> Segmenter:
    torch.manual_seed(0)
    network = Segmenter().to(memory_format=torch.channels_last)
    # Muon needs fewer steps than Adam, but takes only matrices. These share their memory with the kernels.
    kernels = [layer.weight for layer in network.modules() if isinstance(layer, torch.nn.Conv2d)]
    matrices = [_as_matrix(kernel.detach()) for kernel in kernels]
    others = [one for one in network.parameters() if not any(one is kernel for kernel in kernels)]
    optimizers = [
        torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), fused=True),
    ]
    done, recent = 0, []
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, weights_only=True)
        for part, state in zip((network, *optimizers), states, strict=True):
            part.load_state_dict(state)
    for step in range(done + 1, steps + 1):
        rng = np.random.default_rng(step)
        loss = losses(network, augmented(samples[rng.integers(len(samples), size=BATCH)], rng))
        network.zero_grad()
        (loss @ LOSS_WEIGHTS).backward()
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(step / WARM_UP, 1, 1.6 * (1 - step / steps))
            optimizer.step()
        recent.append(loss.detach())
        if step % 200 == 0:
            print(f"Step {step} of {steps}: losses {torch.stack(recent[-200:]).mean(dim=0).numpy().round(3)}")
            with atomic_path(checkpoint) as partial:
                torch.save([step, *(part.state_dict() for part in (network, *optimizers))], partial)
    return network


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def export(network: Segmenter, path: Path) -> None:
    example, stored = (torch.zeros(1, SIDE, SIDE, 4, dtype=torch.uint8), torch.zeros(1, 9, 5)), io.BytesIO()
    names = {"input_names": ["pictures", "points"], "output_names": ["is_thing", "embeddings", "kinds"]}
    torch.onnx.export(network.eval(), example, stored, dynamic_axes={"points": {1: "n"}}, dynamo=False, **names)
    model = onnx.load_from_string(stored.getvalue())
    store_convolutions_in_8_bits(model.graph)
    save_network(model, path)


def main(
    data: Annotated[Path, typer.Argument(help="Laid out as docs/training.md describes.")],
    work: Annotated[Path, typer.Option(help="For the composed pictures and a checkpoint, about 2 GB.")] = Path("runs"),
    output: Annotated[Path, typer.Option(help="Where the weights go.")] = ASSETS,
    steps: int = 6600,
) -> None:
    sketches = Sketches(data)
    samples = np.concatenate([load_samples(sketches, work, seed, SHARD_SIZE) for seed in range(SHARDS)])
    export(train(samples, steps, work / "segmenter.pt"), output / FILE)


if __name__ == "__main__":
    typer.run(main)
