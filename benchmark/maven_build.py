"""Times a whole Maven build of mixed code, beside clang alone."""

import re
import resource
import shutil
from collections.abc import Callable
from pathlib import Path

from building import CLANG, HEADERS, HERE, ROOT, Workshop, run, table

FILES = 50
COPIES_OF_ORDINARY_CODE = 4
KERNEL_IN_EVERY = 5
POM = """<project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>mixed</artifactId><version>1</version>
<packaging>pom</packaging><build><plugins><plugin><groupId>dev.loopwright</groupId><artifactId>loopwright-maven-plugin</artifactId>
<version>{version}</version><executions><execution><goals><goal>compile</goal><goal>optimize</goal><goal>link</goal></goals>
</execution></executions></plugin></plugins></build></project>
"""


def cpu_seconds(work: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_project(project: Path, kernels: list[Path]) -> list[Path]:
    """Each file has ordinary code under names of its own, and some have a kernel too."""
    folder = project / "src" / "main" / "c"
    folder.mkdir(parents=True)
    shutil.copy(Path(HEADERS[2:]) / "corpus.h", folder)
    ordinary = (HERE / "ordinary.c").read_text(encoding="utf-8")
    for number in range(FILES):
        text = "".join(ordinary.replace("NAME", f"part{number}_{copy}") for copy in range(COPIES_OF_ORDINARY_CODE))
        if number % KERNEL_IN_EVERY == 0:
            own_names = "".join(f"#define {name} {name}{number}\n" for name in ("setup", "run", "measured_n"))
            text += own_names + kernels[number // KERNEL_IN_EVERY * len(kernels) * KERNEL_IN_EVERY // FILES].read_text(encoding="utf-8")
        (folder / f"part{number}.c").write_text(text, encoding="utf-8")
    version = re.findall("<version>(.+?)</version>", (ROOT / "pom.xml").read_text(encoding="utf-8"))[0]
    (project / "pom.xml").write_text(POM.format(version=version), encoding="utf-8")
    return sorted(folder.glob("*.c"))


def against_clang(shop: Workshop) -> dict[str, str]:
    run("mvn", "-B", "-q", "-Dquick", "-DskipTests", "-f", ROOT / "pom.xml", "install")
    project = shop.folder / "mixed"
    sources = write_project(project, shop.kernels("nests"))

    def with_maven() -> None:
        shutil.rmtree(project / "target", ignore_errors=True)
        run("mvn", "-B", "-q", "-f", project / "pom.xml", "verify")

    def with_clang() -> None:
        run(CLANG, "-O3", "-march=x86-64-v3", "-shared", "-fPIC", *sources, "-lm", "-o", project / "plain.so")

    clang, maven = (min(cpu_seconds(build) for _ in range(shop.rounds)) for build in (with_clang, with_maven))
    rows = [["`clang -O3` alone", f"{clang:.1f}", "1.0"], ["Maven, with the goals `compile`, `optimize` and `link`", f"{maven:.1f}", f"{maven / clang:.1f}"]]
    return {"build.md": table(f"The CPU time of a clean build of {FILES} C files, of which one in {KERNEL_IN_EVERY} has a kernel.", ["build", "seconds", "ratio"], rows)}
