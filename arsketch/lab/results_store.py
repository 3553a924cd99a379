"""A lab folder: the results of every experiment on one data set, from which its report is made."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive, save_archive
from arsketch.lab.cache import digest
from arsketch.lab.study import STUDY
from arsketch.lab.trials import Trial

KIND, VERSION = "lab results", 1
REMEDY = "Delete it, and run that experiment again."
ARRAYS = ("tested", "guesses", "ranks")


class Notebook:
    def __init__(self, folder: Path, data: str) -> None:
        """`data` identifies the data set. A folder that holds another's results is refused, and left as it is."""
        self._folder, self._data = folder / "results", data
        self.read()

    def write(self, sections: Sequence[str], trials: Sequence[Trial], method: str) -> None:
        """Keep the trials, in place of any earlier ones of the same experiment and section."""
        by_file = defaultdict(list)
        for section, trial in zip(sections, trials, strict=True):
            by_file[f"{trial.experiment}-{digest(section)[:8]}.npz"].append(asdict(trial))
        for name, rows in by_file.items():
            arrays = {f"{field}-{number}": row.pop(field) for number, row in enumerate(rows) for field in ARRAYS}
            header = {"data": self._data, "method": method, "trials": rows}
            save_archive(self._folder / name, KIND, VERSION, header, **arrays)

    def read(self) -> tuple[list[Trial], str]:
        """Every trial, the study's in its own order, and a few sentences on how they were made."""
        trials, methods = [], set()
        for path in sorted(self._folder.glob("[!.]*-????????.npz")):
            with open_archive(path, KIND, VERSION, REMEDY) as (header, arrays):
                if header["data"] != self._data:
                    raise ArsketchError(f"{self._folder.parent} holds results on other data. Give -o another folder.")
                methods.add(str(header["method"]))
                for number, row in enumerate(header["trials"]):
                    stored = {field: np.asarray(arrays[f"{field}-{number}"], int) for field in ARRAYS}
                    trials.append(Trial(**row | stored | {"other_labels": ()}))
        place = {group: number for number, group in enumerate(STUDY)}
        trials.sort(key=lambda trial: place.get(trial.group, 0) if trial.experiment == "study" else len(place))
        return trials, " ".join(sorted(methods))
