"""Errors that a user can mend. Each message names the file, the cause and the remedy."""


class CadwallError(Exception):
    """The root of every error that cadwall raises on purpose."""


class DrawingError(CadwallError):
    """A drawing cannot be opened or understood."""


class ConditionsError(CadwallError):
    """A height, an intensity or another setting is missing or out of range."""


class OutputError(CadwallError):
    """An output cannot be written, or would replace something."""


class ModelError(CadwallError):
    """Weights or a checkpoint cannot be loaded, or the device is absent."""


class TrainingError(CadwallError):
    """Training data, a recipe or a run folder cannot be used."""
