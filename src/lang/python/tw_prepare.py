"""Compiles a Python solution and its driver, so that a run starts from bytecode.

Usage: tw_prepare.py SOURCE [CLASS ENTRY...], where CLASS is empty for a plain function.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib
import marshal
import os
import py_compile
import sys
import traceback
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SUPPLIED = "tw_supplied.py"
PYTHON_2_NOTE = (
    "it ran as LeetCode's Python 2, where / on two integers rounds down; "
    "if it is Python 3, start the file with #!/usr/bin/env python3"
)
SCALARS = {"int": "int128", "bool": "bool", "str": "string"}


def assigns_to(name: str, statement: ast.Assign) -> bool:
    return any(getattr(target, "id", "") == name for target in statement.targets)


def names_of(path: str) -> dict[str, Any]:
    """Loads a module by its path, since this folder holds the user's and so is not searched."""
    names: dict[str, Any] = {}
    with open(path, encoding="utf-8") as file:
        exec(file.read(), names)
    return names


def parsed(source: str) -> tuple[ast.Module, list[ast.stmt]]:
    """The source as Python 3, and what must come before it if it was the site's Python 2."""
    # The judge has made it UTF-8, whatever a coding line may say.
    with open(source, encoding="utf-8") as file:
        text = file.read()
    if not os.path.exists(SUPPLIED):
        return ast.parse(text, source), []
    python2 = names_of("tw_python2.py")
    try:
        tree = ast.parse(text, source)
        if not python2["is_old"](tree, text):
            return tree, []
    except SyntaxError:
        tree = python2["parse_old"](text, source)
        if tree is None:
            raise
    with open("thumbwar.tries", "w", encoding="utf-8") as notes:
        notes.write(PYTHON_2_NOTE)
    return tree, python2["rewrite"](tree)


def trimmed(body: list[ast.stmt], called: str) -> list[ast.stmt]:
    """Leaves out the tests of `called`, and tells the judge their lines."""
    kept: list[ast.stmt] = names_of("tw_trim.py")["without_tests"](body, called)
    with open("tw_left_out", "w", encoding="utf-8") as out:
        out.writelines(f"{each.lineno} {each.end_lineno}\n" for each in body if each not in kept)
    return kept


def supplied(tree: ast.Module) -> list[ast.stmt]:
    """What the problem's site puts before a source, less the imports that it does not use."""
    with open(SUPPLIED, encoding="utf-8") as file:
        statements = ast.parse(file.read()).body
    used = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)} - set(vars(builtins))
    for statement in statements:
        if isinstance(statement, ast.Import):
            statement.names = [each for each in statement.names if each.name in used]
        elif isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
            module = importlib.import_module(str(statement.module))
            public = used.intersection(getattr(module, "__all__", vars(module)))
            statement.names = [ast.alias(name, None) for name in sorted(public) if name[0] != "_"]
    return [ast.fix_missing_locations(it) for it in statements if getattr(it, "names", True)]


def annotated(node: ast.AST | None) -> tuple[str, list[bool]]:
    """The judge's name for a type, and whether each level of it is a tuple."""
    item: ast.AST | None = None
    if isinstance(node, ast.Subscript):
        item = node.slice
        node = node.value
        # Python 3.8 wraps the subscript in an Index.
        if type(item).__name__ == "Index":
            item = next(ast.iter_child_nodes(item))
    name = str(getattr(node, "id", getattr(node, "attr", ""))).lower()
    if name not in ("list", "tuple", "sequence"):
        return SCALARS.get(name, "any"), []
    items: list[ast.AST | None] = list(item.elts) if isinstance(item, ast.Tuple) else [item]
    kinds = [annotated(each) for each in items if not isinstance(each, ast.Constant)]
    inner, tuples = kinds[0] if kinds and kinds.count(kinds[0]) == len(kinds) else ("any", [])
    return inner + "[]", [name == "tuple", *tuples]


def describe(body: list[ast.stmt], owner: str, entry: str) -> tuple[str, str, list[list[bool]]]:
    """The entry's name, its signature, and which levels of each parameter are tuples."""
    classes = [each for each in body if isinstance(each, ast.ClassDef) and each.name == owner]
    name, found, skipped = "__init__" if entry == "new" else entry, None, 0
    for statement in classes[-1].body if classes else body:
        if isinstance(statement, ast.FunctionDef) and statement.name == name:
            decorators = [getattr(each, "id", "") for each in statement.decorator_list]
            found, skipped = statement.args, int(bool(owner) and "staticmethod" not in decorators)
        elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
            found = statement.value.args if assigns_to(name, statement) else found
    if found is None:
        return entry, "any\n...", []
    types = [annotated(each.annotation) for each in (found.posonlyargs + found.args)[skipped:]]
    required = len(types) - len(found.defaults)
    lines = [name + ("" if at < required else "=") for at, (name, _) in enumerate(types)]
    signature = "\n".join(["any", *lines, *(["..."] if found.vararg else []), "hints"])
    return entry, signature, [tuples for _, tuples in types]


def main() -> None:
    source, *target = sys.argv[1:]
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    try:
        tree, for_python2 = parsed(source)
        code = compile(tree, source, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    function = None
    if target:
        owner, *entries = target
        tree.body = trimmed(tree.body, owner or entries[0])
        if os.path.exists(SUPPLIED):
            futures = [getattr(each, "module", "") == "__future__" for each in tree.body]
            start = len(futures) - futures[::-1].index(True) if any(futures) else 0
            tree.body[start:start] = supplied(tree) + for_python2
        # The site's Python does not evaluate annotations, so they may name what is defined later.
        flags = __future__.annotations.compiler_flag if os.path.exists(SUPPLIED) else 0
        code = compile(tree, source, "exec", flags, dont_inherit=True)
        described = [describe(tree.body, owner, entry) for entry in entries]
        function = owner, described, os.path.exists(SUPPLIED)
    with open("tw_code", "wb") as out:
        marshal.dump((code, function), out)
    py_compile.compile("tw_driver.py", "tw_driver.pyc", doraise=True)


main()
