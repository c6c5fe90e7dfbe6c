"""`cadwall design` on a folder."""

import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click
from tqdm import tqdm

from cadwall.building.conditions import Conditions
from cadwall.cli.options import echo_note, echo_overruled
from cadwall.cli.scheme_options import CHECK_FAILED
from cadwall.messages.message import Message
from cadwall.workflow.batch.outcome import Outcome
from cadwall.workflow.batch.prepare import Batch, prepare_batch
from cadwall.workflow.batch.run import plans_json, run_batch
from cadwall.workflow.settings import Settings


def design_folder(
    folder: Path,
    output: Path,
    conditions: Conditions | Path,
    settings: Settings,
    jobs: int | None,
    overlay: bool,
    overwrite: bool,
    as_json: bool,
) -> None:
    batch = prepare_batch(folder, output, conditions, settings, overlay=overlay, overwrite=overwrite)
    for line in (*batch.notes, *(line for outcome in batch.settled for line in _lines(outcome))):
        echo_note(line)
    echo_overruled(batch.set_by_rows)

    with tqdm(total=len(batch.jobs), unit=Message("progress.file"), disable=not batch.jobs) as bar:

        def advance(outcome: Outcome) -> None:
            for line in _lines(outcome):
                bar.write(line, file=sys.stderr)
            bar.update()

        def copied(output: Path, copy: Path) -> None:
            bar.write(Message("output.copy_kept", path=output, copy=copy), file=sys.stderr)

        try:
            outcomes = run_batch(batch, jobs, advance, copied)
        except KeyboardInterrupt:
            bar.write(Message("batch.interrupted"), file=sys.stderr)
            raise

    counts = Counter(outcome.status for outcome in outcomes)
    failing = sum(1 for outcome in outcomes if outcome.totals and outcome.totals.passed is False)
    tally = Message(
        "batch.tally",
        designed=counts["designed"],
        skipped=counts["skipped"],
        stale=counts["stale"],
        count=counts["error"],
    )
    failures = [Message("batch.failing", files=failing)] if failing else []
    click.echo(Message("batch.summary", sentences=[tally, *failures], path=batch.summary), err=as_json)
    if as_json:
        _echo_json(batch, outcomes)
    if counts["error"] or counts["stale"] or failing:
        raise click.exceptions.Exit(1 if counts["error"] or counts["stale"] else CHECK_FAILED)


def _lines(outcome: Outcome) -> list[Message]:
    if outcome.totals is None:
        return [Message("terminal.error", text=outcome.error)]
    lines = []
    if outcome.totals.plans > 1:
        lines.append(Message("batch.several_plans", path=outcome.file, plans=outcome.totals.plans))
    if outcome.totals.passed is False:
        lines.append(Message("batch.fails", path=outcome.file, checks=outcome.totals.failed_checks))
    return lines


def _echo_json(batch: Batch, outcomes: list[Outcome]) -> None:
    """One document, printed a plan at a time."""
    click.echo(f'{{"files": {json.dumps([asdict(outcome) for outcome in outcomes], default=str)},\n"plans": [')
    for index, plan in enumerate(plans_json(batch, outcomes)):
        click.echo(("," if index else "") + json.dumps(plan))
    click.echo("]}")
