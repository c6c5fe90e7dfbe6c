"""A run and its folder: started, resumed, and never written over by another."""

import dataclasses
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from filelock import FileLock, Timeout
from torch import distributed

from cadwall.files import make_folder, remove_scratch, write_whole
from cadwall.messages.errors import TrainingError
from cadwall.model.networks.network import Network
from cadwall.model.weights import Model, build_network, choose_device, load_model, save_model
from cadwall.train.cache import Cache, encoding_of, load_cache, save_cache
from cadwall.train.checkpoint import Record, TrainingState
from cadwall.train.loop import best_record, fit
from cadwall.train.recipe import RECIPE_FORMAT, Recipe

if TYPE_CHECKING:
    from cadwall.train.data_folders import DataFolders

SETTINGS, CACHE, CHECKPOINT, MODEL = "settings.json", "cache.safetensors", "checkpoint.safetensors", "model.safetensors"
LOG, PICTURE, LOCK = "log.jsonl", "progress.png", ".lock"


@dataclass(frozen=True)
class RunSummary:
    model: Path
    epochs: int
    plans_per_second: float
    before: Record  # of the starting weights; empty with no validation
    best: Record


def prepare(folders: "DataFolders", folder: Path, recipe: Recipe, init: Path | None = None) -> Path:
    """Writes only the cache, which `train` then reads on a machine with no CAD or GIS library."""
    _, recipe = _starting_point(recipe, init)
    with _claimed(folder):
        _open_run(folders, folder, recipe, init)
    return folder / CACHE


def train(
    data: "DataFolders | Path", folder: Path, recipe: Recipe, device: str = "auto", init: Path | None = None
) -> RunSummary | None:
    """Trains on folders or on a cache file, or resumes. Under torchrun only the first process gets the summary."""
    chosen = choose_device(device)
    network, recipe = _starting_point(recipe, init)
    with ExitStack() as stack:
        chosen = stack.enter_context(_process_group(chosen))
        first = not distributed.is_initialized() or distributed.get_rank() == 0
        if first:
            stack.enter_context(_claimed(folder))
            cache = _open_run(data, folder, recipe, init)
        if distributed.is_initialized():
            distributed.barrier()
        if not first:
            cache = load_cache(data if isinstance(data, Path) else folder / CACHE)

        if init is None:
            network.adapt([variants[0] for variants in cache.training])
        state = TrainingState.start(network.to(chosen), recipe.training)
        if (folder / CHECKPOINT).exists():
            state.restore(folder / CHECKPOINT)
        fit(state, cache, recipe, lambda state: _keep(state, folder, recipe))
    if not first:
        return None
    before = state.history[0] if cache.validation else {}
    speed = state.epoch * len(cache.training) / state.seconds
    return RunSummary(folder / MODEL, state.epoch, speed, before, best_record(state.history, recipe.training))


def _starting_point(recipe: Recipe, init: Path | None) -> tuple[Network, Recipe]:
    """Starting weights bring their own model settings."""
    if init:
        model = load_model(init, "cpu")
        return model.network, dataclasses.replace(recipe, model=model.settings)
    torch.manual_seed(recipe.training.seed)
    return build_network(recipe.model), recipe


@contextmanager
def _process_group(device: torch.device) -> Iterator[torch.device]:
    """Joins the other processes under torchrun, and yields this one's device."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield device
        return
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(device)
    # The others wait while the first prepares the data.
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=timedelta(hours=2))
    try:
        yield device
    finally:
        distributed.destroy_process_group()


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    if folder.is_dir() and not (folder / SETTINGS).exists() and any(p.name[0] != "." for p in folder.iterdir()):
        raise TrainingError("run.not_empty", path=folder)
    make_folder(folder)
    try:
        with FileLock(folder / LOCK, blocking=False):
            remove_scratch(folder)
            yield
    except Timeout as error:
        raise TrainingError("run.in_use", path=folder) from error
    except PermissionError as error:
        raise TrainingError("run.not_writable", path=folder, cause=error.strerror) from error


def _open_run(data: "DataFolders | Path", folder: Path, recipe: Recipe, init: Path | None) -> Cache:
    """The run's data, once it is certain that the folder is new or this same run's."""
    if isinstance(data, Path):
        cache = load_cache(data)
        if cache.encoding != encoding_of(recipe.model):
            raise TrainingError("run.other_model", path=data, model=cache.encoding)
        write_whole(folder / SETTINGS, _settings_of_same_run(folder, recipe, cache.source, init))
        return cache
    source = data.fingerprint()
    settings = _settings_of_same_run(folder, recipe, source, init)
    if (folder / CACHE).exists():
        return load_cache(folder / CACHE)
    cache = _prepared(data, recipe, source)
    write_whole(folder / SETTINGS, settings)
    save_cache(cache, folder / CACHE)
    return cache


def _settings_of_same_run(folder: Path, recipe: Recipe, source: str, init: Path | None) -> bytes:
    """The text of the settings file. Refuses a folder whose own says something else."""
    weights = hashlib.sha256(init.read_bytes()).hexdigest() if init else None
    text = json.dumps(
        {"format": RECIPE_FORMAT, **dataclasses.asdict(recipe), "input": source, "init": weights}, indent=2
    )
    if (folder / SETTINGS).exists():
        try:
            stored = dict(json.loads((folder / SETTINGS).read_bytes()))
        except (OSError, TypeError, ValueError) as error:
            raise TrainingError("run.damaged_settings", path=folder / SETTINGS) from error
        if differing := [key for key, value in json.loads(text).items() if stored.get(key) != value]:
            raise TrainingError("run.another_run", path=folder, keys=differing)
    return text.encode()


def _prepared(folders: "DataFolders", recipe: Recipe, source: str) -> Cache:
    from cadwall.train.prepare import prepare_cache
    from cadwall.train.split import split

    training, validation = split(folders.read(), recipe.data.validation_share, recipe.data.hold_out)
    return prepare_cache(training, validation, recipe, source)


def _keep(state: TrainingState, folder: Path, recipe: Recipe) -> None:
    """The checkpoint goes last: a run killed before it repeats the epochs and writes the rest again."""
    from cadwall.report.progress import progress_picture

    save_model(Model(recipe.model, state.best), folder / MODEL)
    write_whole(folder / LOG, "".join(json.dumps(record) + "\n" for record in state.history).encode())
    write_whole(folder / PICTURE, progress_picture(state.history))
    state.save(folder / CHECKPOINT)
