import ast

from tests.support.server import ROOT


def test_every_public_class_says_what_it_is():
    classes = {
        f"{path.relative_to(ROOT)}: {node.name}": ast.get_docstring(node)
        for path in (ROOT / "server").rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    }
    assert classes
    assert [name for name, docstring in classes.items() if not docstring] == []
