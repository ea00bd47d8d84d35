"""Modelled cycles on RISC-V: QEMU lists the instructions that a kernel runs, and llvm-mca schedules that list."""

import re
from pathlib import Path
from statistics import geometric_mean

from building import CLANG, Failure, Workshop, run, table

CORES = {"spacemit-x60": 256, "sifive-x280": 512}
GENERIC = ["--target=riscv64-linux-gnu", "-march=rv64gcv"]
SETTINGS = {
    "all steps": "",
    "without 1": "no-eliminate-reverses",
    "without 2": "no-reverse-by-stride",
    "without 4": "no-eliminate-splices",
    "without 1, 2, 4": "no-eliminate-reverses;no-reverse-by-stride;no-eliminate-splices",
    "masked tail": "tail-folding=mask",
}


def tuned(core: str) -> list[str]:
    return [GENERIC[0], f"-march=rv64gcv_zvl{CORES[core]}b", f"-mtune={core}"]


def model(shop: Workshop, code: Path, core: str) -> tuple[int, str]:
    """The cycles between the driver's two marks, and the digest of the results."""
    program = shop.program(GENERIC, "-static", code)
    log = shop.folder / "executed.log"
    cpu = f"rv64,v=true,vext_spec=v1.0,vlen={CORES[core]}"
    digest = run("qemu-riscv64", "-cpu", cpu, "-singlestep", "-d", "exec,nochain", "-D", log, program, "trace").split()[0]
    listing = run("llvm-objdump-22", "-d", "--no-show-raw-insn", "--mattr=+v", program)
    mark = int(re.findall(r"^(\w+) <mark>:", listing, re.MULTILINE)[0], 16)
    instructions = {int(address, 16): text for address, text in re.findall(r"^ +(\w+):\s+(.*)", listing, re.MULTILINE)}
    with log.open(encoding="utf-8") as lines:
        executed = [int(line.split("/")[1], 16) for line in lines if line.startswith("Trace")]
    start = executed.index(mark) + 1
    # Where a branch goes does not matter in a straight list.
    straight = [re.sub(r"0x\w+ <.*>", "0", instructions[address]) for address in executed[start : executed.index(mark, start)]]
    block = shop.folder / "executed.s"
    block.write_text("\n".join(straight) + "\n", encoding="utf-8")
    summary = run("llvm-mca-22", "-mtriple=riscv64", f"-mcpu={core}", "-iterations=1", "-call-latency=1", "-all-views=false", "-summary-view", block)
    return int(re.findall(r"Total Cycles:\s+(\d+)", summary)[0]), digest


def ours(shop: Workshop, source: Path, core: str, expected: str, options: str = "") -> int:
    passes = [f"--passes=distribute,interchange,skew,fuse,flatten,tile,vplan<{options}>"] if options else []
    without_llvm = [CLANG, "-O3", "-fno-vectorize", "-fno-slp-vectorize"]
    cycles, digest = model(shop, shop.object(shop.optimized(source, tuned(core), *passes), tuned(core), without_llvm), core)
    if digest != expected:
        raise Failure(f"{source.name} on {core}: the results differ from clang's")
    return cycles


def peer(shop: Workshop, source: Path, machine: list[str], core: str) -> tuple[int, str]:
    return model(shop, shop.object(source, machine, [CLANG, "-O3"]), core)


def against_llvm(shop: Workshop) -> dict[str, str]:
    rows: list[list[str]] = []
    gains: list[float] = []
    for source in [*shop.kernels("vector"), *shop.kernels("lanes")]:
        rows.append([source.stem])
        for core in CORES:
            theirs, digest = min(peer(shop, source, machine, core) for machine in (GENERIC, tuned(core)))
            cycles = ours(shop, source, core, digest)
            gains.append(theirs / cycles)
            rows[-1] += [str(theirs), str(cycles), f"{gains[-1]:.2f}"]
    header = ["kernel", *[column for core in CORES for column in (f"{core}: LLVM", "Loopwright", "gain")]]
    return {"cycles.md": table(f"Modelled cycles, not hardware. The geometric mean of the gains is {geometric_mean(gains):.2f}.", header, rows)}


def without_each_step(shop: Workshop) -> dict[str, str]:
    core = "spacemit-x60"
    rows: list[list[str]] = []
    for source in shop.kernels("vector"):
        if source.stem.startswith("reverse_"):
            digest = peer(shop, source, GENERIC, core)[1]
            rows.append([source.stem, *[str(ours(shop, source, core, digest, options)) for options in SETTINGS.values()]])
    return {"steps.md": table(f"Modelled cycles on {core}, not hardware, with steps of `vplan` switched off.", ["kernel", *SETTINGS], rows)}
