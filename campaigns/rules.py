"""Disables each rule of rules.txt in turn, and demands that a test fails."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from commands import ROOT, Failure, run

CONSOLE = "org.junit.platform:junit-platform-console-standalone:1.14.5"


@dataclass(frozen=True)
class Rule:
    name: str
    source: Path
    module: str
    case: str
    old: str
    new: str

    def disabled(self) -> str:
        """The source without the rule."""
        pattern = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", self.old)))
        text, count = re.subn(pattern, lambda _: self.new, self.source.read_text("utf-8"))
        if count != 1:
            raise Failure(f"{self.name}: {self.source.name} has its text {count} times")
        return text


def rules() -> list[Rule]:
    found: list[Rule] = []
    for paragraph in (ROOT / "campaigns" / "rules.txt").read_text("utf-8").split("\n\n")[1:]:
        heading, old, new = paragraph.splitlines()
        name, owner, witness = heading.split(" | ")
        module, case = witness.split()
        found.append(Rule(name, next(ROOT.glob(f"*/src/main/java/**/{owner}.java")), module, case, old, new))
    return found


def build(folder: Path) -> str:
    """Returns the class path of the product and of the libraries that its tests use."""
    copy = ["dependency:copy-dependencies", "-DexcludeGroupIds=dev.loopwright,org.junit", f"-DoutputDirectory={folder / 'libraries'}"]
    run("mvn", "-B", "-q", "-Dquick", "-pl", "pipeline", "-am", "test-compile", *copy, folder=ROOT)
    run("mvn", "-B", "-q", "-N", "dependency:copy", f"-Dartifact={CONSOLE}", f"-DoutputDirectory={folder / 'libraries'}", folder=ROOT)
    return os.pathsep.join(map(str, [*ROOT.glob("*/target/classes"), folder / "libraries" / "*"]))


def first_failure(module: str, case: str, classes: str) -> str | None:
    tests = ROOT / module / "target" / "test-classes"
    launcher = ["org.junit.platform.console.ConsoleLauncher", "execute", f"--scan-classpath={tests}", "-n", ".*CasesTest", "--details=summary"]
    command = ["java", "-XX:TieredStopAtLevel=1", f"-Dloopwright.case={case}", "-cp", f"{classes}{os.pathsep}{tests}", *launcher]
    report = subprocess.run([*command, "--fail-if-no-tests"], capture_output=True, text=True, check=False)
    failures: list[str] = re.findall(r"=> \S+: (.*)", report.stdout)
    if report.returncode and not failures:
        raise Failure(f"the tests of {case} did not run: {report.stderr[-600:]}")
    return failures[0] if failures else None


def campaign(folder: Path, only: str) -> bool:
    chosen = [rule for rule in rules() if re.search(only, rule.name)]
    sources = {rule: rule.disabled() for rule in chosen}
    classes = build(folder)

    def require_green(witness: tuple[str, str]) -> None:
        if failure := first_failure(*witness, classes):
            raise Failure(f"{witness[0]} fails with all rules in place: {failure}")

    def is_noticed(rule: Rule) -> bool:
        mutant = folder / f"mutant{chosen.index(rule)}"
        mutant.mkdir(exist_ok=True)
        (mutant / rule.source.name).write_text(sources[rule], "utf-8")
        run("javac", "-proc:none", "-encoding", "UTF-8", "-cp", classes, "-d", mutant, mutant / rule.source.name)
        failure = first_failure(rule.module, rule.case, f"{mutant}{os.pathsep}{classes}")
        print(f"{'noticed' if failure else 'UNNOTICED'}: {rule.name}: {(failure or '')[:110]}", flush=True)
        return failure is not None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(require_green, {(rule.module, rule.case) for rule in chosen}))
        results = list(pool.map(is_noticed, chosen))
    print(f"{results.count(True)} noticed, {results.count(False)} unnoticed")
    return bool(results) and all(results)
