"""tally.py RESULTS CODE: sums up lit's results and the linters' PASS or FAIL."""

import json
import sys
from collections import Counter
from pathlib import Path


def main(results: Path, linters: str) -> int:
    codes = Counter([linters])
    if results.exists():
        codes.update(test["code"] for test in json.loads(results.read_text())["tests"])
    else:
        print("the tests did not run")
        codes["FAIL"] += 1
    passed = codes.pop("PASS", 0)
    print(f"{codes.pop('UNSUPPORTED', 0)} skipped")
    failed = sum(codes.values())
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
