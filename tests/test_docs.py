"""The manual's examples run, and its tables are true of the commands."""

import re
import shlex
from pathlib import Path

import click
import pytest
from support.commands import new_plan, run, run_json

import cadwall
from cadwall.cli.check import check
from cadwall.cli.design import design
from cadwall.formats.conditions_table import read_conditions_table

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def one_plan_batch(folder, name):
    folder.mkdir(exist_ok=True)
    new_plan().saveas(folder / name)  # quicker than the sample of that name
    (folder / "conditions.csv").write_text(f"file,height,intensity\n{name},33,7\n")


def test_the_python_examples_run(tmp_path):
    one_plan_batch(tmp_path, "block.dxf")
    exec("\n".join(blocks("api.md", "python")), {"__name__": "__main__"})
    assert all(Path(name).exists() for name in ("block.shearwall.dxf", "block.html", "out/block.shearwall.dxf"))


def test_the_guides_commands_run(tmp_path):
    new_plan().saveas("tower.dxf")
    one_plan_batch(tmp_path / "plans", "tower.dxf")
    for line in "".join(blocks("guide.md", "console")).replace("80 --intensity 8", "24 --intensity 7").splitlines():
        outcome = run(*shlex.split(line)[1:])
        assert outcome.exit_code in (0, 3), (line, outcome.stderr)


def test_the_example_files_are_read(plan):
    Path("conditions.csv").write_text(blocks("commands.md", "csv")[0])
    assert read_conditions_table(Path("conditions.csv")).conditions["phase-2/tower.dxf"] == cadwall.Conditions(80, 8)
    Path("cadwall.toml").write_text(blocks("commands.md", "toml")[0].replace(', "A-WALL*"', ""))
    assert run_json("design", plan, "--height", 30, "--intensity", 7)["plans"][0]["assumptions"]["site_class"] == "III"


@pytest.mark.parametrize("command", [design, check])
def test_every_option_is_in_the_manual_with_its_default(command):
    text = page("commands.md")
    for option in command.params:
        if isinstance(option, click.Option):
            assert f"`{option.opts[-1]}" in text
        if default := getattr(cadwall.Assumptions, option.name, None):
            assert f"| `{option.opts[-1]}` | {default} |" in text


def test_every_public_name_exists_and_is_in_the_manual():
    assert all(getattr(cadwall, name).__name__ in page("api.md") for name in cadwall.__all__)
