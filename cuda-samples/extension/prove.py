"""Builds the extension as --fix left it, runs it on the GPU, and prints what happened."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import torch  # type: ignore[import]
from torch.utils.cpp_extension import load  # type: ignore[import]


def main() -> None:
    source = Path(__file__).resolve().parent / "fixed" / "scale.cu"
    with tempfile.TemporaryDirectory() as folder:
        extension: Any = load("scale", [str(source)], build_directory=folder)
    numbers = torch.arange(5000, device="cuda", dtype=torch.float32)
    if extension.scale(numbers[:0], 2, 256).numel() != 0:
        sys.exit("an empty tensor does not give an empty tensor")
    try:
        extension.scale(numbers, 2, 2048)
        sys.exit("a block of 2048 threads raises nothing")
    except RuntimeError as error:
        raised = str(error).splitlines()[0]
    if not torch.equal(extension.scale(numbers, 2, 256), numbers * 2):
        sys.exit("the result is wrong")
    print(f"PyTorch {torch.__version__}: an empty tensor works; a block of 2048 threads raises '{raised}';", end=" ")
    print("the next call is right")


if __name__ == "__main__":
    main()
