"""A labelled contact sheet of built models."""

from pathlib import Path

from PIL import Image

from arsketch.io.files import atomic_path
from arsketch.models import load_model
from arsketch.rendering.thumbnails import contact_sheet, portrait
from models3d.catalogue import built_path


def write_preview(labels: list[str], path: Path, size: int) -> None:
    sheet = contact_sheet({label: portrait(load_model(built_path(label)), size) for label in labels}, size)
    with atomic_path(path) as partial:
        Image.fromarray(sheet[..., ::-1]).save(partial)
