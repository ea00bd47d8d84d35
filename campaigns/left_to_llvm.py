"""Holds each LeftToLlvm remark against what LLVM's vectorizer says about the same source loop in the optimized IR."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from commands import ROOT, run
from foreign import LOOPWRIGHT, RAW, SOURCES, TO_IR

AIM = 0.95
TARGETS = {"sse2": ["-march=x86-64"], "avx2": ["-march=x86-64-v3"], "avx512": ["-march=x86-64-v4"], "neon": ["--target=aarch64-linux-gnu"]}
FORMS = {"lto": ["-O2", "-flto=thin", "-Xclang", "-fno-lto-unit"], "raw": RAW}
HEADERS = ROOT / "test-kit" / "src" / "main" / "resources" / "dev" / "loopwright" / "testkit"
REMARK = re.compile(r"^Name: +'?(\w+)'?\nDebugLoc: +\{ File: +'?([^',]*)'?,\s+Line: (\d+),\s+Column: (\d+)", re.MULTILINE)


class Case(NamedTuple):
    source: Path
    target: str
    form: str


def loops_with(name: str, record: Path) -> set[str]:
    return {f"{Path(file).name}:{line}:{column}" for found, file, line, column in REMARK.findall(record.read_text("utf-8")) if found == name}


def check(case: Case, stem: Path) -> dict[str, bool]:
    """Returns, for each loop that was left to LLVM, whether LLVM vectorized it."""
    ir, optimized, ours, theirs = (Path(f"{stem}{end}") for end in (".ll", ".opt.ll", ".ours.yaml", ".llvm.yaml"))
    flags = [*TARGETS[case.target], *(["-std=c++20"] if case.source.suffix == ".cpp" else []), f"-I{HEADERS}", "-gline-tables-only"]
    run("clang-22", *TO_IR, *flags, *FORMS[case.form], case.source, "-o", ir)
    run(LOOPWRIGHT, "--strict", "-q", ir, "-o", optimized, "--remarks", ours)
    # A loop without a source line cannot be found again among LLVM's remarks.
    left = {loop for loop in loops_with("LeftToLlvm", ours) if ".ll:" not in loop}
    if left:
        record = [f"-foptimization-record-file={theirs}", "-foptimization-record-passes=loop-vectorize"]
        run("clang-22", *TO_IR, *TARGETS[case.target], "-O3", *record, optimized, "-o", os.devnull)
    return {loop: loop in loops_with("Vectorized", theirs) for loop in sorted(left)}


def campaign(folder: Path, only: str, more: Sequence[Path] = ()) -> bool:
    sources = sorted(file for place in more or (ROOT / "benchmark" / "kernels", SOURCES) for file in place.rglob("*") if file.suffix in (".c", ".cpp"))
    every = [Case(source, target, form) for source in sources for target in TARGETS for form in FORMS if target != "neon" or source.suffix == ".c"]
    named = {name: case for case in every if re.search(only, name := f"{case.source.parent.name}.{case.source.stem}.{case.target}.{case.form}")}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(named, pool.map(lambda name: check(named[name], folder / name), named)))
    for name, loops in results.items():
        for loop in (loop for loop, taken in loops.items() if not taken):
            print(f"not vectorized: {loop} in {name}")
    shares = []
    for target in TARGETS:
        outcomes = [taken for name, loops in results.items() if named[name].target == target for taken in loops.values()]
        if outcomes:
            shares.append(sum(outcomes) / len(outcomes))
            print(f"{target}: LLVM vectorized {sum(outcomes)} of {len(outcomes)} loops that were left to it ({shares[-1]:.1%})")
    return bool(shares) and min(shares) >= AIM
