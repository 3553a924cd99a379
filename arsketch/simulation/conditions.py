"""The simulated camera's defects, and its lighting."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Conditions:
    """The defaults are an ordinary webcam in an ordinary room. Lens distortion belongs to the `Camera`."""

    noise: float = 2.5  # standard deviation in grey levels, before sharpening
    blur_px: float = 0.8  # standard deviation of the lens's blur
    focus_hunt_px: float = 0.6  # further blur, for part of every few seconds
    shutter_s: float = 0.012  # sets the motion blur
    readout_s: float = 0.02  # rolling shutter, from the first row to the last
    drift_mm_s: float = 0.0  # speed of a sheet whose pose is given as one value, not as a path
    exposure: float = 0.8  # light from white paper; past 1 it clips, and pencil washes out
    shadow: float = 0.25  # fraction of the light that the deepest shadow takes
    glare: float = 0.0  # light added in the middle of a highlight
    warmth: float = 0.03  # colour cast: red up and blue down by this fraction
    flicker: float = 0.015  # depth of the bands that mains light rolls through the picture
    sharpen: float = 0.5  # strength of the camera's unsharp mask
    jpeg_quality: int | None = 80
    curl_mm: float = 0.0  # rise of the page's edges above its middle
    mirrored: bool = False

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Conditions":
        """Anything from a good webcam to a cheap one in a bad light."""

        def sometimes(chance: float, maximum: float) -> float:
            return rng.uniform(0, maximum) * (rng.random() < chance)

        return cls(
            noise=rng.uniform(1, 5),
            blur_px=rng.uniform(0.5, 1.2),
            focus_hunt_px=sometimes(0.4, 1.2),
            shutter_s=rng.uniform(0.005, 0.025),
            readout_s=rng.uniform(0.01, 0.03),
            drift_mm_s=sometimes(0.5, 60),
            exposure=rng.uniform(0.3, 1.15),
            shadow=rng.uniform(0, 0.65),
            glare=sometimes(0.3, 0.3),
            warmth=rng.uniform(-0.08, 0.15),
            flicker=sometimes(0.5, 0.06),
            sharpen=rng.uniform(0, 1.2),
            jpeg_quality=int(rng.integers(55, 93)),
            curl_mm=sometimes(0.5, 4),
        )


PRESETS = {
    "ideal": Conditions(
        noise=0,
        blur_px=0.5,
        focus_hunt_px=0,
        shutter_s=0,
        readout_s=0,
        shadow=0,
        warmth=0,
        flicker=0,
        sharpen=0,
        jpeg_quality=None,
    ),
    "typical": Conditions(),
    "cheap": Conditions(
        noise=4.5,
        blur_px=1.1,
        focus_hunt_px=1.2,
        shutter_s=0.025,
        readout_s=0.03,
        exposure=1.15,
        shadow=0.5,
        warmth=0.1,
        flicker=0.05,
        sharpen=1.1,
        jpeg_quality=60,
    ),
    "dim": Conditions(noise=7, shutter_s=0.03, exposure=0.1, shadow=0.4, warmth=0.15, jpeg_quality=70),
    "glare": Conditions(glare=0.9, exposure=0.9),
}
