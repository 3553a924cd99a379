"""Pictures of models on their own."""

import io
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.clip_player import FADE_S, ClipPlayer
from arsketch.animation.rotations import SHEET_FROM_UPRIGHT, rotation_about
from arsketch.geometry import Camera
from arsketch.models import Model
from arsketch.models.rigging.gaits import REACT_S
from arsketch.models.whole_body import with_all_clips
from arsketch.rendering.layer import start_layer
from arsketch.rendering.lens import Lens
from arsketch.rendering.shadow import cast_shadow

BACKGROUND = (240, 236, 233)  # BGR, dark enough for a white model to stand out
THREE_QUARTER_DEG = 28.0
ELEVATION_DEG = 20.0
DISTANCE = 3.6  # in model lengths
FILL = 0.86  # of the picture's side
SHADOW_SLANT = np.array([0.12, 0.08])
SUPERSAMPLING = 3
MAX_SAMPLES = 16e6
WINGS_UP_S = 0.14  # into `idle`, which starts with a bird's wings level and so edge on
FILM_FPS = 20
POSE_STEPS = 1000  # to a model's length: poses that round alike share a picture
MIN_MOVE_S, PAUSE_S, MAX_FILMED_S = 2.5, 1.5, 8.0


def portrait(model: Model, size: int = 512) -> np.ndarray:
    """The whole model from three-quarter front, as a (size, size, 3) uint8 BGR picture."""
    time = WINGS_UP_S if model.locomotion == "fly" and model.extent[1] < model.extent[2] else 0  # flying level
    return next(portraits(model, [ClipPlayer(model.rig, 0).joint_matrices(time)], size))


def film(model: Model, size: int = 512, background: np.ndarray | None = None) -> Iterator[np.ndarray]:
    """Portraits at FILM_FPS, which loop: the model moves on the spot, stands, and reacts."""
    own_s = {name: min(clip.duration_s, MAX_FILMED_S) for name, clip in model.rig.clips.items()} if model.rig else {}
    stops, rate = 0, 1.0
    if "move" in own_s:  # a stride is fitted to whole frames, so that the next ones repeat its pictures
        stride = max(round(own_s["move"] * FILM_FPS), 1)
        stops, rate = stride * math.ceil(MIN_MOVE_S * FILM_FPS / stride), own_s["move"] * FILM_FPS / stride
    reacts = stops / FILM_FPS + (PAUSE_S if stops else own_s.get("idle", FADE_S))
    count = round((reacts + own_s.get("react", REACT_S)) * FILM_FPS)
    model = with_all_clips(model)
    player, poses = ClipPlayer(model.rig, 0), []
    for frame in range(-count, count):  # the round that is kept starts by fading from the end of the one before
        time = frame / FILM_FPS
        name, speed = ("move", rate) if frame % count < stops else ("idle", 1.0)
        player.play(name, time, speed)
        if frame % count == min(int(reacts * FILM_FPS), count - 1):
            player.react(time)
        poses.append(player.joint_matrices(time))
    return portraits(model, poses[count:], size, background)


