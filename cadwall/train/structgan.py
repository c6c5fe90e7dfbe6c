"""The StructGAN picture pairs, in their folders as downloaded."""

import re
from pathlib import Path
from typing import Literal

from cadwall.building.conditions import Conditions
from cadwall.messages.errors import TrainingError
from cadwall.train.examples import Example
from cadwall.train.tracing import read_classes, trace

# The conditions of a plan whose file name states none.
GROUPS = {"L1_7": Conditions(33, 7), "L2_7": Conditions(80, 7), "L1L2_8": Conditions(52, 8)}


def find_pictures(folder: Path, part: Literal["train", "test"] = "train") -> list[Path]:
    """The engineer's picture of every pair in the `train_*` or the `test_*` folders, present or not."""
    sides = [side for side in folder.rglob(f"{part}_[AB]") if _group(side) in GROUPS]
    pictures = {side.with_name(f"{part}_B") / file.name for side in sides for file in side.glob("*.png")}
    return sorted(picture for picture in pictures if part == "train" or _is_in_own_group(picture))


def _group(side: Path) -> str:
    return side.absolute().parent.name


def _is_in_own_group(test_picture: Path) -> bool:
    """Every group's folder holds all 24 test plans: the first eight are the first group's, and so on."""
    number = re.search(r"\d+", test_picture.stem)
    return not number or (int(number[0]) - 1) // 8 == list(GROUPS).index(_group(test_picture.parent))


def read_pair(picture: Path) -> Example:
    """The architect's picture is the engineer's recoloured, so the engineer's alone is traced."""
    group = _group(picture.parent)
    twin = picture.parent.with_name(picture.parent.name[:-1] + "A") / picture.name
    for present, absent in ((picture, twin), (twin, picture)):
        if not absent.is_file():
            raise TrainingError("training.no_pair", path=present, folder=absent.parent.name)
    plan, layout = trace(read_classes(picture))
    if not layout.walls:
        raise TrainingError("training.no_red_walls", path=picture)
    return Example(f"{group}/{picture.stem}", group, plan, layout, conditions_in_name(picture.stem, GROUPS[group]))


def conditions_in_name(name: str, default: Conditions) -> Conditions:
    height = re.search(r"-(\d+(?:\.\d+)?)m\b", name, re.IGNORECASE)
    intensity = 8.5 if "8d0.3" in name else 6.0 if re.search(r"-L\d-6$", name) else default.intensity
    return Conditions(float(height[1]) if height else default.height_m, intensity)
