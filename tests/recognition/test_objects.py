import pytest

from arsketch.drawing import read_plain
from arsketch.recognition import find_objects, load_recognizer
from tests.figures import FIGURES, clean


@pytest.fixture(scope="module")
def net():
    return load_recognizer("net")


def test_a_blank_page_has_no_things(net):
    assert list(find_objects(net, None)) == []


def test_only_a_thing_whose_ink_has_changed_is_recognised_again(net):
    first, second, *_ = FIGURES
    [known] = find_objects(net, read_plain(clean(first)))
    [again], [other] = (find_objects(net, read_plain(clean(name)), [known]) for name in (first, second))
    assert again is known and [pair[1].guesses[0].label for pair in (known, other)] == [first, second]
