"""The captions by which the app tells a drawing from whatever else a camera sees."""

from pathlib import Path

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.io.archives import save_archive
from arsketch.recognition.large import drawing_check, vocabulary

DRAWINGS = [
    "a child's drawing on a sheet of paper", "a hand-drawn pencil sketch on a sheet of paper",
    "a doodle in pen on lined paper", "a doodle on a sticky note", "a crayon drawing by a child",
    "a felt pen drawing in a sketchbook", "a simple line drawing of an object on paper",
    "a child's drawing of a person", "a child's drawing of a house, a tree and the sun",
    "hands holding up a child's drawing", "a doodle in a spiral notebook", "a child's painting", "a hand-drawn star",
    "a hand-drawn heart", "a hand-drawn cloud", "a hand-drawn sun", "a hand-drawn flower", "a hand-drawn tree",
    "a hand-drawn face", "a child's drawing of hearts and stars",
]  # fmt: skip
OTHERS = [
    "a blank sheet of paper", "a blank page of a lined notebook", "a blank sticky note",
    "pens lying on a blank sheet of paper", "a mug on a sheet of paper", "a cable lying on a sheet of paper",
    "a hand on a blank sheet of paper", "a page of printed text", "a printed document with a chart",
    "a printed document with a picture", "a page of handwriting", "an open book", "the cover of a book",
    "a computer screen", "a tablet screen with icons", "a phone", "a keyboard", "a window",
    "a window with a tree outside", "a bare desk", "a wooden table top", "a wall", "a photo of a person",
    "a photo of an animal", "a photo of a room", "a photo of a landscape", "a chessboard pattern", "a map",
    "a calendar", "a box with a printed label", "a shirt with a printed design", "a pen on a notebook",
    "colored pencils on colored paper", "two markers on a blank page", "a cup of coffee and a pen, seen from above",
    "a blank sheet of graph paper", "scissors and an eraser on a sheet of paper",
    "a shadow on a blank sheet of paper", "an illustrated page of a printed book", "a printed logo",
]  # fmt: skip


def export_captions(output: Path) -> None:
    model, tokenizer = vocabulary.load_text_model(DRAWINGS[0])

    def embed(captions: list[str]) -> np.ndarray:
        tokens = vocabulary.tokenize(tokenizer, captions, prompt="{}.")
        return unit_rows(model(input_ids=tokens).pooler_output.numpy()).astype(np.float16)

    save_archive(output, drawing_check.KIND, drawing_check.VERSION, {}, drawings=embed(DRAWINGS), others=embed(OTHERS))
