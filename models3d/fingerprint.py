"""A digest of the code that a model's mesh depends on, ignoring layout, comments and other recipes."""

import ast
import hashlib
import inspect
from functools import cache
from pathlib import Path

from models3d.kit.palette import PALETTE
from models3d.kit.recipe import Recipe

ROOT = Path(__file__).parent
Definition = tuple[Path, str]


def _tokens(node: object) -> list[object]:
    """The syntax tree as a flat list that is the same in every version of Python."""
    if isinstance(node, list):
        return [token for item in node for token in _tokens(item)]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return []
    if isinstance(node, ast.AST):
        fields = [value for name, value in ast.iter_fields(node) if name not in ("annotation", "returns")]
        return [type(node).__name__, *_tokens(fields), ")"]
    return [] if node is None else [node]


def _source_of(module: str) -> Path:
    path = ROOT.parent.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _definitions(path: Path) -> dict[str, tuple[list[object], list[Definition]]]:
    """Each top-level name's tokens, and the definitions that it may use."""
    statements = ast.parse(path.read_text(encoding="utf-8")).body
    found: dict[str, tuple[list[object], list[Definition]]] = {}
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith("models3d."):
            for alias in statement.names:
                found[alias.asname or alias.name] = [], [(_source_of(statement.module), alias.name)]
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign):
            nodes = list(ast.walk(statement))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            own = [name.id for name in names if isinstance(name.ctx, ast.Store)]
            uses = [(path, name.id) for name in names if name.id not in own]
            for node in nodes:
                if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "k":
                    uses.append((ROOT / "kit" / "__init__.py", node.attr))
            for name in [statement.name] if hasattr(statement, "name") else own:
                found[name] = _tokens(statement), uses
    found.pop("PALETTE", None)  # only the colours that are used count
    return found


def source_digest(path: Path, function: str) -> str:
    waiting, seen, texts = [(path, function), (ROOT / "indexing.py", "to_model")], set(), set()
    while waiting:
        source, name = definition = waiting.pop()
        if definition not in seen and name in _definitions(source):
            seen.add(definition)
            tokens, uses = _definitions(source)[name]
            texts.add(ascii([PALETTE.get(token, token) for token in tokens]))
            waiting += uses
    return hashlib.sha256("".join(sorted(texts)).encode()).hexdigest()[:16]


def fingerprint(recipe: Recipe) -> str:
    return source_digest(Path(inspect.getfile(recipe.make)), recipe.make.__name__)
