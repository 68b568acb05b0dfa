"""Which modules of a weights-only file make its head, and what stands between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from lstmsim.formats.importers.chains import OVER_TIME, head_of
from lstmsim.formats.importers.findings import Findings
from lstmsim.formats.importers.parts import Hints, Part, Recurrent, in_order, numbering
from lstmsim.nn.cell import Layer
from lstmsim.nn.head import Head
from lstmsim.nn.operations import FinalStates, Operation

Order = tuple[Part, ...]

_ATTENTION_NAME = re.compile(r"att(n|en)|(?<![a-z])att(?![a-z])", re.IGNORECASE)
_FRONT_NAME = re.compile(r"(?<![a-z])(in(?![a-z])|input|into|pre(?!d)|proj|emb|enc)", re.IGNORECASE)
_IN_A_LIST = re.compile(r"\.\d+$")
_LONGEST_HEAD = 16
_MOST_ORDERS_TRIED = 1_100


def fitting_orders(stack: Sequence[Recurrent], parts: Sequence[Part]) -> list[Order]:
    """Each way to chain modules after the stack that skips none which must belong to it."""
    width = stack[-1].outputs
    if any(_ATTENTION_NAME.search(part.name) and width in part.sizes for part in parts):
        return []
    usable = [part for part in in_order(parts) if part.inputs and not part.looks_like_embedding]
    tried = list(islice(_orders((), width, usable), _MOST_ORDERS_TRIED))
    if len(tried) == _MOST_ORDERS_TRIED:
        return []
    behind = {part for part in usable if not _could_be_in_front(part, stack)}
    kept: dict[Order, set[Part]] = {}
    for order in sorted(tried, key=len, reverse=True):
        own = set(order)
        skips_some = any(own < other and (other - own) & behind for other in kept.values())
        if any(part.matrix for part in order) and not skips_some:
            kept[order] = own
    return list(kept)


def likely_order(
    orders: Sequence[Order], stack: Sequence[Recurrent], near: Sequence[Part], own: Sequence[Part]
) -> Order:
    """The one order that leaves no doubt, or else an empty one."""
    has_table = any(each.looks_like_embedding and each.inputs == stack[0].inputs for each in own)

    def is_plain(order: Order) -> bool:
        sizes = {size for part in order for size in part.sizes}
        others = [part for part in near if part not in order and not part.looks_like_embedding]
        one_series = len({numbering(part.name)[0] for part in order}) == 1
        # An embedding gives the stack its input, unless a name says that more stands in front.
        doubtful = (part for part in order if not has_table or _FRONT_NAME.search(part.name))
        listed = "".join("L" if _IN_A_LIST.search(part.name) else "-" for part in order)
        return (
            set(order) <= set(own)
            and not any(part.sizes & sizes for part in others)
            and (one_series or not any(_could_be_in_front(part, stack) for part in doubtful))
            and "-" not in listed.strip("-")  # nothing breaks into an nn.Sequential
        )

    plain = [order for order in orders if is_plain(order)]
    return plain[0] if len(plain) == 1 else ()


def _orders(start: Order, width: int | None, parts: Sequence[Part]) -> Iterator[Order]:
    """Every longer order whose widths fit, and in which numbered names count upward."""
    for part in parts if len(start) < _LONGEST_HEAD else ():
        if part.inputs == width:
            later = [other for other in parts if other is not part and _may_follow(other, part)]
            yield (*start, part)
            yield from _orders((*start, part), part.outputs, later)


def _may_follow(part: Part, earlier: Part) -> bool:
    """`fc` may be the first of `fc1` and `fc2`, or the output layer after them."""
    (series, number), (earlier_series, earlier_number) = map(numbering, (part.name, earlier.name))
    is_output = number < 0 and part.inputs != part.outputs
    return series != earlier_series or number >= earlier_number or is_output


def _could_be_in_front(part: Part, stack: Sequence[Recurrent]) -> bool:
    """A layer in front gives the stack's input width, and seldom narrows what it is given."""
    return part.outputs == stack[0].inputs >= (part.inputs or 0)


def build_head(order: Order, top: Sequence[Layer], hints: Hints, findings: Findings) -> Head:
    chain = _reading(order, top, hints, findings)
    in_front = findings.assume("head-input", hints.activations_in_front)
    chain += filter(None, [hints.activations[in_front]])
    dense = [index for index, part in enumerate(order) if part.matrix]
    activated = {}
    for first, second in pairwise(dense):
        if all(part.followed_by is None for part in order[first:second]):
            names = list(hints.activations)
            if _are_neighbours_in_a_list(order[first : second + 1]) and len(dense) == 2:
                names.insert(0, "none")
            name = findings.assume("head-activation", names)
            if second == dense[-1] and first != dense[0]:
                name = findings.assume("last-activation", [name, *names])
            if activation := hints.activations[name]:
                has_norm = second > first + 1
                late = has_norm and findings.assume("norm-order", hints.norm_orders) == "norm-first"
                activated[second - 1 if late else first] = (activation,)
    for index, part in enumerate(order):
        chain += [part.operation(findings), *(part.followed_by or activated.get(index, ()))]
    found = head_of(chain, hints.softmax)
    assert found
    head, findings.head = found
    return head


def _reading(
    order: Order, top: Sequence[Layer], hints: Hints, findings: Findings
) -> list[Operation]:
    ways = list(hints.reads)
    if not top[-1].reverse:  # the final state is then the last step's
        ways = ["each-step" if way == "final-states" else way for way in ways]
    elif findings.embedding and order[-1].outputs == 1 and "final-states" in ways:
        ways.insert(0, "final-states")  # a verdict on a text, such as its sentiment
    way = findings.assume("head-reads", ways)
    return [FinalStates.of(top)] if way == "final-states" else list(OVER_TIME[way])


def _are_neighbours_in_a_list(parts: Order) -> bool:
    """`head.0` and `head.1` of an nn.Sequential leave no room for an activation."""
    numbers = [numbering(part.name)[1] for part in parts]
    listed = all(_IN_A_LIST.search(part.name) for part in parts)
    return listed and numbers == list(range(numbers[0], numbers[0] + len(parts)))
