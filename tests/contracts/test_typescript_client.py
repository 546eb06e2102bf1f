import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.backends import missing
from tests.support.docs import ROOT, samples


def run(*command, cwd, **env):
    ran = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=240)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """A copy of the package, packed as a user would."""
    if not shutil.which("npm"):
        missing("Node.js is not installed: apt-get install npm, or brew install node")
    contracts = tmp_path_factory.mktemp("pack") / "contracts"
    shutil.copytree(
        ROOT / "contracts", contracts, ignore=shutil.ignore_patterns("node_modules", "dist", "schema.ts", "*.tgz")
    )
    run("npm", "pack", cwd=contracts / "typescript")
    return contracts / "typescript"


def test_the_console_has_the_current_build_of_the_client(packed):
    is_fresh = (packed / "dist/index.js").read_text() == (ROOT / "services/shadowlog/console/client.js").read_text()
    assert is_fresh, "run `make contracts`"


def test_the_packed_client_type_checks_and_plays(packed, server, tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--no-audit", "--offline", *packed.glob("*.tgz"), cwd=tmp_path)
    (sample,) = samples("docs/integrating.md", "ts")
    mistake = """
        // @ts-expect-error: a command's fields are checked
        export const wrong = (client: Shadowlog) => client.run("x").send({ type: "neon.damage", track: "sanity" });
        export async function told(client: Shadowlog): Promise<string> {
          const entry = await client.run("x").entry(1);
          // @ts-expect-error: a hidden entry has no headline
          void entry.headline;
          return entry.hidden ? "" : entry.headline;
        }
    """
    (tmp_path / "sample.ts").write_text(sample + mistake)
    run(
        packed / "node_modules/.bin/tsc",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "sample.ts",
        cwd=tmp_path,
    )
    shutil.copy(Path(__file__).with_name("client.test.mjs"), tmp_path)
    told = run("node", "client.test.mjs", cwd=tmp_path, SERVER=server.url, KEY=server.new_host().key)
    assert told.splitlines() == ["Entry 3 can no longer happen. There is no character 'Kit' here.", "all done"]
