"""The PlanarAlly mod, as the one file that a GM uploads to their game."""

import io
import zipfile
from importlib import resources
from importlib.metadata import version

from litestar import Router, get


def _manifest() -> bytes:
    fields = {
        "apiSchema": "1",
        "tag": "shadowlog",
        "name": "Shadowlog",
        "version": version("shadowlog"),
        "author": "Shadowlog",
        "shortDescription": "A referee for cyberpunk games.",
        "description": "Actions, sheets and the log in a panel, health on shapes, and ranges from the map.",
    }
    return "".join(["[mod]\n", *(f'{name} = "{value}"\n' for name, value in fields.items())]).encode()


@get("/shadowlog.pam", media_type="application/zip")
async def planarally_mod() -> bytes:
    """The files have no dates, since PlanarAlly tells one mod from another by the hash of the zip."""
    script = (resources.files("shadowlog") / "planarally" / "index.js").read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {"mod.toml": _manifest(), "index.js": script}.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


router = Router("/planarally", route_handlers=[planarally_mod], include_in_schema=False)
