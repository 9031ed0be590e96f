"""The reference for Python: a page for each public module, and an entry for each public name."""

import dataclasses
import inspect
import sys
import textwrap
from functools import cached_property
from types import ModuleType

from sphinx.pycode import ModuleAnalyzer

import wordclass

_LONGEST_VALUE = 80  # characters; a longer constant is described but not shown
_SEE_ALSO = (
    "The :doc:`glossary </manual/glossary>` explains the terms. The manual also describes "
    ":doc:`the models </manual/models>` and :doc:`the bundled vectors and classes </manual/data>`."
)


def public_modules() -> dict[str, ModuleType]:
    """`wordclass` and the modules that it exports, under the names by which a user reaches them."""
    modules = {"wordclass": wordclass}
    for name in wordclass.__all__:
        value = getattr(wordclass, name)
        if isinstance(value, ModuleType):
            modules[f"wordclass.{name}"] = value
    return modules


def docstring(module: ModuleType, name: str) -> str:
    """A name's own docstring. A constant's is the string on the line after its assignment."""
    value = getattr(module, name)
    if inspect.ismodule(value) or inspect.isclass(value) or callable(value):
        return value.__doc__ or ""
    for home_name, home in list(sys.modules.items()):
        if home_name.startswith("wordclass.") and vars(home).get(name) is value:
            lines = ModuleAnalyzer.for_module(home_name).find_attr_docs().get(("", name))
            if lines:
                return "\n".join(lines)
    return ""


def _members(kind: type) -> list[str]:
    """Directives for a class's methods and properties, without those of pandas or scikit-learn."""
    directives = {}
    for base in kind.__mro__:
        if not base.__module__.startswith("wordclass."):
            continue
        for name, member in vars(base).items():
            # scikit-learn adds methods such as `set_fit_request` to each estimator.
            if name.startswith("_") or name.endswith("_request") or not member.__doc__:
                continue
            if isinstance(member, property | cached_property):
                directives[name] = f"   .. autoproperty:: {name}"
            elif inspect.isfunction(getattr(kind, name)) or isinstance(member, classmethod):
                directives[name] = f"   .. automethod:: {name}"
    return list(directives.values())


def _arguments(kind: type) -> str:
    """A dataclass's arguments, which autodoc would give defaults such as `<factory>`."""
    if not dataclasses.is_dataclass(kind):
        return ""
    arguments = []
    for field in dataclasses.fields(kind):
        if not field.init:
            continue
        default = field.default
        if field.default_factory is not dataclasses.MISSING:
            default = field.default_factory()
        if default is dataclasses.MISSING:
            arguments.append(field.name)
        else:
            arguments.append(f"{field.name}={default!r}")
    return f"({', '.join(arguments)})"


def _constant(module: ModuleType, name: str) -> str:
    """A constant's entry. It shows the value if that is short, and the same on every machine."""
    value = getattr(module, name)
    directive = f".. py:data:: {name}"
    is_plain = isinstance(value, int | float | str | tuple | list | dict)
    if is_plain and len(repr(value)) <= _LONGEST_VALUE and " at 0x" not in repr(value):
        directive += f"\n   :value: {value!r}"
    return f"{directive}\n\n{textwrap.indent(docstring(module, name), '   ')}"


def _link(path: str, module: ModuleType, name: str) -> str:
    summary = docstring(module, name).partition("\n")[0]
    return f"* :doc:`{path}.{name} <{path}.{name}>`: {summary}"


def _entry(path: str, module: ModuleType, name: str) -> str:
    value = getattr(module, name)
    if inspect.isclass(value):
        return "\n\n".join([f".. autoclass:: {path}.{name}{_arguments(value)}", *_members(value)])
    if callable(value):
        return f".. autofunction:: {path}.{name}"
    return _constant(module, name)


def reference_pages() -> dict[str, str]:
    """Each page's place in the site, and its source for autodoc."""
    pages = {}
    for path, module in public_modules().items():
        blocks = [f"{path}\n{'=' * len(path)}", f".. py:module:: {path}"]
        blocks.append(inspect.getdoc(module) or "")
        if module is wordclass:
            blocks.append(_SEE_ALSO)
        names = getattr(module, "__all__", [])
        modules = [name for name in names if inspect.ismodule(getattr(module, name))]
        blocks += [_entry(path, module, name) for name in names if name not in modules]
        if modules:
            blocks.append("Modules\n-------")
            blocks += [_link(path, module, name) for name in modules]
        pages[f"reference/{path}.rst"] = "\n\n".join(blocks) + "\n"
    return pages
