# Applies the fixes of the SARIF log on stdin, as a viewer would.
import json
import sys
from pathlib import Path
from urllib.parse import unquote

run = json.load(sys.stdin)["runs"][0]
assert run["columnKind"] == "utf16CodeUnits"
for artifact in run.get("artifacts", []):
    Path(unquote(artifact["location"]["uri"])).write_text(artifact["contents"]["text"])

edits = set()
for result in run["results"]:
    for change in result["fixes"][0]["artifactChanges"]:
        for item in change["replacements"]:
            region = [item["deletedRegion"][key] for key in ("startLine", "startColumn", "endLine", "endColumn")]
            edits.add((unquote(change["artifactLocation"]["uri"]), *region, item["insertedContent"]["text"]))

for name, line, column, end_line, end_column, text in sorted(edits, reverse=True):
    lines = [line.encode("utf-16-le") for line in Path(name).read_text("utf-8").splitlines(keepends=True)]
    before = b"".join(lines[: line - 1]) + lines[line - 1][: 2 * (column - 1)]
    after = lines[end_line - 1][2 * (end_column - 1) :] + b"".join(lines[end_line:])
    Path(name).write_text(before.decode("utf-16-le") + text + after.decode("utf-16-le"), "utf-8")
