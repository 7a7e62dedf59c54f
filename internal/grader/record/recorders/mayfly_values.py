"""Shows variables as text and linked lists as their nodes, in bounded time and without calling the program's own code.

values.mjs does the same for JavaScript, with the same limits.
"""

import re
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice
from types import MemberDescriptorType, ModuleType

MAX_DEPTH = 4
MAX_ITEMS = 20
MAX_STRING = 80
MAX_TEXT = 500
MAX_VARIABLES = 100
MAX_JOINED = 1 << 16
MAX_NODES = 64
CUT = "…"

FORWARD = re.compile(r"_*(next|nxt|newer|after)(_?node)?$", re.I)
BACKWARD = re.compile(r"_*(prev|previous|prv|older|before)(_?node)?$", re.I)
BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
SCALARS = (type(None), bool, int, float, str, bytes, bytearray)
# A library's types that stand for one value, and whose own repr is short.
PLAIN_MODULES = ("datetime", "decimal", "fractions", "itertools")


class Lister:
    """Lists the variables of one scope after another, given the names of the learner's modules."""

    def __init__(self, modules: "set[object]") -> None:
        self.modules = modules
        self.listed: "set[int]" = set()
        self.shown: "set[int]" = set()
        self.room = 0
        # The nodes of linked lists, which are numbered from 1 as they are met.
        self.nodes: "list[object]" = []
        self.numbers: "dict[int, int]" = {}
        self.described = 0

    def values(self, names: "dict[str, object]") -> "list[dict[str, object]]":
        values: "list[dict[str, object]]" = []
        earlier = set(self.listed)
        for name, value in names.items():
            repeated = id(value) in earlier or name == "self" and id(value) in self.shown
            if not name.startswith("__") and not repeated:
                self.add(values, name, value, 0)
        if len(values) > MAX_VARIABLES:
            values[MAX_VARIABLES:] = [{"name": CUT, "text": "{} more".format(len(values) - MAX_VARIABLES)}]
        return values

    def add(self, values: "list[dict[str, object]]", name: str, value: object, depth: int) -> None:
        if isinstance(value, type) and value.__module__ in self.modules and not issubclass(value, Enum):
            self.listed.add(id(value))
            for field, inner in vars(value).items():
                if not field.startswith("_") and not hasattr(type(inner), "__get__"):
                    self.add(values, name + "." + field, inner, MAX_DEPTH)
            return
        if not self.is_data(value):
            return
        if not isinstance(value, SCALARS + (tuple, Enum)):
            self.listed.add(id(value))
        # The store is often an instance that holds another. Each of their fields gets a line.
        if depth < 2 and self.is_instance(value) and not is_node(value):
            self.shown.add(id(value))
            for field, inner in islice(fields(value).items(), MAX_VARIABLES):
                self.add(values, name + "." + field, inner, depth + 1)
            return
        self.room = MAX_TEXT
        text = shorten(self.show(value, ()))
        self.room = MAX_TEXT
        holders = list(self.holders(name, value, 0))
        values.append({"name": name, "text": text, "joined": joined(value, 2), "holders": holders, "nodes": self.new_nodes()})

    def holders(self, name: str, value: object, depth: int) -> "Iterator[dict[str, object]]":
        """Finds what points at a node: the variable itself, or its fields and entries."""
        self.room -= 1
        if isinstance(value, SCALARS) or depth == MAX_DEPTH or self.room < 0:
            return
        members: "Iterable[tuple[str, object]]" = ()
        if isinstance(value, dict):
            members = (("[{}]".format(self.show(key, ())), inner) for key, inner in dict.items(value))
        elif isinstance(value, (list, tuple)):
            items = (list if isinstance(value, list) else tuple).__iter__(value)
            members = (("[{}]".format(i), inner) for i, inner in enumerate(items))
        elif self.is_instance(value) and is_node(value):
            yield {"name": name, "node": self.number(value)}
        elif self.is_instance(value):
            members = (("." + field, inner) for field, inner in fields(value).items())
        for suffix, inner in islice(members, MAX_NODES):
            yield from self.holders(name + suffix, inner, depth + 1)

    def number(self, node: object) -> int:
        if node is not None and id(node) not in self.numbers:
            self.nodes.append(node)
            self.numbers[id(node)] = len(self.nodes)
        return self.numbers.get(id(node), 0)

    def new_nodes(self) -> "list[dict[str, object]]":
        """Describes the nodes that were met since the last call, and all that they lead to."""
        found = []
        while self.described < min(len(self.nodes), MAX_NODES):
            node = self.nodes[self.described]
            self.described += 1
            self.room = MAX_TEXT
            text = self.show_instance(node, (id(node),)) if self.is_instance(node) else self.show(node, ())
            described: "dict[str, object]" = {"number": self.described, "text": shorten(text)}
            for way, field in (("next", link(node, FORWARD)), ("prev", link(node, BACKWARD))):
                if field:
                    described[way] = {"field": field, "to": self.number(fields(node)[field])}
            found.append(described)
        return found

    def is_instance(self, value: object) -> bool:
        kind = type(value)
        own = kind.__module__ in self.modules or kind.__name__ == "SimpleNamespace"
        return own and not isinstance(value, (type, dict, Enum, *SCALARS, *BRACKETS))

    def is_data(self, value: object) -> bool:
        if isinstance(value, dict):  # unless it is a table of handlers
            return not value or not all(map(callable, islice(dict.values(value), MAX_ITEMS)))
        if self.is_instance(value) or isinstance(value, (Enum, *SCALARS, *BRACKETS)):
            return True
        return type(value).__module__ in PLAIN_MODULES and not isinstance(value, ModuleType)

    def show(self, value: object, path: "tuple[int, ...]") -> str:
        """Shows a value that lies within the objects of the path."""
        self.room -= 1
        if isinstance(value, Enum):
            return "{}.{}".format(type(value).__name__, value.name)
        if isinstance(value, SCALARS):
            return show_scalar(value)
        if id(value) in path:
            return "<cycle>"
        if len(path) >= MAX_DEPTH or self.room < 0:
            return CUT
        self.shown.add(id(value))
        inside = path + (id(value),)
        if isinstance(value, dict):
            kind = OrderedDict if isinstance(value, OrderedDict) else dict
            pairs = islice(kind.items(value), MAX_ITEMS)
            items = [self.show(key, inside) + ": " + self.show(inner, inside) for key, inner in pairs]
            return "{" + listing(items, kind.__len__(value)) + "}"
        for kind, (left, right) in BRACKETS.items():
            if isinstance(value, kind):
                items = [self.show(inner, inside) for inner in islice(kind.__iter__(value), MAX_ITEMS)]
                if kind in (set, frozenset) and not items:
                    return "set()"
                return left + listing(items, kind.__len__(value)) + right
        if not self.is_instance(value):
            return repr(value) if type(value).__module__ in PLAIN_MODULES else "<{}>".format(type(value).__name__)
        # Each node of a doubly linked list is in a table too, which would repeat the list for each key.
        if link(value, FORWARD) and not (path and link(value, BACKWARD)):
            return self.show_chain(value, inside)
        return self.show_instance(value, inside)

    def show_instance(self, value: object, path: "tuple[int, ...]") -> str:
        links = (link(value, FORWARD), link(value, BACKWARD))
        own = [(name, inner) for name, inner in fields(value).items() if name not in links]
        items = [name + "=" + self.show(inner, path) for name, inner in own[:MAX_ITEMS]]
        return "{}({})".format(type(value).__name__, listing(items, len(own)))

    def show_chain(self, node: object, path: "tuple[int, ...]") -> str:
        """Follows a linked list forwards."""
        field = link(node, FORWARD)
        parts: "list[str]" = []
        numbers: "dict[int, int]" = {}
        while node is not None:
            if id(node) in numbers:
                parts.append("<back to node {}>".format(numbers[id(node)]))
                break
            if len(parts) == MAX_ITEMS:
                parts.append(CUT)
                break
            self.shown.add(id(node))
            parts.append(self.show_instance(node, path + (id(node),) if parts else path))
            numbers[id(node)] = len(parts)
            node = fields(node).get(field)
        return " → ".join(parts)


