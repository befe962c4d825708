"""Wording that matters to a deal and that no provision covers."""

from dataclasses import dataclass

from veridict.analysis.particulars.passages import Passage


@dataclass(frozen=True, slots=True)
class Signal:
    topic: str
    """A key of signals.toml."""
    passage: Passage
    parties: tuple[str, ...] = ()
    """The roles that it falls on. Empty where the words do not say."""
    marks: tuple[str, ...] = ()
    """Which of the topic's finer points the sentence has."""


@dataclass(frozen=True, slots=True)
class Signals:
    found: tuple[Signal, ...] = ()

    def on(self, topic: str) -> list[Signal]:
        return [signal for signal in self.found if signal.topic == topic]
