"""A wall-graph network: how likely each wall pixel is to be shear wall.

Its tokens are the ends of wall, window and door pieces. The left and right of an end pass through the same
weights and are summed, as are the two ends of a pixel's piece, so mirroring a plan changes nothing.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cadwall.model.encoding import END_CHANNELS, SIDE_CHANNELS
from cadwall.model.networks.graph_batch import GraphBatch
from cadwall.model.settings import GraphSettings

REACH_KNOTS_M = (0.25, 0.5, 0.9, 1.4, 2.0, 3.0)
REACH_CHANNELS = 3 * len(REACH_KNOTS_M) + 1


def with_none(values: Tensor) -> Tensor:
    """Adds the row of zeros that a missing neighbour points to."""
    return functional.pad(values, (0, 0, 0, 1))


def reach_channels(batch: GraphBatch) -> Tensor:
    """(pixels, 2, REACH_CHANNELS): a pixel's distances to each end, as ramps."""
    reach = batch.pixel_reach_m
    ramps = (reach[..., None] / reach.new_tensor(REACH_KNOTS_M)).clamp_(max=1).flatten(2)
    share = reach[..., :1] / reach[..., :1].sum(dim=1, keepdim=True)
    return 2 * torch.cat([ramps, share], dim=2) - 1


class Exchange(nn.Module):
    """One round of messages: along the piece, through joints, across and around rooms, along axes, over the plan."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.own = nn.Linear(width, width)
        self.other_end, self.straight, self.turn, self.facing, self.room, self.axis, self.plan = (
            nn.Linear(width, width, bias=False) for _ in range(7)
        )
        self.out = nn.Linear(width, width)
        nn.init.zeros_(self.out.weight)

    def forward(self, state: Tensor, batch: GraphBatch, sides: Tensor, keep: Tensor) -> Tensor:
        own = self.norm(state) * keep
        padded, (ends, width) = with_none(own), own.shape
        common = self.own(own) + self.other_end(own).view(-1, 2, width).flip(1).view(ends, width)
        common = common + self.straight(padded).index_select(0, batch.neighbours[0])
        common = common + batch.axes.spread(self.axis(batch.axes.mean(own)))
        common = common + batch.plans.spread(self.plan(batch.plans.mean(own)))
        beside = batch.rooms.spread(with_none(self.room(batch.rooms.mean(own.repeat(2, 1))[:-1])))
        beside = beside + self.turn(padded).index_select(0, batch.neighbours[1:3].flatten())
        beside = beside + self.facing(padded).index_select(0, batch.neighbours[3:].flatten())
        return state + self.out((beside.view(2, ends, width) + sides + common).relu_().sum(dim=0))


class Encoder(nn.Module):
    def __init__(self, settings: GraphSettings) -> None:
        super().__init__()
        width, self.dropout = settings.width, settings.dropout
        self.ends = nn.Linear(len(END_CHANNELS), width)
        self.near_side, self.far_side = (nn.Linear(len(SIDE_CHANNELS), width, bias=False) for _ in range(2))
        self.entry = nn.Linear(width, width)
        self.exchanges = nn.ModuleList(Exchange(width) for _ in range(settings.layers))
        self.to_pixels = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, settings.pixel_width))
        self.reach = nn.Linear(REACH_CHANNELS, settings.pixel_width, bias=False)
        self.head = nn.Sequential(
            nn.Linear(settings.pixel_width, settings.pixel_width), nn.ReLU(True), nn.Linear(settings.pixel_width, 3)
        )

    def forward(self, batch: GraphBatch, reach: Tensor) -> Tensor:
        """(pixels,) logits."""
        end_channels = batch.end_channels * self._keep(batch.end_channels)
        side_channels = batch.side_channels * self._keep(batch.side_channels[0])
        sides = self.near_side(side_channels)
        state = self.entry((self.ends(end_channels) + sides + self.far_side(side_channels).flip(0)).relu_().sum(dim=0))
        for exchange in self.exchanges:
            state = exchange(state, batch, sides, self._keep(state))
        from_ends = self.to_pixels(state).view(len(state) // 2, -1)
        pixels = (batch.pieces.spread(from_ends).view(len(reach), 2, -1) + self.reach(reach)).relu_()
        base, slopes = self.head(pixels[:, 0] + pixels[:, 1]).split([1, 2], dim=1)
        # The conditions enter only here, with positive slopes: more height or intensity never means less wall.
        return base[:, 0] + (functional.softplus(slopes) * batch.pixel_conditions).sum(dim=1)

    def _keep(self, like: Tensor) -> Tensor:
        """A dropout mask for whole channels: one for single values costs more than the layer does."""
        return functional.dropout(like.new_ones(like.shape[1]), self.dropout, self.training)
