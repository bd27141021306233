"""Random control flow around CUDA operations, as lists of lines."""

from dataclasses import dataclass, field, replace

from checkers import SUCCESS, TYPES

# An operation's id is the only number of five digits on its first line.
FIRST_ID = 10000

CALLS = {
    "runtime": [
        "cudaMemset(memory, ID, 0)",
        "cudaMemset(memory, ID,\n           0)",
        "cudaMemset(memory, constant<ID, int>(), 0)",
        "::cudaMemset (memory, ID, 0)",
        "cudaMalloc(&memory, ID)",
        "cudaFree(pointer(ID))",
        "cudaStreamSynchronize(stream(ID))",
        "ZERO(ID)",
    ],
    "blas": ["cublasSetStream(blas, stream(ID))"],
    "sparse": ["cusparseSetStream(sparse, stream(ID))"],
}
# These pass another id if a checker's local captures the name.
CAPTURABLE = ["cudaMemset(memory, ID + sizeof status - 3, 0)", "cudaMemset(memory, ID + sizeof err - 3, 0)"]
LAUNCHES = [
    "kernel<<<ID, 1>>>(0)",
    "kernel<<<ID, 1,\n         0, stream(0)>>>(0)",
    "generic<int, float><<<dim3(ID, 1), 1>>>()",
    "LAUNCH(ID)",
]
ON_EMPTY_INPUT = [
    "{ int n = amount(ID); kernel<<<n, 1>>>(0); }",
    "{ const int n = amount(ID); kernel<<<(n * 4 + 3) / 4, 4>>>(0); }",
    "{ dim3 grid(amount(ID)); kernel<<<grid, 1>>>(0); }",
    "{ int n = amount(ID); MARK_AND_LAUNCH(n); }",
]
MACRO_STATEMENTS = ["ZERO_BLOCK(ID);", "ZERO_BRACES(ID)", "ZERO_SEMICOLON(ID)", "LAUNCH_BLOCK(ID);", "RUN(kernel, ID, 0);"]

PRELUDE = """\
static char status[3], err[3];
static __global__ void kernel(int) {}
template <class A, class B> __global__ void generic() {}
#define ZERO(id) cudaMemset(memory, id, 0)
#define ZERO_BLOCK(id) do { mark(0); cudaMemset(memory, id, 0); } while (0)
#define ZERO_BRACES(id) { cudaMemset(memory, id, 0); }
#define ZERO_SEMICOLON(id) cudaMemset(memory, id, 0);
#define LAUNCH(id) kernel<<<id, 1>>>(0)
#define LAUNCH_BLOCK(id) \\
  do { \\
    kernel<<<id, 1>>>(0); \\
  } while (0)
#define MARK_AND_LAUNCH(n) mark(6); kernel<<<n, 1>>>(0)
#define RUN(name, id, ...) name<<<id, 1>>>(__VA_ARGS__)
#define TIMED(...) do { mark(1); __VA_ARGS__; mark(2); } while (0)"""

RESULTS = {"void": "", "goto": "", "int": " 0", "bool": " true", "void *": " &memory", "cudaError_t": " cudaSuccess"}


@dataclass(frozen=True)
class Place:
    returns: str = "void"  # a key of RESULTS
    checkers: tuple = ()
    in_loop: bool = False
    cleanup: bool = False
    status_dropped: bool = False  # whether the caller ignores what this returns
    has_asserts: bool = True
    depth: int = 0


@dataclass
class Operations:
    """The ids that were handed out, by what the original does about a failure."""

    count: int = 0
    survived: set = field(default_factory=set)  # handles it, and may go on
    in_cleanup: set = field(default_factory=set)  # drops it, and must go on


def indent(lines):
    return [line if line.startswith("#") else "  " + line for line in lines]


def braced(head, lines, tail="}"):
    return [f"{head} {{".strip(), *indent(lines), tail]


