"""Trains the head of `large`, and weighs it against the model's text side and `net`."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from arsketch.io.archives import save_archive
from arsketch.io.console import console, progress
from arsketch.io.files import atomic_path
from arsketch.recognition.head import Head
from arsketch.recognition.large import KIND, VERSION, WORDS_SHARPNESS
from arsketch.recognition.temperature import fit_sharpness
from training import teacher
from training.data import load_split
from training.export import TUNING_EVERY, TUNING_SPLITS, tuning_targets

EPOCHS, BATCH, PEAK_RATE = 20, 125, 2e-3
TEXT_SHARE = 0.4  # not fitted: the text side is for styles that the calibration sketches lack
PATCHES_SHOWN = 49  # a random quarter of each picture's, which is all the augmentation that cached features allow


def train_head(data: Path, work: Path) -> Head:
    torch.manual_seed(0)
    head, path = Head(), work / "head.pt"
    if path.exists():
        head.load_state_dict(torch.load(path, weights_only=True))
        return head.eval()

    train = load_split(data, work, "train")
    embeddings, patches = teacher.features(train, "train", work)
    rng = np.random.default_rng(0)
    batches = [
        batch for _ in range(EPOCHS) for batch in np.array_split(rng.permutation(len(train)), len(train) // BATCH)
    ]
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, PEAK_RATE, total_steps=len(batches), pct_start=0.1)
    for batch in progress(batches, "Training the head"):
        shown = np.array([patches[index][rng.permutation(len(patches[index]))[:PATCHES_SHOWN]] for index in batch])
        scores = head(torch.from_numpy(embeddings[batch]), torch.from_numpy(shown).float())
        optimizer.zero_grad()
        functional.cross_entropy(scores, torch.from_numpy(train.targets[batch]), label_smoothing=0.1).backward()
        optimizer.step()
        schedule.step()
    with atomic_path(path) as partial:
        torch.save(head.state_dict(), partial)
    return head.eval()


def tuning_scores(head: Head, data: Path, work: Path) -> tuple[np.ndarray, np.ndarray]:
    """The head's and the text side's (n, 250) scores, in the order of `tuning_targets`."""
    learned, read = [], []
    for name, every in zip(TUNING_SPLITS, (1, TUNING_EVERY), strict=True):
        embeddings, patches = teacher.features(load_split(data, work, name), name, work, every)
        read.append(embeddings @ teacher.label_embeddings(work).T)
        with torch.inference_mode():
            for embedding, own in zip(embeddings, patches, strict=True):
                learned.append(head(torch.tensor(embedding[None]), torch.tensor(own[None]).float()).numpy())
    return np.concatenate(learned), np.concatenate(read)


def export_large(head: Head, data: Path, work: Path, output: Path) -> None:
    """`net` must have been exported first."""
    learned, read = tuning_scores(head, data, work)
    tables = [learned + TEXT_SHARE * WORDS_SHARPNESS * read, np.load(work / "net-scores.npy")]
    siglip, net = fit_sharpness(tables, tuning_targets(data, work)).tolist()
    shares = [siglip, siglip * TEXT_SHARE * WORDS_SHARPNESS, net]
    right = (siglip * tables[0] + net * tables[1]).argmax(axis=1) == tuning_targets(data, work)
    console.print(f"large, top-1 on validation: {right[: len(load_split(data, work, 'validation'))].mean():.1%}")
    weights = {name: value.numpy().astype(np.float16) for name, value in head.state_dict().items()}
    save_archive(output, KIND, VERSION, {"shares": shares}, names=teacher.label_embeddings(work), **weights)
