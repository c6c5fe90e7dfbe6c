"""The training loop. Each step is seeded from its own number, so a resumed run repeats an unbroken one."""

import math
import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import distributed, nn
from tqdm import tqdm

from cadwall.messages.errors import TrainingError
from cadwall.messages.message import Message
from cadwall.model.networks.network import Arrays, Network
from cadwall.train.cache import Cache
from cadwall.train.checkpoint import Record, TrainingState
from cadwall.train.recipe import LoopSettings, Recipe

CHECKPOINT_EVERY_S = 120
WARMUP_SHARE = 0.03


def fit(state: TrainingState, cache: Cache, recipe: Recipe, keep: Callable[[TrainingState], None]) -> None:
    """Trains to the last epoch, or until validation stops improving. Calls `keep` when a checkpoint is due."""
    settings, device = recipe.training, state.network.device
    rank, world = (distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else (0, 1)
    module = nn.parallel.DistributedDataParallel(state.network) if world > 1 else state.network
    steps = math.ceil(len(cache.training) / (settings.batch_size * world))
    weights, averages = list(state.network.parameters()), list(state.average.parameters())
    bf16 = settings.precision == "bf16" or (
        settings.precision == "auto" and device.type == "cuda" and torch.cuda.is_bf16_supported(False)
    )
    if cache.validation and not state.history:
        state.history.append({"epoch": 0, **validate(state.average, cache.validation, recipe.model.threshold)})

    kept_at = time.monotonic()
    bar = tqdm(
        total=settings.epochs,
        initial=state.epoch,
        unit=Message("progress.epoch"),
        desc=Message("progress.training"),
        disable=rank > 0 or None,
    )
    while state.epoch < settings.epochs and _validations_since_best(state.history, settings) < settings.patience:
        started, total_loss = time.monotonic(), torch.zeros((), device=device)
        for index, batch in enumerate(_batches(cache.training, settings, state.epoch, steps, rank, world)):
            step = state.epoch * steps + index
            torch.manual_seed(int(np.random.SeedSequence((settings.seed, step, rank)).generate_state(1)[0]))
            with torch.autocast(device.type, torch.bfloat16, enabled=bf16):
                loss = module(batch)
            module.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(weights, 1.0)
            for optimizer in state.optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = _learning_rate(settings, (step + 0.5) / (settings.epochs * steps))
                optimizer.step()
            total_loss += loss.detach()
            # The average is short at first, so that it forgets the starting weights.
            memory_steps = min(settings.ema_epochs * steps, step / 8)
            torch.optim.swa_utils.get_ema_multi_avg_fn(1 - 1 / (1 + memory_steps))(averages, weights, step)

        state.epoch += 1
        state.seconds += time.monotonic() - started
        if not total_loss.isfinite():
            raise TrainingError("training.diverged", epoch=state.epoch)
        validating = state.epoch % settings.validate_every_epochs == 0 or state.epoch == settings.epochs
        if validating:
            _record(state, cache, recipe, total_loss.item() / steps)
            bar.set_postfix({key: f"{value:.3f}" for key, value in state.history[-1].items() if key != "epoch"}, False)
        if rank == 0 and (validating or time.monotonic() - kept_at > CHECKPOINT_EVERY_S):
            keep(state)
            kept_at = time.monotonic()
        bar.update()
    bar.close()


@torch.no_grad()
def validate(network: Network, plans: Sequence[Arrays], threshold: float) -> Record:
    """The loss under fixed noise, and the IoU of the network's one-pass guess on wall pixels."""
    torch.manual_seed(0)
    losses, ious = [], []
    for plan in plans:
        losses.append(network([plan]).item())
        marked, target = network.guess([plan]).cpu().numpy() > threshold, plan["target"] > 0
        area = plan["area"].astype(float)
        ious.append(area[marked & target].sum() / max(area[marked | target].sum(), 1e-9))
    return {"validation_loss": float(np.mean(losses)), "validation_iou": float(np.mean(ious))}


def best_record(history: list[Record], settings: LoopSettings) -> Record:
    """The record of the weights that are kept: the best validated, or else the last."""
    return history[-1 - _validations_since_best(history, settings)]


def _record(state: TrainingState, cache: Cache, recipe: Recipe, loss: float) -> None:
    record = {"epoch": state.epoch, "loss": loss}
    if cache.validation:
        record |= validate(state.average, cache.validation, recipe.model.threshold)
    if distributed.is_initialized():  # every process must stop at the same epoch
        shared = [record]
        distributed.broadcast_object_list(shared)
        record = shared[0]
    state.history.append(record)
    if _validations_since_best(state.history, recipe.training) == 0:
        state.best.load_state_dict(state.average.state_dict())


def _validations_since_best(history: list[Record], settings: LoopSettings) -> int:
    key, sign = ("validation_iou", 1) if settings.best_by == "iou" else ("validation_loss", -1)
    scores = [sign * record[key] for record in history if key in record]
    return len(scores) - 1 - int(np.argmax(scores)) if scores else 0


def _batches(
    plans: list[list[Arrays]], settings: LoopSettings, epoch: int, steps: int, rank: int, world: int
) -> list[list[Arrays]]:
    """This process's share of an epoch. Each plan goes through its variants in turn."""
    order = np.random.default_rng((settings.seed, epoch)).permutation(len(plans))
    own = np.resize(order, (steps, world, settings.batch_size))[:, rank]
    return [[plans[row][(epoch + row) % len(plans[row])] for row in batch] for batch in own]


def _learning_rate(settings: LoopSettings, progress: float) -> float:
    if settings.schedule == "constant":
        return settings.learning_rate
    return settings.learning_rate * min(1, progress / WARMUP_SHARE) * (1 + math.cos(math.pi * progress)) / 2
