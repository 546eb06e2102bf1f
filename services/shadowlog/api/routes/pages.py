"""What a browser loads: the console, and the API's reference page. Nothing comes from another host."""

from functools import cache
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from litestar import Request, Response, Router, get
from litestar.params import FromPath

from shadowlog.api.guards import Injected
from shadowlog.api.openapi.document import document
from shadowlog.api.static_files import OWN_FILES_ONLY, file_response, files_in
from shadowlog.application.services import Services

_POLICY = f"{OWN_FILES_ONLY}; frame-ancestors 'none'"
_CONSOLE = {
    "content-security-policy": f"{_POLICY}; require-trusted-types-for 'script'",
    "referrer-policy": "no-referrer",
}
_DOCS = {"content-security-policy": _POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")}


@cache
def _files() -> dict[str, Traversable]:
    swagger = find_spec("swagger_ui")  # Found rather than imported: only its files are wanted.
    assert swagger and swagger.origin
    static = Path(swagger.origin).parent / "static"
    return files_in("console") | {name: static / name for name in ("swagger-ui-bundle.js", "swagger-ui.css")}


@get("/")
async def console() -> Response[Any]:
    return file_response(_files(), "index.html", _CONSOLE)


@get("/console/{file:str}")
async def console_file(file: FromPath[str]) -> Response[Any]:
    return file_response(_files(), file, _CONSOLE)


@get("/docs")
async def docs() -> Response[Any]:
    return file_response(_files(), "docs.html", _DOCS)


@get("/openapi.json", media_type="application/json")
async def openapi(request: Request[Any, Any, Any], services: Injected[Services]) -> bytes:
    return await services.scheduler.work(lambda: document(request.app, tuple(services.rulesets.values())))


router = Router("/", route_handlers=[console, console_file, docs, openapi], include_in_schema=False)
