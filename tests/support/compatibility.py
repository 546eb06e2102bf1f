"""What a later version has lost of a release's answers and contract. Additions are no loss."""

import re
from functools import cache
from itertools import product
from string import printable

from msgspec import Struct
from msgspec.structs import fields

_fields = cache(fields)


def lost_from_json(then, now, path=""):
    if isinstance(then, dict) and isinstance(now, dict):
        return [it for key in then for it in lost_from_json(then[key], now.get(key, ...), f"{path}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [it for i in range(len(then)) for it in lost_from_json(then[i], now[i], f"{path}/{i}")]
    return [] if then == now else [f"{path}: {then!r:.80} is now {now!r:.80}"]


def stray_keys(then, view, path=""):
    """A struct may gain fields, but a map by id must have the very keys that it had. Only the types tell which."""
    if isinstance(view, Struct):
        parts = [(f.encode_name, getattr(view, f.name)) for f in _fields(type(view)) if f.encode_name in then]
    elif isinstance(view, dict):
        if stray := set(map(str, view)) ^ set(then):
            return [f"{path}/{key}" for key in stray]
        parts = [(str(key), value) for key, value in view.items()]
    else:
        parts = enumerate(view) if isinstance(view, tuple | list) else ()
    return [it for key, value in parts for it in stray_keys(then[key], value, f"{path}/{key}")]


def lost_from_contract(then, now):
    comparison = _Comparison(then, now)
    for path, operations in then["paths"].items():
        for method, operation in operations.items():
            comparison.operation(operation, now["paths"].get(path, {}).get(method), f"{method} {path}")
    # Generated clients import these by name.
    gone = then["components"]["schemas"].keys() - now["components"]["schemas"].keys()
    return comparison.lost + sorted(gone)


class _Comparison:
    def __init__(self, then, now):
        self.then, self.now = then["components"]["schemas"], now["components"]["schemas"]
        self.lost = []
        self.seen = set()

    def operation(self, then, now, where):
        if not now or then["operationId"] != now["operationId"]:
            return self.lost.append(where)
        parameters = {(it["in"], it["name"]): it for it in now.get("parameters", ())}
        for old in then.get("parameters", ()):
            new = parameters.pop((old["in"], old["name"]), None)
            if not new or new.get("required", False) > old.get("required", False):
                self.lost.append(f"{where} {old['name']}")
            else:
                self.schema(old["schema"], new["schema"], f"{where} {old['name']}", sent=True)
        self.lost += [f"{where} needs {it['name']}" for it in parameters.values() if it.get("required")]
        self.content(then.get("requestBody", {}), now.get("requestBody", {}), where, sent=True)
        for status, answer in then["responses"].items():
            if status not in now["responses"]:
                self.lost.append(f"{where} {status}")
            else:
                self.content(answer, now["responses"][status], where, sent=False)
        return self.schema({"$ref": "/Problem"}, {"$ref": "/Problem"}, "Problem", sent=False)

    def content(self, then, now, where, *, sent):
        for kind, old in then.get("content", {}).items():
            self.schema(old["schema"], now.get("content", {}).get(kind, {}).get("schema"), where, sent=sent)

    def schema(self, then, now, where, *, sent):
        if now is None:
            return self.lost.append(where)
        if sent and "default" in then and lost_from_json(then["default"], now.get("default", ...)):
            self.lost.append(f"{where} default")
        if any(key in schema for schema in (then, now) for key in ("anyOf", "oneOf")):
            branches = {_kind(branch): branch for branch in _branches(now)}
            for branch in _branches(then):
                self.schema(branch, branches.get(_kind(branch)), f"{where} {_kind(branch)}", sent=sent)
        elif "$ref" in then:
            name = _kind(then)
            if _kind(now) != name:
                self.lost.append(f"{where} {name}")
            elif (name, sent) not in self.seen:
                self.seen.add((name, sent))
                self.schema(self.then[name], self.now.get(name), name, sent=sent)
        else:
            self.plain(then, now, where, sent=sent)
        return None

    def plain(self, then, now, where, *, sent):
        old, new = set(then.get("required", ())), set(now.get("required", ()))
        broken = {
            "type": "type" in then and then["type"] != now.get("type"),
            "values": "enum" in now and any(value not in now["enum"] for value in then.get("enum", [...])),
            "required": new - old if sent else old - new,
            "pattern": sent and _refuses_more(then.get("pattern", ""), now.get("pattern", "")),
            "bounds": sent and any(_tighter(key, then, now) for key in now if key.startswith(("min", "max"))),
        }
        self.lost += [f"{where} {what}" for what, is_broken in broken.items() if is_broken]
        for name, field in then.get("properties", {}).items():
            self.schema(field, now.get("properties", {}).get(name), f"{where}.{name}", sent=sent)
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(then.get(key), dict) and key in now:
                self.schema(then[key], now[key], f"{where}.{key}", sent=sent)


def _refuses_more(then, now):
    samples = ("".join(letters) for length in (1, 2) for letters in product(printable, repeat=length))
    return then != now and any(re.search(then, it) and not re.search(now, it) for it in samples)


def _tighter(key, then, now):
    if (key, now[key]) == ("minLength", 1) and not re.search(then.get("pattern", ""), ""):
        return False
    return key not in then or (now[key] > then[key] if key.startswith("min") else now[key] < then[key])


def _branches(schema):
    nested = schema.get("anyOf") or schema.get("oneOf")
    leaves = [leaf for branch in nested for leaf in _branches(branch)] if nested else [schema]
    values = [value for leaf in leaves for value in leaf.get("enum", ())]
    return [leaf | {"enum": values} if "enum" in leaf else leaf for leaf in leaves]


def _kind(schema):
    return schema["$ref"].rpartition("/")[2] if "$ref" in schema else "enum" if "enum" in schema else schema.get("type")
