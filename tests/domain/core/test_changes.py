"""Each rule set, and the core, has one table of what changed in which revision. The docs and the rules go by it."""

import re
from importlib import import_module

import pytest

from shadowlog.registry import installed_rulesets
from shadowlog_domain.core.rules.revisions import CORE_REVISION, CoreChange
from tests.support.docs import ROOT

DOMAIN = ROOT / "domain/shadowlog_domain"
TABLES = [pytest.param(CoreChange, CORE_REVISION, "record.md", "core", id="core")] + [
    pytest.param(import_module(f"shadowlog_domain.{id}.revisions").Changes, rules.revision, f"rules/{id}.md", id, id=id)
    for id, rules in installed_rulesets().items()
    if rules.revision > 1
]


def source_of(folder):
    return "".join(file.read_text(encoding="utf-8") for file in (DOMAIN / folder).rglob("*.py"))


@pytest.mark.parametrize(("changes", "revision", "page", "folder"), TABLES)
def test_the_table_is_on_the_page_and_the_rules_ask_for_each_change(changes, revision, page, folder):
    section = (ROOT / "docs" / page).read_text(encoding="utf-8").partition("\n## Revisions\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (\d+) \| (.*) \|$", section, re.MULTILINE)
    assert rows == [(str(change.revision), change.text) for change in changes]
    assert {change.revision for change in changes} == set(range(2, revision + 1))
    assert set(re.findall(rf"\b{changes.__name__}\.([A-Z_]+)", source_of(folder))) == set(changes.__members__)


def test_no_rule_compares_a_revision_itself():
    assert not re.findall(r"table\.\w*revision *[<>=]", source_of("."))
