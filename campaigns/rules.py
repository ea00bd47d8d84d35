"""Disables each rule of rules.txt in turn, and demands that a test fails."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from commands import ROOT, Failure, class_path, run

VALIDATOR = re.compile("the validator found a difference|InvalidTreeException")


@dataclass(frozen=True)
class Finding:
    by_tests: bool
    by_validator: bool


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


def failures_of(module: str, case: str, classes: str, quick: bool) -> list[str]:
    """With `quick`, no compiled code runs and no directive is checked."""
    tests = ROOT / module / "target" / "test-classes"
    launcher = ["org.junit.platform.console.ConsoleLauncher", "execute", f"--scan-classpath={tests}", "-n", f".*{case}" if case.endswith("Test") else ".*CasesTest", "--details=summary"]
    properties = [f"-Dloopwright.case={case}", f"-Dloopwright.quick={str(quick).lower()}"]
    command = ["java", "-XX:TieredStopAtLevel=1", *properties, "-cp", f"{classes}{os.pathsep}{tests}", *launcher]
    report = subprocess.run([*command, "--fail-if-no-tests"], capture_output=True, text=True, check=False)
    failures: list[str] = [" ".join(failure.split()) for failure in re.findall(r"=> \S+: (.*?)(?=\n\s+\S+\(\S+\)\n|\Z)", report.stdout, re.DOTALL)]
    if report.returncode and not failures:
        raise Failure(f"the tests of {case} did not run: {report.stderr[-600:]}")
    return failures


def campaign(folder: Path, only: str, validator_only: bool = False) -> bool:
    chosen = [rule for rule in rules() if re.search(only, rule.name)]
    sources = {rule: rule.disabled() for rule in chosen}
    classes = class_path(folder)

    def require_green(witness: tuple[str, str]) -> None:
        if failures := failures_of(*witness, classes, quick=validator_only):
            raise Failure(f"{witness[0]} fails with all rules in place: {failures[0]}")

    def disable(rule: Rule) -> Finding:
        mutant = folder / f"mutant{chosen.index(rule)}"
        mutant.mkdir(exist_ok=True)
        (mutant / rule.source.name).write_text(sources[rule], "utf-8")
        run("javac", "-proc:none", "-encoding", "UTF-8", "-cp", classes, "-d", mutant, mutant / rule.source.name)
        mutated = f"{mutant}{os.pathsep}{classes}"
        failures = failures_of(rule.module, rule.case, mutated, quick=True)
        by_validator = [failure for failure in failures if VALIDATOR.search(failure)]
        if not failures and not validator_only:
            failures = failures_of(rule.module, rule.case, mutated, quick=False)
        verdict = "noticed by the validator" if by_validator else "noticed" if failures else "UNNOTICED"
        print(f"{verdict}: {rule.name}: {[*by_validator, *failures, ''][0][:110]}", flush=True)
        return Finding(bool(failures), bool(by_validator))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(require_green, {(rule.module, rule.case) for rule in chosen}))
        findings = list(pool.map(disable, chosen))
    noticed = sum(finding.by_tests for finding in findings)
    if not validator_only:
        print(f"{noticed} noticed, {len(findings) - noticed} unnoticed")
    print(f"the validator alone notices {sum(finding.by_validator for finding in findings)} of {len(findings)}")
    return bool(findings) and (validator_only or noticed == len(findings))


def validator_campaign(folder: Path, only: str) -> bool:
    """Only counts, since the validator sees neither lifting nor lowering."""
    return campaign(folder, only, validator_only=True)
