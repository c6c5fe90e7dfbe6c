"""Errors that a user can mend. Each message names the file, the cause and the remedy."""

import functools
from collections.abc import Sequence
from typing import Any

from cadwall.messages.message import Message


class CadwallError(Exception):
    """The root of every error that cadwall raises on purpose. It is made like a `Message`, and holds one."""

    def __init__(self, code: str, /, **values: Any) -> None:
        self.message = Message(code, **values)
        super().__init__(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        """A batch's workers send errors through a pipe."""
        return functools.partial(type(self), self.message.code, **self.message.values), ()


class DrawingError(CadwallError):
    """A drawing cannot be opened or understood."""


class ContentError(DrawingError):
    """A fault in a drawing's entities. The message gives the cause and the remedy; the caller adds the file."""


class ConditionsError(CadwallError):
    """A height, an intensity or another setting is missing or out of range."""


class MissingConditionsError(ConditionsError):
    """No height or intensity was given, and the drawing stores none."""


class OutputError(CadwallError):
    """An output cannot be written, or would replace something."""


class ModelError(CadwallError):
    """Weights or a checkpoint cannot be loaded, or the device is absent."""


class TrainingError(CadwallError):
    """Training data, a recipe or a run folder cannot be used."""


class SettingsError(CadwallError):
    """A fault in a table of settings. The caller adds the file."""

    @property
    def faults(self) -> Sequence[Message]:
        return self.message.values["faults"] if self.message.code == "list.faults" else [self.message]