class Writer:
    def __init__(self, rng):
        self.rng = rng
        self.operations = Operations()

    def new_id(self):
        self.operations.count += 1
        return FIRST_ID + self.operations.count

    def operation(self, shapes, place, survived=False):
        id = self.new_id()
        if survived and not place.status_dropped:
            self.operations.survived.add(id)
        elif place.cleanup:
            self.operations.in_cleanup.add(id)
        return self.rng.choice(shapes).replace("ID", str(id))

    def library(self):
        return self.rng.choice(["runtime"] * 4 + ["blas", "sparse"])

    def call(self, place, library=None, survived=False):
        return self.operation(CALLS[library or self.library()], place, survived)

    def condition(self):
        return f"{self.rng.choice(['', '!'])}on({self.rng.randrange(3)})"

    # Each of these gives one statement.

    def dropped_call(self, place):
        comment = self.rng.choice([""] * 6 + [" // a comment; with (marks", " /* note */"])
        return f"{self.call(place)};{comment}"

    def capturable_call(self, place):
        return self.operation(CAPTURABLE, place) + ";"

    def launch(self, place):
        return self.operation(LAUNCHES, place) + self.rng.choice([";"] * 4 + ["; // a comment"])

    def empty_launch(self, place):
        # A check of the project's own would report the empty grid.
        return self.launch(place) if place.checkers else self.operation(ON_EMPTY_INPUT, place)

    def locked(self, place):
        inside = self.rng.choice([self.dropped_call, self.launch])(place).split("\n")
        return "\n".join(braced("", ["pthread_mutex_lock(&mutex);", *inside, "pthread_mutex_unlock(&mutex);"]))

    def macro_statement(self, place):
        text = self.operation(MACRO_STATEMENTS, place)
        if "ZERO_BRACES" in text:
            return f"if (true) {text} else mark(3);"
        return text if text.endswith(";") else f"{{ {text} }}"

    def macro_argument(self, place):
        return f"TIMED({self.operation(CALLS['runtime'] + LAUNCHES, place)});"

    def expression(self, place):
        first, second = (self.operation(CALLS["runtime"][:1], place) for _ in "12")
        return self.rng.choice(
            [
                f"{self.condition()} ? {first}\n      : {second};",
                f"{first},\n{second};",
                f"{{ ({first});\n  {second}; mark(4); }}",
                f"for ({first}; on(9);\n     {second}) {{}}",
            ]
        )

    def split_by_ifdef(self, place):
        return self.operation(["cudaMemset(memory, ID,\n#ifdef UNDEFINED\n  1);\n#else\n  0);\n#endif"], place)

    def stored_status(self, place):
        library = self.library()
        first, second = self.call(place, library), self.call(place, library, survived=True)
        test = f"if (kept != {SUCCESS[library]}) handled();"
        body = self.rng.choice(
            [
                f"{TYPES[library]} kept = {first};\nkept = {second};\n{test}",
                f"auto unread = {first};\nauto kept = {second};\n{test}",
                f"{TYPES[library]} kept;\nif ({self.condition()})\n  kept = {first};\nkept = {second};\n{test}",
            ]
        )
        return "\n".join(braced("", body.split("\n")))

    def handled_call(self, place):
        library = self.library()
        call, success = self.call(place, library, survived=True), SUCCESS[library]
        return self.rng.choice(
            [
                f"{{ if ({call} != {success}) handled(); }}",
                f"if ({call} == {success}) {{}} else handled();",
                f"{{ if ({call}) {{ handled(); }} }}",
                f"{{ if ({call} != CUBLAS_STATUS_SUCCESS) handled(); }}",
                f"switch ({call}) {{\ncase {success}: break;\ndefault: handled();\n}}",
            ]
        )

    def status_switch(self, place):
        call = self.call(place, "sparse", survived=True)
        last = self.rng.choice(["", " break;"])
        return f"switch ({call}) {{\ncase CUSPARSE_STATUS_SUCCESS: break;\ncase CUSPARSE_STATUS_ALLOC_FAILED: handled();{last}\n}}"

    def own_check(self, place):
        usable = [c for c in place.checkers if c.needs in (None, place.returns)]
        if not usable or place.cleanup:
            return self.dropped_call(place)
        checker = self.rng.choice(usable)
        if checker.library == "launch":
            return f"{{\n  {self.operation(LAUNCHES, place, True)};\n  {checker.name}();\n}}"
        shapes = CALLS[checker.library or "runtime"][:1]
        return f"{{ {checker.name}({self.operation(shapes, place, bool(checker.library))}); }}"

    def asserted_call(self, place):
        if not place.has_asserts:
            return self.plain(place)
        library = self.library()
        return f"assert({self.operation(CALLS[library][:1], replace(place, cleanup=False))} == {SUCCESS[library]});"

    def clear(self, _):
        return "cudaGetLastError();"

    def plain(self, _):
        return f"mark({self.rng.randrange(10, 100)});"

    def leave(self, place):
        ways = [f"return{RESULTS[place.returns]};"] + ["break;", "continue;"] * place.in_loop
        return f"{{ if ({self.condition()}) {self.rng.choice(ways)} }}"

    def branch(self, place):
        lines = self.body(f"if ({self.condition()})", place)
        if self.rng.random() < 0.5:
            lines += self.body(self.rng.choice(["else", f"else if ({self.condition()})"]), place)
        return "\n".join(lines)

    def loop(self, place):
        place = replace(place, in_loop=True)
        if self.rng.random() < 0.3:
            return "\n".join([*self.body("do", place), "while (on(9));"])
        return "\n".join(self.body(self.rng.choice(["for (int i = 0; i < 2; ++i)", "for (char c : status)"]), place))

    def switch(self, place):
        lines = ["switch (on(0) + 2 * on(1)) {"]
        for label in ["case 0:", "case 2:", "default:"]:
            lines += [label, *indent(self.statement(place) + ["break;"] * (self.rng.random() < 0.7))]
        return "\n".join([*lines, "}"])

    def jump(self, place):
        label = f"skip{self.rng.randrange(10**6, 10**7)}"
        lines = [f"if ({self.condition()}) goto {label};", *self.statement(place), f"{label}:", *self.statement(place)]
        return "\n".join(braced("", lines))

    def closure(self, place):
        inner = replace(place, returns="void", in_loop=False)
        return "\n".join(braced("[&]", self.block(inner), "}();"))

    def catch(self, place):
        # nvcc crashes on a statement expression that leaves a try block.
        checkers = tuple(c for c in place.checkers if not (c.needs and "({" in c.definition))
        attempt = [*self.statement(replace(place, checkers=checkers)), f"if ({self.condition()}) throw 1;"]
        return "\n".join(braced("try", attempt) + braced("catch (int)", self.block(replace(place, cleanup=True))))

    SIMPLE = {
        dropped_call: 8, launch: 7, own_check: 5, handled_call: 2, stored_status: 1.5, capturable_call: 1.5,
        macro_statement: 1, macro_argument: 1, expression: 0.7, split_by_ifdef: 0.3, status_switch: 0.5,
        asserted_call: 0.5, clear: 0.5, plain: 2, leave: 1.5, empty_launch: 3, locked: 1.5,
    }  # fmt: skip
    COMPOUND = {branch: 7, loop: 3, switch: 1, jump: 0.7, closure: 1, catch: 0.7}

    def statement(self, place):
        kinds = self.SIMPLE | (self.COMPOUND if place.depth < 3 else {})
        [kind] = self.rng.choices(list(kinds), list(kinds.values()))
        return kind(self, replace(place, depth=place.depth + 1)).split("\n")

    def block(self, place):
        return [line for _ in range(self.rng.randint(1, 3)) for line in self.statement(place)]

    def body(self, head, place):
        """The body of an if or a loop: braced, on the next line or on the same line."""
        if self.rng.random() < 0.35:
            return braced(head, self.block(place))
        first, *rest = self.statement(place)
        if self.rng.random() < 0.3:
            return [f"{head} {first}", *indent(rest)]
        return [head, *indent([first, *rest])]
