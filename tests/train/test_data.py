import dataclasses

import numpy as np
import pytest
from support.flats import examples, iou, moved, picture, row_of_flats, write_drawings, write_pictures

from cadwall.building.architecture import Architecture, Wall
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout
from cadwall.geometry.footprint import centre_lines, footprint
from cadwall.messages.errors import TrainingError
from cadwall.train.augment import vary
from cadwall.train.data_folders import DataFolders
from cadwall.train.recipe import built_in_names, read_recipe
from cadwall.train.split import split
from cadwall.train.structgan import conditions_in_name
from cadwall.train.tracing import read_classes, trace


def test_tracing_finds_the_scale_and_hides_the_step_that_marks_a_shear_wall(tmp_path):
    half_walls = Layout((Wall((3600, 0), (3600, 2500), 200), Wall((0, 6000), (0, 9000), 200)))
    design = dataclasses.replace(examples(1)[0], architecture=row_of_flats(), layout=half_walls)
    picture(design, shear_wall_px_wider=1).save(tmp_path / "plan.png")
    plan, layout = trace(read_classes(tmp_path / "plan.png"))
    assert np.ptp(centre_lines(plan.walls).reshape(-1, 2), axis=0) == pytest.approx((10800, 9000), rel=0.03)
    assert len(plan.walls) == len(design.architecture.walls) - 2  # partitions run through two cross walls
    assert {wall.thickness_mm for wall in plan.walls} == {100, 200}
    assert sorted(wall.length_mm for wall in layout.walls) == pytest.approx([2500, 3000], rel=0.04)
    assert sum(opening.kind == "window" for opening in plan.openings) == 6


@pytest.mark.parametrize(
    ("name", "height_m", "intensity"),
    [("a-8d0.3-52m", 52, 8.5), ("a-7d0.1-39.5M-L2-7", 39.5, 7), ("a-L2-6", 80, 6), ("train (6)", 80, 7)],
)
def test_conditions_come_from_the_file_name(name, height_m, intensity):
    assert conditions_in_name(name, Conditions(80, 7)) == Conditions(height_m, intensity)


def test_pictures_and_drawings_are_read_together_and_test_folders_are_not(tmp_path):
    designs = examples(4)
    write_pictures(tmp_path / "pictures", designs[:1])
    write_pictures(tmp_path / "pictures", designs[1:2], part="test")
    folders = DataFolders([tmp_path / "pictures", write_drawings(tmp_path / "图纸", designs[2:])], ["S-WALL"])
    found = folders.read()
    assert [example.name for example in found] == ["L1_7/flat-0", "flat-2", "flat-3"]
    assert footprint(found[1].layout.walls).area == pytest.approx(footprint(designs[2].layout.walls).area, rel=0.01)
    assert folders.read("test")[0].name == "L1_7/flat-1"


def test_walls_drawn_only_on_the_engineers_layer_are_architecture_too(tmp_path):
    design = examples(1)[0]
    infill = Architecture(
        tuple(wall for wall in design.architecture.walls if wall not in design.layout.walls),
        design.architecture.openings,
    )
    (found,) = DataFolders(
        [write_drawings(tmp_path, [dataclasses.replace(design, architecture=infill)])], ["S-WALL"]
    ).read()
    assert footprint(found.architecture.walls).area == pytest.approx(
        footprint(design.architecture.walls).area, rel=0.02
    )


def test_all_bad_data_is_reported_at_once(tmp_path):
    designs = examples(5)
    pictures = write_pictures(tmp_path / "pictures", designs[:2])
    (pictures / "L1_7/train_A/flat-0.png").unlink()
    (pictures / "L1_7/train_B/flat-1.png").write_bytes(b"not a picture")
    drawings = write_drawings(tmp_path / "drawings", [dataclasses.replace(designs[2], layout=Layout(())), designs[3]])
    (drawings / "flat-3.dxf").rename(drawings / "renamed.dxf")
    with pytest.raises(TrainingError) as refusal:
        DataFolders([pictures, drawings, tmp_path / "absent"], ["S-WALL"]).read()
    for fault in (
        "flat-0.png: has no pair",
        "flat-1.png: is not a readable picture",
        "flat-2.dxf: has no shear walls on S-WALL",
        "renamed.dxf: has no row",
        "flat-3.dxf names 0 files",
        "absent: is not a folder",
    ):
        assert fault in str(refusal.value)


@pytest.mark.parametrize("share", [0.15, 0.3, 0.5])
def test_near_copies_never_straddle_the_split(share):
    originals = examples(8)
    copies = [
        dataclasses.replace(
            design,
            name=f"copy of {design.name}",
            architecture=Architecture(moved(design.architecture.walls[:-3] + design.architecture.walls[-2:], 90, True)),
        )
        for design in originals
    ]
    training, validation = (
        {design.name.removeprefix("copy of ") for design in part} for part in split(originals + copies, share)
    )
    assert training and validation
    assert not training & validation


def test_a_held_out_source_takes_its_near_copies_out_of_training():
    designs = examples(4)
    training, validation = split([*designs, dataclasses.replace(designs[0], name="Other office")], 0.2, ["other"])
    assert [design.name for design in validation] == ["Other office"]
    assert designs[0] not in training


@pytest.mark.parametrize("seed", range(15))
def test_a_variants_shear_walls_stay_on_its_walls(seed):
    design = examples(4)[3]
    varied = vary(design, np.random.default_rng(seed))
    engineer = footprint(varied.layout.walls)
    assert (engineer & footprint(varied.architecture.walls)).area > 0.99 * engineer.area
    assert iou(varied.architecture.walls, design.architecture.walls) < 0.99


def test_built_in_recipes_load():
    kinds = {name: read_recipe(name).model.kind for name in built_in_names()}
    assert kinds == {"default": "graph", "finetune": "graph", "paper": "paper", "quick": "graph"}


def test_every_fault_of_a_recipe_is_named(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('epochs = 3\n[model]\nwidht = 8\n[training]\nepochs = "many"\nschedule = "linear"\n')
    with pytest.raises(TrainingError) as refusal:
        read_recipe(path)
    faults = str(refusal.value).splitlines()
    assert len(faults) == 4
    assert all(fault.startswith(str(path)) for fault in faults)
    assert "Did you mean width?" in faults[1]
    path.write_text("format = 2\n")
    with pytest.raises(TrainingError, match="Upgrade"):
        read_recipe(path)
