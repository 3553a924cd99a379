import pytest
from PIL import Image

from arsketch.lab.datasets import load_dataset
from tests.figures import FIGURES, draw, white, wobbly


@pytest.fixture(scope="session")
def drawings(tmp_path_factory):
    """A folder per category, each with one figure in six hands."""
    folder = tmp_path_factory.mktemp("drawings")
    for name in ("envelope", "house", "ladder", "sun"):
        (folder / name).mkdir()
        for seed in range(6):
            Image.fromarray(draw(white(), wobbly(FIGURES[name], seed), rgb=(0, 0, 0))).save(
                folder / name / f"{seed}.png"
            )
    return folder


@pytest.fixture(scope="session")
def dataset(drawings):
    return load_dataset(drawings)


@pytest.fixture(scope="session")
def house(dataset):
    return dataset.lines[dataset.labels.index("house")]
