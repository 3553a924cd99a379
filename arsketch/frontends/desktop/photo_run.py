"""What a run does when its source is a photo."""

from collections.abc import Mapping, Sequence

from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.live.app import Step
from arsketch.video import Photo

HEADLESS_S, SEARCH_S = 3.0, 1.0  # after the last key


class PhotoRun:
    """Presses space unless other `presses` are given, and prints the result. With no window, the photo ends."""

    def __init__(self, photo: Photo, presses: Mapping[int, Sequence[str]] | None, windowed: bool) -> None:
        self.presses = presses or {0: ["space"]}
        self._name, self._expects_label = photo.name, not presses
        self._frames, self._has_page = 0, False
        self._search_frames = max(self.presses) + SEARCH_S * photo.fps
        if not windowed:
            photo.seconds = max(self.presses) / photo.fps + HEADLESS_S

    @property
    def is_searching(self) -> bool:
        """Whether the last key has been pressed, and no page has been found yet."""
        return not self._has_page and self._frames > max(self.presses)

    def check(self, step: Step) -> None:
        self._frames, self._has_page = self._frames + 1, self._has_page or step.sighting is not None
        if not self._has_page and self._frames > self._search_frames:
            raise ArsketchError(
                f"{self._name} is a photo with no marker sheet in view, and no page with a drawing, "
                "so a model has nowhere to stand. To name the drawing in it, use `arsketch recognize`."
            )
        if step.appeared:
            console.print(f"{self._name}: {step.label}")
            self._expects_label = False

    def finish(self) -> None:
        if self._expects_label:
            console.print(f"Nothing was recognised on the sheet in {self._name}. `arsketch recognize` says why.")
