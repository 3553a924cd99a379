import cv2
import numpy as np

from arsketch.ui.name_tags import NameTags
from arsketch.ui.screen import NameTag


def drawn(boxes, tags=None, name_tags=None):
    """The box (x, y, w, h) of each separate tag, from left to right, and the picture."""
    picture = np.full((720, 1280, 3), 128, np.uint8)
    tags = tags or [NameTag(number, "Elephant") for number in range(len(boxes))]
    (name_tags or NameTags()).draw(picture, tags, dict(enumerate(np.array(boxes, float))))
    stats = cv2.connectedComponentsWithStats((picture != 128).any(axis=2).view(np.uint8))[2]
    return sorted(stats[1:, :4].tolist()), picture


def test_a_name_goes_under_its_model_unless_another_model_or_the_picture_s_edge_is_there():
    (covered, free, at_edge), _ = drawn(
        [(100, 200, 200, 300), (500, 200, 600, 300), (900, 600, 1000, 715), (80, 305, 220, 400)],
        [NameTag(number, "Cat") for number in range(3)],
    )
    assert covered[1] + covered[3] <= 200 and 300 < free[1] < 310 and at_edge[1] + at_edge[3] <= 600
    assert abs(free[0] + free[2] / 2 - 550) <= 1


def test_in_a_crowd_no_name_covers_another_and_the_selected_one_is_shown():
    tags = [NameTag(number, "Elephant", selected=number == 11) for number in range(12)]
    found, picture = drawn([(600 + number, 300, 660 + number, 360) for number in range(12)], tags)
    assert len(found) == 4 and len({tuple(box[2:]) for box in found}) == 1
    assert (picture[365:395, ..., 1] > 220).sum() > 1000


def test_a_name_keeps_its_side_when_the_way_clears_only_just():
    name_tags, cat = NameTags(), [NameTag(0, "Cat")]
    tops = [drawn([(100, 200, 200, 300), (80, top, 220, 400)], cat, name_tags)[0][0][1] for top in (305, 331)]
    assert tops[0] == tops[1] < 200
