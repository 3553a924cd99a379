"""No command replaces what it reads, and a name that arsketch chooses never replaces a file of the user's."""

import shutil
from pathlib import Path

import pytest
import trimesh
from typer.testing import CliRunner

from arsketch.cli import app
from arsketch.errors import ArsketchError
from arsketch.io.images import save_picture
from arsketch.sheet import write_pdf
from tests import samples
from tests.figures import clean


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    samples.write_samples(folder := tmp_path_factory.mktemp("samples"))
    trimesh.creation.box().export(folder / "cat.glb")
    save_picture(clean("sun"), folder / "cat.png")
    for name in ("sheet.pdf", "board.pdf", "categories.csv"):
        (folder / name).write_text("the user's own")
    return folder


@pytest.fixture(autouse=True)
def among_the_samples(home, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(home, tmp_path / "here"))


def arsketch(command):
    result = CliRunner().invoke(app, command.split())
    assert isinstance(result.exception, ArsketchError | SystemExit | None), result.exception
    return result.exit_code


@pytest.mark.parametrize(
    ("command", "precious", "status"),
    [
        ("sheet", "sheet.pdf", 0),
        ("board", "board.pdf", 0),
        ("models export cat -o .", "cat.glb", 1),
        ("models render cat -o . --size 32", "cat.png", 1),
        ("evaluate drawings --report .", "categories.csv", 1),
        ("lab sweep drawings words 8 --pipeline fast -o .", "categories.csv", 1),
        ("train drawings --pipeline pipeline.toml -o drawings/house/1.png", "drawings/house/1.png", 1),
        ("map drawings -o drawings/house/1.png", "drawings/house/1.png", 1),
        ("index drawings -o labels.txt", "labels.txt", 1),
    ],
)
def test_the_users_file_stays(home, command, precious, status):
    assert arsketch(command) == status
    assert Path(precious).read_bytes() == (home / precious).read_bytes()


def test_results_do_not_replace_a_picture_of_the_collection():
    assert arsketch("index drawings -o mine.index --method hausdorff") == 0
    assert arsketch("search mine.index house.png -o drawings/house/1.png") == 1
    assert [arsketch("search mine.index house.png -o drawings/results.png") for _ in range(2)] == [0, 0]


def test_the_verdict_does_not_replace_a_photo():
    import pypdfium2

    write_pdf(Path("ours.pdf"))
    Path("photos").mkdir()
    pypdfium2.PdfDocument("ours.pdf")[0].render().to_pil().save(photo := Path("photos/1.png"))
    before = photo.read_bytes()
    assert arsketch(f"calibrate photos --picture {photo}") == 1 and photo.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "sheet",
        "board",
        "models export cat -o out",
        "models render cat -o out --size 32",
        "evaluate drawings --per-category 1 --report out",
    ],
)
def test_a_command_replaces_its_own_earlier_output(command):
    Path("sheet.pdf").unlink(), Path("board.pdf").unlink()
    assert arsketch(command) == 0
    written = set(Path().rglob("*"))
    assert arsketch(command) == 0 and set(Path().rglob("*")) == written
