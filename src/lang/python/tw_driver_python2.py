"""Python 2's built-ins, for a solution that tw_python2.py has rewritten."""

from __future__ import annotations

import builtins
import functools
import itertools
import math
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import TracebackType
    from typing import Any

    Function = Callable[..., Any]

VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))

xrange, unichr, long, unicode, basestring = builtins.range, chr, int, str, str
izip, imap, ifilter, iterated = builtins.zip, builtins.map, builtins.filter, iter


class Divisor:
    """Stands right of a `/`, so that `a /= b` still evaluates `a` only once."""

    __slots__ = ("value",)

    def __init__(self, value: float) -> None:
        self.value = value

    def __rtruediv__(self, left: float) -> float:
        if isinstance(left, int) and isinstance(self.value, int):
            return left // self.value
        return left / self.value


def listed(value: Iterable[object]) -> Iterable[object]:
    return list(value) if isinstance(value, VIEWS) else value


def cmp(a: float, b: float) -> int:
    return (a > b) - (a < b)


def range(*bounds: int) -> list[int]:
    return list(xrange(*bounds))


def zip(*lists: Iterable[object]) -> list[object]:
    return list(izip(*lists))


def map(function: Function | None, *lists: Iterable[object]) -> list[object]:
    """Lists of different lengths are filled up with None."""
    rows = itertools.zip_longest(*lists)
    if function is None:
        return list(lists[0] if len(lists) == 1 else rows)
    return list(itertools.starmap(function, rows))


def filter(function: Function | None, items: Iterable[Any]) -> object:
    kept = list(ifilter(function, items))
    if isinstance(items, str):
        return "".join(kept)
    return tuple(kept) if isinstance(items, tuple) else kept


def round(number: float, digits: int = 0) -> float:
    """A half goes away from zero."""
    scaled = abs(number) * 10.0**digits
    if scaled % 1 == 0.5 and digits == 0:
        return math.copysign(math.ceil(scaled), number)
    return float(builtins.round(number, digits))


def sorted(
    items: Iterable[Any],
    cmp: Function | None = None,
    key: Function | None = None,
    reverse: bool = False,
) -> list[Any]:
    if cmp is None:
        return builtins.sorted(items, key=key, reverse=reverse)
    compared = functools.cmp_to_key(cmp)
    return builtins.sorted(items, key=lambda it: compared(key(it) if key else it), reverse=reverse)


def sort_of(owner: list[Any]) -> Function:
    def sort(*arguments: Any, **options: Any) -> None:  # noqa: ANN401
        owner[:] = sorted(owner, *arguments, **options)

    return sort if isinstance(owner, list) else owner.sort


def explain(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Python 2 orders any two values. The judge knows the last line from leetcode.toml."""
    sys.__excepthook__(kind, error, trace)
    if kind is TypeError and "not supported between instances" in str(error):
        print("Python 2 would have compared them.", file=sys.stderr)


sys.excepthook = explain
