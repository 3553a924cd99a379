import numpy as np

from arsketch.models import ModelLibrary
from arsketch.rendering import thumbnails


def test_a_film_draws_a_repeated_stride_once_and_shows_the_same_pictures(monkeypatch):
    cat = ModelLibrary().find("cat")
    frames = list(thumbnails.film(cat, 48))
    assert len(set(map(id, frames))) < 0.75 * len(frames)
    monkeypatch.setattr(thumbnails, "POSE_STEPS", 1e12)
    assert np.abs(np.int16(frames) - list(thumbnails.film(cat, 48))).mean() < 0.05
