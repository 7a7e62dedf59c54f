"""Checks the syntax of main.py without running it, and exits with status 2 if it is wrong.

It also imports the library modules that main.py names. That leaves their bytecode cached,
so compiling them is not charged to the program's first run.
"""

import ast
import sys

with open("main.py", "rb") as file:
    source: bytes = file.read()
try:
    compile(source, "main.py", "exec")
except (SyntaxError, ValueError) as error:
    import traceback

    sys.stderr.writelines(traceback.format_exception_only(error))
    sys.exit(2)

names: list[str] = []
for node in ast.walk(ast.parse(source)):
    if isinstance(node, ast.Import):
        names += [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.module:
        names.append(node.module)

for name in names:
    if name.partition(".")[0] in sys.stdlib_module_names:
        try:
            __import__(name)
        except Exception:
            # The program's own import of it will fail in the same way, if it gets that far.
            continue
