"""Outlines what a loaded module defines, as cache.Outline has it."""

import inspect
import os
import re
import sys
from datetime import timedelta
from types import ModuleType

OPERATORS = {
    "__setitem__": "{cache}[$1] = $2",
    "__getitem__": "{cache}[$1]",
    "__delitem__": "del {cache}[$1]",
    "__contains__": "$1 in {cache}",
    "__len__": "len({cache})",
}
FACTORY = re.compile(r"(create|make|new|build)_\w*(cache|lru)$", re.I)
CALLBACK = re.compile(r"on_|.*callback", re.I)
LIBRARY = os.path.dirname(os.__file__)
Described = "dict[str, object]"


def is_users(kind: type) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return file is not None and (not file.startswith(LIBRARY) or "-packages" in file)


def type_of(param: inspect.Parameter) -> str:
    stated = param.annotation
    if stated is param.empty:
        default = param.default
        return "span" if isinstance(default, timedelta) else "other" if isinstance(default, bool) else ""
    text = stated if isinstance(stated, str) else stated.__name__ if type(stated) is type else str(stated)
    if re.search(r"(?i)callable|\b(list|dict|tuple|set|sequence|mapping|iterable|bool)\b", text):
        return "object"
    for pattern, found in (
        (r"\b(Any|object|Hashable)\b|~|^_?[A-Z]{1,2}\b", ""),
        (r"\b(int|float)\b", "" if re.search(r"\bstr\b", text) else "number"),
        (r"\btimedelta\b", "span"),
        (r"\b(str|bytes)\b", "text"),
    ):
        if re.search(pattern, text):
            return found
    return "object"


def options_class(param: inspect.Parameter, names: Described) -> "type | None":
    if re.search(r"conf|option|setting", param.name):
        for word in re.findall(r"\w+", str(param.annotation)):
            if inspect.isclass(names.get(word)) and is_users(names[word]):
                return names[word]
    return None


def describe_param(param: inspect.Parameter, names: Described) -> Described:
    kind, optional = type_of(param), param.default is not param.empty
    form = "timedelta(seconds=$1)" if kind == "span" else "$1.encode()" if param.annotation in (bytes, "bytes") else "$1"
    described = {"name": param.name, "type": kind, "optional": optional}
    options = options_class(param, names)
    if options:
        described["fields"], form = params_of(options, names), options.__name__ + "($1)"
    if CALLBACK.match(param.name):
        described["filler"] = "lambda *_: None"
    elif param.name in ("name", "prefix", "namespace"):
        described["filler"] = '"cache"'
    described["named"] = param.kind == param.KEYWORD_ONLY or optional and param.kind != param.POSITIONAL_ONLY
    return dict(described, form=param.name + "=" + form if described["named"] else form)


def undecorated(function: object) -> object:
    """Sees through a decorator that does not say what it wraps."""
    if inspect.isfunction(function) and function.__code__.co_flags & inspect.CO_VARARGS and function.__code__.co_argcount < 2:
        held = [value for value in inspect.getclosurevars(function).nonlocals.values() if inspect.isfunction(value)]
        return undecorated(held[0]) if len(held) == 1 else function
    return function


def params_of(function: object, names: Described, skip: int = 0) -> "list[Described]":
    try:
        params = list(inspect.signature(undecorated(function)).parameters.values())[skip:]
    except (TypeError, ValueError):  # it is written in C
        return []
    return [describe_param(param, names) for param in params if param.kind not in (param.VAR_POSITIONAL, param.VAR_KEYWORD)]


def describe(name: str, function: object, owner: str, names: Described, skip: int = 0) -> Described:
    form = OPERATORS.get(name, "{cache}." + name + "($*)").replace("{cache}.", owner and owner + ".").replace("{cache}", owner)
    if inspect.iscoroutinefunction(function):
        form = "await " + form
    return {"name": name, "form": form, "params": params_of(function, names, skip)}


def methods_of(kind: type, owner: str, names: Described) -> "list[Described]":
    """Leaves out what is inherited from a library: dict.get would pass the cache's own code by."""
    members: Described = {}
    for base in filter(is_users, reversed(kind.__mro__)):
        members.update(vars(base))
    methods = []
    for name, member in members.items():
        if isinstance(member, property):
            methods.append({"name": name, "form": owner + "." + name, "params": []})
        elif inspect.isfunction(member) or isinstance(member, (classmethod, staticmethod)):
            methods.append(describe(name, getattr(kind, name), owner, names, int(inspect.isfunction(member))))
    if "__setitem__" in members and "__getitem__" not in members and issubclass(kind, dict):
        methods.append({"name": "__getitem__", "form": owner + "[$1]", "params": [{"name": "key"}]})
    # A mapping's own get is only a way into its operator, and may skip what that does.
    if "__getitem__" in members and "__setitem__" in members and not {"set", "put"} & set(members):
        methods = [method for method in methods if method["name"] != "get" or issubclass(kind, dict)]
    return methods


def methods_of_object(value: object, owner: str, names: Described) -> "list[Described]":
    fields = getattr(value, "__dict__", {})
    own = [describe(name, field, owner, names) for name, field in fields.items() if inspect.isfunction(field)]
    return own + methods_of(type(value), owner, names)


def made_by(factory: object, names: Described) -> object:
    try:
        return factory(*[100 for param in params_of(factory, names) if not param["optional"]])
    except Exception:
        return None


def outlines(module: ModuleType, path: str) -> "list[Described]":
    names, found, functions = vars(module), [], []
    # A package's __init__.py may only name what its other files define.
    prefix = module.__name__ + ("" if path.endswith("__init__.py") else "\0")
    for name, value in list(names.items()):
        is_own = (str(getattr(value, "__module__", "")) + "\0").startswith(prefix)
        if name.startswith("__") or inspect.ismodule(value):
            continue
        if inspect.isclass(value):
            if is_own and value.__name__ == name:
                maker = describe(name, value.__init__, "", names, 1)
                found.append({"name": name, "makers": [maker], "methods": methods_of(value, "{cache}", names)})
        elif inspect.isfunction(value) and is_own:
            functions.append(describe(name, value, "", names))
            made = made_by(value, names) if FACTORY.match(name) else None
            if made is not None and type(made).__name__ not in names:
                found.append({"name": name, "makers": functions[-1:], "methods": methods_of_object(made, "{cache}", names)})
        elif is_own and not callable(value):
            found.append({"name": name, "methods": methods_of_object(value, name, names)})
    return found + [{"name": os.path.basename(path)[:-3], "methods": functions}]
