import csv
import json
import multiprocessing
import shutil
import sys
from pathlib import Path

import ezdxf
import pytest
from support.commands import CONDITIONS, figures, new_plan, run, run_json, wall_area

import cadwall
from cadwall.workflow.batch.pool import design_in_workers
from cadwall.workflow.batch.worker import Designed

TABLE = "file,height,intensity\n=1+1,30,7\n一期/二号楼.dxf,54,8\nbroken,30,7\nghost,30,7\n"
SEVEN = cadwall.Conditions(30, 7)
QUICK = cadwall.Settings(check=False, device="cpu")


def summary(folder):
    assert (folder / "summary.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "summary.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["file"]: row for row in csv.DictReader(stream)}


def statuses(batch):
    return {outcome.file: outcome.status for outcome in batch.settled} | {job.file: "to do" for job in batch.jobs}


@pytest.fixture(scope="module")
def _first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("batch")
    (root / "plans/一期").mkdir(parents=True)
    for name in ("=1+1.dxf", "一期/二号楼.DXF", "unlisted.dxf", "old.shearwall.dxf"):
        new_plan().saveas(root / "plans" / name)
    (root / "plans/broken.dxf").write_text("Dear Sir")
    shutil.copy(Path(__file__).parents[1] / "released/format-1/designed.dxf", root / "plans/renamed.dxf")
    (root / "table.csv").write_text(TABLE, encoding="utf-8")
    options = ("-o", root / "out", "--conditions", root / "table.csv", "--jobs", 1, "--json")
    return root, run("design", root / "plans", *options)


@pytest.fixture
def first_run(_first_run, tmp_path):
    """The outcome of a batch, whose folders are copied here."""
    shutil.copytree(_first_run[0], tmp_path, dirs_exist_ok=True)
    return _first_run[1]


@pytest.fixture
def three_plans(tmp_path):
    (tmp_path / "plans").mkdir()
    for name in "abc":
        new_plan().saveas(f"plans/{name}.dxf")


def test_bad_files_and_rows_are_reported_and_stop_nothing(first_run):
    rows = summary(Path("out"))
    assert first_run.exit_code == 1
    assert {file: row["status"] for file, row in rows.items()} == {
        "'=1+1.dxf": "designed",
        "一期/二号楼.DXF": "designed",
        "broken.dxf": "error",
        "unlisted.dxf": "error",
        "ghost": "error",
    }
    assert "not a DXF" in rows["broken.dxf"]["error"] and rows["'=1+1.dxf"]["output"] == "'=1+1.shearwall.dxf"
    before_the_work = first_run.stderr.partition("0/3")[0]
    assert all(name in before_the_work for name in ("ghost", "unlisted.dxf", "renamed.dxf"))


def test_a_file_gets_the_same_walls_as_alone(first_run):
    alone = run_json("design", "plans/一期/二号楼.DXF", "--height", 54, "--intensity", 8, "-o", "alone.dxf")["plans"][0]
    plans = {plan["file"]: plan for plan in json.loads(first_run.stdout)["plans"]}
    assert figures(plans["一期/二号楼.DXF"]) == figures(alone)
    assert wall_area(ezdxf.readfile("out/一期/二号楼.shearwall.dxf")).equals(wall_area(ezdxf.readfile("alone.dxf")))
    assert float(summary(Path("out"))["一期/二号楼.DXF"]["concrete_m3"]) == pytest.approx(
        alone["concrete_m3"], abs=0.01
    )


def test_a_second_run_skips_what_is_done_and_keeps_its_figures(first_run):
    for name in ("broken.dxf", "unlisted.dxf"):
        Path("plans", name).unlink()
    Path("table.csv").write_text(TABLE.partition("broken")[0], encoding="utf-8")
    Path("out/.cadwall-killed.partial").write_text("0\nSECT")
    first = summary(Path("out"))
    again = run_json("design", "plans", "-o", "out", "--conditions", "table.csv")
    assert again["plans"] == json.loads(first_run.stdout)["plans"]
    assert all(row == first[file] | {"status": "skipped"} for file, row in summary(Path("out")).items())
    assert not Path("out/.cadwall-killed.partial").exists()


