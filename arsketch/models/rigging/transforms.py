"""Joint transforms as rows of ten numbers, like glTF's nodes: translation, quaternion (x, y, z, w) and scale."""

import numpy as np
from numpy.typing import ArrayLike

TRANSLATION, ROTATION, SCALE = slice(0, 3), slice(3, 7), slice(7, 10)
CHANNELS = {"translation": TRANSLATION, "rotation": ROTATION, "scale": SCALE}
IDENTITY = np.array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1], np.float32)


def _rotation_terms() -> np.ndarray:
    """(16, 9): a rotation matrix is linear in the products of its quaternion's components."""
    eye, terms = np.eye(3), np.zeros((4, 4, 3, 3))
    terms[3, 3] = eye
    for i in range(3):
        terms[3, i] = 2 * np.cross(eye, eye[i])
        terms[i, :3] = 2 * np.einsum("r,jc->jrc", eye[i], eye)
        terms[i, i] -= eye
    return terms.reshape(16, 9).astype(np.float32)


ROTATION_TERMS = _rotation_terms()


def quaternions_about(axis: ArrayLike, degrees: ArrayLike) -> np.ndarray:
    """(..., 4) rotations by (...) angles about (3,) or (..., 3) unit axes."""
    half = np.radians(degrees)[..., None] / 2
    return np.concatenate([np.sin(half) * axis, np.cos(half)], axis=-1)


def quaternion_product(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The (..., 4) rotations that apply `second`, then `first`."""
    u, a, v, b = first[..., :3], first[..., 3:], second[..., :3], second[..., 3:]
    return np.concatenate([a * v + b * u + np.cross(u, v), a * b - (u * v).sum(axis=-1, keepdims=True)], axis=-1)


def to_matrices(transforms: np.ndarray) -> np.ndarray:
    """(..., 10) to (..., 4, 4). The quaternions need not be of unit length, so mixed transforms can be passed."""
    shape, quaternions = transforms.shape[:-1], transforms[..., ROTATION]
    products = (quaternions[..., :, None] * quaternions[..., None, :]).reshape(*shape, 16)
    scales = transforms[..., SCALE] / (products[..., ::5].sum(axis=-1, keepdims=True) + 1e-20)
    matrices = np.zeros((*shape, 4, 4), transforms.dtype)
    matrices[..., :3, :3] = (products @ ROTATION_TERMS).reshape(*shape, 3, 3) * scales[..., None, :]
    matrices[..., :3, 3] = transforms[..., TRANSLATION]
    matrices[..., 3, 3] = 1
    return matrices


def from_matrices(matrices: np.ndarray) -> np.ndarray:
    """(..., 4, 4) to (..., 10). A shear is lost."""
    shape, linear = matrices.shape[:-2], matrices[..., :3, :3]
    scales = np.linalg.norm(linear, axis=-2) * np.where(np.linalg.det(linear) < 0, -1, 1)[..., None]
    rotations = linear / np.where(scales == 0, 1, scales)[..., None, :]
    # For a rotation this is 4 q qᵀ, so each row is a multiple of its quaternion. The longest is the most exact.
    terms = (rotations.reshape(*shape, 9) @ ROTATION_TERMS.T).reshape(*shape, 4, 4)
    outer = (terms + terms.mT) / 2 + np.eye(4)
    longest = np.diagonal(outer, axis1=-2, axis2=-1).argmax(axis=-1)
    quaternions = np.take_along_axis(outer, longest[..., None, None], axis=-2)[..., 0, :]
    quaternions /= np.linalg.norm(quaternions, axis=-1, keepdims=True)
    return np.concatenate([matrices[..., :3, 3], quaternions, scales], axis=-1)


def with_continuous_signs(keys: np.ndarray) -> np.ndarray:
    """(k, ..., 10) keys in which each quaternion is on the side of the one before, so that they interpolate."""
    flips = (keys[1:, ..., ROTATION] * keys[:-1, ..., ROTATION]).sum(axis=-1, keepdims=True) < 0
    keys = keys.copy()
    keys[1:, ..., ROTATION] *= np.cumprod(np.where(flips, -1, 1), axis=0)
    return keys
