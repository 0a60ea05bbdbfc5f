#!/usr/bin/env python3
"""mutate.py BUILD JOBS [WORD]: removes each check in turn, and fails if no test notices.

A check is a call of validate(), or an `if` that leads straight to a Failure that is not a system
call's. One copy of the tree is
built with a switch on each. A first run of the tests learns which of them trip which
checks; then each check is switched off, and only those tests run.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VALIDATE = re.compile(r"(?<!void )(?<!::)\bvalidate\((?!bool)")
IF = re.compile(r"\bif \(")
LITERAL = re.compile(r"'\\?.'|\"(\\.|[^\"\\\n])*\"")
REFUSAL = re.compile(r"\s*\{?\s*(throw (Failure\(Status|(?!system_|failure\()[a-z_]+\()|return \{\{\}, bad_signature)")


def closing(text, at):
    depth = 1
    while depth:
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        at += 1
    return at


def add_switches(text, name):
    places = [(m.end(), "true") for m in VALIDATE.finditer(text)]
    if name != "lib/core/failure.hpp":
        code = LITERAL.sub(lambda m: "_" * len(m[0]), text)
        places += [(m.end(), "false") for m in IF.finditer(code) if REFUSAL.match(code, closing(code, m.end()))]
    sites = []
    for at, passing in sorted(places, reverse=True):
        sites.append(f"{name}:{text.count(chr(10), 0, at) + 1}")
        text = f'{text[:at]}Switch("{sites[-1]}", {passing}) = {text[at:]}'
    return text, sites


def copy_with_switches(tree):
    sites = []
    files = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in files:
        data = (ROOT / name).read_bytes()
        if re.fullmatch(r"(app|lib)/.*\.[ch]pp", name):
            text, found = add_switches(data.decode(), name)
            data = (f'#include "{tree}/test/tools/switch.hpp"\n' * bool(found) + text).encode()
            sites += found
        if not (tree / name).exists() or (tree / name).read_bytes() != data:
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_bytes(data)
            shutil.copymode(ROOT / name, tree / name)
    return sorted(sites)


def list_tests(build):
    """The commands of ctest, with each scenario of a script on its own."""
    listing = subprocess.check_output(["ctest", "--show-only=json-v1"], cwd=build)
    for test in json.loads(listing)["tests"]:
        command = test["command"]
        if test["name"] in ("cli-build", "cli-examples"):
            continue
        if command[0].endswith(".sh"):
            for scenario in re.findall(r"^test_\w+", Path(command[0]).read_text(), re.M):
                yield command + [scenario + "$"]
        else:
            yield command + ["--abort"] * ("/test_" in command[0])


def passes(command, seconds, **variables):
    with subprocess.Popen(command, env=os.environ | variables, start_new_session=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            return process.wait(seconds) == 0
        except subprocess.TimeoutExpired:
            print(f"{variables}: {command[-1]} did not end")
            os.killpg(process.pid, signal.SIGKILL)
            return False


def main():
    work, jobs = Path(sys.argv[1]).resolve(), sys.argv[2]
    sites = [site for site in copy_with_switches(work / "tree") if "".join(sys.argv[3:]) in site]
    build = work / "tree/build"
    subprocess.check_call(["cmake", "-S", work / "tree", "-B", build, "-DXTR_TESTS=ON", "-DXTR_WERROR=ON",
                           "-DXTR_CT_TEST=OFF"])
    subprocess.check_call(["cmake", "--build", build, "-j", jobs])
    os.environ["PATH"] = f"{build}/test/bin:{os.environ['PATH']}"
    os.environ["XTR_TEST_BUILD"] = str(build)

    def survey(numbered):
        log, start = work / f"tripped-{numbered[0]}", time.monotonic()
        log.write_text("")
        assert passes(numbered[1], 3600, XTR_TRIPPED=str(log)), numbered[1]
        return time.monotonic() - start, numbered[1], set(log.read_text().split())

    def survives(site):
        return all(passes(command, 30 + 5 * seconds, XTR_REMOVED=site)
                   for seconds, command, tripped in tests if site in tripped)

    with ThreadPoolExecutor(int(jobs)) as pool:
        tests = sorted(pool.map(survey, enumerate(list_tests(build))))
        survivors = [site for site, survived in zip(sites, pool.map(survives, sites)) if survived]
    for site in survivors:
        print(f"{site}: no test fails without this check")
    print(f"{len(sites) - len(survivors)} of {len(sites)} removals were noticed.")
    return bool(survivors) or not sites


sys.exit(main())
