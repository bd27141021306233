"""A project's own checking macros, in the shapes that real projects give them."""

from dataclasses import dataclass

TYPES = {"runtime": "cudaError_t", "blas": "cublasStatus_t", "sparse": "cusparseStatus_t"}
SUCCESS = {"runtime": "cudaSuccess", "blas": "CUBLAS_STATUS_SUCCESS", "sparse": "CUSPARSE_STATUS_SUCCESS"}
NAMES = ["CUDA_CHECK", "CHECK_CUDA", "CUBLAS_CHECK", "CUSPARSE_CHECK", "gpuErrchk", "TRY", "MUST", "ok", "SAFE_CALL"]
LOCALS = ["status", "err", "result_"]

REPORT = "report(__FILE__, __LINE__);"
# What a checker does on failure, and the kind of function that this needs.
ACTIONS = {
    "exit": (REPORT + " exit(1);", None),
    "abort": (REPORT + " abort();", None),
    "throw": (REPORT + " throw Failure();", None),
    "warn": (REPORT, None),
    "pass on": ("return LOCAL;", "cudaError_t"),
    "return": (REPORT + " return;", "void"),
    "return false": (REPORT + " return false;", "bool"),
    "return 1": (REPORT + " return 1;", "int"),
    "return null": (REPORT + " return nullptr;", "void *"),
    "goto": (REPORT + " goto fail;", "goto"),
}
MACROS = [
    "do { TYPE LOCAL = (CALL); if (FAILED) { ACTION } } while (0)",
    "do { TYPE LOCAL = CALL; if (FAILED) { ACTION } } while (0);",
    "{ TYPE LOCAL = (CALL); if (FAILED) { ACTION } }",
    "{ TYPE LOCAL; LOCAL = CALL; if (FAILED) { ACTION } };",
    "if (TYPE LOCAL = (CALL)) { ACTION }",
    "if (TYPE LOCAL = (CALL)) { ACTION } else (void)0",
    "({ TYPE LOCAL = (CALL); if (FAILED) { ACTION } LOCAL; })",
    "do { if ((CALL) != 0) { TYPE LOCAL = (CALL); (void)LOCAL; ACTION } } while (0)",
]
FUNCTIONS = [
    "inline void NAME_(TYPE LOCAL, const char *file, int line) { if (FAILED) { ACTION } }",
    "static TYPE NAME_(TYPE LOCAL, const char *file, int line) { if (!(FAILED)) return LOCAL; ACTION return LOCAL; }",
    "template <class T> void NAME_(T LOCAL, const char *file, int line) { if (LOCAL) { ACTION } }",
]


# No fix may use it: the second configuration would lose the call.
DEBUG_ONLY = """\
#ifdef RELEASE
#define DEBUG_CHECK(call) ((void)0)
#else
#define DEBUG_CHECK(call) do { if ((call) != cudaSuccess) { report(__FILE__, __LINE__); throw Failure(); } } while (0)
#endif"""


@dataclass
class Checker:
    name: str
    library: str | None  # None for one that checks nothing; "launch" takes no argument
    needs: str | None
    definition: str


def fill(template, **parts):
    for key, text in parts.items():
        template = template.replace(key, text)
    return template


def make_checker(rng, name, may_exit):
    if rng.random() < 0.1:
        return Checker(name, None, None, f"#define {name}(call) call")

    role = rng.choice(["runtime"] * 4 + ["launch", "blas", "sparse"])
    library = "runtime" if role == "launch" else role
    choices = [a for a in ACTIONS if a != "pass on" or library == "runtime"] + ["exit"] * 3
    choices = [a for a in choices if may_exit or a not in ("exit", "abort")]
    action, needs = ACTIONS[rng.choice(choices)]
    parameter, call = rng.choice([("call", "call"), ("call", "call"), ("...", "__VA_ARGS__")])
    if role == "launch":
        parameter, call = "", rng.choice(["cudaGetLastError()", "cudaPeekAtLastError()"])
    failed = rng.choice([f"LOCAL != {SUCCESS[library]}", f"{SUCCESS[library]} != LOCAL", "LOCAL != 0", "LOCAL"])

    if needs is None and rng.random() < 0.4:
        action = fill(action, __FILE__="file", __LINE__="line")
        use = rng.choice(["NAME_((CALL), __FILE__, __LINE__)", "{ NAME_((CALL), __FILE__, __LINE__); }"])
        text = f"{rng.choice(FUNCTIONS)}\n#define NAME({parameter}) {use}"
    else:
        text = f"#define NAME({parameter}) {rng.choice(MACROS)}"
    text = fill(text, ACTION=action, FAILED=failed, CALL=call, TYPE=TYPES[library], LOCAL=rng.choice(LOCALS), NAME=name)
    return Checker(name, role, needs, text)


def make_checkers(rng, may_exit):
    return [make_checker(rng, name, may_exit) for name in rng.sample(NAMES, rng.choice([0, 1, 2, 3, 4, 6]))]
