"""Every file that arsketch reads is refused in seconds, in little memory and in plain words when it is unusable."""

import json
import os
import shutil
import struct
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from arsketch.calibration import read_camera
from arsketch.io.files import ASSETS
from arsketch.io.images import load_picture
from arsketch.models import load_model
from tests import samples
from tests.samples import STORED, archive_with, gltf_with, index_with, npy, npy_stating, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

KINDS = ("empty", "cut short", "wrong kind", "huge", "folder", "missing", "pipe")
ABSENT = ("folder", "missing", "pipe")
BILLION = 10**9
RUN = "run --headless --recognizer fast --source"
LAB = "lab sweep drawings cell 64 --set descriptor=hog --sketches 4 --folds 2 --jobs 1 -o lab"
# A video that goes on in zeros is given up after some seconds, which are shortened here.
MAIN = """from arsketch.video import video_file
import os
if any(file.stat().st_size > 10**9 for file in os.scandir() if file.name.startswith("film")):
    video_file.OPEN_TIMEOUT_S = video_file.READ_TIMEOUT_S = 0.1
from arsketch.cli import main
main()"""
RECOGNISER, FOREST = (STORED / f"recogniser-2-{name}.npz" for name in ("linear-svm", "forest"))
[TAUGHT], [RESULTS] = (STORED / "taught-1").iterdir(), (STORED / "lab-1/results").iterdir()


class Reader(NamedTuple):
    """`whole` is the good file, if not among the samples. `fine` kinds are no fault, cannot be told, or never occur."""

    command: str
    whole: Path | None = None
    fine: tuple[str, ...] = ()
    named: str | None = None  # in the message, if not the file itself


READERS = {
    **{f"house.{suffix}": Reader(f"teach hut house.{suffix}") for suffix in (*samples.PICTURES, "svg")},
    **{f"film.{suffix}": Reader(f"{RUN} film.{suffix}") for suffix in ("mp4", "avi")},
    **{f"camera.{end}": Reader(f"{RUN} film.avi --camera camera.{end}") for end in ("yml", "xml", "json", "npz")},
    **{
        f"model.{suffix}": Reader(f"models export model.{suffix} -o out")
        for suffix in ("glb", "gltf", "obj", "ply", "stl", "off")
    },
    "model.bin": Reader("models export model.gltf -o out", fine=("wrong kind",), named="model.gltf"),
    "model.mtl": Reader("models export model.obj -o out", fine=("cut short", *ABSENT), named="model.obj"),
    "paint.png": Reader("models export model.obj -o out", fine=ABSENT, named="model.obj"),
    "labels.txt": Reader(f"{RUN} film.avi --labels labels.txt"),
    "font.ttf": Reader(f"{RUN} film.avi --font font.ttf", ASSETS / "fonts/Manrope-Medium.ttf"),
    "data/settings.toml": Reader("settings", fine=("empty", "missing", "pipe")),
    f"data/taught/{TAUGHT.name}": Reader("recognize house.png", TAUGHT, fine=("missing",)),
    "mine.npz": Reader("recognize house.png --recognizer mine.npz", RECOGNISER),
    "pipeline.toml": Reader("train drawings -o out.npz --pipeline pipeline.toml"),
    "drawings.zip": Reader("evaluate drawings.zip --recognizer fast"),
    "drawings.ndjson": Reader("evaluate drawings.ndjson --recognizer fast"),
    "mine.index": Reader("search mine.index house.png", STORED / "hausdorff-1.index"),
    f"lab/results/{RESULTS.name}": Reader(LAB, RESULTS, fine=("missing", "whole")),  # whole, it is of other data
    "assets/net.onnx": Reader("recognize house.png", fine=("pipe",)),
    "assets/fast.npz": Reader("recognize house.png --recognizer fast"),
    "assets/labels.txt": Reader("labels -o out.txt"),
    "assets/fonts/Manrope-Medium.ttf": Reader(f"{RUN} film.avi", fine=("pipe",)),
    "assets/models/cat.glb": Reader("models export cat -o out", named="cat"),
}


def steps_with(**changed):
    with np.load(RECOGNISER) as arrays:
        return {"steps": json.loads(str(arrays["header"]))["steps"] | changed}


