"""Makes the weights of `net` and `large`. Stop it at any time: the same command goes on where it was."""

from pathlib import Path
from typing import Annotated

import typer

from arsketch.io.files import ASSETS
from training.export import export_network
from training.large import export_large, train_head
from training.network import train_network


def main(
    data: Annotated[Path, typer.Argument(help="Holds tu-berlin/train, tu-berlin/validation and quickdraw.")],
    work: Annotated[Path, typer.Option(help="For caches and checkpoints, about 10 GB.")] = Path("runs"),
    output: Annotated[Path, typer.Option(help="Where net.onnx and large.npz go.")] = ASSETS,
) -> None:
    export_network(train_network(data, work), data, work, output / "net.onnx")
    export_large(train_head(data, work), data, work, output / "large.npz")


if __name__ == "__main__":
    typer.run(main)
