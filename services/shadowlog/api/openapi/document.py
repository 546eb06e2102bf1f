"""The OpenAPI document. `make contracts` writes it to contracts/openapi.json."""

import inspect
import re
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Litestar

from shadowlog.api.openapi.components import Components
from shadowlog.api.openapi.routes import JSON, Route, routes_of
from shadowlog.api.schemas import Schema, components, ref
from shadowlog_contracts.problems import CODES
from shadowlog_domain.core.corrections.proposal import Preview
from shadowlog_domain.core.rules.ruleset import RuleSet

_IN_PATH = {"seq": {"type": "integer", "minimum": 1}}
_EXAMPLES = {
    "NewRun": {"ruleset": "neon", "name": "Friday night"},
    "NewSeat": {"name": "Kit's player", "role": "player", "characters": ["kit"]},
    "CommandRequest": {"command": {"type": "roll", "dice": "2d6+1"}},
    "CorrectionRequest": {"edits": [{"op": "void", "seq": 2}], "reason": "The door was open."},
}
_ABOUT = (
    "Referees a tabletop game and keeps its record. Ignore fields that you do not know.\n\n"
    "To try a route, choose Authorize and paste a key. The server prints its admin key when it starts, "
    "and so does `shadowlog admin-key`."
)
_AS = {
    "name": "as",
    "in": "query",
    "description": "With a key that has GM rights: act and see as this seat.",
    "schema": {"type": "string"},
}


@cache
def document(app: Litestar, rulesets: tuple[RuleSet, ...]) -> bytes:
    routes = list(routes_of(app))
    kinds = [
        kind
        for route in routes
        for kind in (route.answer, route.body, *route.also.values())
        if kind and not isinstance(kind, str)
    ]
    known = Components(dict.fromkeys(kinds), rulesets)
    known.named["Problem"] = _problem(known)
    for name, example in _EXAMPLES.items():
        known.named[name]["examples"] = [example]
    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, known)
    requests = [known.of[route.body] for route in routes if route.body in known.of]
    problem = {"application/problem+json": {"schema": ref("Problem")}}
    failures = {
        f"Problem{status}": {
            "description": ", ".join(f"`{code}`" for code, (its, _) in CODES.items() if its == status),
            "content": problem,
        }
        for status in sorted({status for status, _ in CODES.values()} - {405, 500})
    }
    whole = {
        "openapi": "3.1.0",
        "info": {
            "title": "Shadowlog",
            "version": version("shadowlog"),
            "description": _ABOUT,
        },
        "security": [{"key": []}],
        "tags": [{"name": topic} for topic in dict.fromkeys(route.topic for route in routes)],
        "paths": paths,
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": failures,
            "schemas": known.settle(requests, [paths, failures]),
        },
    }
    return msgspec.json.format(msgspec.json.encode(whole), indent=1) + b"\n"


def _operation(route: Route, known: Components) -> Schema:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    statuses = [404, 503] if route.public else [400, 401, 403, 404, 422, 429, 503]
    statuses += [409, 413] if route.body else []
    answers: Schema = {str(route.status): {"description": "Done"} | _content(route.answer, known)}
    if route.or_as:
        answers[str(route.status)]["content"] |= _content(route.or_as, known)["content"]
    answers |= {str(status): {"description": "Done"} | _content(kind, known) for status, kind in route.also.items()}
    if "If-None-Match" in route.headers:
        answers["304"] = {"description": "Nothing has changed"}
    answers |= {str(status): {"$ref": f"#/components/responses/Problem{status}"} for status in sorted(statuses)}
    operation = {
        "operationId": route.handler.__name__,
        "tags": [route.topic],
        "summary": summary,
        "description": description,
        "parameters": _parameters(route),
        "requestBody": route.body and {"required": True} | _content(route.body, known),
        "responses": answers,
    }
    return {name: value for name, value in operation.items() if value} | ({"security": []} if route.public else {})


def _content(kind: Any, known: Components) -> Schema:
    if isinstance(kind, str):
        return {"content": {kind: {"schema": {"type": "string"}}}}
    return {"content": {JSON: {"schema": known.of[kind]}}} if kind else {}


def _parameters(route: Route) -> list[Schema]:
    found: list[Schema] = [
        {"name": name, "in": "path", "required": True, "schema": _IN_PATH.get(name, {"type": "string"})}
        for name in re.findall(r"\{(\w+)\}", route.path)
    ]
    if route.query:
        query = components([route.query])[1][route.query.__name__]
        for name, schema in query["properties"].items():
            told = {"description": schema.pop("description")} if "description" in schema else {}
            schema = schema["anyOf"][0] if "anyOf" in schema else schema  # A query string has no null.
            found.append({"name": name, "in": "query", "required": name in query["required"], "schema": schema} | told)
    found += [_AS] if "{run}" in route.path else []
    return found + [
        {"name": name, "in": "header", "description": description, "schema": {"type": "string"}}
        for name, description in route.headers.items()
    ]


def _problem(known: Components) -> Schema:
    def member(kind: str, description: str) -> Schema:
        return {"type": kind, "description": description}

    return {
        "type": "object",
        "description": "An RFC 9457 problem. `preview_needed` also has every member of a Preview.",
        "required": ["type", "title", "status", "code", "detail"],
        "properties": {
            "type": {"type": "string"},
            "title": {"type": "string"},
            "status": {"type": "integer"},
            "code": {
                "enum": list(CODES),
                "description": "\n".join(f"- `{code}` ({status}): {title}" for code, (status, title) in CODES.items()),
            },
            "detail": member("string", "What went wrong, in words that a player can act on."),
            "pointer": member("string", "A JSON pointer to the field at fault."),
            "choices": {
                "type": "array",
                "items": ref("Choice"),
                "description": "What a name could be, or could have been. For a line, whole lines that would work.",
            },
            "span": member("array", "In a line: the characters at fault, as a start and an end.")
            | {"items": {"type": "integer"}},
            "marked": member("string", "The line, with those characters between \u00bb and \u00ab."),
            "needs": member("string", "The field that a line lacks."),
            "seq": member("integer", "The head, in `stale` and `cursor_past_head`. The bad entry, in `bad_export`."),
            "label": member("string", "In `dice_needed`: the roll that is asked for."),
            "caption": member("string", "In `dice_needed`: the label in words."),
            "character": {"type": ["string", "null"], "description": "In `dice_needed`: whose roll it is."},
            "count": member("integer", "In `dice_needed`: how many dice."),
            "sides": member("integer", "In `dice_needed`: of how many sides."),
            "explodes": member("integer", "In `dice_needed`: how often a top face is thrown again and added."),
            **known.resolve(known.of[Preview])["properties"],
        },
    }
