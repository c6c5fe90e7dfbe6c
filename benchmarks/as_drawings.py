"""Writes the StructGAN training plans of some sources as a firm's archive would hold them: DXFs and a conditions.csv.

python benchmarks/as_drawings.py StructGAN_v1/0_datasets archive/ shandong
"""

import csv
import sys
from pathlib import Path

import ezdxf
import shapely

from cadwall.geometry.footprint import centre_lines, footprint, rectangles, thicknesses
from cadwall.train.examples import Example
from cadwall.train.structgan import find_pictures, read_pair


def write_drawing(example: Example, path: Path) -> None:
    document = ezdxf.new(units=4)
    windows = [opening for opening in example.architecture.openings if opening.kind == "window"]
    areas = {
        "WALL": footprint(example.architecture.walls),
        "WINDOW": rectangles(centre_lines(windows), thicknesses(windows)),
        "S-SHEARWALL": footprint(example.layout.walls),
    }
    for layer, area in areas.items():
        document.layers.add(layer)
        for ring in shapely.get_rings(shapely.get_parts(area)):
            document.modelspace().add_lwpolyline(ring.coords[:-1], close=True, dxfattribs={"layer": layer})
    document.saveas(path)


def write_archive(examples: dict[str, Example], folder: Path) -> None:
    folder.mkdir(parents=True)
    with (folder / "conditions.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["file", "height", "intensity"])
        for name, example in examples.items():
            write_drawing(example, folder / f"{name}.dxf")
            table.writerow([f"{name}.dxf", example.conditions.height_m, example.conditions.intensity])


if __name__ == "__main__":
    data, archive, *words = sys.argv[1:]
    pictures = [picture for picture in find_pictures(Path(data)) if any(word in picture.name for word in words)]
    write_archive({picture.stem: read_pair(picture) for picture in pictures}, Path(archive))
