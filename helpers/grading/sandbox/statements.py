"""A cell's top-level statements, and which of the notebook's names each reads and binds."""

import ast
import copy
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager

_STARTS_A_STATEMENT = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b|\Z)", re.MULTILINE)
_MOST_PIECES, _MOST_JOINED = 200, 20


@dataclass(frozen=True)
class Statement:
    source: str
    reads: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()
    # The packages from which it imports.
    imports: frozenset[str] = frozenset()
    # An import or a plain def, which binds names to things that keep no state.
    is_definition: bool = False
    is_broken: bool = False


@lru_cache(maxsize=512)
def statements(cell: str) -> tuple[Statement, ...]:
    """In a cell that does not compile, the lines that do not are a statement of their own."""
    if (whole := _parse(cell)) is not None:
        return whole
    pieces = [piece for piece in _STARTS_A_STATEMENT.split(cell) if piece]
    if len(pieces) > _MOST_PIECES:
        return (Statement(cell, is_broken=True),)
    found: list[Statement] = []
    while pieces:
        # A bracket or a string can carry a statement over lines that start at the margin.
        for count in range(1, min(len(pieces), _MOST_JOINED) + 1):
            if (parsed := _parse("".join(pieces[:count]))) is not None:
                break
        else:
            parsed, count = (Statement(pieces[0], is_broken=True),), 1
        found += parsed
        del pieces[:count]
    return tuple(found)


def _parse(code: str) -> tuple[Statement, ...] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(code)
            lines = python.encode().splitlines(keepends=True)
            nodes = ast.parse(python).body
            return tuple(_describe(*each) for node in nodes for each in _apart(node, lines))
    except Exception:
        # Broken code upsets IPython's tokeniser in more ways than one.
        return None


def _apart(node: ast.stmt, lines: list[bytes]) -> Iterator[tuple[ast.stmt, str]]:
    """The statement and its text. Each name of an import is one, as only one may be missing."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield node, _text_of(node, lines)
        return
    for name in node.names:
        alone = copy.copy(node)
        alone.names = [name]
        yield alone, ast.unparse(alone)


def _text_of(node: ast.stmt, lines: list[bytes]) -> str:
    """As it was typed, since a diagnosis quotes it, and a semicolon after it hides its value."""
    decorators = getattr(node, "decorator_list", [])
    own = lines[min(n.lineno for n in (node, *decorators)) - 1 : node.end_lineno]
    last, rest = own[-1][: node.end_col_offset], own[-1][node.end_col_offset :]
    text = b"".join([*own[:-1], last])[node.col_offset :].decode()
    return f"{text};" if rest.lstrip().startswith(b";") else text


def _describe(node: ast.stmt, source: str) -> Statement:
    table = symtable.symtable(source, "cell", "exec")
    reads = frozenset(_global_names(table)) | frozenset(re.findall(r"@(\w+)", source))
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    inner = list(ast.walk(node))
    changed = {name for name in map(_changed_in_part, inner) if name in reads}
    changed |= {name for part in inner if isinstance(part, ast.Global) for name in part.names}
    return Statement(
        source,
        reads,
        frozenset(binds | changed),
        frozenset(name.partition(".")[0] for part in inner for name in _imported(part)),
        is_definition=_is_definition(node) and not changed,
    )


def _is_definition(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return isinstance(node, ast.Import | ast.ImportFrom)
    defaults = filter(None, [*node.args.defaults, *node.args.kw_defaults])
    return not node.decorator_list and all(map(_is_stateless, defaults))


def _is_stateless(default: ast.expr) -> bool:
    """A literal, but not an empty list or dict, which may be there to remember earlier calls."""
    try:
        return ast.literal_eval(default) not in ([], {}, set())
    except ValueError:
        return False


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def _changed_in_part(node: ast.AST) -> str:
    """`table`, given the target of `table["a"] = 1` or of `table.loc[0] = 1`."""
    if not isinstance(node, ast.Attribute | ast.Subscript) or isinstance(node.ctx, ast.Load):
        return ""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    at_top = table.get_type() == "module"
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (at_top or symbol.is_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _global_names(child)
