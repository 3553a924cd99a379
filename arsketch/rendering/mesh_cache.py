"""Keeps models' meshes in OpenGL's memory from one frame to the next."""

import weakref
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
    """A mesh goes with its model, since most are made for one visitor and never drawn again.

    Past `max_bytes` it deletes the least recently drawn meshes too, but none that the current frame needs.
    """

    def __init__(self, upload: Callable[[Model], Mesh], max_bytes: int = MAX_BYTES) -> None:
        self._upload, self._max_bytes = upload, max_bytes
        self._meshes: OrderedDict[weakref.ref[Model], Mesh] = OrderedDict()
        self._bytes = 0

    def meshes_for(self, models: Sequence[Model]) -> list[Mesh]:
        """Pass all the models of a frame at once."""
        # Not in a finaliser, which may run on a thread that cannot use OpenGL.
        for gone in [key for key in self._meshes if key() is None]:
            self._delete(gone)
        keys = list(map(weakref.ref, models))
        for key, model in zip(keys, models, strict=True):
            if key not in self._meshes:
                self._meshes[key] = self._upload(model)
                self._bytes += self._meshes[key].nbytes
            self._meshes.move_to_end(key)
        while self._bytes > self._max_bytes and len(self._meshes) > len(set(models)):
            self._delete(next(iter(self._meshes)))
        return [self._meshes[key] for key in keys]

    def _delete(self, key: weakref.ref[Model]) -> None:
        mesh = self._meshes.pop(key)
        self._bytes -= mesh.nbytes
        mesh.delete()
