"""Struct-Diffusion (Gu, Huang, Liao and Lu 2024): a U-Net predicts the noise on the walls of a picture.

A plan brings `picture` (rows, columns) of classes, and `pixel_place`, where each wall pixel lies in it.
"""

import itertools
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from cadwall.building.kinds import Kind
from cadwall.model.diffusion import ancestral_estimates, linear_beta_levels, noised
from cadwall.model.encoding import PICTURE_MARGIN
from cadwall.model.networks.network import Arrays, Network
from cadwall.model.networks.unet import UNet
from cadwall.model.settings import PaperSettings

# Each class's value in each plane. The feature planes are shear wall, other wall, window and door.
PALETTES: dict[str, dict[int, tuple[int, ...]]] = {
    "features": {
        Kind.EMPTY: (-1, -1, -1, -1),
        Kind.WALL: (-1, 1, -1, -1),
        Kind.SHEAR_WALL: (1, -1, -1, -1),
        Kind.WINDOW: (-1, -1, 1, -1),
        Kind.GAP: (-1, -1, -1, 1),
    },
    "rgb": {
        Kind.EMPTY: (1, 1, 1),
        Kind.WALL: (0, 0, 0),
        Kind.SHEAR_WALL: (1, -1, -1),
        Kind.WINDOW: (-1, 1, -1),
        Kind.GAP: (-1, -1, 1),
    },
}
SHIFTS = 7  # each way; with four flips, the paper's 196 copies of a drawing


@dataclass(frozen=True, eq=False)
class _Pictures:
    clean: Tensor  # (plans, planes, rows, columns): what is diffused
    mask: Tensor  # (plans, 1, rows, columns): the architect's walls
    condition: Tensor


