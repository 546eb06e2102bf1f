"""Reads and writes one figure on a sheet by its dotted path, within the bounds that the sheet declares."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import astuple, replace

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.refusal import Refusal

Figure = int | bool | str
T = TypeVar("T", bound=Struct)


def read_figure(sheet: Struct, path: str) -> Figure | None:
    """The figure, or None where it is not set."""
    found: Any = sheet
    for step in path.split("."):
        found = _child(found, step)
    return found if isinstance(found, Figure) else None


def adjustable(sheet: Struct, prefix: str = "") -> Iterator[str]:
    """The paths of the bounded numbers and the flags that are set on a sheet, and its name."""
    for (name, field), value in zip(fields_of(type(sheet)).items(), astuple(sheet), strict=True):
        its = field.item or field
        parts = {f"{name}.{key}": item for key, item in value.items()} if isinstance(value, dict) else {name: value}
        for path, part in parts.items():
            if isinstance(part, Struct):
                yield from adjustable(part, f"{prefix}{path}.")
            elif prefix + path == "name" or (
                isinstance(part, int) and path != "hidden" and not its.decimals and (its.kind == "flag" or its.most)
            ):
                yield prefix + path


def write_figure(sheet: T, path: str, value: Figure) -> T:
    if path in ("id", "hidden", "ref"):
        raise _no_figure(path)
    written: T = _write(sheet, None, path.split("."), value, path)
    return written


def _child(holder: Any, step: str) -> Any:
    if isinstance(holder, Struct):
        return getattr(holder, step) if step in holder.__struct_fields__ else None
    if isinstance(holder, dict):
        return holder.get(step)
    if isinstance(holder, tuple):
        return next((item for i, item in enumerate(holder) if str(i) == step), None)
    return None


_type_info = cache(inspect.type_info)


def _write(holder: Any, info: Any, steps: list[str], value: Figure, path: str) -> Any:
    info = _bare(info)
    if not steps:
        return _checked(info, value, path)
    step, *rest = steps
    child = _child(holder, step)
    if isinstance(holder, Struct) and step in holder.__struct_fields__:
        declared: Any = _type_info(type(holder))
        field = next(field for field in declared.fields if field.name == step)
        written = _write(child, field.type, rest, value, path)
        try:
            return replace(holder, **{step: written})
        except ValueError as error:  # from the sheet's own __post_init__
            raise Refusal("invalid", f"{path} cannot be {value!r}: {error}", field="to") from None
    if isinstance(info, inspect.DictType) and isinstance(holder, dict) and _admits(info.key_type, step):
        if child is None and info.max_length is not None and len(holder) >= info.max_length:
            raise Refusal("limit_exceeded", f"There is no room for {path} on this sheet.", field="figure")
        return {**holder, step: _write(child, info.value_type, rest, value, path)}
    if isinstance(info, inspect.VarTupleType) and child is not None:
        at = int(step)
        return (*holder[:at], _write(child, info.item_type, rest, value, path), *holder[at + 1 :])
    raise _no_figure(path)


def _bare(info: Any) -> Any:
    """The type without its metadata or its `| None`."""
    if isinstance(info, inspect.UnionType):
        info = next(option for option in info.types if not isinstance(option, inspect.NoneType))
    return _bare(info.type) if isinstance(info, inspect.Metadata) else info


def _admits(info: Any, text: str) -> bool:
    info = _bare(info)
    if isinstance(info, inspect.LiteralType):
        return text in info.values
    if not isinstance(info, inspect.StrType):
        return False
    bounds = msgspec.Meta(min_length=info.min_length, max_length=info.max_length, pattern=info.pattern)
    try:
        msgspec.convert(text, Annotated[str, bounds])
    except msgspec.ValidationError:
        return False
    return True


def _checked(info: Any, value: Figure, path: str) -> Figure:
    """Unbounded numbers and free strings are the rules' own bookkeeping, which a GM could only break."""
    if isinstance(info, inspect.IntType) and info.ge is not None and info.le is not None:
        fits = type(value) is int and info.ge <= value <= info.le
        wanted = f"a number from {info.ge} to {info.le}"
    elif isinstance(info, inspect.BoolType):
        fits, wanted = isinstance(value, bool), "true or false"
    elif path == "name":
        fits, wanted = isinstance(value, str), "text"
    else:
        raise _no_figure(path)
    if not fits:
        raise Refusal("invalid", f"{path} must be {wanted}, not {value!r}.", field="to")
    return value


def _no_figure(path: str) -> Refusal:
    return Refusal("invalid", f"This sheet has no figure at {path!r} that can be adjusted.", field="figure")
