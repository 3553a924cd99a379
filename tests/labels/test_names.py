import random

import pytest

from arsketch.labels import LABELS, built_in_label, canonical_label, label_key

DIFFERENT = (
    """35 3.5 3,5 3/5 3:5 3-5 3+5 3⁵ -35 .35 35% 35! $35 35° 11/2 1½ C C++ C# C- C* C' AB AB+ AB- A&B < > 🦄 🐙"""
)


def test_names_that_mean_different_things_have_different_keys():
    names = [*DIFFERENT.split(), *LABELS]
    assert len(set(map(label_key, names)) - {""}) == len(names)


@pytest.mark.parametrize(
    "spellings",
    [
        ("bear (animal)", "Bear_Animal", "bear", "BEAR!"),
        ("t-shirt", "T shirt", "tshirt"),
        ("Mr. Robot", "mr_robot"),
        ("7-11", "7_11", "7–11"),
        ("C++", "c ++", "Ｃ＋＋"),
        ("1/2", "½", "1 / 2"),
        ("catch-22", "Catch 22", "catch22"),
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len(set(map(label_key, spellings))) == 1


def test_a_key_is_its_own_key():
    rng = random.Random(0)
    for _ in range(3000):
        key = label_key("".join(rng.choices("aB35 _-.,/+#!'²½é", k=rng.randint(1, 6))))
        assert label_key(key) == label_key(f"{key}_") == key


def test_a_short_name_means_the_built_in_label_but_is_not_respelled():
    assert (built_in_label("Crane"), canonical_label("Crane")) == ("crane (machine)", "Crane")
    assert built_in_label("crane (bird)") is None
