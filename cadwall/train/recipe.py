"""Recipes: TOML files that say what to train and how."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cadwall.messages.errors import SettingsError, TrainingError
from cadwall.messages.message import Message
from cadwall.model.settings import GraphSettings, ModelSettings, settings_from_table
from cadwall.model.settings_table import Range, from_table

RECIPE_FORMAT = 1
BUILT_IN = Path(__file__).with_name("recipes")
Positive = Annotated[int, Range(1, 1_000_000)]


@dataclass(frozen=True)
class DataSettings:
    variants: Annotated[int, Range(1, 200)] = 16  # of each training plan, the first being the plan itself
    validation_share: Annotated[float, Range(0, 0.5)] = 0.18
    hold_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class LoopSettings:
    epochs: Positive = 100
    batch_size: Annotated[int, Range(1, 1024)] = 1  # plans a step in each process
    optimizer: Literal["muon", "adamw"] = "muon"
    learning_rate: Annotated[float, Range(0, 1)] = 2e-3
    schedule: Literal["cosine", "constant"] = "cosine"
    weight_decay: Annotated[float, Range(0, 10)] = 0.2
    ema_epochs: Annotated[float, Range(0, 10_000)] = 5.0
    validate_every_epochs: Positive = 5
    patience: Positive = 30  # validations without a new best
    best_by: Literal["iou", "loss"] = "iou"
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    seed: Annotated[int, Range(0, 2**31)] = 0


@dataclass(frozen=True)
class Recipe:
    model: ModelSettings = GraphSettings()
    data: DataSettings = DataSettings()
    training: LoopSettings = LoopSettings()


def built_in_names() -> list[str]:
    return sorted(file.stem for file in BUILT_IN.glob("*.toml"))


def read_recipe(name_or_file: str | Path) -> Recipe:
    path = BUILT_IN / f"{name_or_file}.toml" if name_or_file in built_in_names() else Path(name_or_file)
    try:
        return recipe_from_table(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise TrainingError("recipe.missing", path=path, names=built_in_names()) from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise TrainingError("recipe.not_toml", path=path, cause=str(error)) from error
    except SettingsError as error:
        faults = [Message("list.in_file", path=path, fault=fault) for fault in error.faults]
        raise TrainingError("list.faults", faults=faults) from error


def recipe_from_table(table: dict[str, Any]) -> Recipe:
    """Raises `SettingsError` with each fault."""
    if table.get("format", RECIPE_FORMAT) != RECIPE_FORMAT:
        raise SettingsError("recipe.other_format", found=table["format"], known=RECIPE_FORMAT)
    readers: dict[str, Any] = {
        "model": settings_from_table,
        "data": lambda section: from_table(DataSettings, section, "data"),
        "training": lambda section: from_table(LoopSettings, section, "training"),
    }
    sections, faults = {}, []
    for name, section in table.items():
        try:
            if name in readers and isinstance(section, dict):
                sections[name] = readers[name](section)
            elif name != "format":
                faults.append(Message("recipe.unknown_section", key=name))
        except SettingsError as error:
            faults += error.faults
    if faults:
        raise SettingsError("list.faults", faults=faults)
    return Recipe(**sections)
