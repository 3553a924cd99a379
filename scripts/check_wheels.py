"""Checks that the README's install needs no compiler on any supported system: `python scripts/check_wheels.py`.

pip and uv take a package's newest release even when it has no wheel for the system, and then compile it. So each
system is resolved twice, once as the README does it and once from wheels alone, and the two must agree. If they do
not, cap the package for that system in pyproject.toml.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
# The README states these minimum systems.
MACOS = "14.0"
GLIBC = "2_28"
PLATFORMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "macOS Arm": "aarch64-apple-darwin",
    "macOS Intel": "x86_64-apple-darwin",
    "Linux x64": f"x86_64-manylinux_{GLIBC}",
    "Linux Arm": f"aarch64-manylinux_{GLIBC}",
}
UNAVAILABLE = {("macOS Intel", "large")}  # PyTorch no longer has wheels for it


class ResolutionError(Exception):
    pass


def readme_install() -> tuple[str, list[str]]:
    """The Python version in the README's install command, and the extras that the README offers."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (python,) = re.findall(r"^uv tool install --python (\S+) (?:--\S+ )*\.$", readme, re.MULTILINE)
    return python, sorted(set(re.findall(r'"\.\[(\w+)\]"', readme)))


def resolve(project: Path, *options: str) -> set[str]:
    """Every package that would be installed, as `name==version`."""
    command = [find_uv_bin(), "pip", "compile", "--quiet", "--no-header", "--no-annotate", "--no-python-downloads"]
    done = subprocess.run(
        [*command, *options, project / "pyproject.toml"],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": MACOS},
    )
    if done.returncode:
        raise ResolutionError(done.stderr.strip())
    return set(done.stdout.splitlines())


def problem(project: Path, *options: str) -> str | None:
    try:
        usual, from_wheels = resolve(project, *options), resolve(project, *options, "--only-binary", ":all:")
    except ResolutionError as error:
        return str(error)
    if usual == from_wheels:
        return None
    return (
        f"it takes {', '.join(sorted(usual - from_wheels))}, but wheels need {', '.join(sorted(from_wheels - usual))}"
    )


def main() -> int:
    python, extras = readme_install()
    failures = 0
    for name, platform in PLATFORMS.items():
        for extra in [None, *(extra for extra in extras if (name, extra) not in UNAVAILABLE)]:
            options = [
                "--python-version",
                python,
                "--python-platform",
                platform,
                *(["--extra", extra] if extra else []),
            ]
            found = problem(ROOT, *options)
            failures += found is not None
            print(f"{name}, Python {python}{f', [{extra}]' if extra else ''}: {found or 'ok'}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
