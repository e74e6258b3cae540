"""Which of a notebook's statements an answer may depend on, judged by the names in them.

It errs on the side of too many, since the cost of that is only a look by the teacher.
"""

import ast
import re
from collections.abc import Collection, Hashable, Mapping
from typing import TypeVar

Step = TypeVar("Step", bound=Hashable)
ANY_NAME = "*"
DEFINES_ANYTHING = {"exec", "globals", "run", "store"}  # functions and magics


def steps_behind(
    name: str,
    statements: Mapping[Step, ast.stmt],
    unfinished: Collection[Step],
    fixed: Collection[str],
    known: Collection[str],
) -> list[Step]:
    """The statements that may have a part in the value of `name`.

    An `unfinished` call or loop might have changed anything that it can reach, apart from
    the `fixed` names. A statement such as `from mine import *` counts if it comes after the
    answer, or if the answer uses a name that is not `known`.
    """
    reads = {step: _reads(node) for step, node in statements.items()}
    writes = {step: _writes(node, fixed) for step, node in statements.items()}
    for step in unfinished:
        if isinstance(statements.get(step), (ast.Expr, ast.For, ast.While)):
            functions = [
                reads[other]
                for other, node in statements.items()
                if isinstance(node, ast.FunctionDef) and node.name in reads[step]
            ]
            writes[step] |= reads[step].union(*functions).difference(fixed)
    needed, found = {name}, set[Step]()
    while more := {s for s in statements if s not in found and writes[s] & needed}:
        found |= more
        needed = needed.union(*(reads[step] for step in more))
    order = list(statements)
    is_incomplete = bool(needed.difference(known))
    last = max(
        (i for i, s in enumerate(order) if name in writes[s] - reads[s]), default=-1
    )
    return [
        step
        for index, step in enumerate(order)
        if step in found
        or (ANY_NAME in writes[step] and (is_incomplete or index > last))
    ]


def _reads(node: ast.stmt) -> set[str]:
    """The names that a statement uses, apart from those of its functions and comprehensions."""
    names, local = set(), set()
    for each in ast.walk(node):
        match each:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                names.add(name)
            case ast.arg(name):
                local.add(name)
            case ast.FunctionDef() | ast.comprehension():
                inside = (n for n in ast.walk(each) if isinstance(n, ast.Name))
                local |= {n.id for n in inside if isinstance(n.ctx, ast.Store)}
    return names - local | _in_magic(node)


def _writes(node: ast.AST, fixed: Collection[str]) -> set[str]:
    """The names that a statement binds, or whose objects it changes."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            declared = (n.names for n in ast.walk(node) if isinstance(n, ast.Global))
            return {name}.union(*declared)
        case ast.alias(name, other):
            return {other or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.Attribute(target, _, ast.Store()) | ast.Subscript(
            target, _, ast.Store()
        ):
            return _root(target) - set(fixed)
    names = set[str]().union(*(_writes(n, fixed) for n in ast.iter_child_nodes(node)))
    match node:
        case ast.Call(ast.Attribute(_, "check"), [ast.Constant(str(name)), *_]):
            return names | {name}
        case ast.Call(ast.Name(name)) if name in DEFINES_ANYTHING:
            return {ANY_NAME}
        case ast.Expr(
            ast.Call(ast.Attribute(_, "run_line_magic"), [ast.Constant(str(name)), *_])
        ):
            return {ANY_NAME} if name in DEFINES_ANYTHING else _in_magic(node)
        case ast.Expr(ast.Call(ast.Attribute(target))):
            return names | _root(target) - set(fixed)
    return names


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _in_magic(node: ast.AST) -> set[str]:
    """IPython has turned the rest of a magic's line into a string."""
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(_, "run_line_magic"), [_, ast.Constant(str(line))])
        ):
            return set(re.findall(r"\w+", line))
    return set()
