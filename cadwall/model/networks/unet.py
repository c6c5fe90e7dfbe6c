"""The paper's U-Net, with attention and an embedding of the noise level (Dhariwal and Nichol 2021)."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

BLOCKS_PER_LEVEL = 2
HEAD_WIDTH = 32


def _norm(width: int) -> nn.GroupNorm:
    return nn.GroupNorm(math.gcd(32, max(1, width // 2), width), width)


def _zeroed(convolution: nn.Conv2d) -> nn.Conv2d:
    nn.init.zeros_(convolution.weight)
    return convolution


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = width // HEAD_WIDTH if width % HEAD_WIDTH == 0 else 1
        self.project = nn.Sequential(_norm(width), nn.Conv2d(width, 3 * width, 1))
        self.out = _zeroed(nn.Conv2d(width, width, 1))

    def forward(self, image: Tensor) -> Tensor:
        tokens = self.project(image).flatten(2).unflatten(1, (3, self.heads, -1)).transpose(-1, -2).contiguous()
        mixed = functional.scaled_dot_product_attention(*tokens.unbind(1))
        return image + self.out(mixed.transpose(-1, -2).reshape(image.shape))


class Block(nn.Module):
    def __init__(self, inputs: int, width: int, embedding: int, attention: bool) -> None:
        super().__init__()
        self.first = nn.Sequential(_norm(inputs), nn.SiLU(), nn.Conv2d(inputs, width, 3, padding=1), _norm(width))
        self.scale_and_shift = nn.Linear(embedding, 2 * width)
        self.second = nn.Sequential(nn.SiLU(), _zeroed(nn.Conv2d(width, width, 3, padding=1)))
        self.skip = nn.Identity() if inputs == width else nn.Conv2d(inputs, width, 1)
        self.attention = Attention(width) if attention else nn.Identity()

    def forward(self, image: Tensor, embedding: Tensor) -> Tensor:
        scale, shift = self.scale_and_shift(embedding)[..., None, None].chunk(2, dim=1)
        return self.attention(self.skip(image) + self.second(self.first(image) * (1 + scale) + shift))


class UNet(nn.Module):
    """`attention_at` lists the downsampling factors whose blocks have attention."""

    def __init__(self, inputs: int, outputs: int, widths: Sequence[int], attention_at: Sequence[int]) -> None:
        super().__init__()
        embedding = 4 * widths[0]
        self.embed = nn.Sequential(nn.Linear(32, embedding), nn.SiLU(), nn.Linear(embedding, embedding), nn.SiLU())
        self.entry = nn.Conv2d(inputs, widths[0], 3, padding=1)
        self.depths = [depth for depth in range(len(widths)) for _ in range(BLOCKS_PER_LEVEL)]
        self.down, self.up = nn.ModuleList(), nn.ModuleList()
        width = widths[0]
        for depth in self.depths:
            self.down.append(Block(width, widths[depth], embedding, 2**depth in attention_at))
            width = widths[depth]
        self.middle = Block(width, width, embedding, 2 ** self.depths[-1] in attention_at)
        for depth in reversed(self.depths):
            self.up.append(Block(width + widths[depth], widths[depth], embedding, 2**depth in attention_at))
            width = widths[depth]
        self.exit = nn.Sequential(_norm(width), nn.SiLU(), _zeroed(nn.Conv2d(width, outputs, 3, padding=1)))

    def forward(self, image: Tensor, level: Tensor) -> Tensor:
        """(batch, inputs, rows, columns) and (batch,) noise levels to (batch, outputs, rows, columns)."""
        phases = torch.logit(level, eps=1e-7)[:, None] * torch.logspace(-1.5, 0.5, 16, device=level.device)
        embedding = self.embed(torch.cat([phases.sin(), phases.cos()], dim=1))
        image, skips = self.entry(image), []
        for index, block in enumerate(self.down):
            if index and index % BLOCKS_PER_LEVEL == 0:
                image = functional.avg_pool2d(image, 2)
            image = block(image, embedding)
            skips.append(image)
        image = self.middle(image, embedding)
        for block, skip in zip(self.up, reversed(skips), strict=True):
            if skip.shape[-1] != image.shape[-1]:
                image = functional.interpolate(image, scale_factor=2.0)
            image = block(torch.cat([image, skip], dim=1), embedding)
        return self.exit(image)
