"""Can an image-text model name each built-in model from its portrait? `python -m benchmarks.models`"""

import zlib

import numpy as np

from arsketch.io.console import progress
from arsketch.io.files import ASSETS
from arsketch.labels import LABELS
from arsketch.models import ModelLibrary
from arsketch.recognition.large.encoder import SIDE, ImageEncoder
from arsketch.recognition.large.vocabulary import embed_names
from arsketch.rendering import portrait


def main() -> None:
    library, judge, names = ModelLibrary(), ImageEncoder(), embed_names(LABELS)
    places = []
    for index, label in enumerate(progress(LABELS, "Naming")):
        seen = judge.encode(portrait(library.find(label), 2 * SIDE)[..., ::-1])
        ranked = np.argsort(-names @ seen[0]).tolist()
        places.append(ranked.index(index) + 1)
        if places[-1] > 1:
            print(f"{label}: taken for {LABELS[ranked[0]]}; the right name is number {places[-1]}")
    print(f"Named first: {np.mean(np.equal(places, 1)):.1%}; in the top five: {np.mean(np.less_equal(places, 5)):.1%}")
    packed = sum(len(zlib.compress(path.read_bytes())) for path in (ASSETS / "models").glob("*.glb"))
    print(f"The library, compressed: {packed / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