@pytest.mark.parametrize("change", ["input", "conditions", "settings", "output"])
def test_any_other_output_is_stale_and_replaced_only_on_request(first_run, change):
    if change in ("input", "output"):
        document = ezdxf.readfile("plans/=1+1.dxf" if change == "input" else "out/=1+1.shearwall.dxf")
        document.modelspace().add_text("revised")
        document.save()
    conditions = cadwall.Conditions(33, 7) if change == "conditions" else SEVEN
    settings = cadwall.Settings(seed=int(change == "settings"))
    assert statuses(cadwall.prepare_batch("plans", "out", conditions, settings))["=1+1.dxf"] == "stale"
    assert statuses(cadwall.prepare_batch("plans", "out", conditions, settings, overwrite=True))["=1+1.dxf"] == "to do"


def test_a_stale_output_is_left_alone_and_exits_1(plan):
    Path("plan.shearwall.dxf").write_text("mine")
    outcome = run("design", ".", *CONDITIONS)
    assert outcome.exit_code == 1 and "stale" in outcome.stderr
    assert Path("plan.shearwall.dxf").read_text() == "mine"


def test_a_summary_that_a_person_made_is_not_replaced(plan):
    Path("summary.csv").write_text("mine")
    outcome = run("design", ".", *CONDITIONS)
    assert outcome.exit_code == 1 and "summary.csv" in outcome.stderr
    assert Path("summary.csv").read_text() == "mine"


def test_a_row_that_fits_two_files_designs_neither(tmp_path):
    for folder in ("x", "y"):
        (tmp_path / folder).mkdir()
        new_plan().saveas(f"{folder}/a.dxf")
    Path("table.csv").write_text("file,height,intensity\na.dxf,30,7\n")
    assert statuses(cadwall.prepare_batch(".", "out", "table.csv")) == {"x/a.dxf": "error", "y/a.dxf": "error"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that differ only in case")
def test_two_inputs_never_share_an_output(plan):
    shutil.copy(plan, "plan.DXF")
    assert statuses(cadwall.prepare_batch(".", "out", SEVEN)) == {"plan.dxf": "error", "plan.DXF": "error"}


def test_a_workers_death_costs_one_file_and_an_interrupt_leaves_the_rest_to_do(three_plans):
    shutil.copy("plans/a.dxf", "plans/d.dxf")
    outcomes = []

    def disturb(outcome):
        outcomes.append(outcome)
        if outcome.file == "a.dxf":
            multiprocessing.active_children()[0].kill()
        if outcome.file == "c.dxf":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cadwall.run_batch(cadwall.prepare_batch("plans", "out", SEVEN, QUICK), 1, disturb)
    assert [outcome.status for outcome in outcomes] == ["designed", "error", "designed"]
    assert "worker died" in outcomes[1].error and not multiprocessing.active_children()
    assert sorted(path.name for path in Path("out").iterdir()) == [".cadwall", "a.shearwall.dxf", "c.shearwall.dxf"]
    again = statuses(cadwall.prepare_batch("plans", "out", SEVEN, QUICK))
    assert again == {"a.dxf": "skipped", "b.dxf": "to do", "c.dxf": "skipped", "d.dxf": "to do"}


def test_workers_that_share_the_parents_model_give_the_same_walls(three_plans):
    """The arrangement for a GPU, run here on the CPU."""
    batch = cadwall.prepare_batch("plans", "out", SEVEN, QUICK)
    answers = [answer for _, answer in design_in_workers(batch, 2, share_model=True)]
    alone = cadwall.design("plans/a.dxf", 30, 7, batch.settings).to_json()["plans"]
    assert len(answers) == 3 and all(isinstance(answer, Designed) for answer in answers), answers
    assert all(answer.result["plans"] == alone for answer in answers)


def test_a_model_that_cannot_be_loaded_stops_the_batch_with_one_message(three_plans):
    outcome = run("design", "plans", *CONDITIONS, "--model", "plans/a.dxf", "--jobs", 1)
    assert outcome.exit_code == 1 and outcome.stderr.count("Error") == 1
    assert not list(Path("plans").glob("*.shearwall.dxf"))
