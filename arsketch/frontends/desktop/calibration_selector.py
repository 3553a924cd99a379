"""Chooses the calibration that fits the pictures, as the webcam or their size changes."""

from collections.abc import Callable

from arsketch.errors import ArsketchError
from arsketch.geometry import UNSTATED_SIZE, Camera, fit_camera
from arsketch.io.console import console
from arsketch.labels.phrases import Phrase
from arsketch.live.app import App
from arsketch.video import Frame, Source, Webcam

Recall = Callable[[tuple[int, int]], Camera | None]  # the saved calibration for pictures of a (width, height)


class CalibrationSelector:
    def __init__(self, source: Source, camera: Camera | None, recall: Recall | None) -> None:
        self._camera, self._recall = camera, recall
        self._calibrated_webcam = self._webcam = source.number if isinstance(source, Webcam) else None
        self._size: tuple[int, int] | None = None

    def update(self, frame: Frame, app: App) -> None:
        if (frame.webcam, frame.size) == (self._webcam, self._size):
            return
        if self._size is None and self._camera is None and self._recall:
            self._camera, self._calibrated_webcam = self._recall(frame.size), frame.webcam
        if frame.webcam != self._webcam:
            app.notify(app.translation(Phrase.THIS_CAMERA, number=frame.webcam))
        camera = self._camera if frame.webcam == self._calibrated_webcam else None
        size_in_words = "{} × {}".format(*frame.size)
        try:
            app.use_camera(camera and fit_camera(camera, frame.size))
        except ArsketchError:
            if self._size is None:  # a wrong file is refused at the start, but a later change must not end the run
                raise
            app.use_camera(None)
            app.notify(f"The pictures are now {size_in_words}: the calibration is not used.", is_error=True)
        else:
            if camera and camera.size == UNSTATED_SIZE:
                console.print(f"The camera file states no picture size: taking it to be for {size_in_words}.")
        self._webcam, self._size = frame.webcam, frame.size
