"""The default model: masked diffusion on wall pixels, with the plan encoded once."""

import dataclasses
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from cadwall.model.diffusion import ancestral_estimates, log_snr_levels, noised
from cadwall.model.encoding import END_CHANNELS, SIDE_CHANNELS
from cadwall.model.networks.denoiser import LightDenoiser
from cadwall.model.networks.encoder import Encoder, reach_channels
from cadwall.model.networks.graph_batch import GraphBatch, collate, joined
from cadwall.model.networks.network import Arrays, Network
from cadwall.model.settings import GraphSettings

# A wall is many pixels, so it is decided while each of them is still nearly all noise.
LOWEST_LOG_SNR = -5.0
HIGHEST_LOG_SNR = 1.0
PINNED_EVIDENCE = 3.0
NOISE_ROWS = 4093
AMOUNT_EXCUSED = 0.8
# The encoders half remember the training plans. A denoiser that saw their guesses there as they are would learn
# to copy them, and all its samples would be alike. So it is trained on guesses that are blunted and disturbed.
TRAINING_TRUST = 0.4
TRAINING_DOUBT = 0.5
SAMPLING_TRUST = 0.5


class Standardise(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(channels))
        self.register_buffer("spread", torch.ones(channels))

    def adapt(self, values: Tensor) -> None:
        spread, mean = torch.std_mean(values.flatten(0, -2), dim=0)
        self.mean.copy_(mean)
        self.spread.copy_(spread + 0.1)  # a rare channel must not become a huge one

    def forward(self, values: Tensor) -> Tensor:
        return (values - self.mean) / self.spread


