"""Holds every macro's result, in every test, to the type that the runner's Api declares for it."""

import functools
import types
import typing

from outstage.run.api import Api
from outstage.run.session import Run


def conforms(value, hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint is typing.Any:
        return True
    if isinstance(hint, typing.NewType):
        return conforms(value, hint.__supertype__)
    if typing.is_typeddict(hint):
        keys = hints_of(hint)
        is_whole = isinstance(value, dict) and hint.__required_keys__ <= set(value)
        return is_whole and all(conforms(value[key], keys[key]) for key in keys if key in value)
    if origin in (typing.Union, types.UnionType):
        return any(conforms(value, choice) for choice in arguments)
    if origin is typing.Literal:
        return value in arguments
    if origin is list:
        return isinstance(value, list) and all(conforms(item, arguments[0]) for item in value[:20])
    if origin is dict:
        return isinstance(value, dict) and all(conforms(item, arguments[1]) for item in value.values())
    if origin is tuple and arguments[-1] is ...:
        return isinstance(value, tuple)
    if origin is tuple:
        return isinstance(value, tuple) and len(value) == len(arguments) and all(map(conforms, value, arguments))
    return isinstance(value, (int, float) if hint is float else hint)


hints_of = functools.cache(typing.get_type_hints)


def install():
    call = Run.call

    def checked_call(self, macro, /, **arguments):
        result = call(self, macro, **arguments)
        if macro.startswith("api_"):
            hint = hints_of(getattr(Api, macro.removeprefix("api_")))["return"]
            # A macro that returns nothing gives its blank text.
            assert hint is type(None) or conforms(result, hint), f"{macro} is declared {hint}, not {result!r:.1500}"
        return result

    Run.call = checked_call
