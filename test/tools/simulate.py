#!/usr/bin/env python3
"""Estimates the cycles of the aarch64 kernels: simulate.py PROBE LLVM_MCA [SIZE...]

qemu lists the instructions that the probe runs, loops and calls included, and llvm-mca plays that
list on its models of Neoverse cores. The result is a table in Markdown.
"""

import re
import subprocess
import sys
from collections.abc import Iterator

MODELS = ("neoverse-n1", "neoverse-v2")
BLOCK_RUN = re.compile(r"Trace .*\[\w+/(\w+)/")
INSTRUCTION = re.compile(r"0x(\w+): +\w{8} +(.*)")
HAS_TARGET = re.compile(r"(bl?|b\.\w+|[ct]bn?z|adrp?) ")


def for_mca(instruction: str) -> str:
    """Drops a target, and makes calls and returns jumps: llvm-mca charges a call 100 cycles."""
    if instruction == "ret":
        return "br x30"
    if HAS_TARGET.match(instruction):
        instruction = re.sub(r"#\w+$", "start", instruction)
    return re.sub(r"^bl(r?) ", r"b\1 ", instruction)


def traces(probe: list[str]) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """Yields each label of the probe, with the instructions of its idle run and of its busy one."""
    command = ["qemu-aarch64", "-cpu", "neoverse-n1", "-E", "LD_BIND_NOW=1",
               "-d", "in_asm,exec,nochain", *probe]
    blocks: dict[int, list[str]] = {}
    block: list[str] = []
    runs: list[list[str]] = []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as qemu:
        for line in qemu.stderr:
            if line.startswith("Trace"):
                if 0 < len(runs) < 3:
                    runs[-1] += blocks[int(BLOCK_RUN.match(line)[1], 16)]
            elif line.startswith("IN:"):
                block = []
            elif found := INSTRUCTION.match(line):
                if not block:
                    blocks[int(found[1], 16)] = block
                block.append(for_mca(found[2].strip()))
            elif line == "mark\n":
                runs.append([])
            elif line.startswith("label "):
                yield line.split()[1:], runs[0], runs[1]
                runs = []
            elif line.strip("-\n"):
                sys.stderr.write(line)
    if qemu.returncode != 0:
        sys.exit("the probe failed")


def cycles(mca: str, model: str, instructions: list[str]) -> int:
    report = subprocess.run(
        [mca, "-mtriple=aarch64", f"-mcpu={model}", "-mattr=+aes", "-iterations=1",
         "-all-views=false", "-summary-view"],
        input="\n".join(["start:", *instructions, ""]), stdout=subprocess.PIPE, text=True, check=True)
    return int(re.search(r"Total Cycles: +(\d+)", report.stdout)[1])


def main(probe: str, mca: str, *sizes: str) -> None:
    print("| Size | Kernel | Path |", " | ".join(f"{m}: portable, path, gain" for m in MODELS), "|")
    print("|---|---|---|" + "--:|" * len(MODELS))
    portable: dict[str, list[float]] = {}
    for (size, kernel, path, units), idle, busy in traces([probe, *sizes]):
        each = [(cycles(mca, m, busy) - cycles(mca, m, idle)) / int(units) for m in MODELS]
        if path == "portable":
            portable[kernel] = each
            continue
        cells = [f"{old:.0f}, {new:.0f}, {old / new:.2f}x" for old, new in zip(portable[kernel], each)]
        print("|", " | ".join([size, kernel, path, *cells]), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
