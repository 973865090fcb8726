"""A progress bar that stays out of piped output."""

from collections.abc import Iterable


def with_progress[T](items: Iterable[T], total: int, description: str = "Working") -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(items, description, total, console=console, disable=not console.is_terminal)
