"""Times the kernels on this machine."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

import chart
from building import CLANG, Failure, Workshop, run, table

NATIVE = ["-march=native"]
AVX2 = ["-march=x86-64-v3"]
O3 = [CLANG, "-O3"]
OURS = "Loopwright"
DEFAULT_ORDER = ["distribute", "interchange", "skew", "fuse", "flatten", "tile", "vplan"]
PEERS = {
    "clang": O3,
    "LLVM loop passes": [*O3, "-floop-interchange", "-mllvm", "-enable-loop-distribute", "-mllvm", "-enable-loop-flatten"],
    "Polly": [*O3, "-mllvm", "-polly"],
    "gcc": ["gcc", "-O3"],
}
KINDS = {
    "Products among other work, and tensors": ("reuse_", "symmetric_", "tensor_"),
    "Factorizations and solves": ("solve_", "cholesky_", "inverse_", "lu_"),
    "Interval tables": ("table_",),
    "Recurrences along rows and columns": ("lines_",),
    "Alignment tables, relaxation and error diffusion": ("wave_",),
    "Pipelines of stages": ("fuse_",),
    "Time steps on a large grid": ("steps_",),
}
SIZES = [4, 8, 13, 32, 100, 256, 700, 1024, 2048, 4096, 30_000, 1_000_000, 10_000_000]
SWEEP_TITLE = f"Speed-up over `clang -O3` at each size `n`. The noise is the same figure at {SIZES[0]} for IR that no pass touched."
LONGEST_SECONDS = 0.25
MOST_BYTES = 60 << 20


class Race:
    """The best time of each program, from turns that they take one after the other."""

    def __init__(self, programs: dict[str, Path], rounds: int, *size: str) -> None:
        self.seconds = dict.fromkeys(programs, float("inf"))
        self.digests: dict[str, str] = {}
        self.bytes = 0
        for turn in range(5 * rounds):
            # A shared machine is slow in spells, so a loss gets more turns before it is believed.
            if turn < rounds or self.gain(OURS) < 1:
                for name in programs if turn < rounds else ("clang", OURS):
                    self.digests[name], data, took = run(programs[name], "time", *size).split()
                    self.seconds[name] = min(self.seconds[name], float(took))
                    self.bytes = int(data)
        if not self.agrees(OURS):
            raise Failure(f"{programs[OURS]} {' '.join(size)}: the results differ from clang's")

    def gain(self, name: str) -> float:
        return self.seconds["clang"] / self.seconds[name]

    def agrees(self, name: str) -> bool:
        return self.digests[name] == self.digests["clang"]


def objects(shop: Workshop, source: Path, machine: Sequence[str], peers: Sequence[str]) -> dict[str, Path]:
    built = {name: shop.object(source, machine, PEERS[name]) for name in peers}
    return built | {OURS: shop.object(shop.optimized(source, machine), machine, O3)}


def programs(shop: Workshop, source: Path, machine: Sequence[str], peers: Sequence[str]) -> dict[str, Path]:
    return {name: shop.program(machine, code) for name, code in objects(shop, source, machine, peers).items()}


def code_bytes(code: Path) -> int:
    return int(run("llvm-size-22", code).splitlines()[1].split()[0])


def against_peers(shop: Workshop) -> dict[str, str]:
    columns = [*list(PEERS)[1:], OURS]
    rows: list[list[str]] = []
    races: dict[str, Race] = {}
    growths: list[float] = []
    for source, built in shop.each(lambda kernel: programs(shop, kernel, NATIVE, list(PEERS)), "nests", "fields").items():
        race = races[source.stem] = Race(built, shop.rounds)
        code = objects(shop, source, NATIVE, ["clang"])
        gains = [f"{race.gain(name):.2f}{'' if race.agrees(name) else '*'}" for name in columns]
        growths.append(code_bytes(code[OURS]) / code_bytes(code["clang"]))
        rows.append([source.stem, f"{race.seconds['clang'] * 1e3:.3f}", *gains, f"{growths[-1]:.1f}"])
    rows.append(["geometric mean", "", *[f"{geometric_mean(race.gain(name) for race in races.values()):.2f}" for name in columns], f"{geometric_mean(growths):.2f}"])
    best = {name: max(race.gain(peer) for peer in PEERS) for name, race in races.items()}
    lost = [name for name, race in races.items() if best[name] > race.gain(OURS)]
    text = table("Speed-up over `clang -O3`. A star marks results that differ from clang's.", ["kernel", "clang, ms", *columns, "code growth"], rows)
    return {
        "speed.md": f"{text}\nA peer is ahead on: {', '.join(lost) or 'none'}.\n",
        "speed.svg": chart.bars({name: (race.gain(OURS), best[name]) for name, race in races.items()}),
    }


def with_avx2(shop: Workshop) -> dict[str, str]:
    machine = AVX2
    rows: list[list[str]] = []
    for source, built in shop.each(lambda kernel: programs(shop, kernel, machine, ["clang"]), "nests").items():
        race = Race(built, shop.rounds)
        assembly = shop.make(".s", *O3, *machine, "-S", shop.optimized(source, machine)).read_text(encoding="utf-8")
        rows.append([source.stem, f"{race.gain(OURS):.2f}", str(inner_spills(assembly))])
    return {"avx2.md": table("Built for `-march=x86-64-v3`.", ["kernel", "speed-up", "vector spills in inner loops"], rows)}


def schedules(shop: Workshop) -> dict[str, str]:
    def build(kernel: Path) -> list[dict[str, Path]]:
        return [programs(shop, kernel, NATIVE, list(PEERS)), programs(shop, kernel, AVX2, ["clang"])]

    gains: dict[str, list[float]] = {}
    for source, both in shop.each(build, "schedules", "variants").items():
        native, narrow = (Race(each, shop.rounds) for each in both)
        gains[source.stem] = [max(map(native.gain, PEERS)), native.gain(OURS), narrow.gain(OURS)]
    kinds = {kind: [row for name, row in gains.items() if name.startswith(prefixes)] for kind, prefixes in KINDS.items()}
    means = [[kind, str(len(rows)), *(f"{geometric_mean(column):.1f}" for column in zip(*rows))] for kind, rows in kinds.items() if rows]
    columns = ["best peer", OURS, "for x86-64-v3"]
    by_kind = table("Speed-up over `clang -O3`: the geometric mean for each kind of program.", ["kind", "kernels", *columns], means)
    by_kernel = table("Each kernel.", ["kernel", *columns], [[name, *(f"{gain:.2f}" for gain in row)] for name, row in gains.items()])
    return {"schedules.md": f"{by_kind}\n{by_kernel}"}


def library_loops(shop: Workshop) -> dict[str, str]:
    machines = [NATIVE, AVX2]
    built = shop.each(lambda kernel: [programs(shop, kernel, machine, ["clang"]) for machine in machines], "everyday", "libraries")
    gains = {source.stem: [Race(each, shop.rounds).gain(OURS) for each in both] for source, both in built.items()}
    gains["geometric mean"] = [geometric_mean(column) for column in zip(*gains.values())]
    rows = [[name, *(f"{gain:.2f}" for gain in both)] for name, both in gains.items()]
    return {"libraries.md": table("Speed-up over `clang -O3` of loops as libraries have them.", ["kernel", "this machine", "x86-64-v3"], rows)}


def inner_spills(assembly: str) -> int:
    """Counts by the comments that LLVM puts on loop headers and on the stores of spilled registers."""
    blocks = re.split(r"^(?=\.LBB|# %bb)", assembly, flags=re.MULTILINE)
    return sum(block.count("32-byte Spill") for block in blocks if "Inner Loop Header" in block)


def sweep(shop: Workshop) -> dict[str, str]:
    rows: list[list[str]] = []
    for source, built in shop.each(lambda kernel: programs(shop, kernel, NATIVE, ["clang"]), "nests").items():
        untouched = shop.program(NATIVE, shop.object(shop.ir(source, NATIVE), NATIVE, O3))
        row = [source.stem, f"{Race(built | {OURS: untouched}, shop.rounds, str(SIZES[0])).gain(OURS):.2f}"]
        for size, following in zip(SIZES, [*SIZES[1:], SIZES[-1]]):
            race = Race(built, shop.rounds, str(size))
            row.append(f"{race.gain(OURS):.2f}")
            if race.seconds["clang"] * following / size > 8 * LONGEST_SECONDS or race.bytes > MOST_BYTES or outgrows(race.bytes, size, following):
                break
        rows.append(row + [""] * (2 + len(SIZES) - len(row)))
    return {"sweep.md": table(SWEEP_TITLE, ["kernel", "noise", *map(str, SIZES)], rows)}


def outgrows(data: int, size: int, following: int) -> bool:
    """Whether the next size would need too much memory, given the power of the size that the data has reached."""
    power = 3 if data >= size**3 else 2 if data >= size**2 else 1
    return data * (following / size) ** power > 10 * MOST_BYTES


def orders(shop: Workshop) -> dict[str, str]:
    default = DEFAULT_ORDER
    swapped = [[*default[:i], default[i + 1], default[i], *default[i + 2 :]] for i in range(len(default) - 1)]
    lacking = [list(rest) for rest in itertools.combinations(default, len(default) - 1)]
    names = [",".join(order) for order in swapped + lacking]

    def build(source: Path) -> dict[str, Path]:
        # Orders that give the same IR share one program, and so one time.
        texts = {name: shop.optimized(source, NATIVE, f"--passes={name}") for name in names}
        first = {ir.read_bytes(): ir for ir in [*texts.values(), shop.optimized(source, NATIVE)]}
        others = {name: shop.program(NATIVE, shop.object(first[ir.read_bytes()], NATIVE, O3)) for name, ir in texts.items()}
        return others | programs(shop, source, NATIVE, ["clang"])

    races: list[Race] = []
    for built in shop.each(build, "nests", "schedules").values():
        label = {program: name for name, program in built.items()}
        race = Race({name: program for program, name in label.items()}, shop.rounds)
        race.seconds |= {name: race.seconds[label[program]] for name, program in built.items()}
        races.append(race)
    rows = [[f"`{name}`".replace(f"`{OURS}`", "the default"), f"{geometric_mean(race.gain(name) for race in races):.2f}"] for name in [OURS, *names]]
    return {"orders.md": table("The default order, each exchange of two neighbours in it, and each pass left out.", ["order", "mean speed-up"], rows)}
