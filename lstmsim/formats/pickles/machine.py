"""A pickle is a program for a small stack machine. This machine can only build data.

Where Python would import a name and call it, it writes down the name and the arguments.
`pickletools` parses the instructions, and documents each one.
"""

import math
import pickletools
from collections.abc import Callable
from io import BytesIO
from typing import Any

from lstmsim.formats.pickles.objects import Budget, Pickled, array_values, dtype_code, item_size

_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_SHORT_TUPLES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
_LITERALS = {
    *("INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "BINFLOAT"),
    *("UNICODE", "SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8"),
    *("SHORT_BINBYTES", "BINBYTES", "BINBYTES8", "BYTEARRAY8"),
}
# Larger numbers can be chosen to share one hash, which makes a dictionary quadratic.
_LARGEST_KEY = 2**60


def load(
    stream: BytesIO, budget: Budget, persistent: Callable[[Any], object] = lambda key: None
) -> Any:
    """The next pickle in a stream. `persistent` gives what a pickle keeps outside itself."""
    return _Machine(stream, persistent, budget).run()


class _Machine:
    def __init__(self, stream: BytesIO, persistent: Callable[[Any], object], budget: Budget):
        self.stream, self.persistent, self.budget = stream, persistent, budget
        self.stack: list[Any] = []
        self.marks: list[int] = []
        self.memo: dict[int, Any] = {}

    def run(self) -> Any:
        stack, memo = self.stack, self.memo
        for instruction, argument, _ in pickletools.genops(self.stream):
            self.budget.spend(1)
            name = instruction.name
            if name in _LITERALS:
                stack.append(argument)
            elif name in ("MEMOIZE", "BINPUT", "LONG_BINPUT", "PUT"):
                memo[len(memo) if argument is None else int(argument) % _LARGEST_KEY] = stack[-1]
            elif name in ("BINGET", "LONG_BINGET", "GET"):
                stack.append(memo[int(argument or 0)])
            elif name not in ("PROTO", "FRAME", "STOP", "READONLY_BUFFER"):
                self._execute(name, argument)
        return stack.pop()

    def _execute(self, name: str, argument: Any) -> None:
        push = self.stack.append
        match name:
            case "MARK":
                self.marks.append(len(self.stack))
            case "NONE" | "NEWTRUE" | "NEWFALSE":
                push(_CONSTANTS[name])
            case "STRING" | "BINSTRING" | "SHORT_BINSTRING":  # Python 2's text and bytes alike
                push(argument.encode("latin-1").decode(errors="surrogateescape"))
            case "EMPTY_TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3":
                push(tuple(self._take(_SHORT_TUPLES[name])))
            case "TUPLE":
                push(tuple(self._take_marked()))
            case "EMPTY_LIST" | "LIST":
                push(self._take_marked() if name == "LIST" else [])
            case "EMPTY_DICT" | "DICT":
                push(_fill({}, self._take_marked() if name == "DICT" else []))
            case "EMPTY_SET" | "FROZENSET":
                push(Pickled("set", items=self._take_marked() if name == "FROZENSET" else []))
            case "APPEND" | "APPENDS" | "ADDITEMS":
                items = self._take(1) if name == "APPEND" else self._take_marked()
                target = self.stack[-1]
                (target.items if isinstance(target, Pickled) else target).extend(items)
            case "SETITEM" | "SETITEMS":
                items = self._take(2) if name == "SETITEM" else self._take_marked()
                target = self.stack[-1]
                _fill(target.entries if isinstance(target, Pickled) else target, items)
            case "GLOBAL":
                push(self._named(*argument.split(" ", 1)))
            case "STACK_GLOBAL":
                push(self._named(*self._take(2)))
            case "REDUCE" | "NEWOBJ" | "NEWOBJ_EX":
                function, arguments, *_ = self._take(3 if name == "NEWOBJ_EX" else 2)
                push(self._result_of(function, arguments))
            case "BUILD":
                self._set_state(self.stack.pop(), self.stack[-1])
            case "BINPERSID":
                push(self.persistent(self.stack.pop()))
            case "POP":
                (self.marks if self.marks[-1:] == [len(self.stack)] else self.stack).pop()
            case "POP_MARK":
                self._take_marked()
            case _:
                raise ValueError(f"pickle instruction {name}")

    def _take(self, count: int) -> list[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def _take_marked(self) -> list[Any]:
        return self._take(len(self.stack) - self.marks.pop())

    def _named(self, module: str, name: str) -> Pickled:
        return Pickled(".".join((module[:100], name[:100])))

    def _result_of(self, function: Pickled, arguments: tuple[Any, ...]) -> object:
        """What stands for `function(*arguments)`. A few calls only spell a plain value."""
        match function.name.replace("._core.", ".core."), arguments:
            case "collections.OrderedDict", [list(pairs)]:  # as Python 2 wrote it
                self.budget.spend(len(pairs))
                return _fill({}, [part for key, value in pairs for part in (key, value)])
            case "collections.OrderedDict" | "collections.defaultdict", _:
                return {}
            case "_codecs.encode", [str(text), "latin1"]:  # bytes, before protocol 3
                self.budget.spend(len(text) // 64)
                return text.encode("latin-1")
            case "numpy.core.multiarray.scalar", [dtype, content]:
                return next(iter(array_values(dtype, content, self.budget)), None)
            case "copy_reg._reconstructor" | "copyreg._reconstructor", [Pickled(name=name), *_]:
                return Pickled(name)
        return Pickled(function.name, arguments)

    def _set_state(self, state: Any, target: object) -> None:
        if isinstance(target, Pickled):
            target.state = state
            if target.name.endswith("joblib.numpy_pickle.NumpyArrayWrapper"):
                target.arguments = (self._joblib_content(state),)

    def _joblib_content(self, wrapper: dict[str, Any]) -> object:
        """joblib writes an array into the stream right behind the object that describes it."""
        if dtype_code(wrapper["dtype"])[1] == "O":
            return _Machine(self.stream, self.persistent, self.budget).run()
        if wrapper.get("numpy_array_alignment_bytes"):
            self.stream.read(self.stream.read(1)[0])
        shape = [min(abs(int(size)), _LARGEST_KEY) for size in wrapper["shape"][:32]]
        return self.stream.read(math.prod(shape) * item_size(wrapper["dtype"]))


def _fill(entries: dict[Any, Any], items: list[Any]) -> dict[Any, Any]:
    """Add alternating keys and values. Only plain keys: hashing a nest of tuples may not end."""
    for key, value in zip(items[::2], items[1::2], strict=True):
        if isinstance(key, str) or (isinstance(key, int) and -_LARGEST_KEY < key < _LARGEST_KEY):
            entries.update({key: value})
    return entries
