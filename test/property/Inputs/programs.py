"""A seed's project: scenarios that share a header, macros and checkers."""

import random
from dataclasses import dataclass, replace

from checkers import DEBUG_ONLY, make_checkers
from statements import PRELUDE, RESULTS, Operations, Place, Writer, braced

SCENARIOS = 24
IN_HEADER = 4


@dataclass
class Program:
    files: dict
    operations: Operations
    is_library: bool


def body(writer, place):
    lines = writer.block(place) + writer.block(place)
    if place.returns == "goto":
        return [*lines, "return;", "fail:", "mark(5);"]
    return lines + [f"return{RESULTS[place.returns]};"] * (place.returns != "void")


def function(writer, place, n):
    returns = writer.rng.choice(list(RESULTS))
    head = f"inline {returns.replace('goto', 'void')} work{n}()"
    use = f"if (work{n}() != cudaSuccess) report(__FILE__, 0);" if returns == "cudaError_t" else f"work{n}();"
    return braced(head, body(writer, replace(place, returns=returns))), [use]


def helper_and_caller(writer, place, n):
    returns = writer.rng.choice(["void", "cudaError_t"])
    inner = replace(place, returns=returns, status_dropped=returns != "void", depth=1)
    helper = braced(f"static {returns} help{n}()", body(writer, inner))
    return helper, [*writer.statement(place), f"help{n}();", *writer.statement(place)]


def template(writer, place, n):
    lines = braced(f"template <class T> void work{n}(T)", body(writer, place))
    return lines, [f"work{n}(1);", f"work{n}(1.0);"]


def constructor(writer, place, n):
    return braced(f"struct Owner{n}", braced(f"Owner{n}()", body(writer, place)), "};"), [f"Owner{n} owner;"]


def destructor(writer, place, n):
    place = replace(place, cleanup=True, depth=1)
    helper = braced(f"static void release{n}()", body(writer, place))
    owner = braced(f"struct Owner{n}", braced(f"~Owner{n}()", [f"release{n}();", *body(writer, place)]), "};")
    return helper + owner, [f"Owner{n} owner;"]


def nothrow(writer, place, n):
    return braced(f"inline void work{n}() noexcept", body(writer, replace(place, cleanup=True))), [f"work{n}();"]


def scenario(writer, place, n):
    kind = writer.rng.choice([function] * 6 + [helper_and_caller] * 2 + [template, constructor, destructor, nothrow])
    definitions, uses = kind(writer, place, n)
    return [f"// scenario {n}", *definitions, *braced(f"inline void scenario{n}()", uses), ""]


def make_program(seed):
    rng = random.Random(seed)
    # A library never ends its host, has no settings, and has a second configuration.
    is_library = seed % 3 == 0
    start = Place(has_asserts=not is_library)
    writer, checkers = Writer(rng), make_checkers(rng, may_exit=not is_library)
    header = ["#pragma once", '#include "stand-in.h"', "", PRELUDE, *[DEBUG_ONLY] * is_library, ""]
    source = ['#include "shared.cuh"', ""]
    for n in range(IN_HEADER):
        header += scenario(writer, start, n)

    # Some checkers are defined late, and some are undefined early.
    spans = [(c, rng.choice([IN_HEADER] * 3 + [12]), rng.choice([SCENARIOS] * 4 + [18])) for c in checkers]
    for n in range(IN_HEADER, SCENARIOS):
        source += [c.definition for c, first, _ in spans if first == n]
        source += [f"#undef {c.name}" for c, _, end in spans if end == n]
        source += scenario(writer, replace(start, checkers=tuple(c for c, first, end in spans if first <= n < end)), n)
    source.append("void (*const scenarios[])() = {" + ", ".join(f"scenario{n}" for n in range(SCENARIOS)) + "};")

    newline = rng.choice(["\n", "\n", "\r\n"])
    files = {
        "shared.cuh": "\n".join(header).replace("\n", newline),
        "main.cu": "\n".join([*source, ""]).replace("\n", newline),
        ".cuda-tidy": "" if is_library else f"OnFailure: {rng.choice(['exit', 'exit', 'throw', 'return', 'warn'])}\n",
    }
    return Program(files, writer.operations, is_library)
