"""press-tab.py SETUP SHELL...: completes each line of stdin in a real shell."""

import os
import pty
import sys

child, terminal = pty.fork()
if child == 0:
    os.execvpe(sys.argv[2], sys.argv[2:], {**os.environ, "TERM": "dumb", "HISTFILE": ""})


def run(keys):
    # Once the line is complete, go to its start and make it an echo.
    os.write(terminal, keys.encode() + b"\x05; echo END$?\x01echo GOT$? \n")
    seen = b""
    while b"END0" not in seen:
        seen += os.read(terminal, 4096)
    return seen.decode().split("GOT0")[1].splitlines()[0].strip()


os.write(terminal, sys.argv[1].encode() + b"; echo READY$?\n")
seen = b""
while b"READY0" not in seen:
    seen += os.read(terminal, 4096)
for line in sys.stdin:
    print(run(line.rstrip("\n") + "\t"))
os.write(terminal, b"exit\n")
os.waitpid(child, 0)
