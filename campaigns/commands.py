"""Runs the tools that the campaigns need."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSOLE = "org.junit.platform:junit-platform-console-standalone:1.14.5"


class Failure(Exception):
    """A tool is missing or failed, or two builds disagree."""


def run(*command: str | Path, folder: Path | None = None, given: str | None = None) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=600, cwd=folder, input=given).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from None
    except subprocess.CalledProcessError as error:
        raise Failure(f"{Path(command[0]).name} exited with {error.returncode}: {(error.stderr or error.stdout)[-600:]}") from None


def class_path(folder: Path) -> str:
    """Returns the class path of the product and of the libraries that its tests use."""
    copy = ["dependency:copy-dependencies", "-DexcludeGroupIds=dev.loopwright,org.junit", f"-DoutputDirectory={folder / 'libraries'}"]
    run("mvn", "-B", "-q", "-Dquick", "-pl", "pipeline", "-am", "test-compile", *copy, folder=ROOT)
    run("mvn", "-B", "-q", "-N", "dependency:copy", f"-Dartifact={CONSOLE}", f"-DoutputDirectory={folder / 'libraries'}", folder=ROOT)
    return os.pathsep.join(map(str, [*ROOT.glob("*/target/classes"), folder / "libraries" / "*"]))
