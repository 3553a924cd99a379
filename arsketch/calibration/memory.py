"""Calibrations that are remembered for a camera, by what the camera is and not by its number."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras, supported_backends

from arsketch.calibration.camera_files import read_camera
from arsketch.calibration.resizing import fit_camera
from arsketch.errors import ArsketchError
from arsketch.files import user_data
from arsketch.geometry import Camera
from arsketch.live.sources import Source, Webcam
from arsketch.progress import console

# Those through which webcams are opened, and so numbered. Each system has one of them.
_BACKENDS = (cv2.CAP_V4L2, cv2.CAP_DSHOW, cv2.CAP_AVFOUNDATION)


@dataclass(frozen=True)
class Identity:
    name: str  # safe to show
    key: str
    doubt: str = ""  # why another camera could pass for this one

    @property
    def path(self) -> Path:
        readable = re.sub(r"[^a-z0-9]+", "-", self.name.lower()).strip("-")[:48]
        digest = hashlib.sha256(self.key.encode(errors="replace")).hexdigest()[:12]
        return user_data() / "cameras" / f"{readable}-{digest}.yml"


def identify(source: Source, address: str) -> Identity:
    """`address` is what the live source was opened with."""
    if not isinstance(source, Webcam):
        return Identity(source.name, re.sub(r"(?<=://)[^/?#]*@", "", address))  # the password may change
    for backend in set(_BACKENDS) & set(supported_backends):
        for device in enumerate_cameras(backend):
            if device.index == source.number:
                return Identity(device.name or "webcam", f"{device.name} {device.vid}:{device.pid}")
    doubt = " The system does not name this camera: if it is another one now, run `arsketch calibrate` again."
    return Identity(source.name, source.name, doubt)


def recall(source: Source, address: str) -> Camera | None:
    """The calibration that is remembered for this camera, if it suits its pictures. Either way the user is told."""
    if not source.live or not any((user_data() / "cameras").glob("*.yml")):
        return None
    identity = identify(source, address)
    if not identity.path.is_file():
        return None
    try:
        while (frame := source.read()) is None:
            pass
    except EOFError:
        return None
    try:
        camera = read_camera(identity.path)
        fit_camera(camera, (frame.picture.shape[1], frame.picture.shape[0]))
    except ArsketchError as error:
        cause = str(error).partition(". ")[0]
        console.print(f"Not using the calibration remembered for {identity.name}. {cause}. Run `arsketch calibrate`.")
        return None
    console.print(f"Using the calibration remembered for {identity.name}: {identity.path}.{identity.doubt}")
    return camera
