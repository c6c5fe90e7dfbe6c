"""The package as a whole."""

import ast
import configparser
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_wheel_holds_every_data_file():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    patterns = setup["options.package_data"]["*"].split(", ")
    packages = [marker.parent for marker in (ROOT / "cadwall").rglob("__init__.py")]
    declared = {file for package in packages for pattern in patterns for file in package.glob(pattern)}
    present = {file for file in (ROOT / "cadwall").rglob("*.*") if file.suffix not in (".py", ".pyc", "")}
    assert present == declared


def test_no_public_class_means_two_things():
    homes = defaultdict(list)
    for path in (ROOT / "cadwall").rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
