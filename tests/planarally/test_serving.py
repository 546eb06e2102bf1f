import io
import tomllib
import zipfile
from importlib.metadata import version


def test_the_mod_is_a_zip_with_all_that_planarally_asks_for_and_no_dates(server):
    with zipfile.ZipFile(io.BytesIO(server.http.get("/planarally/shadowlog.pam").content)) as mod:
        assert mod.namelist() == ["mod.toml", "index.js"]
        assert {it.date_time[0] for it in mod.infolist()} == {1980}
        assert b" as events}" in mod.read("index.js")
        manifest = tomllib.loads(mod.read("mod.toml").decode())["mod"]
    assert set(manifest) == {"apiSchema", "tag", "name", "version", "author", "shortDescription", "description"}
    assert (manifest["tag"], manifest["version"]) == ("shadowlog", version("shadowlog"))
