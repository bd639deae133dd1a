"""Sixteen cards at a time, for compiled code.

Each function is an instruction or two of LLVM's own, which it translates for any processor. A mask is a
number with bit i set for the card in place i.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH, HALF = 16, 8
Vector = Any
_BYTES, _BITS = ir.VectorType(ir.IntType(8), WIDTH), ir.VectorType(ir.IntType(1), WIDTH)
_NUMBER, _MASK = ir.IntType(64), ir.IntType(WIDTH)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("sixteen_cards")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BYTES))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn a function of LLVM's builder and some values into one that compiled code calls with the values."""

    def define(build: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = cgutils.unpack_tuple(builder, arguments[0])
            if isinstance(kind := signature.args[0][0], types.Array):
                values[:2] = [_address(context, builder, kind, *values[:2])]
            return build(builder, *values)

        return intrinsic(lambda _, *values: (result(types.StarArgTuple.from_types(values)), generate))

    return define


def _address(context: Any, builder: Any, kind: Any, cards: Any, place: Any) -> Any:
    array = context.make_array(kind)(context, builder, cards)
    if context.enable_boundscheck:
        for end in (place, builder.add(place, _NUMBER(WIDTH - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [place]), _BYTES.as_pointer())


def _places(places: list[int]) -> Any:
    return ir.VectorType(ir.IntType(32), WIDTH)(places)


@_instruction(_VECTOR)
def load(builder: Any, address: Any) -> Any:
    """Called with an array of bytes and a place in it, as `store` is."""
    return builder.load(address, align=1)


@_instruction(types.none)
def store(builder: Any, address: Any, cards: Any) -> None:
    builder.store(cards, address, align=1)


@_instruction(_VECTOR)
def filled(builder: Any, card: Any) -> Any:
    one = builder.insert_element(_BYTES(None), builder.trunc(card, _BYTES.element), _NUMBER(0))
    return builder.shuffle_vector(one, one, _places([0] * WIDTH))


def _compared(operator: str) -> Any:
    def mask(builder: Any, x: Any, y: Any) -> Any:
        return builder.zext(builder.bitcast(builder.icmp_unsigned(operator, x, y), _MASK), _NUMBER)

    return _instruction(types.int64)(mask)


def _zipped(start: int) -> Any:
    places = _places([start + place // 2 + WIDTH * (place % 2) for place in range(WIDTH)])
    return _instruction(_VECTOR)(lambda builder, x, y: builder.shuffle_vector(x, y, places))


equal, above = _compared("=="), _compared(">")  # Each gives a mask.
first_pairs, last_pairs = _zipped(0), _zipped(HALF)  # x0 y0 x1 y1 ... x7 y7, and x8 y8 ... x15 y15.


@_instruction(_VECTOR)
def either(builder: Any, mask: Any, chosen: Any, other: Any) -> Any:
    return builder.select(builder.bitcast(builder.trunc(mask, _MASK), _BITS), chosen, other)


@_instruction(_VECTOR)
def picked(builder: Any, cards: Any, places: Any) -> Any:
    """The cards from these places. LLVM knows this pattern, and makes one instruction of it."""
    found = _BYTES(None)
    for i in map(_NUMBER, range(WIDTH)):
        card = builder.extract_element(cards, builder.extract_element(places, i))
        found = builder.insert_element(found, card, i)
    return found


bit_count = _instruction(types.int64)(lambda builder, mask: builder.ctpop(mask))
lowest_bit = _instruction(types.int64)(lambda builder, mask: builder.cttz(mask, cgutils.true_bit))
highest_bit = _instruction(types.int64)(
    lambda builder, mask: builder.sub(_NUMBER(63), builder.ctlz(mask, cgutils.true_bit))
)
