"""What our own rule sets promise besides the shipped suite."""

import os

from shadowlog_domain.core.basics.values import tag_of
from tests.support.docs import ROOT


class Documented:
    seeds = int(os.environ.get("FUZZ_SEEDS", "8"))

    def test_the_rules_page_names_every_command(self):
        page = (ROOT / "docs" / "rules" / f"{self.rules.id}.md").read_text()
        kinds = (*self.rules.commands, *self.rules.queries)
        assert [tag_of(kind) for kind in kinds if f"`{tag_of(kind)}`" not in page] == []
