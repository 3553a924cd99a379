"""Trains the perceptron that tells which way up a sketch is."""

from pathlib import Path

import numpy as np
import torch

from arsketch.io.archives import save_archive
from arsketch.recognition.orientation import KIND, VERSION

HIDDEN, EPOCHS, BATCH = 64, 10, 64


def export_orientation(turns: np.ndarray, output: Path) -> None:
    """`turns` is (n, 4, d): the features of upright sketches after 0 to 3 quarter turns."""
    torch.manual_seed(0)
    hidden, last = torch.nn.Linear(turns.shape[2], HIDDEN), torch.nn.Linear(HIDDEN, 1, bias=False)
    model = torch.nn.Sequential(torch.nn.Dropout(0.4), hidden, torch.nn.ReLU(), last)
    optimizer = torch.optim.AdamW(model.parameters(), 2e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, EPOCHS)
    for _ in range(EPOCHS):
        for batch in torch.from_numpy(turns)[torch.randperm(len(turns))].split(BATCH):
            optimizer.zero_grad()
            (-model(batch).log_softmax(dim=1)[:, 0].mean()).backward()
            optimizer.step()
        schedule.step()
    arrays = {"hidden": hidden.weight.T.half(), "bias": hidden.bias, "output": last.weight[0]}
    save_archive(output, KIND, VERSION, {}, **{name: value.detach().numpy() for name, value in arrays.items()})
