"""Running a batch. Only this process writes files, so a worker that dies leaves nothing behind."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from cadwall.files import make_folder, require_writable
from cadwall.messages.errors import OutputError
from cadwall.messages.message import Message
from cadwall.workflow.batch.outcome import Outcome, Totals
from cadwall.workflow.batch.pool import design_in_workers
from cadwall.workflow.batch.prepare import Batch, Job
from cadwall.workflow.batch.receipts import Receipts
from cadwall.workflow.batch.summary import summary_csv
from cadwall.workflow.batch.worker import Designed

_MAX_WORKERS = 60  # Windows cannot wait on more


def run_batch(
    batch: Batch,
    jobs: int | None = None,
    on_outcome: Callable[[Outcome], object] = lambda outcome: None,
    on_copy: Callable[[Path, Path], object] = lambda output, copy: None,
) -> list[Outcome]:
    """Designs what is left to do, `jobs` files at a time, and writes the summary. Returns every file's outcome.

    `on_copy` is told of each edited output that is replaced, and of the copy that is kept.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = max(1, min(jobs or cores, _MAX_WORKERS))
    outcomes, receipts = list(batch.settled), Receipts(batch.output)
    with receipts.alone():
        with closing(design_in_workers(batch, workers)) as answers:
            for job, answer in answers:
                outcomes.append(_save(batch, job, answer, on_copy))
                on_outcome(outcomes[-1])
        outcomes.sort(key=lambda outcome: outcome.file)
        if copy := receipts.write(batch.summary, summary_csv(outcomes, batch.output), overwrite=True):
            on_copy(batch.summary, copy)
    return outcomes


def plans_json(batch: Batch, outcomes: Sequence[Outcome]) -> Iterator[dict[str, Any]]:
    """Every plan's full result with its `file`, read back one at a time so that memory stays flat."""
    for outcome in outcomes:
        if outcome.totals and outcome.output and (receipt := Receipts(batch.output).read(outcome.output)):
            yield from ({"file": outcome.file, **plan} for plan in receipt["result"]["plans"])


def _save(batch: Batch, job: Job, answer: Designed | Message, on_copy: Callable[[Path, Path], object]) -> Outcome:
    if isinstance(answer, Message):
        return Outcome(job.file, "error", job.conditions, error=answer)
    try:
        make_folder(job.output.parent)
        require_writable(job.output, batch.overwrite, [job.source])
        if copy := Receipts(batch.output).write(
            job.output, answer.dxf, batch.overwrite, job.fingerprint, answer.result
        ):
            on_copy(job.output, copy)
    except OutputError as error:
        return Outcome(job.file, "error", job.conditions, error=error.message)
    return Outcome(job.file, "designed", job.conditions, job.output, Totals.of(answer.result["plans"]))
