"""Models among hands, light and ink, in front of the simulated camera."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
import trimesh

from arsketch.animation import PosedModel
from arsketch.drawing import read_sheet
from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model, Part
from arsketch.rendering import Renderer
from arsketch.rendering.compositor import Compositor
from arsketch.scene import Inflation, Result, Scene
from arsketch.simulation import Conditions, Hand, Webcam, printed_page, sheet_pose
from arsketch.simulation.demo.doodles import pen
from arsketch.simulation.demo.drawing_animation import draw_pen
from arsketch.simulation.pens import lay_ink

CAMERA = Camera(Camera.pinhole((720, 540), 760).matrix, (720, 540), np.array([-0.08, 0.02, 0, 0, 0]))
POSE = sheet_pose(45, 0, 420, turn_deg=8, offset_mm=(0, 35))
SIGHTING = Sighting(POSE, CAMERA)
FAIR, BROWN, DARK = (245, 208, 185), (170, 115, 80), (85, 55, 40)


def page(*strokes):
    """A face with an orange patch, and any further red strokes, at four pixels to the millimetre."""
    drawn = printed_page()
    cv2.circle(drawn, (594, 420), 170, (40, 40, 40), 6, cv2.LINE_AA)
    cv2.circle(drawn, (594, 420), 100, (60, 150, 240), -1, cv2.LINE_AA)
    cv2.line(drawn, (424, 420), (764, 420), (40, 40, 40), 6, cv2.LINE_AA)
    for start, end, width in strokes:
        cv2.line(drawn, start, end, (50, 40, 200), width, cv2.LINE_AA)
    return drawn


def shot(*hands, strokes=(), seed=1, conditions=None):
    conditions = conditions or Conditions(focus_hunt_px=0, flicker=0)
    return Webcam(CAMERA, conditions, seed).capture(page(*strokes), POSE, hands=hands)


@cache
def clean():
    return shot()


@cache
def tower():
    """Green, and so tall that its top is seen against the desk."""
    box = trimesh.creation.box(bounds=[(-40, -10, 0), (40, 30, 110)])
    model = Model((Part.plain(np.float32(box.vertices), box.faces, (0.02, 0.8, 0.02, 1)),))
    return PosedModel(model, np.eye(4), np.eye(3), 1)


@cache
def drawing():
    return read_sheet([(clean(), SIGHTING)])


def green(picture):
    return (picture[..., 1] > 1.6 * picture[..., 0]) & (picture[..., 1] > 1.6 * picture[..., 2])


@cache
def whole():
    Renderer().render(picture := clean().copy(), [tower()], SIGHTING)
    return cv2.erode(np.uint8(green(picture)), None) > 0


def truth(hand):
    """Where a hand is in the picture, without its shadow."""
    sharp = Conditions(noise=0, focus_hunt_px=0, sharpen=0, jpeg_quality=None, blur_px=0.3)
    frame = shot(replace(hand, skin_rgb=(255, 0, 255)), conditions=sharp).astype(int)
    return np.minimum(frame[..., 0], frame[..., 2]) - frame[..., 1] > 25


class Video:
    def __init__(self, inflation=None, posed=None):
        self.scene, self.compositor, self.time, self.touches = Scene(), Compositor(Renderer()), 0.0, []
        self.posed = posed or tower()
        self.scene.update([Result(drawing(), None, "tower", self.posed.model, inflation)], 0)

    def show(self, frame, seconds=0.1, sighting=SIGHTING, fps=10):
        for _ in range(max(round(seconds * fps), 1)):
            picture = frame.copy()
            self.touches += self.compositor.draw(picture, self.scene.objects, [self.posed], sighting, self.time)
            self.time += 1 / fps
        return picture


def errors(picture, hand):
    """The shares of the hand that is painted over, and of the uncovered model that is missing."""
    return green(picture)[hand & whole()].mean(), 1 - green(picture)[~hand & whole()].mean()


def missing(picture):
    return 1 - green(picture)[whole()].mean()


@pytest.mark.parametrize(
    "color",
    [FAIR, BROWN, DARK, (90, 140, 220), (35, 35, 38), (140, 140, 140)],
    ids=["fair", "brown", "dark", "blue", "black", "grey"],
)
def test_a_hand_or_glove_is_in_front_and_its_shadow_is_not(color):
    video, hand = Video(), Hand((-35, 60), -20, color)
    video.show(clean())
    assert max(errors(video.show(shot(hand)), truth(hand))) < 0.05  # thin fingers, in a small picture
    assert missing(video.show(clean())) == 0


@pytest.mark.parametrize("quiet_frames", [10, 11, 12, 13])
def test_fingertips_are_found_within_three_frames_of_a_quiet_spell(quiet_frames):
    video = Video()
    video.show(clean(), quiet_frames / 30, fps=30)
    video.show(shot(Hand((35, 20), 0, FAIR)), 3 / 30, fps=30)
    assert video.compositor.occluder.any()


def test_a_white_glove_is_in_front_with_little_round_it():
    video, hand = Video(), Hand((-35, 60), -20, (250, 250, 250))
    video.show(clean())
    painted_over, lost = errors(video.show(shot(hand), 0.3), truth(hand))
    assert painted_over < 0.05 and lost < 0.2
    assert missing(video.show(clean())) == 0 and len(video.touches) == 1


def test_a_white_glove_that_is_there_from_the_start_leaves_no_hole():
    video = Video()
    video.show(shot(Hand((-35, 60), -20, (250, 250, 250))), 1)
    assert missing(video.show(clean(), 0.3)) == 0


def test_a_hand_is_found_over_crayon_of_nearly_its_own_colour():
    patch = cv2.circle(np.zeros((840, 1188), np.float32), (594, 300), 190, 1, -1)
    colored, hand = lay_ink(page(), patch, "crayon", (240, 130, 40)), Hand((-35, 60), -20, BROWN)
    video, webcam = Video(), Webcam(CAMERA, Conditions(focus_hunt_px=0), 1)
    video.show(webcam.capture(colored, POSE), 2)
    assert max(errors(video.show(webcam.capture(colored, POSE, hands=[hand])), truth(hand))) < 0.06


def test_a_hand_hides_the_part_that_is_seen_against_the_desk():
    video, hand = Video(), Hand((-15, 40), 80, DARK)
    video.show(clean())
    assert max(errors(video.show(shot(hand)), truth(hand))) < 0.05


def test_a_hand_that_is_there_from_the_start_stays_in_front_while_it_rests_and_leaves_no_hole():
    video, hand = Video(), Hand((-20, 40), -30, BROWN)
    assert max(errors(video.show(shot(hand), 5), truth(hand))) < 0.05
    assert missing(video.show(clean())) == 0


@pytest.mark.parametrize(("bgr", "left", "right"), [((110, 150, 200), 540, 640), ((230, 170, 90), 0, 1188)])
def test_a_sticker_or_a_sky_at_the_papers_edge_is_no_hand(bgr, left, right):
    colored = page()
    colored[:150, left:right] = np.minimum(colored[:150, left:right], bgr)
    assert missing(Video().show(Webcam(CAMERA).capture(colored, POSE))) == 0


def test_the_desk_hides_nothing_when_its_light_changes_and_the_overexposed_paper_stays_white():
    video, hand = Video(), Hand((-15, 40), 80, BROWN)
    video.show(cv2.transform(clean(), np.diag([1.25, 1.25, 1.25])))
    assert errors(video.show(cv2.transform(shot(hand), np.diag([1.2, 1.3, 1.45]))), truth(hand))[1] < 0.12


def test_a_mirrored_picture_gives_the_mirrored_result():
    video, hand, mirrored = Video(), Hand((-35, 60), -20, FAIR), replace(SIGHTING, mirrored=True)
    video.show(cv2.flip(clean(), 1), sighting=mirrored)
    assert max(errors(video.show(cv2.flip(shot(hand), 1), sighting=mirrored)[:, ::-1], truth(hand))) < 0.03


@pytest.mark.parametrize("rgb", [(30, 60, 200), (95, 95, 95)], ids=["blue", "grey"])
def test_a_pen_is_in_front_while_it_moves_and_behind_once_it_is_put_down(rgb):
    video = Video()
    video.show(clean())
    for x in (-85, -70, -55, -40):
        draw_pen(frame := clean().copy(), CAMERA, POSE, pen("crayon", rgb), np.array([x, 10, 0.0]))
        picture = video.show(frame)
    assert errors(picture, (frame != clean()).any(axis=2))[0] < 0.15
    assert missing(video.show(frame, 2.5)) == 0


def test_a_pen_that_lay_on_the_paper_leaves_no_hole_when_it_moves_on():
    video = Video()
    for x, seconds in ((-30, 2), (-15, 0.1), (0, 0.1), (15, 0.1)):
        draw_pen(frame := clean().copy(), CAMERA, POSE, pen("crayon", (30, 60, 200)), np.array([x, 30, 0.0]))
        assert errors(video.show(frame, seconds), (frame != clean()).any(axis=2))[1] < 0.02


@pytest.mark.parametrize("gains", [(0.5, 0.5, 0.5), (1.25, 1.25, 1.25), (0.75, 0.95, 1.1), (1.15, 1, 0.8)])
def test_a_sudden_change_of_exposure_or_white_balance_hides_nothing(gains):
    video = Video()
    video.show(clean(), fps=30)
    assert all(missing(video.show(cv2.transform(clean(), np.diag(gains)), 0, fps=30)) == 0 for _ in range(5))
    assert not video.touches


@pytest.mark.parametrize(
    "left, blur_px", [((0.5, 0.5, 0.5), 0.5), ((0.45, 0.45, 0.45), 8), ((0.75, 0.66, 0.6), 3), ((0.58, 0.64, 0.68), 3)]
)
def test_a_shadow_hides_nothing_though_it_is_sharp_or_coloured(left, blur_px):
    video = Video()
    video.show(clean())
    for x in (20, -10, -40):
        shade = cv2.GaussianBlur(np.float32(truth(Hand((x, 50), -20))), (0, 0), blur_px)[..., None]
        assert missing(video.show(np.uint8(clean() * (1 - shade * (1 - np.array(left)))), 0.3)) == 0


def test_glare_that_wipes_out_lines_beside_a_shadow_hides_nothing():
    video, bright = Video(), cv2.transform(clean(), np.diag([1.3, 1.3, 1.3]))
    video.show(bright)
    glare = cv2.GaussianBlur(cv2.circle(np.zeros_like(bright), (330, 310), 70, (255, 255, 255), -1), (0, 0), 12)
    shade = cv2.GaussianBlur(np.float32(truth(Hand((30, 50), -20))), (0, 0), 3)[..., None]
    assert missing(video.show(cv2.add(np.uint8(bright * (1 - 0.45 * shade)), glare), 0.5)) == 0


def test_new_strokes_colouring_and_jitter_hide_nothing():
    video, rng = Video(), np.random.default_rng(0)
    video.show(clean())
    strokes = [((450, 150), (700, 330), 10), ((10, 300), (700, 250), 8), ((560, 230), (640, 230), 60)]
    for count in (1, 2, 3):
        frame = shot(strokes=strokes[:count])
        for _ in range(4):
            jittered = Sighting(Pose(POSE.rvec, POSE.tvec + rng.uniform(-1, 1, 3)), CAMERA)
            Renderer().render(plain := frame.copy(), [tower()], jittered)
            assert green(video.show(frame, sighting=jittered))[green(plain)].mean() > 0.995
    assert not video.touches


def test_a_touch_is_reported_once_until_the_hand_lets_go():
    video, beside, on = Video(), shot(Hand((75, 0), 0)), shot(Hand((-10, 50), 0))
    for frame, count in ((clean(), 0), (beside, 0), (on, 1), (on, 1), (beside, 1), (on, 2)):
        video.show(frame, 0.2)
        assert video.touches == [video.scene.objects[0].id] * count


def test_a_model_takes_the_light_on_the_paper_smoothly_and_not_a_hands_colour():
    def color(picture):
        return picture[whole() & ~truth(hand)].mean(axis=0)

    white = Model((replace(tower().model.parts[0], colors=np.ones_like(tower().model.parts[0].colors)),))
    video, gains, hand = (
        Video(posed=replace(tower(), model=white)),
        np.array([0.3, 0.4, 0.45]),
        Hand((10, -10), -30, DARK),
    )
    bright, dim = color(video.show(clean())), cv2.transform(clean(), np.diag(gains))
    assert color(video.show(shot(hand), 1)) == pytest.approx(bright, rel=0.04)
    steps = np.array([color(video.show(dim, 0, fps=30)) for _ in range(40)]) / bright
    assert steps[0].min() > 0.7 and (np.diff(steps, axis=0) < 0.005).all()
    assert steps[-1] == pytest.approx(gains, abs=0.03)


def ink(picture):
    """How many pixels of the drawing's place are not paper."""
    x, y, width, height = cv2.boundingRect(
        np.float32(CAMERA.project(np.array([(-50, 50, 0), (50, -50, 0), (-50, -50, 0), (50, 50, 0)]), POSE))
    )
    return np.count_nonzero(picture[y : y + height, x : x + width].min(axis=2) < 165)


