#!/usr/bin/env python3
"""Runs clang-tidy on every file of a build, many at a time: tidy.py BUILD JOBS [OTHER_FILE...].

Nearly all of its time goes on the system's headers, so files with the same flags share a run if
their private names differ. Files that still do not compile together are tried again in halves.
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MOST_FILES = 24
PRIVATE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.M | re.S)
DECLARED = re.compile(r"^(?!TEST_CASE|template|static_assert|using namespace)[\w\[].*?(\w+)(?:\[\])?(?: [={:]|[({;])", re.M)


def private_names(path: str) -> set[str]:
    blocks = PRIVATE.findall(Path(path).read_text())
    return {name for block in blocks for name in DECLARED.findall(block.replace(" final", ""))}


def batches(build: str) -> list[list[str]]:
    found: list[tuple[str, set[str], list[str]]] = []
    for entry in json.loads(Path(build, "compile_commands.json").read_text()):
        flags, names = entry["command"].split(" -o ")[0], private_names(entry["file"])
        for its_flags, its_names, files in found:
            if its_flags == flags and len(files) < MOST_FILES and not names & its_names:
                its_names |= names
                files.append(entry["file"])
                break
        else:
            found.append((flags, names, [entry["file"]]))
    return sorted((files for _, _, files in found), key=len, reverse=True)


def is_clean(build: str, files: list[str]) -> bool:
    included = [f"--extra-arg=--include={path}" for path in files[:-1]]
    options = ["--quiet", "--checks=-bugprone-suspicious-include", "--extra-arg=-Wno-shadow"]
    run = subprocess.run(["clang-tidy", "-p", build, *options, *included, files[-1]],
                         capture_output=True, text=True, check=False)
    if included and "[clang-diagnostic-error]" in run.stdout:
        return is_clean(build, files[::2]) & is_clean(build, files[1::2])
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


folder, jobs, *others = sys.argv[1:]
with ThreadPoolExecutor(int(jobs)) as pool:
    runs = batches(folder) + [[path] for path in others]
    results = list(pool.map(lambda files: is_clean(folder, files), runs))
sys.exit(0 if results and all(results) else 1)
