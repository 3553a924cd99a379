"""Keeps models' meshes in OpenGL's memory from one frame to the next."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from arsketch.models import Model

MAX_BYTES = 32_000_000


class Uploaded(Protocol):
    nbytes: int

    def delete(self) -> None: ...


Mesh = TypeVar("Mesh", bound=Uploaded)


class MeshCache(Generic[Mesh]):
    """Past `max_bytes` it deletes the least recently drawn meshes, but none that the current frame needs."""

    def __init__(self, upload: Callable[[Model], Mesh], max_bytes: int = MAX_BYTES) -> None:
        self._upload, self._max_bytes = upload, max_bytes
        self._meshes: OrderedDict[Model, Mesh] = OrderedDict()
        self._bytes = 0

    def meshes_for(self, models: Sequence[Model]) -> list[Mesh]:
        """Pass all the models of a frame at once."""
        for model in models:
            if model not in self._meshes:
                self._meshes[model] = self._upload(model)
                self._bytes += self._meshes[model].nbytes
            self._meshes.move_to_end(model)
        while self._bytes > self._max_bytes and len(self._meshes) > len(set(models)):
            _, oldest = self._meshes.popitem(last=False)
            self._bytes -= oldest.nbytes
            oldest.delete()
        return [self._meshes[model] for model in models]
