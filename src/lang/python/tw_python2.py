"""Rewrites LeetCode's Python 2 so that it means the same in Python 3. Every line keeps its number.

What the rewritten code calls is in tw_driver_python2.py.
"""

from __future__ import annotations

import ast
import io
import re
import tokenize

RUNTIME = "tw_driver_python2"
# A source that uses one of these and does not define it can only be Python 2.
OLD_NAMES = {"xrange", "unichr", "long", "unicode", "basestring", "cmp"}
# These are still built in, with another meaning.
CHANGED_NAMES = {"range", "map", "filter", "zip", "round", "sorted"}
OLD_ATTRIBUTES = {
    "iteritems": "items",
    "iterkeys": "keys",
    "itervalues": "values",
    "has_key": "__contains__",
    "maxint": "maxsize",
    "izip_longest": "zip_longest",
}
OLD_ITERTOOLS = {"izip", "imap", "ifilter"}
NEW_SYNTAX = (ast.AnnAssign, ast.JoinedStr, ast.Nonlocal, ast.NamedExpr, ast.YieldFrom)
NEW_NAMES = {"cache", "lru_cache", "accumulate", "pairwise", "zip_longest", "isqrt", "comb"}


def with_print_calls(text: str) -> str:
    """Puts brackets round what each `print` statement prints."""
    lines = text.split("\n")
    tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    for at in reversed(range(len(tokens) - 1)):
        is_bare = tokens[at].string == "print" and tokens[at - 1].string != "."
        if is_bare and tokens[at + 1].string != "(":
            ends = (it for it in tokens[at:] if it.type == tokenize.NEWLINE or it.string == ";")
            statement = tokens[at : tokens.index(next(ends, tokens[-1]), at)]
            last = [it for it in statement if it.type != tokenize.COMMENT][-1]
            for (row, column), bracket in ((last.end, ")"), (tokens[at].end, "(")):
                lines[row - 1] = lines[row - 1][:column] + bracket + lines[row - 1][column:]
    return "\n".join(lines)


def parse_old(text: str, name: str) -> ast.Module | None:
    """For a source that Python 3 refuses. Its tabs count as in Python 2."""
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(8), text)
    try:
        tree = ast.parse(with_print_calls(text), name)
    except (SyntaxError, tokenize.TokenError):
        return None
    return None if has_new_features(tree) else tree


def names_in(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The names that a source uses, and those of them that it never defines."""
    used: set[str] = set()
    defined: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.id)
        defined.update(getattr(node, field, "") for field in ("name", "asname", "arg"))
    return used, used - defined


def attributes_in(tree: ast.Module) -> set[str]:
    return {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}


def has_new_features(tree: ast.Module) -> bool:
    def is_new(node: ast.AST) -> bool:
        is_typed = getattr(node, "annotation", None) or getattr(node, "returns", None)
        return bool(is_typed) or isinstance(node, NEW_SYNTAX)

    borrowed = names_in(tree)[1] | attributes_in(tree)
    methods = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    stored = (it for it in ast.walk(tree) if isinstance(getattr(it, "ctx", None), ast.Store))
    own = methods | {getattr(node, "attr", "") for node in stored}
    return any(map(is_new, ast.walk(tree))) or bool(NEW_NAMES & borrowed - own)


def is_old(tree: ast.Module, text: str) -> bool:
    """The site's Python 2 template derives each class from `object`, and its other does not."""
    if has_new_features(tree) or re.match(r"#!.*(python|pypy)3", text):
        return False
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    called = [node for node in classes if node.name == "Solution"][-1:] or classes[-1:]
    return (
        any(getattr(base, "id", "") == "object" for node in called for base in node.bases)
        or bool(OLD_NAMES & names_in(tree)[1])
        or bool(attributes_in(tree) & {*OLD_ATTRIBUTES, *OLD_ITERTOOLS})
    )


def from_runtime(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(RUNTIME, ast.Load()), name, ast.Load())


def calling(name: str, argument: ast.expr) -> ast.Call:
    return ast.copy_location(ast.Call(from_runtime(name), [argument], []), argument)


class Rewriter(ast.NodeTransformer):
    def __init__(self, floors: bool) -> None:
        self.floors = floors

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self.floors and isinstance(node.op, ast.Div):
            node.right = calling("Divisor", node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self.floors and isinstance(node.op, ast.Div):
            node.value = calling("Divisor", node.value)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in OLD_ITERTOOLS:
            return ast.copy_location(from_runtime(node.attr), node)
        node.attr = OLD_ATTRIBUTES.get(node.attr, node.attr)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        method = getattr(node.func, "attr", "")
        self.generic_visit(node)
        if method in ("keys", "values", "items"):
            return calling("listed", node)
        if method in ("iterkeys", "itervalues", "iteritems"):
            return calling("iterated", node)
        compares = node.args or any(each.arg == "cmp" for each in node.keywords)
        if isinstance(node.func, ast.Attribute) and method == "sort" and compares:
            node.func = calling("sort_of", node.func.value)
        return node


def rewrite(tree: ast.Module) -> list[ast.stmt]:
    """Changes the tree, and gives the statements that must come before it."""
    futures = [it for it in tree.body if isinstance(it, ast.ImportFrom)]
    futures = [it for it in futures if it.module == "__future__"]
    Rewriter(floors=all(each.name != "division" for it in futures for each in it.names)).visit(tree)
    ast.fix_missing_locations(tree)
    names = names_in(tree)[0] & (OLD_NAMES | CHANGED_NAMES | OLD_ITERTOOLS)
    imports = "".join(f"\nfrom {RUNTIME} import {name}" for name in sorted(names))
    return ast.parse(f"import {RUNTIME}{imports}").body