class PaperDiffusion(Network):
    def __init__(self, settings: PaperSettings) -> None:
        super().__init__()
        self.settings = settings
        self.levels = linear_beta_levels(settings.steps, settings.first_beta, settings.last_beta)
        self.palette = np.array([colour for _, colour in sorted(PALETTES[settings.representation].items())], "float32")
        planes = int(self.palette.shape[1])
        self.diffused, given = (1, planes - 1) if settings.condition_type == "III" else (planes, planes)
        widths = (settings.h1, settings.h2, settings.h3, settings.h4)
        self.unet = UNet(self.diffused + given + 2, self.diffused, widths, settings.attention_at)

    def forward(self, plans: Sequence[Arrays]) -> Tensor:
        pictures = self._pictures([_augmented(plan) if self.training else plan for plan in plans])
        steps = torch.randint(len(self.levels), (len(plans),), device="cpu").tolist()
        level = torch.tensor([self.levels[step] for step in steps], device=self.device)
        noise = torch.randn_like(pictures.clean)
        predicted = self._noise_in(pictures, noised(pictures.clean, level.view(-1, 1, 1, 1), noise), level)
        return (pictures.mask * (predicted - noise) ** 2).sum() / (pictures.mask.sum() * self.diffused)

    def guess(self, plans: Sequence[Arrays]) -> Tensor:
        pictures = self._pictures(plans)
        # Noise prediction says almost nothing of the clean picture at the noisiest level, so ask at a middling one.
        level = self.levels[len(self.levels) // 2]
        return self._read(self._denoise(pictures, torch.zeros_like(pictures.clean), level), plans)

    def sample(self, plans: Sequence[Arrays], seed: int) -> Tensor:
        samples = torch.stack([self._one_sample(plans, (seed, index)) for index in range(self.settings.samples)])
        return torch.cat([samples.mean(dim=0, keepdim=True), samples])

    def _one_sample(self, plans: Sequence[Arrays], seed: tuple[int, int]) -> Tensor:
        generator = torch.Generator().manual_seed(int(np.random.SeedSequence(seed).generate_state(1)[0]))
        pictures = self._pictures([_with_pins(plan) for plan in plans], generator)
        pinned = np.zeros((len(plans), 1, *pictures.clean.shape[2:]), dtype=bool)
        for own, plan in zip(pinned, plans, strict=True):
            own.flat[plan["pixel_place"][plan["pinned"] != 0]] = True
        known = torch.from_numpy(pinned).to(self.device)

        def denoise(noisy: Tensor, level: float) -> Tensor:
            return torch.where(known, pictures.clean, self._denoise(pictures, noisy, level))

        shape = pictures.clean.shape[1:]
        noises = (torch.randn(shape, generator=generator).to(self.device)[None] for _ in itertools.count())
        return self._read(deque(ancestral_estimates(denoise, self.levels, noises), maxlen=1).pop(), plans)

    def _noise_in(self, pictures: _Pictures, noisy: Tensor, level: Tensor) -> Tensor:
        masked = torch.where(pictures.mask, noisy, pictures.clean)
        return self.unet(torch.cat([masked, pictures.condition], dim=1), level).float()

    def _denoise(self, pictures: _Pictures, noisy: Tensor, level: float) -> Tensor:
        noise = self._noise_in(pictures, noisy, noisy.new_full((len(pictures.clean),), level))
        return ((noisy - (1 - level) ** 0.5 * noise) / level**0.5).clamp(-1, 1)

    def _pictures(self, plans: Sequence[Arrays], generator: torch.Generator | None = None) -> _Pictures:
        classes = np.stack([plan["picture"] for plan in plans])
        walls = np.isin(classes, (Kind.WALL, Kind.SHEAR_WALL))
        design, architecture = (
            torch.from_numpy(self.palette[shown]).to(self.device).permute(0, 3, 1, 2)
            for shown in (classes, np.where(walls, Kind.WALL, classes))
        )
        mask = torch.from_numpy(walls[:, None]).to(self.device)
        if self.settings.condition_type == "I":
            given = torch.where(mask, torch.randn(design.shape[1:], generator=generator).to(self.device), architecture)
        elif self.settings.condition_type == "II":
            given = architecture.masked_fill(mask, -1)
        else:
            given = architecture[:, 1:]
        conditions = torch.from_numpy(np.stack([plan["conditions"] for plan in plans])).to(self.device)
        spread = conditions[..., None, None].expand(-1, -1, *classes.shape[1:])
        return _Pictures(design[:, : self.diffused], mask, torch.cat([given, spread], dim=1))

    def _read(self, clean: Tensor, plans: Sequence[Arrays]) -> Tensor:
        """How far each wall pixel's colour has gone from wall to shear wall."""
        wall, shear_wall = clean.new_tensor(self.palette[[Kind.WALL, Kind.SHEAR_WALL], : self.diffused])[
            ..., None, None
        ]
        share = ((clean - wall) * (shear_wall - wall)).sum(dim=1) / (shear_wall - wall).square().sum()
        places = [torch.from_numpy(plan["pixel_place"]).to(self.device) for plan in plans]
        return torch.cat([own.flatten()[place] for own, place in zip(share, places, strict=True)]).clamp(0, 1)


def _augmented(plan: Arrays) -> Arrays:
    """Flipped either way, and shifted within the picture's margin."""
    picture = plan["picture"]
    flips, steps = torch.randint(2, (2,)).numpy(), torch.randint(SHIFTS, (2,)).numpy()
    shift = (2 * steps / (SHIFTS - 1) - 1) * np.array(picture.shape) * PICTURE_MARGIN
    flipped = np.flip(picture, tuple(np.flatnonzero(flips)))
    return {**plan, "picture": np.roll(flipped, tuple(shift.astype(int)), axis=(0, 1))}


def _with_pins(plan: Arrays) -> Arrays:
    picture = plan["picture"].copy()
    picture.flat[plan["pixel_place"][plan["pinned"] > 0]] = Kind.SHEAR_WALL
    return {**plan, "picture": picture}
