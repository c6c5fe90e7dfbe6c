"""Several plans' wall graphs as one graph of tensors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from cadwall.model.networks.network import Arrays

WINDOWS_PX = (1, 4, 12)


@dataclass(frozen=True, eq=False)
class Partition:
    """A partition of rows. `size` is (groups, 1)."""

    member_of: Tensor
    size: Tensor

    def total(self, values: Tensor) -> Tensor:
        totals = values.new_zeros(len(self.size), values.shape[1])
        # Each adds in a fixed order on one kind of device alone.
        if values.is_cuda:
            return totals.index_put_((self.member_of,), values, accumulate=True)
        return totals.index_add_(0, self.member_of, values)

    def mean(self, values: Tensor) -> Tensor:
        return self.total(values) / self.size

    def spread(self, values: Tensor) -> Tensor:
        return values.index_select(0, self.member_of)


@dataclass(frozen=True, eq=False)
class GraphBatch:
    end_channels: Tensor  # (ends, channels)
    side_channels: Tensor  # (2, ends, channels)
    neighbours: Tensor  # (5, ends): straight on, left and right turn, left and right facing; `ends` for none
    rooms: Partition  # of the left sides, then the right sides; the last group is outside
    axes: Partition  # of ends
    plans: Partition  # of ends
    pieces: Partition  # of pixels
    pixel_plans: Partition
    pixel_reach_m: Tensor  # (pixels, 2, 3): to each end of its piece, of its wall and of its thick wall
    pixel_conditions: Tensor  # (pixels, 2)
    pixel_counts: tuple[int, ...]  # of each plan
    windows: (
        Tensor  # (2, windows, pixels): the rows of `running_sums` before and after the pixels near each on its wall
    )

    def running_sums(self, values: Tensor) -> Tensor:
        """Each plan's start again from a row of zeros, so that its rounding owes nothing to the plans before it."""
        zeros = values.new_zeros(1, values.shape[1])
        return torch.cat([rows for own in values.split(list(self.pixel_counts)) for rows in (zeros, own.cumsum(dim=0))])


def joined(plans: Sequence[Arrays], name: str, device: torch.device, axis: int = 0) -> Tensor:
    return torch.from_numpy(np.concatenate([plan[name] for plan in plans], axis)).to(device).float()


def collate(plans: Sequence[Arrays], device: torch.device) -> GraphBatch:
    def numbered(name: str, counts: list[int]) -> NDArray:
        """Indices that run on from plan to plan. Those that were -1 point past the last."""
        starts = np.cumsum([0, *counts])
        parts = [np.where(plan[name] < 0, starts[-1], plan[name] + starts[i]) for i, plan in enumerate(plans)]
        return np.concatenate(parts, axis=-1)

    def used(name: str) -> list[int]:
        return [int(plan[name].max()) + 1 for plan in plans]

    def groups(member_of: NDArray, count: int) -> Partition:
        size = np.maximum(np.bincount(member_of, minlength=count), 1).astype(np.float32)
        return Partition(torch.from_numpy(member_of).to(device), torch.from_numpy(size[:, None]).to(device))

    ends, pixels = [len(plan["axis"]) for plan in plans], [len(plan["pixel_piece"]) for plan in plans]
    wall = numbered("pixel_wall", used("pixel_wall"))
    size = np.bincount(wall)
    past, place, reach = np.cumsum(size)[wall], np.arange(len(wall)), np.array(WINDOWS_PX)[:, None]
    windows = np.stack([np.maximum(place - reach, past - size[wall]), np.minimum(place + reach + 1, past)])
    plan_of_pixel = np.repeat(np.arange(len(plans)), pixels)
    pixel_plans = groups(plan_of_pixel, len(plans))
    return GraphBatch(
        end_channels=joined(plans, "end_channels", device),
        side_channels=joined(plans, "side_channels", device, axis=1),
        neighbours=torch.from_numpy(numbered("neighbours", ends)).to(device),
        rooms=groups(numbered("rooms", used("rooms")).ravel(), sum(used("rooms")) + 1),
        axes=groups(numbered("axis", used("axis")), sum(used("axis"))),
        plans=groups(np.repeat(np.arange(len(plans)), ends), len(plans)),
        pieces=groups(numbered("pixel_piece", [count // 2 for count in ends]), sum(ends) // 2),
        pixel_plans=pixel_plans,
        pixel_reach_m=joined(plans, "pixel_reach_m", device),
        pixel_conditions=pixel_plans.spread(joined(plans, "conditions", device).view(-1, 2)),
        pixel_counts=tuple(pixels),
        windows=torch.from_numpy(windows + plan_of_pixel).to(device),
    )
