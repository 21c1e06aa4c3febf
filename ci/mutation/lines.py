"""Counts the lines of a transform that a campaign and a harness's corpus run.

Exits with 1 if the corpus runs fewer, and with 2 if there is no count.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from checks import TARGETS, Build, CheckError
from edits import ROOT, TRANSFORMS

# Continuous, since a campaign's workers are forked and killed.
FLAGS = ("-fprofile-instr-generate", "-fcoverage-mapping",
         "-fprofile-continuous")


def count_lines(command: list[str | Path], sources: list[Path]) -> int:
    """Runs `command`, whose program is instrumented and must find nothing."""
    program = Path(command[0])
    raw, merged = program.with_suffix(".raw"), program.with_suffix(".merged")
    done = subprocess.run(
        command, cwd=program.parent, text=True, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "LLVM_PROFILE_FILE": f"{raw}%c"})
    if done.returncode != 0:
        raise CheckError(f"{program.name} fails:\n{done.stdout[-2000:]}")
    subprocess.run(["llvm-profdata", "merge", raw, "-o", merged], check=True)
    report = subprocess.run(
        ["llvm-cov", "export", "--summary-only", program, "--instr-profile",
         merged, *sources], check=True, capture_output=True).stdout
    return int(json.loads(report)["data"][0]["totals"]["lines"]["covered"])


def compare(options: argparse.Namespace, work: Path) -> bool:
    build = Build(options.build)
    folder = next(name for name, target in TARGETS.items()
                  if target == options.target)
    sources = sorted((TRANSFORMS / folder).glob("*.cpp"))
    for source in sources:
        if not build.compile_as(source, source, work / f"{source.stem}.o",
                                ("-O1", *FLAGS)):
            raise CheckError(f"{source} does not compile")
    by_corpus = count_lines(
        [build.link(f"fuzz-{options.target}", work, FLAGS), options.corpus],
        sources)
    by_campaign = count_lines(
        [build.link("assay", work, FLAGS), "fuzz", "--target", options.target,
         "--jobs", "1", "--time", options.time], sources)
    print(f"{options.target}: the corpus runs {by_corpus} lines, "
          f"and the campaign {by_campaign}")
    return by_corpus >= by_campaign


def main() -> int:
    parser = argparse.ArgumentParser(prog="ci/lines", description=__doc__,
                                     allow_abbrev=False)
    add = parser.add_argument
    add("target", choices=TARGETS.values())
    add("corpus", type=lambda text: Path(text).resolve(),
        help="the folder in which ci/libfuzzer kept that harness's inputs")
    add("--time", default="600", metavar="SECONDS",
        help="how long the campaign runs (600)")
    add("--build", type=lambda text: Path(text).resolve(), metavar="DIR",
        default=ROOT / "build", help="use this build as it is")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as name:
            return 0 if compare(options, Path(name)) else 1
    except (CheckError, OSError, subprocess.CalledProcessError) as error:
        print(f"lines: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
