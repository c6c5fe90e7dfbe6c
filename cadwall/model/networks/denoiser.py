"""The light network that runs at every step: it corrects the encoder's guess by what the noisy layout shows."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from cadwall.model.networks.encoder import with_none
from cadwall.model.networks.graph_batch import WINDOWS_PX, GraphBatch

HIDDEN = 20
VIEWS = len(WINDOWS_PX) + 4
NEAR_END_M = 0.7


class LightDenoiser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.expected = nn.Linear(VIEWS + 2, HIDDEN)
        self.observed = nn.Linear(VIEWS, HIDDEN, bias=False)
        self.level = nn.Sequential(nn.Linear(1, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, HIDDEN))
        self.head = nn.Sequential(nn.ReLU(True), nn.Linear(HIDDEN, HIDDEN), nn.ReLU(True), nn.Linear(HIDDEN, 1))

    def given(self, batch: GraphBatch, prior: Tensor) -> Callable[[Tensor, Tensor], Tensor]:
        """A function to (pixels, samples) logits, with all that no step changes worked out once.

        It takes each pixel's *evidence*, the log odds that its own noisy value gives, and the log signal-to-noise
        ratio as (1 or pixels, 1).
        """
        near = torch.exp(-batch.pixel_reach_m[..., :1] / NEAR_END_M)
        prior = prior[:, None]
        mean = torch.tanh(prior / 2)
        views = _views(batch, near, torch.cat([mean, torch.ones_like(mean)], dim=1))
        expected = self.expected(torch.cat([views[:, 0] / (views[:, 1] + 0.5), mean, prior / 3], dim=1))

        def logits(evidence: Tensor, log_snr: Tensor) -> Tensor:
            blind = (expected + self.level(log_snr / 3))[:, None]
            seeing = self.observed(torch.tanh(_views(batch, near, evidence) / 4)).add_(blind)
            # With nothing to see, the correction is zero and the encoders' guess stands.
            return prior + evidence + 4 * (self.head(seeing) - self.head(blind.clone()))[..., 0]

        return logits


def _views(batch: GraphBatch, near: Tensor, values: Tensor) -> Tensor:
    """(pixels, columns, VIEWS): sums along the wall, over the piece, through joints, across rooms, over the plan."""
    columns = values.shape[1]
    running = batch.running_sums(values)
    windows = running.index_select(0, batch.windows[1].flatten()) - running.index_select(0, batch.windows[0].flatten())
    at_ends = with_none(batch.pieces.total((near * values[:, None]).flatten(1)).view(-1, columns))
    around = at_ends.index_select(0, batch.neighbours.flatten()).view(5, -1, columns)
    views = [*windows.view(len(WINDOWS_PX), -1, columns), batch.pieces.spread(batch.pieces.total(values))]
    for ends in (around[:3].sum(dim=0), around[3:].sum(dim=0)):
        views.append((near * batch.pieces.spread(ends.view(-1, 2 * columns)).view(-1, 2, columns)).sum(dim=1))
    views.append(batch.pixel_plans.spread(400 * batch.pixel_plans.mean(values)))
    return torch.stack(views, dim=2)
