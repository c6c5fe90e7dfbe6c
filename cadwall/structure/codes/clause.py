"""Where a limit comes from, and how much it weighs."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Clause:
    citation: str
    wording: Literal["shall", "should"]  # the standard's own: 应 or 宜
    decisive: bool  # a structure that misses it fails

    @classmethod
    def shall(cls, citation: str) -> "Clause":
        return cls(citation, "shall", decisive=True)

    @classmethod
    def should(cls, citation: str, decisive: bool = False) -> "Clause":
        return cls(citation, "should", decisive)

    def as_advice(self) -> "Clause":
        """For a building that the clause does not govern."""
        return Clause.should(self.citation)
