"""Runs the tools that the campaigns need."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Failure(Exception):
    """A tool is missing or failed, or two builds disagree."""


def run(*command: str | Path, folder: Path | None = None) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=600, cwd=folder).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from None
    except subprocess.CalledProcessError as error:
        raise Failure(f"{Path(command[0]).name} exited with {error.returncode}: {(error.stderr or error.stdout)[-600:]}") from None
