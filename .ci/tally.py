"""tally.py CODE RESULTS...: sums up the linters' PASS or FAIL and lit's results."""

import json
import sys
from collections import Counter
from pathlib import Path


def main(linters: str, runs: list[Path]) -> int:
    codes = Counter([linters])
    for results in runs:
        if results.exists():
            codes.update(test["code"] for test in json.loads(results.read_text())["tests"])
        else:
            print(f"the tests did not run: there is no {results}")
            codes["FAIL"] += 1
    passed = codes.pop("PASS", 0)
    print(f"{codes.pop('UNSUPPORTED', 0)} skipped")
    failed = sum(codes.values())
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], [Path(name) for name in sys.argv[2:]]))
