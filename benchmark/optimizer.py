"""Times Loopwright itself."""

import os
import time
from pathlib import Path
from statistics import median

from building import LOOPWRIGHT, Workshop, run, table

MACHINE = ["-march=x86-64-v3"]
NEST = "for (int x = 0; x < n; x++) for (int y = 1; y < n; y++) a[y * n + x] += a[(y - 1) * n + x] * {k};"
PLAIN = "if (a[{k}] > n) a[n] += a[{k}] * a[n + {k}]; else a[n + 1] -= a[{k} + 2] / n;"
LARGE_BYTES = 50_000_000


def seconds(*command: str | Path) -> float:
    start = time.monotonic()
    run(*command)
    return time.monotonic() - start


def optimizing(ir: Path) -> float:
    return seconds(LOOPWRIGHT, "--strict", "-q", ir, "-o", ir.with_suffix(".out"))


def module(shop: Workshop, name: str, bodies: list[str]) -> Path:
    source = shop.folder / f"{name}.c"
    source.write_text("".join(f"void f{k}(int n, float *a) {{ {body} }}\n" for k, body in enumerate(bodies)), encoding="utf-8")
    return shop.ir(source, MACHINE)


def mixed(functions: int) -> list[str]:
    """One function in fifty has a nest, as in a code base that is not all kernels."""
    return [NEST.format(k=k) if k % 50 == 0 else "".join(PLAIN.format(k=k + line) for line in range(8)) for k in range(functions)]


def own_speed(shop: Workshop) -> dict[str, str]:
    os.environ["JAVA_TOOL_OPTIONS"] = "-Xmx1g"
    kernels = {source.stem: min(optimizing(shop.ir(source, MACHINE)) for _ in range(shop.rounds)) for source in shop.kernels("nests")}
    slowest = max(kernels, key=lambda name: kernels[name])
    rows = [["a kernel file, median", f"{median(kernels.values()):.2f}"], [f"the slowest kernel file, {slowest}", f"{kernels[slowest]:.2f}"]]
    for count in (50, 500):
        rows.append([f"{count} functions with a nest each", f"{optimizing(module(shop, f'functions{count}', [NEST.format(k=k + 2) for k in range(count)])):.2f}"])
    for count in (20, 200):
        rows.append([f"{count} nests in one function", f"{optimizing(module(shop, f'nests{count}', [''.join(NEST.format(k=k + 2) for k in range(count))])):.2f}"])
    statements = "".join(f"a[(y * 200L + {k}) * n + x] += {k + 1};" for k in range(200))
    long_nest = module(shop, "statements", [f"for (int x = 0; x < n; x++) for (int y = 0; y < n; y++) {{ {statements} }}"])
    took = optimizing(long_nest)
    rows.append([f"a nest of 200 statements, {'optimized' if 'lw.' in long_nest.with_suffix('.out').read_text(encoding='utf-8') else 'skipped'}", f"{took:.2f}"])
    sample = module(shop, "sample", mixed(100)).stat().st_size
    large = module(shop, "large", mixed(100 * LARGE_BYTES // sample))
    rows.append([f"a module of {large.stat().st_size / 1e6:.0f} MB", f"{optimizing(large):.2f}"])
    rows.append(["the same in `opt -O2`", f"{seconds('opt-22', '-O2', '-S', large, '-o', large.with_suffix('.out')):.2f}"])
    del os.environ["JAVA_TOOL_OPTIONS"]
    return {"optimizer.md": table("The time of `bin/loopwright`, start-up included, with a heap of 1 GiB.", ["input", "seconds"], rows)}
