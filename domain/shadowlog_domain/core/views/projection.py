"""What the projections share: they go through corrected history in parts, and keep each part until it is corrected."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, Protocol, TypeVar

from shadowlog_domain.core.log.history import EntryState, History
from shadowlog_domain.core.rules.scene import Scene

BLOCK = 50
T = TypeVar("T")


class Parts(Protocol):
    """Where one run's parts are kept. It may forget any of them, and a dict will do."""

    def get(self, key: Hashable, /) -> tuple[Any, ...] | None: ...
    def __setitem__(self, key: Hashable, part: tuple[Any, ...], /) -> None: ...


def kept(parts: Parts, history: History, what: Hashable, upto: int, work: Callable[[], tuple[T, ...]]) -> tuple[T, ...]:
    """`work` may read history as far as `upto`. It is done again once that part is corrected or redacted."""
    if upto >= history.run.seq:  # The head moves on, so nobody would ask for this part again.
        return work()
    corrected_by = next((it.seq for it in reversed(history.run.corrections) if it.reach <= upto), 0)
    if (part := parts.get(key := (what, upto, corrected_by, history.run.lasting_redactions[-1:]))) is None:
        part = parts[key] = work()
    return part


def blocks(history: History, seq: int) -> Iterator[tuple[int, int]]:
    """Each block's `after` and `upto`, from the one that holds whatever follows this entry."""
    head = history.run.seq
    return ((after, min(after + BLOCK, head)) for after in range(seq - seq % BLOCK, head, BLOCK))


class Walk:
    """Folds corrected history forward, from wherever it is first asked for."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._seq = 0
        self._scene: Scene[Any] | None = None

    def scene_at(self, seq: int) -> Scene[Any]:
        if self._scene is None:
            self._seq, self._scene = seq, self._history.scene_at(seq)
        for _ in self.steps(seq):
            pass
        return self._scene

    def steps(self, upto: int) -> Iterator[tuple[EntryState, Scene[Any]]]:
        """Each entry after the last scene that it gave, with the scene that follows from it."""
        assert self._scene is not None
        for state in self._history.timeline(self._seq, upto):
            self._scene = state.effect.applied_to(self._scene)
            yield state, self._scene
        self._seq = upto
