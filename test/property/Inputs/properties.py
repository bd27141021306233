"""Fixes generated programs, and checks what --fix promises.

The fixed program compiles, and a second --fix changes nothing. Against a
stand-in runtime it does the same as before while every call succeeds. With each
operation failing in turn, it notices the failure unless a finding is left
there, and it still goes on where it handled the failure or was cleaning up. It
leaves no lock held, and a library does not end its host.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from programs import SCENARIOS, make_program

HERE = Path(__file__).resolve().parent
SOURCES = ["shared.cuh", "main.cu"]
INPUTS = range(8)


class Broken(Exception):
    pass


@dataclass
class Run:
    output: str

    @property
    def trace(self):
        return re.findall(r"^(?:trace .*|finished)$", self.output, re.M)

    def trace_without(self, id):
        """A faulty checker repeats the call that failed, and its mended form does not."""
        return [step for step in self.trace if step != f"trace operation {id}"]

    @property
    def finished(self):
        return "finished" in self.trace

    @property
    def noticed(self):
        return bool(re.search(r"^report |^handled$| failed with |Assertion .* failed", self.output, re.M))

    @property
    def operations(self):
        return sorted({int(id) for id in re.findall(r"^trace operation (\d+)", self.output, re.M)})


def execute(command, folder, statuses=(0,)):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode not in statuses:
        raise Broken(f"{command[0]} gives status {result.returncode} in {folder}:\n{result.stderr[-3000:]}")
    return result.stdout


class Project:
    def __init__(self, options, folder, files):
        self.options, self.folder = options, folder
        self.compile = [options.nvcc, "-std=c++17", "-w", "-I", str(HERE), "-c", "main.cu"]
        folder.mkdir(parents=True)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        entry = {"directory": str(folder), "file": "main.cu", "arguments": self.compile}
        (folder / "compile_commands.json").write_text(json.dumps([entry]))

    def texts(self):
        return {name: (self.folder / name).read_bytes().decode() for name in SOURCES}

    def tidy(self, *flags):
        return execute([self.options.cuda_tidy, "-p", ".", *flags], self.folder, (0, 1))

    def findings(self):
        """The file and line of each finding."""
        results = json.loads(self.tidy("--format=sarif"))["runs"][0]["results"]
        places = [result["locations"][0]["physicalLocation"] for result in results]
        return [(Path(p["artifactLocation"]["uri"]).name, p["region"]["startLine"]) for p in places]

    def build(self, *flags):
        execute([*self.compile, *flags], self.folder)
        # The stand-in's definitions come first, and win over the real runtime's.
        execute([self.options.nvcc, "-Xlinker", "-z,muldefs", "main.o", str(self.options.stand_in)], self.folder)

    def run(self, cases):
        """Maps each (scenario, input, failing id) to its Run."""
        requests = "".join("%d %d %d\n" % case for case in cases)
        output = subprocess.check_output("./a.out", cwd=self.folder, input=requests, stderr=subprocess.STDOUT, text=True)
        return dict(zip(cases, map(Run, output.split("next run\n")[:-1]), strict=True))


def excused_operations(texts, findings):
    """Where a finding is left, a failure may go unnoticed. One that stands at no
    operation, such as a helper's dropped status, excuses its whole scenario."""
    excused = set()
    for file, line in findings:
        lines = texts[file].splitlines()
        text = lines[line - 1]
        if not re.search(r"\b\d{5}\b", text):
            text = "".join(lines[:line]).rpartition("// scenario")[2] + "".join(lines[line:]).partition("// scenario")[0]
        excused.update(map(int, re.findall(r"\b\d{5}\b", text)))
    return excused


def wrapped_place(texts, id):
    """The "file:line:" of an operation that one check of cuda_check.h holds on one line."""
    for file, text in texts.items():
        for number, line in enumerate(text.splitlines(), 1):
            check = re.search(rf"(\w+_CHECK\w*)\((::)?cu\w+ ?\([^;]*\b{id}\b[^;]*\);", line)
            if check and f"#define {check[1]}(" not in text:
                return f"{file}:{number}:"
    return None


