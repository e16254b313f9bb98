"""Predict with shallow trees for 512 pairs at once, one bit a pair.

Boosted trees ask the same few thousand questions over and over. Each is answered once for a block of pairs, as a row
of bits. A tree then finds the leaves of the whole block by logic on those rows, with no branch. These two steps are
written in LLVM's portable vectors, because no compiler finds them by itself. They take addresses, and check nothing.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from explorer.models.trees.kernels import kernel

DEPTH, TREES_AT_ONCE = 6, 8
FEWEST_PAIRS = 12  # fewer are quicker to walk
_WORDS, _BITS = 16, 32  # of a row. Bit b of word w is the answer for pair 16 b + w.
_BLOCK = _WORDS * _BITS
_WORD = ir.IntType(_BITS)
_ROW, _FLOATS = ir.VectorType(_WORD, _WORDS), ir.VectorType(ir.FloatType(), _WORDS)
# Leaves come out as eight rows, in which byte q of word w of row r is for the pair of bit 8 q + r.
_PLACE_OF_PAIR = np.arange(_BLOCK, dtype=np.uint16).reshape(8, _WORDS, 4).transpose(2, 0, 1).ravel()


def _at(builder: Any, address: Any, kind: Any, index: Any) -> Any:
    """A pointer to the `index`-th value of this kind."""
    return builder.gep(
        builder.inttoptr(address, kind.as_pointer()), [_WORD(index) if isinstance(index, int) else index]
    )


def _each_word(value: int) -> Any:
    return _ROW([value] * _WORDS)


def _joined(builder: Any, digits: Sequence[Any]) -> Any:
    """Rows of binary digits, the highest first, as one row of numbers."""
    return reduce(lambda number, digit: builder.add(builder.add(number, number), digit), digits)


@intrinsic
def _answer(_: Any, values: Any, threshold: Any, answers: Any, question: Any) -> Any:
    """Write which of a block's `values` exceed the threshold, as this question's row of `answers`."""

    def generate(_: Any, builder: Any, __: Any, arguments: Sequence[Any]) -> None:
        values, threshold, answers, question = arguments
        alone = builder.insert_element(_FLOATS(None), threshold, _WORD(0))
        limit = builder.shuffle_vector(alone, alone, _each_word(0))
        parts = (builder.load(_at(builder, values, _FLOATS, bit), align=4) for bit in reversed(range(_BITS)))
        above = [builder.zext(builder.fcmp_ordered(">", part, limit), _ROW) for part in parts]
        builder.store(_joined(builder, above), _at(builder, answers, _ROW, question), align=4)

    return types.void(values, types.float32, answers, question), generate


@intrinsic
def _descend(_: Any, answers: Any, questions: Any, leaves: Any) -> Any:
    """Write each pair's leaf as a byte. `questions` are one tree's rows of `answers`, breadth first."""

    def generate(_: Any, builder: Any, __: Any, arguments: Sequence[Any]) -> None:
        answers, questions, leaves = arguments
        turns = list[Any]()

        def next_turn(node: int, depth: int) -> Any:
            """The answer at the node below this one that each pair's `turns` lead to."""
            if depth == len(turns):
                question = builder.load(_at(builder, questions, _WORD, node))
                return builder.load(_at(builder, answers, _ROW, question), align=4)
            low, high = (next_turn(2 * node + side, depth + 1) for side in (1, 2))
            return builder.xor(low, builder.and_(turns[depth], builder.xor(low, high)))

        for _ in range(DEPTH):
            turns.append(next_turn(0, 0))
        for bit in range(8):
            digits = [builder.and_(builder.lshr(turn, _each_word(bit)), _each_word(0x01010101)) for turn in turns]
            builder.store(_joined(builder, digits), _at(builder, leaves, _ROW, bit), align=1)

    return types.void(answers, questions, leaves), generate


@kernel
def _add_leaves(sums: np.ndarray, values: np.ndarray, leaves: np.ndarray) -> None:
    for place in range(_BLOCK):
        running = sums[place]
        for tree in range(TREES_AT_ONCE):
            running += values[(tree << DEPTH) + leaves[tree * _BLOCK + place]]
        sums[place] = running


@kernel
def sweep(
    matrix: np.ndarray, thresholds: np.ndarray, starts: np.ndarray, questions: np.ndarray, values: np.ndarray
) -> np.ndarray:
    """The same sum as `walk`, for a multiple of `TREES_AT_ONCE` trees that are padded to `DEPTH`.

    A feature's `thresholds` begin at its place in `starts`, and `questions` index them.
    """
    total, answers = np.empty(matrix.shape[1], np.float32), np.empty((len(thresholds), _WORDS), np.uint32)
    block, leaves = np.zeros(_BLOCK, np.float32), np.empty((TREES_AT_ONCE, _BLOCK), np.uint8)
    for start in range(0, len(total), _BLOCK):
        for feature in range(len(starts) - 1):
            source = matrix[feature, start : start + _BLOCK]
            for pair in range(len(source)):
                block[pair] = source[pair]
            for question in range(starts[feature], starts[feature + 1]):
                _answer(block.ctypes.data, thresholds[question], answers.ctypes.data, question)
        sums = np.zeros(_BLOCK, np.float32)
        for first in range(0, len(questions), TREES_AT_ONCE):
            for tree in range(TREES_AT_ONCE):
                _descend(answers.ctypes.data, questions[first + tree].ctypes.data, leaves[tree].ctypes.data)
            _add_leaves(sums, values[first : first + TREES_AT_ONCE].ravel(), leaves.ravel())
        for pair in range(min(_BLOCK, len(total) - start)):
            total[start + pair] = sums[_PLACE_OF_PAIR[pair]]
    return total
