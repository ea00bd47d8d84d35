"""Times a product and two factorizations beside single-threaded OpenBLAS, from small sizes to far past the caches."""

from pathlib import Path

from building import HERE, Failure, Workshop, run, table
from speed import NATIVE, O3, OURS, programs

# Each kernel with its group, its stand-in, and its floating-point operations over the cube of n.
KERNELS = {
    "matmul_textbook": ("nests", "openblas.c", 2.0),
    "lu_by_columns": ("variants", "lapack.c", 2 / 3),
    "solve_cholesky": ("schedules", "lapack.c", 1 / 3),
}
SIZES = [100, 256, 700, 1024, 2048, 4096]
# Clang's build takes minutes on the larger ones.
LARGEST_CHECKED = 1024


def library_kernels() -> list[list[str]]:
    """OpenBLAS takes its AVX2 kernels on a processor that is newer than itself, so it gets its best ones too."""
    has_avx512 = "avx512f" in Path("/proc/cpuinfo").read_text(encoding="utf-8")
    return [[], *([["OPENBLAS_CORETYPE=SkylakeX"]] if has_avx512 else [])]


def beside_openblas(shop: Workshop) -> dict[str, str]:
    rows: list[list[str]] = []
    for name, (group, stand_in, operations) in KERNELS.items():
        source = HERE / "kernels" / group / f"{name}.c"
        built = programs(shop, source, NATIVE, ["clang"])
        weak = shop.object(source, NATIVE, [*O3, "-DKERNEL=__attribute__((weak))"])
        library = shop.program(NATIVE, weak, shop.object(HERE / stand_in, NATIVE, O3), "-lopenblas")
        for size in SIZES:
            ours = theirs = float("inf")
            for _ in range(shop.rounds):
                digest, _, took = run(built[OURS], "time", str(size)).split()
                ours = min(ours, float(took))
                theirs = min(theirs, *(float(run("env", *setting, library, "time", str(size)).split()[2]) for setting in library_kernels()))
            if size <= LARGEST_CHECKED and digest != run(built["clang"], "trace", str(size)).split()[0]:
                raise Failure(f"{name} {size}: the results differ from clang's")
            rows.append([name, str(size), *(f"{operations * size**3 / seconds / 1e9:.0f}" for seconds in (ours, theirs)), f"{theirs / ours:.2f}"])
    title = "GFLOP/s beside `sgemm`, `dgetrf` and `dpotrf` of single-threaded OpenBLAS, whose results have other bits. `dgetrf` also searches for pivots."
    return {"openblas.md": table(title, ["kernel", "n", OURS, "OpenBLAS", "share"], rows)}