def deep(letter="["):
    return letter * 100_000


ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
LAUGHS = f'<!DOCTYPE svg [<!ENTITY e0 "ha">{ENTITIES}]><svg><a>&e10;</a></svg>'
PLY = "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nelement face 1\nproperty list int int v\nend_header\n"
UNSTORED = [{"count": 5_000_000, "type": "VEC3", "componentType": 5126}]
MORPHED = {"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}] * 9999}], "weights": [1] * 9999}
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS json FROM n"
CAMERA = "camera_matrix: [{}, 0, 80, 0, 200, 60, 0, 0, 1]\ndist: [{}, 0, 0, 0, 0]\n"
TAUGHT_FILE, RESULTS_FILE = f"data/taught/{TAUGHT.name}", f"lab/results/{RESULTS.name}"

# Small files that ask for a great deal. Each is made from the folder that it goes in.
CLAIMS = [
    ("house.png", "pixels", lambda _: samples.png_stating(100_000)),
    ("house.svg", "entities", lambda _: LAUGHS),
    ("film.avi", "pixels", lambda _: b"P5 12000 12000 255\n" + bytes(1000)),
    ("camera.xml", "entities", lambda _: LAUGHS),
    ("camera.yml", "nesting", lambda _: deep()),
    ("camera.yml", "entries", lambda _: "a: [" + "1," * 900_000 + "]"),
    ("camera.yml", "focal length", lambda _: CAMERA.format("1e300", 0)),
    ("camera.yml", "distortion", lambda _: CAMERA.format(200, "1e300")),
    ("camera.json", "nesting", lambda _: '{"a":' + deep()),
    ("camera.npz", "shape", lambda _: zipped({"mtx.npy": npy_stating((BILLION, BILLION))})),
    ("camera.npz", "empty items", lambda _: zipped({"mtx.npy": npy_stating((BILLION // 4,), "|V0")})),
    ("model.ply", "vertices", lambda _: PLY.format("binary_little_endian", BILLION)),
    (
        "model.ply",
        "corners",
        lambda _: PLY.format("binary_little_endian", 0).encode() + struct.pack("<i", BILLION // 2),
    ),
    ("model.stl", "triangles", lambda _: bytes(80) + struct.pack("<I", BILLION) + bytes(50)),
    ("model.off", "vertices", lambda _: f"OFF\n{BILLION} 1 0\n0 0 0\n"),
    ("model.obj", "index", lambda _: f"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 {BILLION}\n"),
    ("model.obj", "corners", lambda _: "v 0 0 0\nv 1 0 0\nv 0 1 0\nf" + " 1 2 3" * 1_000_000),
    ("model.obj", "zeros", lambda _: "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" + "\0" * 9999),
    ("model.gltf", "vertices", lambda _: gltf_with(accessors=[UNSTORED[0] | {"count": BILLION}])),
    ("model.gltf", "morphs", lambda _: gltf_with(accessors=UNSTORED, meshes=[MORPHED])),
    ("model.gltf", "nodes", lambda _: gltf_with(nodes=[{}] * 1_000_000)),
    ("model.gltf", "nesting", lambda _: deep()),
    ("paint.png", "pixels", lambda _: samples.png_stating(10_000)),
    ("data/settings.toml", "dotted key", lambda _: "a." * 30_000 + "a = 1"),
    ("pipeline.toml", "dotted key", lambda _: "a." * 400_000 + "a = 1"),
    ("pipeline.toml", "nesting", lambda _: "a = " + deep()[:9999]),
    ("pipeline.toml", "words", lambda _: f"words = {BILLION}"),
    ("drawings.zip", "swelling", lambda _: zipped({"a/a.png": b"a"}, stated_size=2 * BILLION)),
    ("drawings.zip", "files", lambda _: samples.zip_stating(BILLION)),
    ("drawings.ndjson", "nesting", lambda _: '{"word": "a", "drawing": ' + deep()),
    ("mine.npz", "swelling", lambda _: archive_with(RECOGNISER, packing=(zipfile.ZIP_DEFLATED, 2 * BILLION))),
    ("mine.npz", "unbounded packing", lambda _: archive_with(RECOGNISER, packing=(zipfile.ZIP_BZIP2,))),
    ("mine.npz", "shape", lambda _: archive_with(RECOGNISER, words=npy_stating((BILLION, 128)))),
    ("mine.npz", "no array", lambda _: archive_with(RECOGNISER, words=b"words")),
    ("mine.npz", "nesting", lambda _: archive_with(RECOGNISER, header=npy(deep()))),
    ("mine.npz", "sigma", lambda _: archive_with(RECOGNISER, steps_with(format=["grayscale", {"sigma": 1e9}]))),
    ("mine.npz", "levels", lambda _: archive_with(RECOGNISER, steps_with(pooling=["sum", {"levels": 99}]))),
    ("mine.npz", "sharpness", lambda _: archive_with(RECOGNISER, {"sharpness": 10**400})),
    ("mine.npz", "trees", lambda _: archive_with(FOREST, roots=npy(np.zeros(10**6, np.int8)))),
    ("mine.npz", "categories", lambda _: archive_with(FOREST, sketches=npy_stating((BILLION // 8, 0)))),
    (TAUGHT_FILE, "drawings", lambda _: archive_with(TAUGHT, lines=npy_stating((BILLION, 256, 256), "|V0"))),
    (TAUGHT_FILE, "embeddings", lambda _: archive_with(TAUGHT, embeddings=npy(np.ones(3)))),
    (RESULTS_FILE, "trials", lambda _: archive_with(RESULTS, header=npy(deep()))),
    ("mine.index", "shape", lambda folder: index_with(folder, "", npy_stating((BILLION, 100)))),
    ("mine.index", "nesting", lambda folder: index_with(folder, f"UPDATE header SET json = '{deep()}'")),
    ("mine.index", "query", lambda folder: index_with(folder, f"DROP TABLE header; CREATE VIEW header AS {ENDLESS}")),
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The whole samples, and links to the shipped files."""
    samples.write_samples(folder := tmp_path_factory.mktemp("samples"))
    shutil.copytree(ASSETS, folder / "assets", copy_function=os.symlink)
    return folder


@pytest.fixture(scope="module")
def server(home):
    # Every thread reserves address space, so without these the cap would depend on the number of cores.
    few = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "LP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    command = [sys.executable, "-P", Path(__file__).with_name("capped.py"), home / "assets"]
    with subprocess.Popen(command, 1, None, subprocess.PIPE, subprocess.PIPE, text=True, env=os.environ | few) as one:
        yield one


@pytest.fixture
def run(server, home, tmp_path):
    """Runs a command among the samples, and gives its exit status and all that it said."""
    for sample in home.iterdir():
        (tmp_path / sample.name).symlink_to(sample) if sample.is_dir() else shutil.copy(sample, tmp_path)

    def run(command, code=MAIN):
        print(json.dumps({"folder": str(tmp_path), "arguments": command.split(), "code": code}), file=server.stdin)
        outcome, said = json.loads(server.stdout.readline()), (tmp_path / "said").read_text(errors="replace")
        assert "Traceback" not in said and outcome["status"] in (0, 1), f"{outcome} {said}"
        assert outcome["bytes"] < BILLION, said  # so it is not the cap that stopped it
        return outcome["status"], said

    yield run
    for link in tmp_path.glob("assets/**/*.was"):
        spoil(link.with_suffix(""), "missing", b"", home)
        link.rename(link.with_suffix(""))


def make_way(folder, name):
    """The file's path, now free, and its content when whole."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    whole = (READERS[name].whole or (path if path.exists() else folder / path.name)).read_bytes()
    path.rename(f"{path}.was") if path.exists() else None
    return path, whole


def spoil(path, kind, whole, home):
    path.rmdir() if path.is_dir() else path.unlink(missing_ok=True)
    other = (home / "drawings.zip").read_bytes()
    other = (home / "house.png").read_bytes() if whole.startswith(b"PK") else other
    half = whole[: min(len(whole) // 2, 600) if path.stem == "film" else len(whole) // 2]  # a video plays what it has
    contents = {"whole": whole, "empty": b"", "cut short": half, "wrong kind": other, "huge": whole[:40]}
    if kind in contents:
        path.write_bytes(contents[kind])
    actions = {"huge": lambda: os.truncate(path, 20 * BILLION), "folder": path.mkdir, "pipe": lambda: os.mkfifo(path)}
    actions.get(kind, lambda: None)()


def assert_refused(run, name):
    status, said = run(READERS[name].command)
    assert status == 1 and (READERS[name].named or Path(name).name) in said and len(said) < 2000, said


@pytest.mark.parametrize("name", [name for name in READERS if "whole" not in READERS[name].fine])
def test_a_whole_file_works_under_the_cap(run, home, tmp_path, name):
    path, whole = make_way(tmp_path, name)
    spoil(path, "whole", whole, home)
    status, said = run(READERS[name].command)
    assert status == 0, said


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name in READERS for kind in KINDS if kind not in READERS[name].fine]
)
def test_a_bad_file_is_refused(run, home, tmp_path, name, kind):
    path, whole = make_way(tmp_path, name)
    spoil(path, kind, whole, home)
    assert_refused(run, name)


@pytest.mark.parametrize(("name", "make"), [pytest.param(name, make, id=f"{name}-{of}") for name, of, make in CLAIMS])
def test_a_small_file_that_claims_too_much_is_refused(run, tmp_path, name, make):
    content = make(tmp_path)
    make_way(tmp_path, name)[0].write_bytes(content.encode() if isinstance(content, str) else content)
    assert_refused(run, name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["camera.yml", "camera.xml", "model.obj", "model.mtl", "model.off", "model.gltf"])
def test_a_text_file_that_notepad_saved_gives_the_same_result(home, tmp_path, name, encoding):
    def read():
        if name.startswith("camera"):
            return read_camera(tmp_path / name).matrix.tolist()
        [part] = load_model(tmp_path / name.replace("mtl", "obj")).parts
        return part.positions.tolist(), part.texture is None

    for sample in home.glob("*.*"):
        shutil.copy(sample, tmp_path)
    clean = read()
    (tmp_path / name).write_text((home / name).read_text(), encoding, newline="\r\n")
    assert read() == clean


def test_a_pipe_that_is_written_to_is_read(home):
    for name, read in (("house.png", load_picture), ("camera.yml", lambda path: read_camera(path).matrix)):
        with subprocess.Popen(["cat", home / name], stdout=subprocess.PIPE) as writer:
            assert np.array_equal(read(Path(f"/dev/fd/{writer.stdout.fileno()}")), read(home / name))


@pytest.mark.parametrize("command", ["calibrate photos", "index photos -o out.index --method hausdorff"])
def test_a_folder_of_bad_pictures_names_each(run, home, tmp_path, command):
    (tmp_path / "photos").mkdir()
    for number, kind in enumerate(KINDS):
        spoil(tmp_path / f"photos/{number}.jpg", kind, (home / "house.jpg").read_bytes(), home)
    status, said = run(command)
    assert status == 1 and all(f"{number}.jpg" in said for number in range(4))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "missing"])
def test_a_bad_remembered_calibration_is_passed_over(run, home, tmp_path, kind):
    source = "from arsketch.calibration.store import *; from unittest.mock import Mock; (one := Mock()).name = 'a'"
    run("", f"{source}; (path := identify(one, 'a').path).parent.mkdir(parents=True); path.touch()")
    [path] = (tmp_path / "data/cameras").iterdir()
    spoil(path, kind, (home / "camera.yml").read_bytes(), home)
    status, said = run("", f"{source}; assert recall(one, 'a', (160, 120)) is None")
    assert status == 0 and "Not using the calibration" in said


def test_bad_stages_in_the_labs_cache_are_made_again(run, home, tmp_path):
    command = LAB.replace("cell 64", "cell 16,32,64")
    assert run(command)[0] == 0
    expected = (tmp_path / "lab/confusions.csv").read_bytes(), (tmp_path / "lab/top-k.csv").read_bytes()
    stages = sorted(tmp_path.glob("lab/**/*.stage"))
    others = [npy(1), RECOGNISER.read_bytes(), zipped({"key.npy": npy_stating((BILLION, 99))})]
    for number, path in enumerate(stages[len(others) :]):
        spoil(path, KINDS[number % len(KINDS)], path.read_bytes(), home)
    for path, content in zip(stages, others, strict=False):
        path.write_bytes(content)
    assert len(stages) > len(others) + len(KINDS) and run(command)[0] == 0
    assert ((tmp_path / "lab/confusions.csv").read_bytes(), (tmp_path / "lab/top-k.csv").read_bytes()) == expected
