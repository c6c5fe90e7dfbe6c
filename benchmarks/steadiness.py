"""How layouts change with the way a plan is drawn, with the seed, and with the conditions.

python benchmarks/steadiness.py PLANS CONDITIONS.csv [--check]
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import ezdxf
import numpy as np
import shapely
from ezdxf import transform
from ezdxf.math import Matrix44

import cadwall
from cadwall.building.conditions import ACCELERATION_G, Conditions
from cadwall.formats.conditions_table import read_conditions_table
from cadwall.geometry.footprint import footprint
from cadwall.model.propose import propose
from cadwall.model.weights import load_model

REDRAWN = {
    "turned 90 degrees": Matrix44.z_rotate(math.pi / 2),
    "turned 30 degrees": Matrix44.z_rotate(math.pi / 6),
    "mirrored": Matrix44.scale(-1, 1, 1),
    "in metres": Matrix44.scale(0.001),
}
HEIGHTS_M = (3, 10, 20, 33, 50, 80, 120, 250)


def iou(first: shapely.Geometry, second: shapely.Geometry) -> float:
    return (first & second).area / (first | second).area


def designed(path: Path, conditions: Conditions, matrix: Matrix44, check: bool) -> shapely.Geometry:
    """The walls of the drawing redrawn by `matrix`, brought back to the original's coordinates."""
    document, back = ezdxf.readfile(path), matrix.copy()
    back.inverse()
    transform.inplace(document.modelspace(), matrix)
    result = cadwall.design(document, conditions.height_m, conditions.intensity, cadwall.Settings(check=check))
    plan = result.plans[0]
    return shapely.transform(
        footprint(plan.options[0].layout.walls),
        lambda points: np.array([back.transform(plan.plan.frame.to_drawing(point)).xyz[:2] for point in points]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plans", type=Path)
    parser.add_argument("conditions", type=Path)
    parser.add_argument("--check", action="store_true", help="compare redrawn plans after check and repair")
    parser.add_argument("--redrawn-only", action="store_true")
    arguments = parser.parse_args()
    model, ious, lengths_m = load_model(), defaultdict(list), defaultdict(list)
    for name, conditions in read_conditions_table(arguments.conditions).conditions.items():
        path = arguments.plans / name
        original = designed(path, conditions, Matrix44(), arguments.check)
        for way, matrix in REDRAWN.items():
            ious[way].append(iou(original, designed(path, conditions, matrix, arguments.check)))
        if arguments.redrawn_only:
            continue
        plan = cadwall.read(path).plans[0].plan
        first, second = (propose(plan, conditions, model, seed) for seed in (0, 1))
        ious["consensus, another seed"].append(iou(*(footprint(p.consensus().walls) for p in (first, second))))
        ious["two single samples"].append(iou(*(footprint(p.layout(p.samples[0]).walls) for p in (first, second))))
        for varied in [*(Conditions(h, 7) for h in HEIGHTS_M), *(Conditions(50, i) for i in ACCELERATION_G if i != 7)]:
            proposal = propose(plan, varied, model)
            lengths_m[varied].append(sum(wall.length_mm for wall in proposal.consensus().walls) / 1000)
    for way, values in ious.items():
        print(f"{way:28} IoU mean {fmean(values):.3f}, least {min(values):.3f}")
    for varied, values in lengths_m.items():
        print(f"{varied.height_m:4g} m, intensity {varied.intensity:<4g} mean wall length {fmean(values):.1f} m")


if __name__ == "__main__":
    main()
