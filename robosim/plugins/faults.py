"""Turning a plug-in's mistakes into messages that name its file and line."""

import reprlib
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from robosim.errors import InputError


class PluginError(InputError):
    pass


class Site(NamedTuple):
    file: str
    line: int

    def fault(self, message: str) -> PluginError:
        return PluginError(f"{self.file}, line {self.line}: {message}")

    def blame(self, error: BaseException) -> PluginError:
        """`error`, at the last line of this file that it passed through."""
        lines = [
            line
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == self.file
        ]
        return Site(self.file, (lines or [self.line])[-1]).fault(f"{type(error).__name__}: {error}")


def site_of(function: Callable[..., Any]) -> Site:
    return Site(function.__code__.co_filename, function.__code__.co_firstlineno)


class Contract(NamedTuple):
    clean: Callable[[Any], Any] = lambda result: result
    """Gives the result in plain types. It raises TypeError or ValueError for an unusable one."""
    expected: str = ""


def watched(function: Callable[..., Any], owner: Site, contract: Contract) -> Callable[..., Any]:
    """`function`, which raises only PluginError and returns only what the contract allows."""
    written_at = site_of(function)
    site = written_at if written_at.file == owner.file else owner

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            result = function(*arguments, **options)
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise site.blame(error) from error
        try:
            return contract.clean(result)
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
            gave = f"{function.__name__} gave {reprlib.repr(result)}"
            raise site.fault(f"{gave}; it should give {contract.expected}") from error

    return call
