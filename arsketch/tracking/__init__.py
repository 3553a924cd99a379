"""From a frame to the sheet's pose. docs/tracking.md says what to expect.

For each frame, `tracker` runs these steps on the vector that `state` defines:

- `prior` predicts it.
- `photometric` and `matching` align each marker with its template; the rest of the frame is never read.
- `fitting` takes a robust Gauss-Newton step. The predicted pose is a weak prior, which stops the pose from flipping.
- `relocalize` searches nearby after a jump. `detect`, `blob_detect` and `acquire` search the whole frame.
- `validation` rejects an implausible fit, and `smoothing` filters the rest.
"""

from arsketch.tracking.photos import find_sheet
from arsketch.tracking.tracker import Tracker

__all__ = ["Tracker", "find_sheet"]
