"""Grades with Mayfly in Classroom 50.

Put this file and your mayfly.toml in CLASSROOM/autograders/ASSIGNMENT/ of the classroom50 repository.
The runner starts it in the student's checkout.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

POINTS = 100

# More flags for mayfly grade. Classroom 50 publishes this folder, so a --seed here would not be secret.
FLAGS: list[str] = []

RULES = Path(__file__).resolve().parent / "mayfly.toml"


def build_mayfly(folder: str) -> str:
    """Builds the organisation's public copy: with the binary, a bundle would be over the limit of 10 MiB."""
    copy = f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY_OWNER']}/mayfly"
    subprocess.run(["git", "clone", "--quiet", "--depth", "1", copy, folder], check=True)
    subprocess.run(["go", "build", "-o", "mayfly", "./cmd/mayfly"], cwd=folder, check=True)
    return os.path.join(folder, "mayfly")


def release_body(result: dict) -> str:
    """The checks and findings, indented as a code block, so that a program's output stays text."""
    lines = []
    for test in result["tests"]:
        verdict = "pass" if test["passed"] else "FAIL"
        lines.append(f"{verdict}  {test['score']}/{test['max-score']}  {test['test-name']}")
        if "output" in test:
            lines += ["      " + line for line in test["output"].splitlines()] + [""]
    return f"### Mayfly: {result['score']}/{result['max-score']}\n\n" + "".join(f"    {line}\n" for line in lines)


def replace(name: str, text: str) -> None:
    Path(name).unlink(missing_ok=True)  # the submission may hold a link of this name
    Path(name).write_text(text, encoding="utf-8")


def as_root(command: list) -> list:
    """Under root, mayfly runs the submission as the user nobody. GitHub's own runners allow sudo."""
    if os.environ.get("RUNNER_ENVIRONMENT") != "github-hosted" or sys.platform != "linux" or os.geteuid() == 0 or not shutil.which("sudo"):
        return command
    Path.home().chmod(Path.home().stat().st_mode | 0o001)  # rustup keeps its toolchains there
    rustup = os.environ.get("RUSTUP_HOME", Path.home() / ".rustup")
    return ["sudo", "--preserve-env", "--set-home", "env", f"PATH={os.environ['PATH']}", f"RUSTUP_HOME={rustup}", *command]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as shared:
        mayfly = shutil.which("mayfly") or build_mayfly(folder)
        # The submission gets a copy: the checkout holds the job's token, and later steps run git there.
        os.chmod(shared, 0o711)
        copy = shutil.copytree(".", Path(shared, "submission"), symlinks=True, ignore=shutil.ignore_patterns(".git"))
        options = ["--config", RULES, "--format", "classroom50", "--points", str(POINTS)]
        command = as_root([mayfly, "grade", *options, *FLAGS, "."])
        env = {**os.environ, "GITHUB_WORKSPACE": str(copy)}  # annotations name files from there
        graded = subprocess.run(command, cwd=copy, env=env, stdout=subprocess.PIPE, encoding="utf-8")
    if not graded.stdout:
        return 1  # the runner records an error, and no mark
    replace("result.json", graded.stdout)
    replace("release-body.md", release_body(json.loads(graded.stdout)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
