"""Damage small drawings at random, and see that each is designed and written, or refused with a message.

    python benchmarks/mutations.py [--first 0] [--count 2000]

Each seed damages one to three tags of an architect's drawing or of a designed one. It exits with 1 after any traceback.
"""

import argparse
import logging
import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

import ezdxf
import shapely

import cadwall

BAD_VALUES = [
    "nan",
    "inf",
    "-inf",
    "1e308",
    "-1e30",
    "1e9",
    "0",
    "-1",
    "",
    "x",
    "70000",
    "0.5",
    "\\U+D800",
    "LINE",
    "FFFF",
    "*",
]
BAD_CODES = ["0", "1", "2", "5", "8", "10", "20", "40", "62", "70", "90", "100", "210", "330", "1000", "1001"]


def drawing(version: str) -> ezdxf.document.Drawing:
    """Four rooms, with blocks, texts and other entities in and around them."""
    document = ezdxf.new(version, units=4 if version != "R12" else 0)
    space = document.modelspace()
    lines = [[(x, 0), (x, 8000)] for x in (0, 4000, 8000)] + [[(0, y), (8000, y)] for y in (0, 4000, 8000)]
    windows = [shapely.box(x, y - 100, x + 1500, y + 100) for x in (1200, 5200) for y in (0, 8000)]
    doors = [(1500, 4000), (5500, 4000)]
    gaps = [*windows, *(shapely.box(x, y - 100, x + 900, y + 100) for x, y in doors)]
    walls = shapely.MultiLineString(lines).buffer(100, cap_style="square", join_style="mitre") - shapely.union_all(gaps)
    outline = space.add_polyline2d if version == "R12" else space.add_lwpolyline
    for layer, shapes in (("WALL", walls.geoms), ("WINDOW", windows)):
        for ring in shapely.get_rings(list(shapes)):
            outline(ring.coords[:-1], close=True, dxfattribs={"layer": layer})
    block = document.blocks.new("DOOR")
    block.add_line((0, 0), (0, 900))
    block.add_arc((0, 0), 900, 0, 90)
    for point in doors:
        space.add_blockref("DOOR", point, {"layer": "DOOR"}).add_attrib("TAG", "M0921", point)
    space.add_text("Living room", height=200).set_placement((1000, 2000))
    space.add_line((-9000, 0), (-5000, 0), {"layer": "NOTES"})
    space.add_circle((12_000, 0), 400, {"layer": "AXIS"})
    if version != "R12":
        space.add_mtext("Kitchen", {"insert": (5000, 2000), "char_height": 200})
        space.add_hatch(dxfattribs={"layer": "COLUMN"}).paths.add_polyline_path(
            [(3800, 3800), (4200, 3800), (4200, 4200), (3800, 4200)]
        )
        space.add_spline([(0, -3000), (2000, -3500), (4000, -3000)], dxfattribs={"layer": "SITE"})
    return document


def mutated(text: str, seed: int) -> str:
    chance, lines = random.Random(seed), text.splitlines()
    tags = list(zip(lines[::2], lines[1::2], strict=True))
    entities = tags.index(("  2", "BLOCKS")), tags.index(("  0", "ENDSEC"), tags.index(("  2", "ENTITIES")))
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(*entities) if chance.random() < 0.7 else chance.randrange(len(tags))
        (code, value), other = tags[at], chance.choice(tags)
        same_code = chance.choice([own for own in tags if own[0] == code])
        changes = [[], [tags[at]] * 2, [other], [same_code], [(chance.choice(BAD_CODES), value)]]
        tags[at : at + 1] = chance.choice(changes + [[(code, chance.choice(BAD_VALUES))]] * 4)
    return "".join(f"{code}\n{value}\n" for code, value in tags)


def sources(folder: Path) -> list[tuple[str, bool]]:
    """Each one's text, and whether it is designed."""
    found = []
    for version in ("R12", "R2000", "R2018"):
        drawing(version).saveas(folder / "plain.dxf")
        cadwall.write(cadwall.design(folder / "plain.dxf", 12, 6), folder / "designed.dxf", overwrite=True)
        found += [
            ((folder / name).read_text("latin-1"), name == "designed.dxf") for name in ("plain.dxf", "designed.dxf")
        ]
    return found


def outcome(folder: Path, source: tuple[str, bool], seed: int) -> str:
    text, is_designed = source
    (folder / "in.dxf").write_text(mutated(text, seed), "latin-1")
    try:
        reading = cadwall.read(folder / "in.dxf")
        if is_designed:
            cadwall.check(reading, 12, 6).to_json()
        cadwall.write(cadwall.design(reading, 12, 6), folder / "out.dxf", overwrite=True)
    except cadwall.CadwallError as error:
        return f"refused ({error.message.values.get('fault', error.message).code})"
    return "written"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=2000)
    args = parser.parse_args()
    logging.getLogger("ezdxf").setLevel(logging.CRITICAL)
    outcomes = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        texts = sources(Path(scratch))
        for seed in range(args.first, args.first + args.count):
            try:
                outcomes[outcome(Path(scratch), texts[seed % len(texts)], seed)] += 1
            except Exception:
                outcomes["traceback"] += 1
                print(f"seed {seed}: {traceback.format_exc(-4)}", flush=True)
    print(*(f"{count} {name}" for name, count in outcomes.most_common()), sep="\n")
    return int(outcomes["traceback"] > 0)


if __name__ == "__main__":
    sys.exit(main())
