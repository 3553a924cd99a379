"""Makes the weights of `net` and `large`. Stop it at any time: the same command goes on where it was."""

from pathlib import Path
from typing import Annotated

import typer

from arsketch.io.files import ASSETS
from training.export import export_network
from training.large import export_large
from training.network import train_network


def main(
    data: Annotated[Path, typer.Argument(help="Laid out as docs/training.md describes.")],
    work: Annotated[Path, typer.Option(help="For caches and checkpoints, about 10 GB.")] = Path("runs"),
    output: Annotated[Path, typer.Option(help="Where the weights go.")] = ASSETS,
    net: Annotated[bool, typer.Option(help="Train `net` too, which `large` builds on.")] = True,
) -> None:
    if net:
        export_network(train_network(data, work), data, work, output / "net.onnx")
    export_large(data, work, output)


if __name__ == "__main__":
    typer.run(main)
