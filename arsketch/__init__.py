"""Draw on a printed sheet, show it to a webcam, and your drawing stands on the paper in 3D.

docs/api.md shows these names at work. Each is imported when it is first used, so `import arsketch` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arsketch.animation import Placement as Placement
    from arsketch.calibration import read_camera as read_camera
    from arsketch.drawing import read_picture as read_picture
    from arsketch.drawing import read_sheet as read_sheet
    from arsketch.drawing.reading import read_image as read_image
    from arsketch.errors import ArsketchError as ArsketchError
    from arsketch.live.app import App as App
    from arsketch.live.settings import Settings as Settings
    from arsketch.models import ModelLibrary as ModelLibrary
    from arsketch.models import inflate as inflate
    from arsketch.models import save_glb as save_glb
    from arsketch.recognition import load_recognizer as load_recognizer
    from arsketch.rendering import Renderer as Renderer
    from arsketch.tracking import Tracker as Tracker
    from arsketch.ui.keys import key_name as key_name

_MODULE_OF = {
    "App": "live.app",
    "ArsketchError": "errors",
    "ModelLibrary": "models",
    "Placement": "animation",
    "Renderer": "rendering",
    "Settings": "live.settings",
    "Tracker": "tracking",
    "inflate": "models",
    "key_name": "ui.keys",
    "load_recognizer": "recognition",
    "read_camera": "calibration",
    "read_image": "drawing.reading",
    "read_picture": "drawing",
    "read_sheet": "drawing",
    "save_glb": "models",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'arsketch' has no attribute {name!r}")
    return getattr(import_module(f"arsketch.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
