"""The diffusion model: from a `Plan` to a proposal of shear walls."""
