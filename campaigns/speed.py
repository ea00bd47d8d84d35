"""Times random kernels at random shapes against clang -O3, and asks how well the price foresaw the times."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import correlation, geometric_mean, median

import random_kernels
from commands import ROOT, Failure, class_path, run
from random_kernels import Case, Kernel

CLANG = "clang-22"
TO_IR = ["-O2", "-flto=thin", "-gline-tables-only", "-fno-discard-value-names", "-S", "-emit-llvm"]
HEAD = "#include <math.h>\n#include <stdint.h>\n#include <stdlib.h>\n"
KERNELS_IN_A_FILE = 20
CASES_OF_A_KERNEL = 8
FIRST_TURNS, SECOND_TURNS, SPELLS = 4, 7, 3
SUSPECT, TOLERATED, WORST, NEGLIGIBLE_NS = 0.93, 0.9, 0.7, 5
# The same loop can run a third faster or slower by where it lies in a cache line of code.
CODE_OFFSETS = [0, 16, 32, 48]


@dataclass(frozen=True)
class Settings:
    march: str
    seed: int
    cases: int
    control: bool = False


@dataclass(frozen=True)
class Timing:
    case: Case
    clang_ns: float
    ours_ns: float
    modelled_gain: float

    @property
    def gain(self) -> float:
        return self.clang_ns / self.ours_ns

    def is_below(self, share: float) -> bool:
        return self.gain < share and self.ours_ns - self.clang_ns >= NEGLIGIBLE_NS


class Batch:
    """Some kernels in one file, built both ways."""

    def __init__(self, folder: Path, kernels: list[Kernel], march: str) -> None:
        self.kernels = kernels
        self.stem = folder / kernels[0].name
        self.flags = [f"-march={march}", "-fno-math-errno", "-w"]
        self.cases = [case for kernel in kernels for case in random_kernels.cases(kernel, CASES_OF_A_KERNEL)]
        self.modelled: dict[Case, float] = {}
        self.linked: set[Path] = set()

    def file(self, suffix: str) -> Path:
        return self.stem.with_suffix(suffix)

    def emit(self) -> None:
        table = ", ".join(f"SIDE({kernel.name})" for kernel in self.kernels)
        self.file(".c").write_text(HEAD + "".join(kernel.text for kernel in self.kernels) + f"void *const SIDE(all)[] = {{{table}}};\n", "utf-8")
        self.file(".cases").write_text("".join(f"ours_{c.kernel.name} {c.density} n={c.n} m={c.m} k={c.k} step={c.step}\n" for c in self.cases), "utf-8")
        run(CLANG, *self.flags, "-DSIDE(name)=ours_##name", *TO_IR, self.file(".c"), "-o", self.file(".ll"))

    def build(self, control: bool = False) -> None:
        gains = self.file(".gains").read_text("utf-8").split()
        self.modelled = {case: float(gain) for case, gain in zip(self.cases, gains, strict=True) if gain != "unchanged"}
        run(CLANG, *self.flags, "-DSIDE(name)=clang_##name", "-O3", "-c", self.file(".c"), "-o", self.file(".clang.o"))
        run(CLANG, *self.flags, "-O3", "-c", self.file(".ll" if control else ".fast.ll"), "-o", self.file(".ours.o"))

    def time(self, cases: list[Case], offset: int, turns: int) -> list[tuple[float, float]]:
        program, gap = self.file(f".{offset}.exe"), self.stem.parent / f"gap{offset}.o"
        if program not in self.linked:
            run(CLANG, "-fuse-ld=lld-22", gap, self.file(".clang.o"), gap, self.file(".ours.o"), self.stem.parent / "timing.o", "-lm", "-o", program)
            self.linked.add(program)
        lines = "".join(f"{self.kernels.index(c.kernel)} {c.kernel.letter} {c.n} {c.m} {c.k} {c.step} {c.density} {turns}\n" for c in cases)
        answers = [line.split() for line in run(program, given=lines).splitlines()]
        for case, answer in zip(cases, answers, strict=True):
            if answer[2] != "1":
                raise Failure(f"wrong result: {case}\n{case.kernel.text}")
        return [(float(answer[0]), float(answer[1])) for answer in answers]

    def measure(self) -> list[Timing]:
        cases = list(self.modelled)
        first = [Timing(case, *times, self.modelled[case]) for case, times in zip(cases, self.time(cases, 0, FIRST_TURNS))]
        suspects = [timing.case for timing in first if timing.is_below(SUSPECT)]
        second = dict(zip(suspects, self.time_closely(suspects)))
        return [Timing(timing.case, *second[timing.case], timing.modelled_gain) if timing.case in second else timing for timing in first]

    def time_closely(self, cases: list[Case]) -> list[tuple[float, float]]:
        """For each build, the median over the places of its code, of its best time in several spells."""
        spells = [[self.time(cases, offset, SECOND_TURNS) for offset in CODE_OFFSETS] for _ in range(SPELLS if cases else 0)]

        def typical(case: int, side: int) -> float:
            return median(min(spell[place][case][side] for spell in spells) for place in range(len(CODE_OFFSETS)))

        return [(typical(case, 0), typical(case, 1)) for case in range(len(cases))]


def prepare(folder: Path) -> None:
    run(CLANG, "-O2", "-c", ROOT / "campaigns" / "sources" / "timing.c", "-o", folder / "timing.o")
    for offset in CODE_OFFSETS:
        assembly = f'.text\n.balign 64\n.skip {offset}\n.section .note.GNU-stack,"",@progbits\n'
        run(CLANG, "-c", "-x", "assembler", "-", "-o", folder / f"gap{offset}.o", given=assembly)


def ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def report(timings: list[Timing]) -> bool:
    losses = sorted((timing for timing in timings if timing.is_below(TOLERATED)), key=lambda timing: timing.gain)
    for loss in losses:
        print(f"{loss.gain:.2f} of clang's speed, modelled {loss.modelled_gain:.2f}, {loss.clang_ns:.0f} ns: {loss.case}")
    gains = [timing.gain for timing in timings]
    kept = 1 - len(losses) / len(timings)
    bad = sum(loss.is_below(WORST) for loss in losses)
    ranking = correlation(ranks(gains), ranks([timing.modelled_gain for timing in timings]))
    print(f"{len(timings)} cases of {len({timing.case.kernel.name for timing in timings})} changed kernels: {kept:.2%} at {TOLERATED} of clang's speed or better, {bad} under {WORST}")
    print(f"geometric mean {geometric_mean(gains):.2f}, {sum(gain >= 1.5 for gain in gains) / len(gains):.0%} at 1.5 or better; rank correlation of modelled and measured gain {ranking:.2f}")
    return kept >= 0.99 and not bad


def campaign(folder: Path, settings: Settings) -> bool:
    classes = f"{class_path(folder)}{os.pathsep}{ROOT / 'pipeline' / 'target' / 'test-classes'}"
    prepare(folder)
    batches: list[Batch] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while (missing := settings.cases - sum(len(batch.modelled) for batch in batches)) > 0:
            first = settings.seed + len(batches) * KERNELS_IN_A_FILE
            starts = range(first, first + missing // CASES_OF_A_KERNEL + 1, KERNELS_IN_A_FILE)
            more = [Batch(folder, [random_kernels.kernel(start + i) for i in range(KERNELS_IN_A_FILE)], settings.march) for start in starts]
            list(pool.map(Batch.emit, more))
            run("java", "-XX:TieredStopAtLevel=1", "-cp", classes, "dev.loopwright.pipeline.ModelledGains", *(batch.stem for batch in more))
            list(pool.map(lambda batch: batch.build(settings.control), more))
            batches += more
    return report([timing for batch in batches for timing in batch.measure()])
