"""`cadwall evaluate`."""

from pathlib import Path
from typing import Any

import click

from cadwall.cli import options as shared
from cadwall.cli.data_options import data_options
from cadwall.files import write_whole
from cadwall.formats.dxf.options import ReadOptions
from cadwall.messages.errors import TrainingError


@click.command()
@click.argument("data", nargs=-1, required=True, type=shared.PATH)
@click.option(
    "--validation-of",
    "recipe",
    metavar="RECIPE",
    help="Score the plans that this recipe keeps out of training, not the test pictures and every drawing.",
)
@click.option("--equal-thickness", is_flag=True, help="Make every wall 200 mm first, as in a single-line drawing.")
@click.option("--preview", type=shared.PATH, metavar="FILE", help="Draw a contact sheet, as .png or .svg.")
@data_options
@shared.stacked(
    shared.model_option, shared.device_option, shared.seed_option, shared.overwrite_option, shared.json_option
)
def evaluate(
    *,
    data: tuple[Path, ...],
    recipe: str | None,
    equal_thickness: bool,
    preview: Path | None,
    layers: tuple[str, ...],
    conditions: Path | None,
    read_options: ReadOptions,
    model: Path | None,
    device: str,
    seed: int,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Score a model's layouts against engineers', before any structural repair.

    DATA is the StructGAN folder, whose test pictures are scored, or folders of your own drawings.

    \b
    Examples:
      cadwall evaluate StructGAN_v1/0_datasets --preview sheet.png
      cadwall evaluate archive/ --layer S-WALL --model runs/ours/model.safetensors --validation-of finetune
    """
    from cadwall.model.weights import load_model
    from cadwall.train.data_folders import Sources
    from cadwall.train.evaluation import score_all, summary
    from cadwall.train.recipe import read_recipe
    from cadwall.train.split import split
    from cadwall.workflow.outputs import require_output

    if preview:
        require_output(preview, (".png", ".svg"), overwrite, None)
    loaded, sources = load_model(model, device), Sources(data, layers, read_options, conditions)
    if recipe:
        kept_out = read_recipe(recipe).data
        examples = split(sources.read(), kept_out.validation_share, kept_out.hold_out)[1]
        if not examples:
            raise TrainingError(f"the recipe {recipe} keeps no plans out of training. Name another, such as quick.")
    else:
        examples = sources.read("test")
    scores = score_all(examples, loaded, seed, equal_thickness)
    if preview:
        from cadwall.report.contact_sheet import contact_sheet
        from cadwall.report.figures import picture_bytes

        write_whole(preview, picture_bytes(contact_sheet(scores), preview.suffix[1:].lower()))
    shared.echo_json(summary(scores)) if as_json else click.echo(_table(summary(scores)))


def _table(found: dict[str, Any]) -> str:
    columns = {**found["groups"], "all": found["overall"]} if len(found["groups"]) > 1 else {"all": found["overall"]}
    labels = {key: f"IoU {key}" for key in ("mean", "std", "min", "max", "median")}
    labels |= {"precision": "precision", "recall": "recall", "area_ratio": "area over the engineers'"}
    rows = {"": list(columns), "plans": [str(column["plans"]) for column in columns.values()]}
    rows |= {label: [f"{column[key]:.3f}" for column in columns.values()] for key, label in labels.items()}
    for name in found["overall"]["other_ious"]:
        rows[f"IoU of {name}"] = [f"{column['other_ious'][name]:.3f}" for column in columns.values()]
    return "\n".join(label.ljust(32) + "".join(cell.rjust(10) for cell in cells) for label, cells in rows.items())
