"""From a drawing to its name."""

from arsketch.recognition.loading import load_recognizer
from arsketch.recognition.objects import find_objects
from arsketch.recognition.recognizer import Guess, Recognition, Recognizer
from arsketch.recognition.taught import forget, taught_categories, taught_models, teach

__all__ = [
    "Guess",
    "Recognition",
    "Recognizer",
    "find_objects",
    "forget",
    "load_recognizer",
    "taught_categories",
    "taught_models",
    "teach",
]
