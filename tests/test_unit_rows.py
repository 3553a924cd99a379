import numpy as np
import pytest

from arsketch.geometry import unit_rows


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_rows_get_length_one_in_their_own_type_and_zero_stays_zero(kind):
    scaled = unit_rows(np.array([[[3, 4], [0, 0], [0, -1e-15]]], kind))
    assert scaled.dtype == kind
    np.testing.assert_allclose(scaled, [[[0.6, 0.8], [0, 0], [0, -1]]], rtol=1e-6)
