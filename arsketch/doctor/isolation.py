"""Runs each check in a process of its own, since a bad driver or library can abort or hang the one that tries it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from arsketch.doctor.checks import CHECKS, crash_remedy
from arsketch.doctor.findings import Finding

CHECK_TIMEOUT_S = 90.0
_PREREQUISITES = ("libraries", "files")  # without these the rest fail too, and blame the wrong thing
FINDING_PREFIX = "finding: "  # tells findings from what libraries print


def run_checks(source: str | None = None) -> Iterator[tuple[str, Finding]]:
    """Each finding with its check's name. `source`, as `run` takes it, is tried as well as every webcam."""
    for check in _PREREQUISITES:
        findings = _run_isolated(check, source)
        yield from ((check, finding) for finding in findings)
        if any(finding.status == "failed" for finding in findings):
            yield check, Finding("note", "The other checks need these. Fix them, and run `arsketch doctor` again.")
            return
    rest = [check for check in CHECKS if check not in _PREREQUISITES]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        for check, findings in zip(rest, pool.map(lambda check: _run_isolated(check, source), rest), strict=True):
            yield from ((check, finding) for finding in findings)


def _run_isolated(check: str, source: str | None) -> list[Finding]:
    try:
        done = subprocess.run(
            [sys.executable, "-Pm", "arsketch.doctor", check],
            input=json.dumps(source).encode(),  # not as an argument, where other users could read a password
            capture_output=True,
            timeout=CHECK_TIMEOUT_S,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        output, failure = done.stdout, f"crashed (exit status {done.returncode})" if done.returncode else None
    except subprocess.TimeoutExpired as expired:
        output, failure = expired.stdout or b"", f"did not end within {CHECK_TIMEOUT_S:g} s"
    lines = output.decode(errors="replace").splitlines()
    findings = [Finding(*json.loads(line.partition(FINDING_PREFIX)[2])) for line in lines if FINDING_PREFIX in line]
    return findings + ([Finding("failed", f"The check {failure}. {crash_remedy(check)}")] if failure else [])
