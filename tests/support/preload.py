"""What every forked `shadowlog` would otherwise import and build for itself."""

import gc
from importlib import import_module

from shadowlog.api.app import served_app
from shadowlog.registry import installed_rulesets
from shadowlog_domain.core.lines.grammar import tree_of, verbs_in
from shadowlog_domain.core.log.codec import codec_of

for name in ("pytest", "uvicorn.protocols.http.auto", "uvicorn.loops.auto", "uvloop", "psycopg_pool", "redis.asyncio"):
    import_module(name)
for rules in installed_rulesets().values():
    codec_of(rules)
    for kind in verbs_in(rules).kinds:
        tree_of(kind)
served_app()
gc.freeze()
