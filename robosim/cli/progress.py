"""A progress bar that stays out of piped output."""

from collections.abc import Iterable

lazy from rich.console import Console
lazy from rich.progress import track


def with_progress[T](items: Iterable[T], total: int, description: str = "Working") -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, description, total, console=console, disable=not console.is_terminal)
