"""The app's window, made with SDL through pygame-ce. It uses no OpenGL, so it cannot disturb the renderer's context."""

import locale
import os
import sys
import time
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.ui.inputs import Click, Input, Key

if TYPE_CHECKING:
    import pygame

TITLE = "arsketch"
_FIRST_SIZE = np.array([1280, 720])  # on a desktop of up to 1080 rows; it grows with a larger one
_XRGB_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)  # in memory, OpenCV's BGRA
_SDL_HINTS = {
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_WINDOWS_DPI_SCALING": "1",  # sizes are in points and pictures in pixels, as on macOS
    "SDL_IME_SHOW_UI": "1",  # an input method's list of candidates
    "SDL_ALLOW_ALT_TAB_WHILE_GRABBED": "0",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "0",
    "SDL_VIDEO_MAC_FULLSCREEN_SPACES": "0",  # or a booth's visitor could bring down the menu bar
    "SDL_VIDEO_X11_WMCLASS": TITLE,
}
# X11 shows a picture from shared memory. SDL's default, and Wayland, would pass it through OpenGL,
# which without a graphics card takes 9 ms a frame instead of 1.
_LINUX_HINTS = {"SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}


def _load_pygame() -> Any:
    for name, value in (_SDL_HINTS | (_LINUX_HINTS if sys.platform == "linux" else {})).items():
        os.environ.setdefault(name, value)
    import pygame

    return pygame


def display_problem() -> str | None:
    """Why no window can open, with the remedy; None if one can."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return "There is no display (DISPLAY is not set). Start from a desktop, which on Wayland needs XWayland"
    pygame = _load_pygame()
    try:
        pygame.display.init()
    except pygame.error as error:
        if sys.platform != "linux":
            return f"No window opens ({error}). Start from the computer's own desktop"
        return f"No window opens on the display {os.environ['DISPLAY']}. Check DISPLAY"
    return None


def require_display() -> None:
    if problem := display_problem():
        raise ArsketchError(f"{problem}, or run without a window: --headless --output video.mp4")


def check_display_number(display: int) -> None:
    sizes = _load_pygame().display.get_desktop_sizes()
    if not 0 <= display < len(sizes):
        present = ", ".join(f"{number} ({width} × {height})" for number, (width, height) in enumerate(sizes))
        raise ArsketchError(f"There is no display {display}. Connected now: {present}.")


class Window:
    """A resizable window, which opens with its first picture. Check `display_problem` first.

    It fills the screen with that number if `display` is given, and F11 switches between the two.
    In a `booth` it fills the screen, holds the keyboard and the mouse, and cannot be closed.
    """

    def __init__(self, title: str = TITLE, booth: bool = False, display: int | None = None) -> None:
        self._pygame = _load_pygame()
        from arsketch.ui.keyboard import Keyboard

        self._pygame.display.init()
        self.closed = False  # the user has asked to close it
        self._title, self._booth, self._display = title, booth, display or 0
        self._full_screen = booth or display is not None
        self._keyboard = Keyboard()
        self._window: pygame.Window | None = None
        self._picture = np.zeros((1, 1, 3), np.uint8)
        self._area = np.array([[0, 0], [1, 1]])  # the picture's corner and size, as shares of the window's size

    def show(self, picture: np.ndarray) -> None:
        """picture: (h, w, 3) uint8 BGR. It is shown whole, as large as fits, and must not be changed afterwards."""
        size = picture.shape[1::-1]
        if self._window is None:
            self._window = self._open(size)
        elif picture.shape != self._picture.shape and not self._full_screen:
            self._window.size = self._size_for(size)
        self._picture = picture
        self._paint(self._window)

    def inputs(self, wait_s: float = 0.0) -> list[Input]:
        """All that the user has done since the last call, in order. Waits up to `wait_s` for anything to happen."""
        pygame, window = self._pygame, self._window
        if window is None:
            time.sleep(wait_s)
            return []
        # SDL takes a timeout of 0 for no timeout.
        first = [pygame.event.wait(wait_ms)] if (wait_ms := round(wait_s * 1000)) > 0 else []
        events = first + pygame.event.get()
        inputs: list[Input] = []
        for event, following in zip(events, [*events[1:], None], strict=False):
            inputs += self._keyboard.read(event, following) or self._handle(event, window)
        if any(event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED) for event in events):
            self._paint(window)
        return inputs + self._keyboard.repeats(time.monotonic())

    def close(self) -> None:
        if self._window is not None:
            self._window.destroy()
            self._window = None
        self._pygame.display.quit()

    def _open(self, picture_size: tuple[int, ...]) -> "pygame.Window":
        pygame = self._pygame
        centered = pygame.WINDOWPOS_CENTERED | self._display
        # The desktop's size fills the screen even where no window manager runs, as in many kiosks.
        size = self._desktop_size() if self._full_screen else self._size_for(picture_size)
        window = pygame.Window(
            self._title,
            size,
            (centered, centered),
            resizable=True,
            allow_high_dpi=True,
            fullscreen_desktop=self._full_screen,
            keyboard_grabbed=self._booth,
            mouse_grabbed=self._booth,
        )
        window.set_icon(_icon(pygame))
        if sys.platform == "linux":
            _make_title_searchable(window)
        if self._booth:
            window.focus(input_only=sys.platform == "linux")  # SDL grabs only for a window that has the focus
        return window

    def _desktop_size(self) -> tuple[int, int]:
        sizes = self._pygame.display.get_desktop_sizes()
        return sizes[min(self._display, len(sizes) - 1)]  # the display may have been unplugged

    def _size_for(self, picture_size: tuple[int, ...]) -> tuple[int, int]:
        desktop = np.array(self._desktop_size())
        room = np.minimum(_FIRST_SIZE * max(desktop.min() / 1080, 1), 0.94 * desktop)
        return _fitted(picture_size, tuple(room))

    def _paint(self, window: "pygame.Window") -> None:
        surface = window.get_surface()  # in pixels, which on a HiDPI screen are more than `window.size`
        room = surface.get_size()
        width, height = size = _fitted(self._picture.shape[1::-1], room)
        corner = (room[0] - width) // 2, (room[1] - height) // 2
        if size != room:
            surface.fill("black")
        if surface.get_bytesize() == 4 and surface.get_masks()[:3] == _XRGB_MASKS[:3]:
            _paint_into(surface, self._picture, corner, size)
        else:  # SDL converts for a display with other pixels, at the cost of a copy
            _paint_into(scaled := self._pygame.Surface(size, 0, 32, _XRGB_MASKS), self._picture, (0, 0), size)
            surface.blit(scaled, corner)
        window.flip()
        self._area = np.divide([corner, size], room)

    def _handle(self, event: "pygame.Event", window: "pygame.Window") -> list[Input]:
        pygame = self._pygame
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            shares = (np.divide(event.pos, window.size) - self._area[0]) / self._area[1]
            if ((shares >= 0) & (shares < 1)).all():
                return [Click(*(shares * self._picture.shape[1::-1]).tolist())]
        elif event.type == pygame.MOUSEWHEEL and event.y:
            return [Key("up" if event.y > 0 else "down")]
        elif self._booth:
            if event.type == pygame.WINDOWMINIMIZED:
                window.restore()
        elif event.type in (pygame.WINDOWCLOSE, pygame.QUIT):
            self.closed = True
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self._full_screen = not self._full_screen
            if self._full_screen:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
                window.size = self._size_for(self._picture.shape[1::-1])
        return []


def _paint_into(surface: "pygame.Surface", picture: np.ndarray, corner: tuple[int, int], size: tuple[int, int]) -> None:
    """Scale the (h, w, 3) uint8 BGR picture into a part of an XRGB surface, which is locked until this returns."""
    (left, top), (width, height) = corner, size
    pixels = np.asarray(surface.get_buffer()).reshape(surface.get_height(), -1, 4)[top:, left:][:height, :width]
    if picture.shape[:2] == (height, width):
        cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA, pixels)
    else:
        method = cv2.INTER_AREA if 2 * width < picture.shape[1] else cv2.INTER_LINEAR
        cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA), size, pixels, interpolation=method)


def _fitted(size: tuple[int, ...], room: tuple[float, ...]) -> tuple[int, int]:
    scale = min(room[0] / size[0], room[1] / size[1])
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _make_title_searchable(window: "pygame.Window") -> None:
    """In a UTF-8 locale SDL gives X11 the title in a form that kiosk scripts, through xdotool, cannot match."""
    title, current = window.title, locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    window.title = title
    locale.setlocale(locale.LC_CTYPE, current)


def _icon(pygame: Any) -> "pygame.Surface":
    """A marker on white, in place of pygame's own icon."""
    marker = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), 0, 48)
    return pygame.surfarray.make_surface(cv2.cvtColor(np.pad(marker, 8, constant_values=255), cv2.COLOR_GRAY2RGB))
