"""Builds the programs of one mutant, and runs the checks on them.

A mutant costs one unoptimised compilation, and one link for each program that
comes to be run. Its object stands before the archives, and so takes the place
of the original. Nothing is written outside a temporary folder.
"""

import contextlib
import functools
import json
import os
import resource
import shlex
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from edits import ROOT, Edit

# The target, corpus and test of each folder go by one name.
TARGETS = {"Dps": "dps", "Signature": "signature", "Tuples": "tuples",
           "MemRefUses": "memref-uses", "Lowering": "lowering"}
# Far more than any test takes, unless a mutant never ends.
TEST_SECONDS = 300
# Nor may such a one take all the memory.
ADDRESS_SPACE = 12 << 30


class CheckError(Exception):
    """A check could not be made, or fails without any mutant."""


@dataclass(frozen=True)
class Check:
    """A program of the build, which exits with 0 unless it sees a fault."""

    name: str
    program: str
    arguments: tuple[str, ...]
    is_campaign: bool = False


def checks_for(edit: Edit, cases: int, seed: int) -> Iterator[Check]:
    """Campaigns first, since they have a score of their own."""
    own = TARGETS.get(edit.path.parent.name)
    targets = [own] if own else list(TARGETS.values())
    # Shared code is in all five, and each gets its share of the cases.
    for target in targets:
        yield Check(f"campaign {target}", "assay",
                    ("fuzz", "--target", target, "--jobs", "1",
                     "--cases", str(cases // len(targets)), "--seed",
                     str(seed), "--stop-at-first", "--out", "out"), True)
    for target in targets:
        yield Check(f"corpus {target}", "assay",
                    ("replay", str(ROOT / "corpus" / target), "--jobs", "1"))
    for test in ["transforms", *targets]:
        # The campaigns have done what these properties do.
        yield Check(f"test {test}", f"test-{test}",
                    ("--abort", "~*generated programs*"))


def run_until(command: list[str], folder: Path, seconds: float | None,
              is_decided: Callable[[], bool]) -> int | None:
    """The command's status; None if it was stopped, with all it started."""
    with open(folder / "log", "w") as log:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log,
            stderr=log, start_new_session=True,
            env={**os.environ, "RC_PARAMS": "seed=1"})
    try:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            resource.prlimit(process.pid, resource.RLIMIT_AS,
                             (ADDRESS_SPACE, ADDRESS_SPACE))
        step, waited = 0.05, 0.0
        while not is_decided() and (seconds is None or waited < seconds):
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.wait(step)
            waited += step
        return None
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def sees_fault(check: Check, program: Path, folder: Path) -> bool:
    """Runs `check` in `folder`, which must be empty."""
    def has_finding() -> bool:
        # A campaign stores a failure before it spends time on reducing it.
        return any(folder.glob("out/findings/*.mlir"))

    status = run_until([str(program), *check.arguments], folder,
                       None if check.is_campaign else TEST_SECONDS,
                       has_finding)
    if check.is_campaign and status not in (None, 0, 1, 3):
        raise CheckError(f"{check.name} ended with status {status}:\n"
                         + (folder / "log").read_text(errors="replace"))
    return status != 0


def without(words: list[str], option: str) -> list[str]:
    """`words` without `option` and its value."""
    if option not in words:
        return words
    position = words.index(option)
    return words[:position] + words[position + 2:]


class Build:
    """The commands of a finished Ninja build."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        rows = json.loads((folder / "compile_commands.json").read_text())
        self.commands: dict[Path, str] = {
            Path(row["file"]).resolve(): row["command"] for row in rows}

    def compile_as(self, original: Path, source: Path, output: Path,
                   flags: Sequence[str] = ()) -> bool:
        """Compiles `source`, unoptimised, as the build does `original`."""
        words = without(without(shlex.split(self.commands[original]), "-o"),
                        "-c")
        # The precompiled header was made with -O2, which only macros show.
        words += ["-O0", "-w", "-Xclang", "-fno-validate-pch", *flags,
                  "-c", str(source), "-o", str(output)]
        return subprocess.run(words, cwd=self.folder,
                              capture_output=True).returncode == 0

    def compile(self, edit: Edit, work: Path) -> bool:
        """Makes `work/mutant.o`, unless the edit is not valid C++."""
        source = work / edit.path.name
        source.write_text(edit.apply())
        return self.compile_as(edit.path, source, work / "mutant.o")

    @functools.cache
    def link_command(self, program: str) -> list[str]:
        line = subprocess.run(
            ["ninja", "-t", "commands", "-s", f"bin/{program}"], check=True,
            cwd=self.folder, capture_output=True, text=True).stdout
        # CMake writes `: && COMMAND && :`.
        words = without(shlex.split(line.split("&&")[1]), "-o")
        return [word for word in words if "--dependency-file" not in word]

    def link(self, program: str, work: Path,
             flags: Sequence[str] = ()) -> Path:
        """`program` with the objects in `work`."""
        output = work / program
        if not output.exists():
            linker, *rest = self.link_command(program)
            done = subprocess.run(
                [linker, *work.glob("*.o"), *rest, *flags, "-o", output],
                cwd=self.folder, capture_output=True, text=True)
            if done.returncode != 0:
                raise CheckError(f"{program} does not link:\n{done.stderr}")
        return output
