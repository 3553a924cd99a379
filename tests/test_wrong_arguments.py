"""Every public entry refuses every kind of wrong argument with an ArsketchError that names it."""

import inspect
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
import pytest

import arsketch
from arsketch import ArsketchError
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.lab.datasets import load_dataset
from arsketch.retrieval import draw_map, draw_matches, open_index, update_index
from arsketch.simulation import Hand, Webcam, printed_page, sheet_pose
from arsketch.tracking import find_sheet

FRAME = cv2.circle(np.full((120, 160, 3), 255, np.uint8), (80, 60), 40, (0, 0, 0), 2)
CAMERA, POSE = Camera.typical((160, 120)), Pose([3, 0, 0], [0, 0, 400])
SIGHTING = Sighting(POSE, CAMERA)


class Stranger:
    pass


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    """Each entry, with arguments that are right for those of its parameters that have no default."""
    folder = tmp_path_factory.mktemp("drawings")
    cv2.imwrite(str(folder / "ring.png"), FRAME)
    update_index(folder, path := tmp_path_factory.mktemp("index") / "rings.index")
    index, drawing = open_index(path), arsketch.read_image(FRAME)
    recognizer, renderer, library = arsketch.load_recognizer("net"), arsketch.Renderer(), arsketch.ModelLibrary()
    model, placement = library.find("pear"), arsketch.Placement((0, 0), (9, 9), 0)
    with arsketch.App(arsketch.Settings("net")) as app:
        yield {
            arsketch.App: (),
            app.step: (FRAME,),
            app.notify: ("Hello",),
            arsketch.Settings: (),
            arsketch.ModelLibrary: (),
            library.find: ("pear",),
            arsketch.Placement: ((0, 0), (9, 9), 0),
            arsketch.Renderer: (),
            renderer.draw: (FRAME, model, placement, SIGHTING, 0),
            renderer.render: (FRAME, [], SIGHTING),
            arsketch.Tracker: (),
            arsketch.Tracker().update: (FRAME, 0),
            arsketch.inflate: (drawing,),
            arsketch.key_name: (32,),
            arsketch.load_recognizer: (),
            recognizer.recognize: (drawing,),
            recognizer.embed: (drawing,),
            arsketch.read_camera: ("camera.yml",),
            arsketch.read_image: (FRAME,),
            arsketch.read_picture: ("photo.jpg",),
            arsketch.read_sheet: ([(FRAME, SIGHTING)],),
            arsketch.save_glb: (model, folder / "pear.glb"),
            Camera: (CAMERA.matrix, (4, 3)),
            Camera.typical: ((4, 3),),
            Camera.pinhole: ((4, 3), 5),
            CAMERA.project: ([[0, 0, 0]], POSE),
            Pose: ([0, 0, 0], [0, 0, 1]),
            Sighting: (POSE, CAMERA),
            find_sheet: (FRAME,),
            update_index: (folder, path),
            open_index: (path,),
            index.search: (drawing,),
            index.thumbnail: (index.search(drawing)[0],),
            draw_map: (index,),
            draw_matches: (index, drawing, []),
            load_dataset: (folder,),
            Hand: ((0, 0),),
            Webcam: (CAMERA,),
            Webcam(CAMERA).capture: (None, POSE),
            printed_page: (),
            sheet_pose: (),
        }


def test_every_parameter_of_every_entry_is_checked(calls):
    assert {getattr(arsketch, name) for name in arsketch.__all__} - {ArsketchError} <= set(calls)
    for entry, right in calls.items():
        parameters = inspect.signature(entry).parameters
        given = dict(zip(parameters, right, strict=False))
        for name in parameters:
            for wrong in (Stranger(), [Stranger()] * 2, b"bytes", float("nan")):
                with pytest.raises(ArsketchError, match=f"`{name}` must be"):
                    entry(**given | {name: wrong})
        with pytest.raises(ArsketchError, match="unexpected keyword argument 'colour'"):
            entry(*right, colour=1)
        if right:
            with pytest.raises(ArsketchError, match="missing a required argument"):
                entry()


@pytest.mark.parametrize(
    "wrong", [None, "photo.jpg", FRAME[..., 0], FRAME / 255, FRAME[:0], np.zeros((4, 4, 4), np.uint8)]
)
def test_a_frame_of_the_wrong_kind_is_refused_wherever_one_is_taken(calls, wrong):
    takers = [(entry, right) for entry, right in calls.items() if right and right[0] is FRAME]
    for entry, (_, *rest) in takers:
        if entry is not arsketch.read_image:  # which takes grey too
            with pytest.raises(ArsketchError, match="uint8 BGR"):
                entry(wrong, *rest)
    assert len(takers) == 6


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: arsketch.Tracker("camera.yml"), "must be a Camera or None, not 'camera.yml'"),
        (lambda: arsketch.App(timing="fast"), "'live' or 'paced' or 'batch'"),
        (lambda: arsketch.App().step(FRAME, keys=32), "`keys`"),
        (lambda: arsketch.ModelLibrary("models"), "a list"),
        (lambda: arsketch.Settings(mirror="no"), "True or False"),
        (lambda: arsketch.read_sheet([(FRAME, None)]), "Sighting"),
        (lambda: arsketch.read_sheet([]), "at least one"),
        (lambda: arsketch.inflate(None), "a Drawing, not None"),
        (lambda: arsketch.Renderer().render(FRAME, [], SIGHTING, np.zeros((2, 2), np.uint8)), "size of the frame"),
        (lambda: Camera.typical(FRAME.shape), "width, height"),
        (lambda: Pose([1, 2], [0, 0, 1]), "three numbers"),
    ],
)
def test_a_likely_mistake_is_explained(mistake, words):
    with pytest.raises(ArsketchError, match=words):
        mistake()


def test_values_as_numpy_and_opencv_give_them_are_accepted():
    assert arsketch.Placement(np.zeros(2, np.float32), [np.int64(9), 9], Fraction(1, 30)).size_mm[0] == 9
    assert Pose(np.zeros((3, 1)), (0, 0, 1)).rvec.shape == (3,) and Camera.typical((640.0, 480.0)).size[0] == 640
    settings = arsketch.Settings(only="cat", exclude=iter(["dog"]), words=None, models=Path("mine"), mirror=1)
    assert (settings.only, settings.exclude, settings.words, settings.models) == (
        ("cat",),
        ("dog",),
        (),
        (Path("mine"),),
    )


def test_an_array_is_read_as_its_file_is(tmp_path):
    red = cv2.circle(FRAME.copy(), (80, 60), 38, (20, 20, 220), -1)
    cv2.imwrite(str(tmp_path / "red.png"), red)
    drawing = arsketch.read_image(red)
    assert (drawing.page == arsketch.read_picture(tmp_path / "red.png").page).all() and np.argmax(drawing.color) == 0
    assert (arsketch.read_image(FRAME[..., 0]).ink == arsketch.read_image(FRAME).ink).all()