def away():
    """The model, moved out of the picture."""
    return replace(tower(), sheet_from_model=trimesh.transformations.translation_matrix((900, 0, 0)))


def test_the_ink_of_a_drawing_that_stands_up_fades_and_that_of_a_library_model_stays():
    video = Video(Inflation.REQUESTED, away())
    assert (video.show(clean()) == clean()).all()
    assert ink(video.show(clean(), 0.7)) == 0 and ink(clean()) > 3000
    assert (Video(None, away()).show(clean(), 1) == clean()).all()


def test_fading_spares_hands_and_new_strokes():
    video, hand = Video(Inflation.REQUESTED, away()), Hand((-20, 10), -30, BROWN)
    video.show(clean(), 0.7)
    frame = shot(hand)
    assert (np.abs(video.show(frame).astype(int) - frame).max(axis=2) > 20)[truth(hand)].mean() < 0.01
    frame = shot(strokes=[((440, 300), (740, 560), 8)])
    stroke = cv2.subtract(clean(), frame)[..., 1] > 60
    assert (video.show(frame, 0.8)[..., 1] < 140)[stroke].mean() > 0.75  # it has gaps where it crosses old lines


@pytest.mark.parametrize(
    "pose", [sheet_pose(89, 0, 200), sheet_pose(0, 0, 30), sheet_pose(0, 0, 9000), sheet_pose(offset_mm=(900, 0))]
)
def test_any_pose_can_be_drawn(pose):
    video = Video(Inflation.REQUESTED)
    video.show(clean())
    video.show(frame := shot(Hand((0, 0))))
    assert video.show(frame, 0.7, Sighting(pose, CAMERA)).shape == frame.shape
