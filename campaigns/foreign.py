"""Optimizes the IR of other compilers, languages and systems, verifies it, and runs it where this machine can."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from commands import ROOT, Failure, run

SOURCES = ROOT / "campaigns" / "sources"
LOOPWRIGHT = os.environ.get("LOOPWRIGHT", str(ROOT / "bin" / "loopwright"))
TO_IR = ["-S", "-emit-llvm", "-w"]
ROLLED = ["-O2", "-fno-unroll-loops", "-fno-vectorize", "-fno-slp-vectorize"]
RAW = ["-O2", "-Xclang", "-disable-llvm-passes"]
TRIPLES = {
    "aarch64": ["--target=aarch64-linux-gnu"],
    "riscv64": ["--target=riscv64-linux-gnu", "-march=rv64gcv"],
    "macos": ["--target=arm64-apple-macos13"],
    "windows": ["--target=x86_64-pc-windows-msvc"],
    "mingw": ["--target=x86_64-w64-windows-gnu"],
    "i686": ["--target=i686-linux-gnu"],
    "wasm": ["--target=wasm32", "-fwasm-exceptions"],
}


@dataclass(frozen=True)
class Case:
    """`link` is the command that makes a program of the IR, if this machine can run one and its results are fixed."""

    name: str
    llvm: int
    emit: Sequence[str | Path]
    link: Sequence[str] = ()


def clang_cases(llvm: int) -> Iterator[Case]:
    for source in sorted([*SOURCES.glob("*.c"), *SOURCES.glob("*.cpp")]):
        driver = f"clang-{llvm}" if source.suffix == ".c" else f"clang++-{llvm}"
        emit: list[str | Path] = [driver, *TO_IR, *(["-std=c++20"] if source.suffix == ".cpp" else []), source]
        settings = {"raw": RAW, "O1": ["-O1"], "O2-g": [*ROLLED, "-g", "-march=x86-64-v3"]}
        if llvm == 22:
            settings |= {"O0": ["-O0"], "O3": ["-O3"], "lto": ["-O2", "-flto=thin", "-Xclang", "-fno-lto-unit", "-fno-discard-value-names"]}
            settings |= {name: [*ROLLED, f"-fsanitize={name}"] for name in ("address", "undefined", "thread")}
            settings |= {"openmp": [*ROLLED, "-fopenmp"]} if source.suffix == ".c" else {}
        for name, flags in settings.items():
            libraries = [flag for flag in flags if flag.startswith(("-fsanitize=undefined", "-fopenmp"))]
            runs = name not in ("address", "thread")
            yield Case(f"{source.stem}.{llvm}.{name}", llvm, [*emit, *flags], [driver, "-w", *libraries] if runs else [])
        yield Case(f"{source.stem}.{llvm}.fast-math", llvm, [*emit, *ROLLED, "-ffast-math"])
    for name, flags in TRIPLES.items():
        for form, level in {"raw": RAW, "O2-g": [*ROLLED, "-g"]}.items():
            yield Case(f"portable.{llvm}.{name}.{form}", llvm, [f"clang++-{llvm}", *TO_IR, *flags, *level, SOURCES / "portable.cpp"])


def rust_cases() -> Iterator[Case]:
    libraries = Path(run("rustc", "--print", "target-libdir").strip())
    link = ["clang-22", "-w", *map(str, libraries.glob("libstd-*.so")), f"-Wl,-rpath,{libraries}"]
    emit: list[str | Path] = ["rustc", "--edition=2021", "--emit=llvm-ir", "-Ccodegen-units=1", "-Cprefer-dynamic", SOURCES / "slices.rs"]
    rolled = ["-Copt-level=2", "-Clinker-plugin-lto"]
    for name, flags in {"O0": [], "O3": ["-O"], "lto": rolled, "lto-g": [*rolled, "-g", "-Ctarget-cpu=x86-64-v3"]}.items():
        yield Case(f"slices.rust.{name}", 22, [*emit, *flags], link)


def fortran_cases() -> Iterator[Case]:
    rolled = [*ROLLED, "-ffp-contract=off"]
    for name, flags in {"O0": ["-O0"], "O1": ["-O1"], "O2": rolled, "O2-g": [*rolled, "-g", "-march=x86-64-v3"]}.items():
        yield Case(f"arrays.flang.{name}", 22, ["flang-22", "-S", "-emit-llvm", *flags, SOURCES / "arrays.f90"], ["flang-22"])


def output_of(case: Case, ir: Path, level: str) -> str:
    program = ir.with_suffix(".exe")
    run(case.link[0], level, ir, *case.link[1:], "-lm", "-o", program)
    return run(program)


def check(case: Case, folder: Path) -> Counter[str]:
    """Returns how often each remark was made with the default settings."""
    ir, copy, usual, forced, remarks = (folder / f"{case.name}{end}" for end in (".ll", ".copy.ll", ".usual.ll", ".forced.ll", ".yaml"))
    run(*case.emit, "-o", ir, folder=folder)
    run(LOOPWRIGHT, "--strict", "--passes=", ir, "-o", copy)
    if copy.read_bytes() != ir.read_bytes():
        raise Failure("an empty pipeline changed the file")
    run(LOOPWRIGHT, "--strict", "-q", ir, "-o", usual, "--remarks", remarks)
    run(LOOPWRIGHT, "--strict", "-q", "--ignore-cost", ir, "-o", forced)
    changed = {output: level for output, level in ((usual, "-O3"), (forced, "-O0")) if output.read_bytes() != ir.read_bytes()}
    expected = output_of(case, ir, "-O0") if case.link and changed else ""
    for output, level in changed.items():
        run(f"opt-{case.llvm}", "-passes=verify", "-disable-output", output)
        if not case.link:
            run(f"clang-{case.llvm}", "-w", "-O1", "-c", f"--target={triple_of(ir)}", output, "-o", output.with_suffix(".o"))
        elif output_of(case, output, level) != expected:
            raise Failure(f"wrong result from {output.name}")
    return Counter(" ".join(remark) for remark in re.findall(r"^--- !(Passed|Missed)\nPass: +'(\w+)'\nName: +'(\w+)'", remarks.read_text("utf-8"), re.MULTILINE))


def triple_of(ir: Path) -> str:
    return str(re.findall(r'^target triple = "(.*)"', ir.read_text("utf-8"), re.MULTILINE)[0])


def campaign(folder: Path, only: str) -> bool:
    everything = [*(case for llvm in (15, 16, 19, 22) for case in clang_cases(llvm)), *rust_cases(), *fortran_cases()]
    cases = [case for case in everything if re.search(only, case.name)]

    def attempt(case: Case) -> Counter[str] | None:
        try:
            return check(case, folder)
        except Failure as failure:
            print(f"FAILED {case.name}: {failure}", flush=True)
            return None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(attempt, cases))
    remarks: dict[str, Counter[str]] = {}
    for case, made in zip(cases, results):
        remarks.setdefault(case.name.split(".")[0], Counter()).update(made)
    for source, made in remarks.items():
        print(f"{source}: " + ", ".join(f"{count} {remark}" for remark, count in made.most_common(12)))
    print(f"{len(cases) - results.count(None)} passed, {results.count(None)} failed")
    return bool(cases) and None not in results
