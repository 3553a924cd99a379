"""The world's scenery files are those that their recipes make."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from arsketch.frontends.world.stage.scenery import scenery_model
from arsketch.models.color import linear_from_srgb
from models3d.world.build import SCENERY


@pytest.mark.parametrize("name", SCENERY)
def test_no_scenery_is_stale(name):
    (stored,), fresh = scenery_model(name).parts, SCENERY[name]().reshape(-1, 9)[::7]
    tree = KDTree(np.hstack([stored.positions, stored.colors[:, :3]]))
    distances, _ = tree.query(np.hstack([fresh[:, :3], linear_from_srgb(fresh[:, 6:])]))
    assert np.quantile(distances, 0.9) < 0.06, "rebuild it with python -m models3d.world"
