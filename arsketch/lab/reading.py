"""Reads a data set's examples on every core."""

import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TypeVar

import cv2
from joblib import cpu_count, delayed

from arsketch.drawing import Drawing, read_file
from arsketch.errors import ArsketchError
from arsketch.io.console import console, progress
from arsketch.lab.examples import MAX_NAMED, Example, Listing
from arsketch.lab.quickdraw import parse_strokes, read_strokes
from arsketch.lab.workers import in_processes

T = TypeVar("T")
# Where an example lies, and its line of strokes, its bytes from a zip, or why those could not be had.
Source = tuple[Path, str | bytes | ArsketchError | None]

EXAMPLES_PER_JOB, BYTES_PER_JOB = 25, 20_000_000
MAX_WORKERS = 8  # each holds its own libraries, and in an evaluation its own recogniser
MIN_IN_PARALLEL = 100  # fewer are done before the workers have started


def read_examples(
    listing: Listing, use: Callable[[Drawing], T], description: str, photos: bool = False, parallel: bool = True
) -> Iterator[tuple[Example, T | None, float]]:
    """Each example in order, what `use` makes of its drawing or None if it is blank, and the CPU seconds of reading it.

    Each page of a file, and each sheet on a page, is an example. `use` runs in other processes.
    Unreadable examples are named, and counted in the listing.
    """
    examples = listing.examples
    workers = min(cpu_count(), MAX_WORKERS) if parallel and len(examples) >= MIN_IN_PARALLEL else 1
    jobs = (delayed(_read_all)(sources, use, photos) for sources in _batches(examples, 1 if workers == 1 else None))
    done = chain.from_iterable(in_processes(jobs, workers, "generator"))
    read: Counter[str] = Counter()
    blank = 0
    for results, file_example in zip(progress(done, description, len(examples)), examples, strict=True):
        for place, result, seconds in results:
            example = replace(file_example, name=file_example.name + place) if place else file_example
            if isinstance(result, ArsketchError):
                listing.skip(str(result))
                continue
            if read[example.label] == listing.per_category:  # the sample counted this file as one
                break
            blank += result is None
            if result is None and blank <= MAX_NAMED:
                console.print(f"{_place(example)} is blank.")
            if result is not None or not place:  # an empty back of a page is no example
                read[example.label] += 1
                yield example, result, seconds
    if not read:
        raise ArsketchError("None of the pictures can be read. Save them as JPEG or PNG.")
    if listing.unreadable or blank > MAX_NAMED:
        console.print(f"In all: {listing.unreadable:,} unreadable, {blank:,} blank.")


def _place(example: Example) -> Path:
    return example.file.path.with_name(example.name.rpartition("/")[2])


def _batches(examples: list[Example], most: int | None) -> Iterator[list[Source]]:
    batch: list[Source] = []
    size = 0
    for example in examples:
        try:
            content = example.line or example.file.unpacked()
            size += len(content or "")
            batch.append((_place(example), content))
        except ArsketchError as error:
            batch.append((_place(example), error))
        if len(batch) == (most or EXAMPLES_PER_JOB) or size > BYTES_PER_JOB:
            yield batch
            batch, size = [], 0
    yield batch


def _read_all(
    sources: list[Source], use: Callable[[Drawing], T], photos: bool
) -> list[list[tuple[str, T | ArsketchError | None, float]]]:
    """For each source, each drawing's place in the file, its result, and the seconds of reading it."""
    if multiprocessing.parent_process():
        cv2.setNumThreads(1)  # the other cores have workers of their own
    results: list[list[tuple[str, T | ArsketchError | None, float]]] = []
    for source in sources:
        results.append([])
        start = time.process_time()
        for place, drawing in _read(source, photos):
            seconds = time.process_time() - start
            results[-1].append((place, use(drawing) if isinstance(drawing, Drawing) else drawing, seconds))
            start = time.process_time()
    return results


def _read(source: Source, photos: bool) -> Iterator[tuple[str, Drawing | ArsketchError | None]]:
    path, content = source
    if isinstance(content, ArsketchError):
        yield "", content
    elif isinstance(content, str):
        try:
            yield "", read_strokes(parse_strokes(content, str(path)))
        except ArsketchError as error:
            yield "", error
    else:
        yield from ((reading.place, reading.error or reading.drawing) for reading in read_file(path, photos, content))
