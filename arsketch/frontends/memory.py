"""Gives departed visitors' memory back to the system.

glibc's allocator keeps what is freed, in a separate arena for each thread, so a server with a dozen threads would hold
a dozen peaks. Other systems' allocators give it back by themselves.
"""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h


def share_one_arena() -> None:
    """Call it before the threads start."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