def looping_webp(frames: Iterable[np.ndarray], quality: int = 80) -> bytes:
    """The file of a `film`."""
    from PIL import Image

    first, *rest = (Image.fromarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)) for frame in frames)
    options = {"duration": 1000 // FILM_FPS, "loop": 0, "method": 2, "quality": quality}
    options |= {"kmin": FILM_FPS - 1, "kmax": FILM_FPS}  # each frame between these is encoded twice, to choose
    first.save(file := io.BytesIO(), "WEBP", save_all=True, append_images=rest, **options)
    return file.getvalue()


def portraits(
    model: Model, poses: Sequence[np.ndarray | None], size: int, background: np.ndarray | None = None
) -> Iterator[np.ndarray]:
    """A portrait for each set of joint matrices, from one camera that holds them all, on a BGR `background`."""
    ground_from_model, camera_from_ground = np.eye(4), np.eye(4)
    ground_from_model[:3, :3] = SHEET_FROM_UPRIGHT @ rotation_about("y", model.oblique_turn_deg(THREE_QUARTER_DEG))
    camera_from_ground[:3, :3] = rotation_about("x", 90 + ELEVATION_DEG)
    keys = [None if pose is None else np.round(POSE_STEPS * pose).astype(int).tobytes() for pose in poses]
    hull = np.hstack([model.posed_hull(pose) for pose in dict(zip(keys, poses, strict=True)).values()])
    distance = max(DISTANCE, 2 * float(np.linalg.norm(hull, axis=0).max()))  # a user's clip may go far afield
    camera_from_ground[:3, 3] = (0, 0, distance) - camera_from_ground[:3, 2] * model.extent[1] / 2
    camera_from_model = camera_from_ground @ ground_from_model
    lens = _framing(camera_from_model[:3, :3] @ hull + camera_from_model[:3, 3:], size)
    # The shadow fades towards the border, which would otherwise cut it off.
    from_border = np.minimum(np.arange(size), np.arange(size)[::-1]) / size
    fade = np.sin(np.minimum(from_border / 0.09, 1) * np.pi / 2)
    fade = np.outer(fade, fade).astype(np.float32)
    if background is None:
        background = np.full((size, size, 3), BACKGROUND, np.uint8)

    def draw(pose: np.ndarray | None) -> np.ndarray:
        posed = PosedModel(model, ground_from_model, ground_from_model[:3, :3], 1, pose)
        finish = start_layer([posed], camera_from_ground, lens, SUPERSAMPLING if len(poses) == 1 else 2, MAX_SAMPLES)
        ground = background.copy()
        cast_shadow(model, ground_from_model, SHADOW_SLANT, pose).composite(ground, camera_from_ground, lens)
        picture = cv2.blendLinear(ground, background, fade, 1 - fade)
        if finish:
            finish().composite(picture)
        return picture

    recurring: dict[bytes | None, np.ndarray] = {}
    for number, (key, pose) in enumerate(zip(keys, poses, strict=True)):
        picture = recurring.pop(key) if key in recurring else draw(pose)
        if key in keys[number + 1 :]:
            recurring[key] = picture
        yield picture


def _framing(seen: np.ndarray, size: int) -> Lens:
    """The lens that fills a square picture with the (3, n) camera points, with room for the shadow."""
    on_plane = seen[:2] / seen[2]
    low, high = on_plane.min(axis=1), on_plane.max(axis=1)
    focal = FILL * size / (high - low).max()
    center_x, center_y = size * np.array([0.5, 0.485]) - 0.5 - focal * (low + high) / 2
    return Lens(Camera(np.array([[focal, 0, center_x], [0, focal, center_y], [0, 0, 1]]), (size, size)))


def contact_sheet(pictures: Mapping[str, np.ndarray], cell_px: int = 160) -> np.ndarray:
    """Square BGR pictures in a grid, each above its name, as one (h, w, 3) uint8 BGR picture."""
    from PIL import Image, ImageDraw, ImageFont

    columns = min(len(pictures), math.ceil(math.sqrt(1.5 * len(pictures))))
    caption_px = cell_px // 7
    row_px = cell_px + caption_px
    sheet = Image.new("RGB", (columns * cell_px, math.ceil(len(pictures) / columns) * row_px), BACKGROUND)
    font_px = 0.65 * caption_px
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(font_px)
    for index, (name, picture) in enumerate(pictures.items()):
        x, y = index % columns * cell_px, index // columns * row_px
        small = cv2.resize(picture, (cell_px, cell_px), interpolation=cv2.INTER_AREA)
        sheet.paste(Image.fromarray(small), (x, y))
        squeeze = min(1, 0.95 * cell_px / max(font.getlength(name), 1))
        fitted = ImageFont.load_default(max(squeeze * font_px, 1))
        pen.text((x + cell_px / 2, y + cell_px + font_px), name, (70, 60, 55), fitted, anchor="ms")
    return np.array(sheet)
