"""Times large kernels on two threads, beside two single-threaded processes that run at the same time."""

from concurrent.futures import ThreadPoolExecutor

from building import HERE, Failure, Workshop, run, table
from speed import DEFAULT_ORDER, NATIVE, O3, OURS, programs

KERNELS = {
    "nests/matmul_textbook": 2000,
    "nests/convolve_channels": 400,
    "nests/dense_layer": 2000,
    "schedules/solve_cholesky": 3000,
    "schedules/solve_lu_dots": 2500,
    "schedules/solve_eliminate": 2500,
    "schedules/steps_diffuse_3d": 300,
    "schedules/steps_heat_2d": 3000,
}


def on_two_threads(shop: Workshop) -> dict[str, str]:
    rows: list[list[str]] = []
    for name, size in KERNELS.items():
        source = HERE / "kernels" / f"{name}.c"
        alone = programs(shop, source, NATIVE, [])[OURS]
        ir = shop.optimized(source, NATIVE, f"--passes={','.join(DEFAULT_ORDER)},parallelize")
        shared = shop.program(NATIVE, shop.object(ir, NATIVE, O3), "-lgomp")
        one = pair = two = float("inf")
        for _ in range(shop.rounds):
            expected, _bytes, took = run(alone, "time", str(size)).split()
            one = min(one, float(took))
            with ThreadPoolExecutor(2) as pool:
                both = [pool.submit(run, alone, "time", str(size)) for _ in range(2)]
            pair = min(pair, 1 / sum(1 / float(each.result().split()[2]) for each in both))
            digest, _bytes, took = run("env", "OMP_NUM_THREADS=2", shared, "time", str(size)).split()
            two = min(two, float(took))
            if digest != expected:
                raise Failure(f"{name} {size}: the results differ from those of one thread")
        rows.append([source.stem, str(size), f"{one * 1e3:.1f}", f"{one / two:.2f}", f"{one / pair:.2f}", f"{pair / two:.0%}"])
    title = "Speed-up over the default order on one thread: of two threads with `parallelize`, and of two processes together."
    return {"threads.md": table(title, ["kernel", "n", "one thread, ms", "two threads", "two processes", "share"], rows)}
