"""A lab folder: the results of every experiment on one data set, from which its report is made."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive, save_archive
from arsketch.lab.cache import digest
from arsketch.lab.experiments.study import STUDY
from arsketch.lab.trials import Trial
from arsketch.recognition.bovw import PRESETS

KIND, VERSION = "lab results", 1
REMEDY = "Delete it, and run that experiment again."
ARRAYS = ("tested", "guesses", "ranks")


class ResultsStore:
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


def without_file_names(trials: Sequence[Trial], method: str) -> tuple[list[Trial], str, dict[str, str]]:
    """Results name a user's pipeline after its file, which a report must not. Returns the aliases too."""
    preset = rf"(?:{'|'.join(PRESETS)})(?: with [^:]*=[^:]*)?"
    names = {trial.variant for trial in trials if trial.experiment == "sizes"}
    custom = sorted(name for name in names if not re.fullmatch(preset, name))
    aliases = {name: f"custom {number}" for number, name in enumerate(custom, 1)}
    renamed = [
        replace(trial, variant=aliases.get(trial.variant, trial.variant)) if trial.experiment == "sizes" else trial
        for trial in trials
    ]
    swept_file = rf"(Sweep of \S+ in )(?!{preset}: \d+-fold).*?(?=(?: with [^ :]+ ?=[^:]*)?: \d+-fold)"
    return renamed, re.sub(swept_file, r"\1a custom pipeline", method, flags=re.DOTALL), aliases
