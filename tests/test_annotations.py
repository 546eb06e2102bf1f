"""From Python 3.14 a field's annotation is evaluated after its class is built, so the class's own names come first."""

import ast

from tests.support.docs import ROOT

PACKAGES = (
    *("domain/shadowlog_domain", "contracts/shadowlog_contracts", "docs/example"),
    *("services/shadowlog", "services/shadowlog_discord"),
)


def bound_by(statement):
    match statement:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr()):
            return [name]
        case ast.Assign(targets=targets):
            return [it.id for it in targets if isinstance(it, ast.Name)]
    return []


def shadowed_in(source):
    for body in (it.body for it in ast.walk(ast.parse(source)) if isinstance(it, ast.ClassDef)):
        for at, field in enumerate(body):
            if isinstance(field, ast.AnnAssign):
                used = {it.id for it in ast.walk(field.annotation) if isinstance(it, ast.Name)}
                yield from used.intersection(name for later in body[at:] for name in bound_by(later))


def test_no_annotation_uses_a_name_that_its_class_binds_later():
    assert list(shadowed_in("class Edge:\n  left: Annotated[int, points]\n  def points(self): ...")) == ["points"]
    files = [[*(ROOT / package).rglob("*.py")] for package in PACKAGES]
    assert all(files)
    assert [(it.name, name) for its in files for it in its for name in shadowed_in(it.read_text("utf-8"))] == []
