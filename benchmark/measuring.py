"""What a profile's counters cost, and what a profile and tuning gain."""

import re
import shlex
import sys
from pathlib import Path
from statistics import geometric_mean

from building import CLANG, HERE, LOOPWRIGHT, Failure, Workshop, run, table
from speed import NATIVE, O3

BUDGET = "60s"
# The benchmark command of tune. Its arguments are the driver's object and a folder of IR.
TRIAL = f'[ -e "$1/program" ] || {shlex.join([*O3, *NATIVE])} -w -fuse-ld=lld-22 "$1"/*.ll "$0" -lm -o "$1/program"; "$1/program" time'
PLAIN = "plain"


def built(shop: Workshop, source: Path, *options: str) -> Path:
    """The same IR gives the same program, and so the same time."""
    ir = shop.optimized(source, NATIVE, *options)
    usual = shop.optimized(source, NATIVE)
    return shop.program(NATIVE, shop.object(usual if ir.read_bytes() == usual.read_bytes() else ir, NATIVE, O3))


def times(programs: dict[str, Path], rounds: int) -> dict[str, float]:
    best = dict.fromkeys(programs.values(), float("inf"))
    digests: set[str] = set()
    for _ in range(rounds):
        for program in best:
            digest, _, took = run(program, "time").split()
            digests.add(digest)
            best[program] = min(best[program], float(took))
    if len(digests) > 1:
        raise Failure(f"{programs[PLAIN]}: the results differ between its builds")
    return {name: best[program] for name, program in programs.items()}


def with_a_profile(shop: Workshop) -> dict[str, str]:
    def build(source: Path) -> dict[str, Path]:
        profile = f"--profile-file={shop.folder / source.stem}.profile"
        counting = built(shop, source, "--profile", profile)
        run(counting, "trace")
        return {PLAIN: built(shop, source), "counting": counting, "guided": built(shop, source, profile)}

    ratios: dict[str, tuple[float, float]] = {}
    for source, programs in shop.each(build, "nests", "fields").items():
        seconds = times(programs, 3 * shop.rounds)
        ratios[source.stem] = seconds["counting"] / seconds[PLAIN], seconds["guided"] / seconds[PLAIN]
    counting, guided = zip(*ratios.values())
    ratios["geometric mean"] = geometric_mean(counting), geometric_mean(guided)
    rows = [[name, *(f"{ratio:.2f}" for ratio in both)] for name, both in ratios.items()]
    return {"profile.md": table("Time over that of the usual build.", ["kernel", "with counters", "built from the profile"], rows)}


def tuned(shop: Workshop) -> dict[str, str]:
    driver = shop.object(HERE / "driver.c", NATIVE, [CLANG, "-O1"])
    rows: list[list[str]] = []
    gains: list[float] = []
    for source, usual in shop.each(lambda kernel: built(shop, kernel), "nests", "fields").items():
        print(f"tuning {source.stem}", file=sys.stderr)
        config = shop.folder / f"{source.stem}.yaml"
        run(LOOPWRIGHT, "tune", shop.ir(source, NATIVE), "--budget", BUDGET, "-o", config, "--benchmark", "sh", "-c", TRIAL, driver)
        kept = re.findall(r"^# (.*): [\d.]+ times", config.read_text(encoding="utf-8"), flags=re.MULTILINE)
        seconds = times({PLAIN: usual, "tuned": built(shop, source, f"--config={config}")}, 3 * shop.rounds if kept else 1)
        gains.append(seconds[PLAIN] / seconds["tuned"])
        if kept:
            rows.append([source.stem, f"`{kept[-1].split(', ', 1)[1]}`", f"{gains[-1]:.2f}"])
    rows.append([f"geometric mean of all {len(gains)}", "", f"{geometric_mean(gains):.2f}"])
    title = f"What `tune` gains with a budget of {BUDGET} a kernel, measured afresh. On the other kernels it kept nothing."
    return {"tune.md": table(title, ["kernel", "what it chose", "speed-up"], rows)}