class GraphDiffusion(Network):
    def __init__(self, settings: GraphSettings) -> None:
        super().__init__()
        self.settings = settings
        self.encoders = nn.ModuleList(Encoder(settings) for _ in range(settings.members))
        self.denoiser = LightDenoiser()
        self.end_scale, self.side_scale = Standardise(len(END_CHANNELS)), Standardise(len(SIDE_CHANNELS))

    def adapt(self, plans: Sequence[Arrays]) -> None:
        self.end_scale.adapt(joined(plans, "end_channels", self.device))
        self.side_scale.adapt(joined(plans, "side_channels", self.device, axis=1))

    def hidden_matrices(self) -> list[Tensor]:
        named = self.encoders.named_parameters()
        return [
            weights for name, weights in named if weights.ndim == 2 and (".exchanges." in name or ".entry." in name)
        ]

    def forward(self, plans: Sequence[Arrays]) -> Tensor:
        batch = collate(plans, self.device)
        target, area = joined(plans, "target", self.device), joined(plans, "area", self.device)
        priors = self._priors(batch)
        if self.training:
            priors = priors + _amount_allowance(priors.detach(), target, area, batch)

        clean = 2 * target[:, None] - 1
        log_snr = torch.empty(len(plans), 1, device=self.device).uniform_(LOWEST_LOG_SNR - 0.5, HIGHEST_LOG_SNR + 0.5)
        log_snr = batch.pixel_plans.spread(log_snr)
        evidence = _evidence(noised(clean, log_snr.sigmoid(), torch.randn_like(clean)), log_snr.sigmoid())
        # A few pieces are shown as pinned, to teach inpainting.
        pinned = batch.pieces.spread(torch.rand_like(batch.pieces.size) < 0.02)
        evidence = torch.where(pinned, clean * PINNED_EVIDENCE, evidence)
        denoised = self.denoiser.given(batch, _doubted(priors.detach().mean(dim=0), batch))(evidence, log_snr)

        # Each member answers for itself, or the ensemble would train as one wide network and overfit like one.
        logits = torch.cat([priors, denoised.T.float()])
        losses = functional.binary_cross_entropy_with_logits(logits, target.expand_as(logits), reduction="none")
        by_plan = batch.pixel_plans.total((losses * area).T) / batch.pixel_plans.total(area[:, None])
        return by_plan.mean()

    def guess(self, plans: Sequence[Arrays]) -> Tensor:
        return self._priors(collate(plans, self.device)).mean(dim=0).sigmoid()

    def sample(self, plans: Sequence[Arrays], seed: int) -> Tensor:
        batch = collate(plans, self.device)
        pinned = joined(plans, "pinned", self.device)[:, None]
        logits = self.denoiser.given(batch, SAMPLING_TRUST * self._priors(batch).mean(dim=0))

        def denoise(noisy: Tensor, level: float) -> Tensor:
            evidence = torch.where(pinned == 0, _evidence(noisy, level), pinned * PINNED_EVIDENCE)
            log_snr = noisy.new_full((1, 1), np.log(level / (1 - level)))
            return torch.where(pinned == 0, torch.tanh(logits(evidence, log_snr) / 2), pinned)

        rows = torch.from_numpy(np.concatenate([plan["noise_rows"] for plan in plans]) % NOISE_ROWS).to(self.device)
        noises = (table.index_select(0, rows) for table in torch.from_numpy(self._noise(seed)).to(self.device))
        levels = log_snr_levels(self.settings.steps, LOWEST_LOG_SNR, HIGHEST_LOG_SNR)
        estimates = list(ancestral_estimates(denoise, levels, noises))
        # Every step estimates its chain's outcome, so all steps together vote with less noise than the last alone.
        consensus = torch.stack([estimate.mean(dim=1) for estimate in estimates]).mean(dim=0)
        return (torch.cat([consensus[None], estimates[-1].T]) + 1) / 2

    def _priors(self, batch: GraphBatch) -> Tensor:
        reach = reach_channels(batch)
        scaled = {
            "end_channels": self.end_scale(batch.end_channels),
            "side_channels": self.side_scale(batch.side_channels),
        }
        batch = dataclasses.replace(batch, **scaled)
        return torch.stack([encoder(batch, reach) for encoder in self.encoders]).float()

    def _noise(self, seed: int) -> NDArray[np.float32]:
        """(steps, NOISE_ROWS, samples), in opposite pairs so that their errors cancel in the consensus."""
        steps, samples = self.settings.steps, self.settings.samples
        half = np.random.default_rng(seed).standard_normal((steps, NOISE_ROWS, (samples + 1) // 2), dtype=np.float32)
        return np.concatenate([half, -half], axis=2)[..., :samples]


def _amount_allowance(priors: Tensor, target: Tensor, area: Tensor, batch: GraphBatch) -> Tensor:
    """(members, pixels): most of the shift, for each plan, that would make its amount of wall right.

    How much wall an engineer uses depends on much that no plan shows. Excusing that error spends the
    network on where the walls go, and not on recognising each training plan to recall its amount.
    """
    likelihood = priors.sigmoid()
    shortfall = batch.pixel_plans.total(((target - likelihood) * area).T)
    response = batch.pixel_plans.total(((likelihood * (1 - likelihood) + 0.03) * area).T)
    return batch.pixel_plans.spread((AMOUNT_EXCUSED * shortfall / response).clamp(-2, 2)).T


def _doubted(prior: Tensor, batch: GraphBatch) -> Tensor:
    """Each piece is made wrong by a random amount, which varies smoothly from end to end."""
    errors = torch.randn(len(batch.pieces.size), 3, device=prior.device)
    to_ends = batch.pixel_reach_m[..., 0]
    own = batch.pieces.spread(errors)
    error = own[:, 2] + (own[:, :2] * to_ends / to_ends.sum(dim=1, keepdim=True)).sum(dim=1)
    return TRAINING_TRUST * prior + TRAINING_DOUBT * error


def _evidence(noisy: Tensor, level: Tensor | float) -> Tensor:
    """The log odds of +1 against -1 that one noisy value gives."""
    return noisy * (2 * level**0.5 / (1 - level))
