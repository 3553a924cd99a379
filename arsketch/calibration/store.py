"""Saved calibrations. They are keyed by a camera's name and USB ids, since its number can change."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from arsketch.calibration.camera_files import read_camera
from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, fit_camera
from arsketch.io.console import console
from arsketch.io.files import user_data
from arsketch.video import Source, Webcam
from arsketch.video.webcam import list_webcams


@dataclass(frozen=True)
class CameraIdentity:
    name: str  # safe to show
    key: str
    caveat: str = ""  # a warning, if another camera could be mistaken for this one

    @property
    def path(self) -> Path:
        readable = re.sub(r"[^a-z0-9]+", "-", self.name.lower()).strip("-")[:48]
        digest = hashlib.sha256(self.key.encode(errors="replace")).hexdigest()[:12]
        return user_data() / "cameras" / f"{readable}-{digest}.yml"


def identify(source: Source, address: str) -> CameraIdentity:
    """`address` is what the live source was opened with."""
    if not isinstance(source, Webcam):
        return CameraIdentity(source.name, re.sub(r"(?<=://)[^/?#]*@", "", address))  # the password may change
    if device := list_webcams().get(source.number):
        name, usb = device
        return CameraIdentity(name or "webcam", f"{name} {usb}")
    caveat = " The system does not name this camera: if it is another one now, run `arsketch calibrate` again."
    return CameraIdentity(source.name, source.name, caveat)


def recall(source: Source, address: str, size: tuple[int, int]) -> Camera | None:
    """The calibration that is remembered for this camera, if it suits pictures of `size`. The user is told."""
    if not source.live or not any((user_data() / "cameras").glob("*.yml")):
        return None
    identity = identify(source, address)
    if not identity.path.exists():
        return None
    try:
        camera = read_camera(identity.path)
        fit_camera(camera, size)
    except ArsketchError as error:
        cause = str(error).partition(". ")[0]
        console.print(f"Not using the calibration remembered for {identity.name}. {cause}. Run `arsketch calibrate`.")
        return None
    console.print(f"Using the calibration remembered for {identity.name}: {identity.path}.{identity.caveat}")
    return camera
