"""Builds the kernels, with and without Loopwright."""

import hashlib
import os
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
LOOPWRIGHT = ROOT / "bin" / "loopwright"
CLANG = "clang-22"
HEADERS = f"-I{ROOT}/test-kit/src/main/resources/dev/loopwright/testkit"
# What the Maven goal "compile" passes, apart from the debug data that only remarks read.
TO_IR = ["-O2", "-flto=thin", "-gline-tables-only", "-fno-discard-value-names", "-S", "-emit-llvm"]
Built = TypeVar("Built")


class Failure(Exception):
    """A tool is missing or failed, or two builds disagree."""


def run(*command: str | Path) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not installed; docs/performance.md lists the packages") from None
    except subprocess.CalledProcessError as error:
        raise Failure(f"{' '.join(map(str, command))} failed\n{error.stderr}") from None


@dataclass
class Workshop:
    folder: Path
    rounds: int
    only: str
    made: dict[tuple[str, ...], Path] = field(default_factory=dict)

    def kernels(self, *groups: str) -> list[Path]:
        sources = [source for group in groups for source in sorted((HERE / "kernels" / group).glob(f"{self.only}.c*"))]
        if not sources:
            raise Failure(f"no kernel in {' or '.join(groups)} matches '{self.only}'")
        return sources

    def each(self, build: Callable[[Path], Built], *groups: str) -> dict[Path, Built]:
        """Builds for all kernels side by side, so that the machine is idle once the timing starts."""
        first, *rest = self.kernels(*groups)
        # The first one alone makes what all share.
        built = {first: build(first)}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return built | dict(zip(rest, pool.map(build, rest)))

    def make(self, suffix: str, *command: str | Path) -> Path:
        """Runs a command that takes -o, unless it has run before."""
        key = tuple(map(str, command))
        if key not in self.made:
            output = self.folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}{suffix}"
            run(*command, "-o", output)
            self.made[key] = output
        return self.made[key]

    def ir(self, source: Path, machine: Sequence[str]) -> Path:
        return self.make(".ll", CLANG, *machine, HEADERS, *TO_IR, source)

    def optimized(self, source: Path, machine: Sequence[str], *options: str) -> Path:
        return self.make(".ll", LOOPWRIGHT, "--strict", *options, self.ir(source, machine))

    def object(self, source: Path, machine: Sequence[str], compiler: Sequence[str]) -> Path:
        return self.make(".o", *compiler, *machine, HEADERS, "-w", "-c", source)

    def program(self, machine: Sequence[str], *parts: str | Path) -> Path:
        driver = self.object(HERE / "driver.c", machine, [CLANG, "-O1"])
        # The kernels for other machines are all in C, so those need no C++ library.
        native = not any(flag.startswith("--target") for flag in machine)
        return self.make(".exe", CLANG, *machine, "-fuse-ld=lld-22", *parts, driver, "-lm", *(["-lstdc++"] if native else []))


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return f"{title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)
