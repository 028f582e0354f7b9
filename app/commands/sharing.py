"""Lets a group of options be declared once, and taken by several commands."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import wraps
from inspect import Parameter, signature
from typing import Any, TypeAlias

Command: TypeAlias = Callable[..., None]


def also_takes(group: Command, but: Collection[str] = ()) -> Callable[[Command], Command]:
    """Adds the parameters of `group` to a command, which finds their values in its context."""
    shared = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for name, parameter in signature(group, eval_str=True).parameters.items()
        if name not in but
    ]

    def extend(command: Command) -> Command:
        own = signature(command, eval_str=True)

        @wraps(command)
        def run(**given: Any) -> None:
            command(**{name: given[name] for name in own.parameters})

        # Typer makes the options from the signature.
        vars(run)["__signature__"] = own.replace(parameters=[*own.parameters.values(), *shared])
        return run

    return extend