def fields(value: object) -> "dict[str, object]":
    found: "dict[str, object]" = {}
    for kind in type(value).__mro__:
        for name, slot in vars(kind).items():
            if isinstance(slot, MemberDescriptorType) and not name.startswith("__"):
                try:
                    found[name] = slot.__get__(value)
                except AttributeError:
                    pass  # not set yet
    try:
        found.update(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        pass  # it has only slots
    return found


def link(value: object, names: "re.Pattern[str]") -> str:
    """Returns the field by which a node points to its neighbour, or nothing."""
    for name, inner in fields(value).items():
        if names.match(name) and (inner is None or not isinstance(inner, (dict, *SCALARS, *BRACKETS))):
            return name
    return ""


def is_node(value: object) -> bool:
    """A last sentinel may have no field but the one that leads back."""
    return bool(link(value, FORWARD)) or fields(value).get(link(value, BACKWARD)) is not None


def shorten(text: str) -> str:
    return text[:MAX_TEXT] + CUT if len(text) > MAX_TEXT else text


def listing(items: "list[str]", total: int) -> str:
    more = ["{} {} more".format(CUT, total - len(items))] if total > len(items) else []
    return ", ".join(items + more)


def show_scalar(value: object) -> str:
    if isinstance(value, (str, bytes, bytearray)) and len(value) > MAX_STRING:
        return repr(value[:MAX_STRING]) + CUT
    if isinstance(value, int) and value.bit_length() > 3 * MAX_STRING:
        return "<a number of {} bits>".format(value.bit_length())
    return next(kind for kind in SCALARS if isinstance(value, kind)).__repr__(value)


def joined(value: object, depth: int) -> "str | None":
    """Returns all the text in a string or in lists of strings, by which a buffer is known."""
    if not isinstance(value, (str, bytes, bytearray, list, tuple, deque)) or len(value) > MAX_JOINED:
        return None
    if isinstance(value, (str, bytes, bytearray)):
        return value if isinstance(value, str) else value.decode(errors="replace")
    text = ""
    for inner in value:
        part = joined(inner, depth - 1) if depth else None
        if part is None or len(text) > MAX_JOINED:
            return None
        text += part + " "
    return text
