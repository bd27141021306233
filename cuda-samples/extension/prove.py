"""Builds the extension as --fix left it, runs it on the GPU, and prints what happened."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import torch  # type: ignore[import]
from torch.utils.cpp_extension import load  # type: ignore[import]


def is_right_on_side_stream(double: Any) -> bool:
    """Whether the function sees a write that is still queued on the current stream."""
    numbers = torch.zeros(256, device="cuda")
    with torch.cuda.stream(torch.cuda.Stream()):
        # Loading a kernel and the first allocation may wait, so they come first.
        double(numbers.fill_(0))
        torch.cuda.synchronize()
        torch.cuda._sleep(1_000_000_000)
        result = double(numbers.fill_(1))
    torch.cuda.synchronize()
    return bool((result == 2).all())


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
    if not is_right_on_side_stream(lambda x: extension.scale(x, 2, 256)):
        sys.exit("the current stream gives a wrong result")
    if is_right_on_side_stream(lambda x: extension.scale_on_default(x, 2)):
        sys.exit("the default stream does no harm")
    print(f"PyTorch {torch.__version__}: an empty tensor works; a block of 2048 threads raises '{raised}';", end=" ")
    print("the next call is right; under a side stream, the default stream gives a wrong result")


if __name__ == "__main__":
    main()
