"""A state as nested tables, so that a scene can give only what differs, down to one setting."""

from collections.abc import Iterator
from typing import Any

import msgspec

Table = dict[str, Any]


def table_of(record: msgspec.Struct) -> Table:
    """With every default written out."""
    return {
        name: table_of(value) if isinstance(value, msgspec.Struct) else msgspec.to_builtins(value)
        for name, value in msgspec.structs.asdict(record).items()
    }


def merged(base: Table, changes: Table) -> Table:
    return base | {
        name: merged(base[name], value) if _both_tables(base.get(name), value) else value
        for name, value in changes.items()
    }


def differences(base: Table, table: Table, prefix: str) -> Iterator[tuple[str, Any]]:
    """The dotted keys and values that turn `base` into `table`."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from differences(base.get(name) or {}, value, f"{prefix}.{name}")
        elif _comparable(value) != _comparable(base.get(name)):
            yield f"{prefix}.{name}", value


def _both_tables(one: object, other: object) -> bool:
    return isinstance(one, dict) and isinstance(other, dict)


def _comparable(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
