"""Times every path against its floor, in one run on an idle machine, and prints a Markdown table.

    python benchmarks/speed.py PLANS CONDITIONS.csv [--large TOWER.dxf HEIGHT INTENSITY] [--cache CACHE]

A file's floor is a fresh process that imports torch, ezdxf, shapely and rasterio, then loads and saves it.
The baseline is the `paper` recipe's network at 512 x 256: three steps are timed, and scaled to its 2000.
"""

import argparse
import dataclasses
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from cadwall.building.conditions import Conditions
from cadwall.formats.conditions_table import read_conditions_table

FLOOR = "import sys, torch, ezdxf, shapely, rasterio; ezdxf.readfile(sys.argv[1]).saveas(sys.argv[2])"
PAPER_STEPS_TIMED = 3


class Cost(NamedTuple):
    seconds: float
    peak_mb: float  # of the largest process


def process(*arguments: object, repeats: int = 3) -> Cost:
    costs = []
    for _ in range(repeats):
        started = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 3):
            sys.exit(f"failed: {arguments}")
        costs.append(Cost(time.perf_counter() - started, usage.ru_maxrss / 1024))
    return sorted(costs)[repeats // 2]


def cadwall_command(*arguments: object, repeats: int = 3) -> Cost:
    return process("-m", "cadwall", *arguments, repeats=repeats)


def warm(work: Callable[[], object], repeats: int = 3) -> float:
    work()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def row(path: str, measured: str, against: str = "", target: str = "") -> None:
    print(f"| {path} | {measured} | {against} | {target} |", flush=True)


def time_commands(label: str, file: Path, conditions: Conditions, scratch: Path) -> float:
    floor = process("-c", FLOOR, file, scratch / "floor.dxf").seconds
    given = ("--height", conditions.height_m, "--intensity", conditions.intensity, "--plan", 1, "--overwrite")
    design = ("design", file, *given, "-o", scratch / "out.dxf")
    row(f"Floor, {label}", f"{floor:.2f} s")
    cost = cadwall_command(*design)
    row(
        f"`design`, {label}",
        f"{cost.seconds:.2f} s, {cost.peak_mb:.0f} MB",
        f"{cost.seconds / floor:.2f} floors",
        "2 floors",
    )
    others = {
        "inspect": ("inspect", file, "--plan", 1),
        "check": ("check", scratch / "out.dxf", "--plan", 1),
        "design --options 5": (*design, "--options", 5),
        "design --report": (*design, "--report", scratch / "out.html"),
    }
    for name, arguments in others.items():
        seconds = cadwall_command(*arguments, repeats=1).seconds
        row(f"`{name}`, {label}", f"{seconds:.2f} s", f"{seconds / floor:.2f} floors")
    return floor


def time_batches(plans: Path, table: Path, floor: float, scratch: Path) -> None:
    rows = read_conditions_table(table).conditions
    one = cadwall_command("design", plans, "-o", scratch / "batch", "--conditions", table, repeats=1)
    row(
        f"Batch of {len(rows)}",
        f"{one.seconds:.1f} s, {one.peak_mb:.0f} MB",
        f"{one.seconds / floor:.1f} floors",
        "12 floors",
    )
    lines = ["file,height,intensity"]
    for copy in range(10):
        shutil.copytree(plans, scratch / "many" / str(copy), copy_function=shutil.copyfile)
        lines += [f"{copy}/{name},{given.height_m},{given.intensity}" for name, given in rows.items()]
    (scratch / "many.csv").write_text("\n".join(lines), encoding="utf-8")
    ten = cadwall_command(
        "design", scratch / "many", "-o", scratch / "ten", "--conditions", scratch / "many.csv", repeats=1
    )
    row(
        f"Batch of {10 * len(rows)}",
        f"{ten.seconds:.1f} s, {ten.peak_mb:.0f} MB",
        f"{ten.seconds / one.seconds:.1f} times",
        "12 times",
    )


def time_library(file: Path, conditions: Conditions, floor: float, scratch: Path) -> None:
    import cadwall
    from cadwall.building.architecture import Architecture
    from cadwall.building.building import Building
    from cadwall.model.propose import propose
    from cadwall.model.settings import PaperSettings
    from cadwall.model.weights import Model, build_network, load_model
    from cadwall.optimise.repair import repair
    from cadwall.recognise.floor.work_out import work_out

    def consensus(drawn: Architecture, model: Model) -> object:
        return propose(work_out(drawn), conditions, model).consensus()

    def checked(drawn: Architecture) -> object:
        plan = work_out(drawn)
        building = Building.of_typical_floor(plan, conditions, cadwall.Assumptions())
        return repair(building, propose(plan, conditions, model))

    def tiled(members: tuple) -> tuple:
        """Ten copies side by side, in two rows, as one building."""
        points = [point for wall in plan.walls for point in (wall.start, wall.end)]
        width, depth = (max(values) - min(values) + 1000 for values in zip(*points, strict=True))
        shifts = [(column * width, line * depth) for column in range(5) for line in range(2)]
        return tuple(
            dataclasses.replace(m, start=(m.start[0] + x, m.start[1] + y), end=(m.end[0] + x, m.end[1] + y))
            for x, y in shifts
            for m in members
        )

    plan, model = cadwall.read(file).plans[0].plan, load_model(device="cpu")
    paper = PaperSettings(steps=PAPER_STEPS_TIMED)
    paper_model = Model(paper, build_network(paper).eval())
    baseline = warm(lambda: consensus(plan, paper_model), 1) * PaperSettings().steps / PAPER_STEPS_TIMED
    row("Baseline: the paper's sampler", f"{baseline:.0f} s")
    seconds = warm(lambda: consensus(plan, model), 5)
    against = f"{baseline / seconds:,.0f} times faster, {seconds / floor:.2f} floors"
    row("Rasterize, sample and vectorize, warm", f"{seconds:.3f} s", against, "10,000 times, 0.25 floors")
    large = Architecture(tiled(plan.walls), tiled(plan.openings))
    larger = warm(lambda: consensus(large, model), 1)
    row("The same, ten times the walls", f"{larger:.2f} s", f"{larger / seconds:.1f} times", "12 times")
    small, larger = warm(lambda: checked(plan)), warm(lambda: checked(large), 1)
    row("With check and repair, ten times the walls", f"{larger:.2f} s", f"{larger / small:.1f} times", "12 times")
    given = conditions.height_m, conditions.intensity
    seconds = warm(lambda: cadwall.write(cadwall.design(file, *given), scratch / "api.dxf", overwrite=True))
    row("`cadwall.design` and `cadwall.write`, warm", f"{seconds:.2f} s", f"{seconds / floor:.2f} floors")


def time_training(cache_file: Path) -> None:
    from cadwall.model.weights import build_network
    from cadwall.train.cache import load_cache
    from cadwall.train.checkpoint import TrainingState
    from cadwall.train.loop import fit
    from cadwall.train.recipe import read_recipe

    cache = load_cache(cache_file)
    cache = dataclasses.replace(cache, training=cache.training[::6], validation=[])
    for name in ("quick", "default"):
        recipe = read_recipe(name)
        recipe = dataclasses.replace(recipe, training=dataclasses.replace(recipe.training, epochs=1))
        state = TrainingState.start(build_network(recipe.model), recipe.training)
        fit(state, cache, recipe, lambda _: None)
        row(f"Training, `{name}`", f"{len(cache.training) / state.seconds:.1f} plans a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plans", type=Path)
    parser.add_argument("conditions", type=Path)
    parser.add_argument("--large", nargs=3, metavar=("FILE", "HEIGHT", "INTENSITY"))
    parser.add_argument("--cache", type=Path, help="from `cadwall train --prepare-only`, to time training")
    parser.add_argument("--no-batches", action="store_true")
    arguments = parser.parse_args()
    table = read_conditions_table(arguments.conditions).conditions
    name = sorted(table, key=lambda name: (arguments.plans / name).stat().st_size)[len(table) // 2]
    row("Path", "Measured", "Against", "Target")
    row(*["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        floor = time_commands("median plan", arguments.plans / name, table[name], scratch)
        for flag in ("--help", "--version"):
            seconds = cadwall_command(flag).seconds
            row(f"`{flag}`", f"{seconds:.2f} s", f"{floor / seconds:.0f} times faster than a floor", "10 times")
        if arguments.large:
            time_commands("large drawing", Path(arguments.large[0]), Conditions.parse(*arguments.large[1:]), scratch)
        if not arguments.no_batches:
            time_batches(arguments.plans, arguments.conditions, floor, scratch)
        # Last, since a child's peak memory counts that of the process that started it.
        time_library(arguments.plans / name, table[name], floor, scratch)
    if arguments.cache:
        time_training(arguments.cache)


if __name__ == "__main__":
    main()
