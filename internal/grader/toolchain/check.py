"""Checks the syntax of a program and of the local modules that it imports, without running it.

Prints the path of this interpreter.
"""

import os
import sys
from _ast import Import, ImportFrom, PyCF_ONLY_AST  # ast itself is slow to import

root: str = os.path.dirname(sys.argv[1])
checked: "set[str]" = set()


def check(path: str) -> None:
    if path in checked or not os.path.isfile(path):
        return
    checked.add(path)
    with open(path, "rb") as file:
        source = file.read()
    if b"\0" in source:  # as in UTF-16; compile would not say which file
        raise ValueError(path + " holds null bytes")
    compile(source, path, "exec")
    for statement in compile(source, path, "exec", PyCF_ONLY_AST).body:
        if isinstance(statement, Import):
            for alias in statement.names:
                check_module(root, alias.name)
        elif isinstance(statement, ImportFrom):
            base = os.path.join(path, *[".."] * statement.level) if statement.level else root
            for alias in statement.names:
                check_module(os.path.normpath(base), (statement.module or "") + "." + alias.name)


def check_module(folder: str, name: str) -> None:
    for part in filter(None, name.split(".")):
        folder = os.path.join(folder, part)
        check(folder + ".py")
        check(os.path.join(folder, "__init__.py"))


try:
    check(sys.argv[1])
except (SyntaxError, ValueError) as error:
    import traceback

    sys.exit("".join(traceback.format_exception_only(type(error), error)))
sys.stdout.buffer.write(os.fsencode(sys.executable))
