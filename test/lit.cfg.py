# Run tests with `lit -sv build/test`, or `lit -sv build/test/FOLDER[/FILE]`.
#
# A test is a .cu, .cpp, .c or .test file outside any folder named Inputs. Its
# RUN lines go to bash, with pipefail. It starts with no %t, and with an empty
# cache of its own in $XDG_CACHE_HOME. %t lies outside the checkout, so that no
# search upward finds this project's files; build/test/Output leads there.
#
#   %cuda-tidy, %cuda-clang-tidy   the programs
#   %tidy-module, %clang-plugin    libCudaTidy.so, libCudaTidyClang.so
#   %nvcc, %cuda-path              the CUDA compiler and its toolkit's root
#   %clang-cuda                    flags with which stock Clang parses CUDA
#   %python, %cmake                the ones that the build found
#   %root, %build                  the checkout and the build folder
#   %database SOURCE... [-- FLAG...]   writes an nvcc compile_commands.json
#   %exits N COMMAND...            fails unless COMMAND's exit status is N
#   %by-place                      sorts a text report; see Inputs/by-place
#   %any-finding                   a FileCheck pattern for any finding in that
#   %copy-solver FOLDER            makes a small nvcc project that has findings
#
# LLVM's tools (FileCheck, split-file, not, count, clang, clang-tidy, ...) are
# first on the PATH. `REQUIRES:` can name these features:
#
#   gpu                  an NVIDIA GPU is present
#   cuda-libraries       programs can link cuBLAS, cuSPARSE and cuSOLVER
#   sarif-schema         %sarif-schema exists: $SARIF_SCHEMA, or .ci/run's copy
#   further-libraries    %further-libraries has -I flags for $CUDA_TIDY_TEST_HEADERS
#   non-root              file permissions apply
#   debian-llvm          the build uses LLVM from Debian's packages
#   sanitizers           the build has CUDA_TIDY_SANITIZE
#   self-contained       the build has CUDA_TIDY_SELF_CONTAINED
#   git-checkout         the sources are under git
#   bear, nvim, ...      one of OPTIONAL_PROGRAMS is on the PATH

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats

OPTIONAL_PROGRAMS = ["actionlint", "bear", "chromium", "code-server", "dpkg-shlibdeps", "fish", "man", "nvim", "pre-commit", "zsh"]

root = Path(config.source_root)
build = Path(config.build_root)


def scratch_folder():
    link = build / "test" / "Output"
    if not link.exists():
        link.unlink(missing_ok=True)
        link.symlink_to(tempfile.mkdtemp(prefix="cuda-tidy-tests-"))
    return link.resolve()


def find_toolkit():
    """The toolkit's root and its nvcc, as scripts/setup finds them."""
    homes = [os.environ.get("CUDA_PATH"), os.environ.get("CUDA_HOME")]
    folders = [f"{home}/bin" for home in homes if home]
    folders += [os.environ["PATH"], "/usr/local/cuda/bin", f"{root}/.deps/cuda/bin"]
    nvcc = shutil.which("nvcc", path=os.pathsep.join(folders))
    if not nvcc:
        lit_config.fatal("the tests need nvcc; scripts/test installs it")
    prefix = Path(nvcc).resolve().parent.parent
    for candidate in [prefix, *prefix.glob("targets/*")]:
        if (candidate / "include" / "cuda_runtime.h").exists():
            return candidate, nvcc
    lit_config.fatal(f"found no CUDA headers beside {nvcc}")


def has_library(name):
    # Where only the headers are installed, the link leads nowhere.
    return any(link.exists() for link in toolkit.glob(f"lib*/lib{name}.so"))


def permissions_apply():
    with tempfile.NamedTemporaryFile() as file:
        os.chmod(file.name, 0)
        return not os.access(file.name, os.R_OK)


def has_gpu():
    if not shutil.which("nvidia-smi"):
        return False
    return b"GPU " in subprocess.run(["nvidia-smi", "-L"], capture_output=True).stdout


toolkit, nvcc = find_toolkit()
sarif_schema = Path(os.environ.get("SARIF_SCHEMA", root / ".deps" / "sarif-schema.json"))

config.name = "cuda-tidy"
config.suffixes = [".cu", ".cpp", ".c", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(scratch_folder())
config.test_format = lit.formats.ShTest(
    execute_external=True,
    preamble_commands=["rm -rf %t %t.cache && export XDG_CACHE_HOME=%t.cache"],
)

config.environment["PATH"] = os.pathsep.join([config.llvm_tools, str(Path(nvcc).parent), os.environ["PATH"]])
config.environment["CUDA_PATH"] = str(toolkit)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["PYTHONPATH"] = str(root / "test" / "Inputs")
for name in ["HOME", "CUDA_VISIBLE_DEVICES"]:
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.substitutions += [
    ("%cuda-tidy", f"{build}/bin/cuda-tidy"),
    ("%cuda-clang-tidy", f"{build}/bin/cuda-clang-tidy"),
    ("%tidy-module", f"{build}/lib/libCudaTidy.so"),
    ("%clang-plugin", f"{build}/lib/libCudaTidyClang.so"),
    ("%clang-cuda", f"--cuda-path={toolkit} --cuda-host-only -nocudalib -Wno-unknown-cuda-version"),
    ("%nvcc", nvcc),
    ("%cuda-path", str(toolkit)),
    ("%python", sys.executable),
    ("%cmake", config.cmake),
    ("%root", str(root)),
    ("%build", str(build)),
    ("%database", f"{sys.executable} {root}/test/Inputs/database"),
    ("%sarif-schema", str(sarif_schema)),
    ("%exits", f"{root}/test/Inputs/exits"),
    ("%by-place", f"{sys.executable} {root}/test/Inputs/by-place"),
    ("%any-finding", "'{{(error|warning|hygiene):}}'"),
    ("%copy-solver", f"{root}/test/Inputs/copy-solver"),
]

config.available_features.update(filter(shutil.which, OPTIONAL_PROGRAMS))
if has_gpu():
    config.available_features.add("gpu")
if all(map(has_library, ["cublas", "cusparse", "cusolver"])):
    config.available_features.add("cuda-libraries")
if sarif_schema.exists():
    config.available_features.add("sarif-schema")
if headers := os.environ.get("CUDA_TIDY_TEST_HEADERS"):
    config.available_features.add("further-libraries")
    config.substitutions.insert(0, ("%further-libraries", " ".join(f"-I{folder}" for folder in headers.split(":"))))
if permissions_apply():
    config.available_features.add("non-root")
if config.llvm_tools.startswith("/usr/lib/llvm-"):
    config.available_features.add("debian-llvm")
if (root / ".git").exists():
    config.available_features.add("git-checkout")
if config.self_contained:
    config.available_features.add("self-contained")
if config.sanitizers:
    config.available_features.add("sanitizers")
    # LLVM's libraries are not instrumented, so they cannot lift the poison that
    # their headers lay. A worker leaves its syntax tree to the end of its process.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:detect_leaks=0:exitcode=99"
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:exitcode=99"
