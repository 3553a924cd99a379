"""The project's own rules: its layout, and what it says it supports."""

import re
import runpy
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
MODULES_IN = Counter(path.parent for path in (ROOT / "arsketch").rglob("*.py") if not path.name.startswith("__"))


@pytest.fixture(scope="module")
def check_wheels():
    return runpy.run_path(str(ROOT / "scripts/check_wheels.py"))


def test_at_most_four_modules_are_loose_at_the_top():
    assert 0 < MODULES_IN[ROOT / "arsketch"] <= 4


def test_no_folder_but_cli_and_bovw_has_more_than_16_modules():
    assert {folder.name for folder, count in MODULES_IN.items() if count > 16} <= {"cli", "bovw"}


def test_every_dependency_has_an_upper_bound():
    project = PYPROJECT["project"]
    lists = [PYPROJECT["build-system"]["requires"], project["dependencies"], *project["optional-dependencies"].values()]
    requirements = [Requirement(line) for lines in lists for line in lines]
    unbounded = {one.name for one in requirements if not {bound.operator for bound in one.specifier} & {"<", "=="}}
    assert unbounded == {"arsketch"}  # an extra that includes another


def test_the_readme_and_ci_agree_with_requires_python(check_wheels):
    supported = list(SpecifierSet(PYPROJECT["project"]["requires-python"]).filter(f"3.{n}" for n in range(99)))
    oldest, newest = supported[0], supported[-1]
    assert f"oldest={oldest}\nnewest={newest}\n" in (ROOT / ".ci/run").read_text("utf-8")
    assert f"Python {oldest} to {newest}" in README
    assert check_wheels["readme_install"]()[0] in supported


def test_the_readme_states_the_systems_that_wheels_are_checked_for(check_wheels):
    assert f"macOS {check_wheels['MACOS'].removesuffix('.0')}" in README
    assert f"glibc {check_wheels['GLIBC'].replace('_', '.')}" in README


def test_the_readme_s_commands_suit_windows_powershell_5():
    commands = "".join(re.findall(r"^```sh\n(.*?)^```", README, re.MULTILINE | re.DOTALL))
    assert "uv tool install" in commands and "&&" not in commands and "||" not in commands


@pytest.mark.parametrize(("bound", "passes"), [("", False), ("<2", True), (">=2", False)])
def test_the_wheel_check_notices_a_release_that_would_be_compiled(check_wheels, tmp_path, bound, passes):
    metadata = "Metadata-Version: 2.2\nName: native\nVersion: {}\n"
    with zipfile.ZipFile(tmp_path / "native-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("native-1.0.dist-info/METADATA", metadata.format("1.0"))
    with zipfile.ZipFile(tmp_path / "native-2.0.zip", "w") as source:
        source.writestr("native-2.0/PKG-INFO", metadata.format("2.0"))
        source.writestr("native-2.0/pyproject.toml", '[project]\nname = "native"\nversion = "2.0"\n')
    (tmp_path / "pyproject.toml").write_text(f'[project]\nname = "a"\nversion = "1"\ndependencies = ["native{bound}"]')
    problem = check_wheels["problem"](tmp_path, "--no-index", "--no-cache", "--find-links", str(tmp_path))
    assert problem is None if passes else "native" in problem
