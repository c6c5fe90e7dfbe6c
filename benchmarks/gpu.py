"""Tests and times sampling and training on a device, from a cache. It needs no CAD or GIS library.

    cadwall train DATA -o prepared --recipe quick --prepare-only      on any machine
    python -m benchmarks.gpu prepared/cache.safetensors               in a checkout on the server

The server needs torch, numpy, safetensors and tqdm. The exit status is 1 if a test fails.
"""

import argparse
import dataclasses
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import torch

from cadwall.model.networks.network import Arrays
from cadwall.model.weights import Model, build_network, load_model
from cadwall.train.cache import Cache, load_cache
from cadwall.train.checkpoint import TrainingState
from cadwall.train.loop import fit
from cadwall.train.recipe import Recipe, read_recipe

LARGEST_DIFFERENCE = 0.02  # in the consensus, between the CPU and the device


def sampled(model: Model, plans: list[Arrays]) -> np.ndarray:
    with torch.inference_mode():
        return model.network.sample(plans, seed=0).cpu().numpy()


def test_sampling(plans: list[Arrays], model: Model) -> bool:
    difference = np.abs(sampled(model, plans)[0] - sampled(load_model(device="cpu"), plans)[0]).max()
    print(f"Largest difference from the CPU's consensus: {difference:.5f}")
    for size in (1, len(plans)):
        times = []
        for _ in range(4):
            started = time.perf_counter()
            for first in range(0, len(plans), size):
                sampled(model, plans[first : first + size])
            times.append((time.perf_counter() - started) / len(plans))
        print(f"Sampling, {size} at a time: {1000 * median(times):.1f} ms a plan")
    return bool(difference < LARGEST_DIFFERENCE)


def test_training(cache: Cache, recipe: Recipe, device: torch.device) -> bool:
    torch.manual_seed(0)
    network = build_network(recipe.model)
    network.adapt([variants[0] for variants in cache.training])
    state = TrainingState.start(network.to(device), recipe.training)
    fit(state, cache, recipe, lambda _: None)
    first, last = state.history[0]["loss"], state.history[-1]["loss"]
    print(
        f"Training, {recipe.training.precision}, {recipe.training.batch_size} a step: "
        f"{state.epoch * len(cache.training) / state.seconds:.1f} plans a second, loss {first:.3f} to {last:.3f}"
    )
    return last < first


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--plans", type=int, default=64, help="how many to train on")
    arguments = parser.parse_args()
    model, cache = load_model(device=arguments.device), load_cache(arguments.cache)
    cache = dataclasses.replace(cache, training=cache.training[: arguments.plans], validation=[])
    plans: list[Arrays] = [
        {**plan, "pinned": np.zeros_like(plan["target"]), "noise_rows": np.arange(len(plan["target"]))}
        for plan, *_ in cache.training[:16]
    ]
    passed = [test_sampling(plans, model)]
    recipe = read_recipe("quick")
    for precision in ("fp32", "bf16") if model.device.type == "cuda" else ("fp32",):
        for size in (1, 8):
            loop = dataclasses.replace(recipe.training, epochs=4, validate_every_epochs=1, batch_size=size)
            changed = dataclasses.replace(recipe, training=dataclasses.replace(loop, precision=precision))
            passed.append(test_training(cache, changed, model.device))
    print(f"{sum(passed)} passed, {len(passed) - sum(passed)} failed")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