def judge_failure(id, before, after, healthy, operations, excused, texts):
    """What is wrong with the fixed program's run when the operation fails, if anything."""
    if not after.noticed and id not in excused:
        return "the failure is lost, and no finding is left there"
    if (place := wrapped_place(texts, id)) and place not in after.output:
        return f"the failure is not reported at {place}"
    if "left locked" in after.output:
        return "the lock is still held"
    must_go_on = id in operations.survived or id in operations.in_cleanup
    if must_go_on and before.finished and after.trace_without(id) not in (before.trace_without(id), healthy.trace_without(id)):
        return "the original went on, and the fixed program does not"
    return None


def behaviour_faults(original, fixed, program, excused, counts):
    healthy_cases = [(scenario, input, 0) for scenario in range(SCENARIOS) for input in INPUTS]
    healthy = original.run(healthy_cases)
    for case, run in fixed.run(healthy_cases).items():
        assert healthy[case].finished and not healthy[case].noticed, "the generated program is sound"
        if run != healthy[case]:
            yield case, "behaviour changed although every call succeeded"

    cases = [(scenario, input, id) for (scenario, input, _), run in healthy.items() for id in run.operations]
    before, after, texts = original.run(cases), fixed.run(cases), fixed.texts()
    counts["failures injected"] += len(cases)
    for case in cases:
        scenario, input, id = case
        if fault := judge_failure(id, before[case], after[case], healthy[scenario, input, 0], program.operations, excused, texts):
            yield case, fault
        if program.is_library and "returned" not in after[case].output:
            yield case, "the library ends its host"

    if program.is_library:
        fixed.build("-DRELEASE")
        for case, run in fixed.run(healthy_cases).items():
            if run != healthy[case]:
                yield case, "behaviour changed in the second configuration"


def line_ends(text):
    return set(re.findall(r"\r?\n", text))


def check_seed(options, seed, counts):
    program = make_program(seed)
    original, fixed = (Project(options, options.work / str(seed) / name, program.files) for name in ["original", "fixed"])
    counts["findings"] += len(fixed.findings())
    fixed.tidy("--fix")
    texts, left = fixed.texts(), fixed.findings()
    counts["left"] += len(left)

    faults = []
    if any(line_ends(texts[name]) != line_ends(program.files[name]) for name in SOURCES):
        faults.append("the line ends changed")
    original.build()
    fixed.build()
    excused = excused_operations(texts, left)
    first_inputs = {}
    for (scenario, input, id), fault in behaviour_faults(original, fixed, program, excused, counts):
        first_inputs.setdefault((scenario, id, fault), input)
    faults += [f"scenario {s}, input {input}, failing {id}: {fault}" for (s, id, fault), input in first_inputs.items()]

    fixed.tidy("--fix")
    if fixed.texts() != texts:
        faults.append("a second --fix changed the files")
    if faults:
        raise Broken("\n  ".join([f"see {fixed.folder}", *faults]))
    shutil.rmtree(fixed.folder.parent)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuda-tidy", required=True)
    parser.add_argument("--nvcc", required=True)
    parser.add_argument("--work", type=lambda text: Path(text).resolve(), required=True, help="a new folder; seeds that fail stay in it")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    options = parser.parse_args()

    options.work.mkdir(parents=True)
    options.stand_in = options.work / "stand-in.o"
    execute([options.nvcc, "-c", str(HERE / "stand-in.cpp")], options.work)

    counts = dict.fromkeys(["findings", "left", "failures injected", "seeds broken"], 0)
    for seed in range(options.first, options.last + 1):
        try:
            check_seed(options, seed, counts)
        except Broken as fault:
            counts["seeds broken"] += 1
            print(f"seed {seed}: {fault}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    if counts["left"] * 2 >= counts["findings"]:
        sys.exit("most findings were not fixed, so the test shows little")
    sys.exit(counts["seeds broken"] > 0)


if __name__ == "__main__":
    main()
