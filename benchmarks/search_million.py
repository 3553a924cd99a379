"""The default's look-up among a million synthetic signatures. `benchmarks.search` runs it."""

import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from arsketch.io.console import progress
from arsketch.retrieval import open_index
from arsketch.retrieval.catalog import Catalog, Entry
from arsketch.retrieval.methods.neighbors import ExactNeighbors, build_neighbors
from arsketch.retrieval.methods.network import CANDIDATES, SCALE, SIZE, ZERO, Network, NetworkSearcher
from arsketch.retrieval.store import open_store

COUNT, BATCH, TOP = 1_000_000, 20_000, 10


def synthetic(real: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each a blend of two real sketches of a category, plus the way in which a third differs from its own."""
    rng, points = np.random.default_rng(0), np.subtract(real, ZERO, dtype=np.float32)
    members = np.argsort(targets, kind="stable").reshape(targets.max() + 1, -1)
    quirks = points - points[members].mean(axis=1)[targets]
    made, categories = np.empty((COUNT, SIZE), np.uint8), rng.integers(len(members), size=COUNT)
    for start in progress(range(0, COUNT, BATCH), "Making signatures"):
        one, other = members[categories[start : start + BATCH], rng.integers(members.shape[1], size=(2, BATCH))]
        share = rng.random((BATCH, 1), np.float32)
        blend = share * points[one] + (1 - share) * points[other] + 0.7 * rng.choice(quirks, BATCH)
        blend *= SCALE / np.linalg.norm(blend, axis=1, keepdims=True)
        made[start : start + BATCH] = np.clip(np.round(blend + ZERO), 0, 255)
    return made, categories


def exact_candidates(signatures: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """(queries, CANDIDATES) rows, nearest first, from every signature."""
    import faiss

    best = faiss.ResultHeap(len(queries), CANDIDATES)
    for start in progress(range(0, COUNT, BATCH), "Searching exactly"):
        centered = (np.subtract(each, ZERO, dtype=np.float32) for each in (queries, signatures[start : start + BATCH]))
        squares, rows = faiss.knn(*centered, CANDIDATES)
        best.add_result(squares, rows + start)
    best.finalize()
    return best.I


def look_up(path: Path, queries: np.ndarray) -> tuple[list[np.ndarray], str]:
    """In a process of its own, whose peak memory is then that of opening the index and using it."""
    start = process_time()
    index = open_index(path)
    opening, found, seconds = process_time() - start, [], []
    with threadpool_limits(1):
        for query in queries:
            start = process_time()
            found.append(index.searcher.look_up(query, TOP)[0])
            seconds.append(process_time() - start)
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
    usual, slow = 1000 * np.percentile(seconds, [50, 99])
    return found, f"opens in {opening:.1f} s; median {usual:.1f} ms, 99th percentile {slow:.1f} ms; peak {peak:.0f} MB"


def million(method: Network, features: list[bytes], real: Catalog, asked: dict[str, list[bytes]]) -> None:
    originals, *batches = (
        np.frombuffer(b"".join(each), np.uint8).reshape(-1, SIZE) for each in (features, *asked.values())
    )
    queries = np.concatenate(batches)
    signatures, targets = synthetic(originals, real.targets)
    labels = [real.labels[target] for target in targets]
    catalog = Catalog.of([Entry(f"{label}/{row}.png", bytes(16), label) for row, label in enumerate(labels)])
    header = {
        "method": "net",
        "maker": method.method_id,
        "labels": catalog.labels,
        "folder": ".",
        "folder_from_index": ".",
    }
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as process:
        path, start = Path(folder) / "million.index", process_time()
        with open_store(path, writing=True) as store:
            store.finish(header, catalog.to_arrays() | build_neighbors(signatures), [])
        arranging = process_time() - start
        found, report = process.submit(look_up, path, queries).result()

    shares = []
    for query, approximate, rows in zip(queries, found, exact_candidates(signatures, queries), strict=True):
        exact = rows[NetworkSearcher(None, ExactNeighbors(signatures[rows]), targets[rows]).look_up(query, TOP)[0]]
        shares.append(np.isin(exact, approximate).mean())
    print(f"A million synthetic signatures: arranged in {arranging:.0f} s; {report}")
    kinds = np.repeat(list(asked), [len(each) for each in asked.values()])
    for kind, each in asked.items():
        print(f"Of the exact top ten, {len(each)} {kind} queries find {np.mean(shares, where=kinds == kind):.1%}")
