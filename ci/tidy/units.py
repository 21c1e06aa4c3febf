"""Runs clang-tidy on many files at the price of a few.

Some checks walk all of MLIR's headers, which costs over ten seconds for each
translation unit, where a file of ours adds under one. So files with like
flags are pasted into one unit. Pasted, and not included, they are still in the
main file, which is all that some checks look at. Files that seem to declare
one name are kept apart, and one that still does not compile after the others
moves to another unit.
"""

import bisect
import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIDY = ["clang-tidy-22", f"--config-file={ROOT / '.clang-tidy'}", "--quiet"]
# Larger units save little more, and leave a core idle at the end.
MOST_SOURCES = 64
INCLUDE = re.compile(r'^#include "(.*?)"', re.M)
# What is declared at the margin: a type, a variable, or a function with its
# parameters, since overloads do not clash.
DECLARATION = re.compile(
    r"^(?:(?:struct|class|enum class|enum|using) (\w+) [{:=f]"
    r"|(?![A-Z_]+\(|namespace|using)\w[^(={;\n]*?[ *&]"
    r"(\w+(?:\([^)]*\)|(?= =|\[))))", re.M)
DIAGNOSTIC = re.compile(r"^(?:.*?: )?(?:fatal error|error|warning): ", re.M)


@dataclass(frozen=True)
class Flags:
    """How a file is compiled."""

    # The compiler, and the flags on which the files of a unit must agree.
    shared: tuple[str, ...]
    # Definitions and include folders, of which a unit takes the union.
    additive: tuple[str, ...]


def parse_command(command: str) -> Flags:
    shared: list[str] = []
    additive: list[str] = []
    words = iter(shlex.split(command))
    for word in words:
        if word in ("-o", "-c"):
            next(words)
        elif word == "-isystem":
            additive.append(word + next(words))
        elif word.startswith(("-D", "-I")):
            additive.append(word)
        else:
            shared.append(word)
    # CMake adds a -fPIC of its own to libraries, ahead of ours.
    if shared.count("-fPIC") > 1:
        shared.remove("-fPIC")
    return Flags(tuple(shared), tuple(additive))


class Database:
    """The compile commands of a build."""

    def __init__(self, build: Path) -> None:
        entries = json.loads((build / "compile_commands.json").read_text())
        self.flags = {
            Path(entry["file"]): parse_command(entry["command"])
            for entry in entries
            if not Path(entry["file"]).is_relative_to(build)
        }

    def flags_of(self, file: Path) -> Flags:
        """A file that is not compiled gets the flags of its nearest kin."""
        if file in self.flags:
            return self.flags[file]
        folder = next(
            parent for parent in file.parents
            if any(known.is_relative_to(parent) for known in self.flags))
        kin = [flags for known, flags in self.flags.items()
               if known.is_relative_to(folder)]
        shared = [flags.shared for flags in kin]
        return Flags(max(shared, key=shared.count),
                     union(flags.additive for flags in kin))


def union(lists: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for words in lists for word in words))


@dataclass(frozen=True)
class Source:
    path: Path
    flags: Flags

    def text(self) -> str:
        """What stands for the file in a unit, line for line."""
        if self.path.suffix == ".h":
            return f'#include "{self.path}"\n'

        def resolve(include: re.Match[str]) -> str:
            sibling = self.path.parent / include[1]
            return f'#include "{sibling}"' if sibling.exists() else include[0]

        text = INCLUDE.sub(resolve, self.path.read_text())
        macros = re.findall(r"^#define (\w+)", text, flags=re.M)
        return text + "\n" + "".join(f"#undef {name}\n" for name in macros)

    def uses_llvm(self) -> bool:
        """MLIR and LLVM both have a Value, a Type and much else."""
        return "\nusing namespace llvm;" in self.text()

    def closure(self) -> set[Path]:
        """The file, and those of our headers that it includes."""
        folders = [Path(flag[2:]) for flag in self.flags.additive
                   if flag.startswith("-I")]
        reached, pending = set(), [self.path]
        while pending:
            if (file := pending.pop()) in reached:
                continue
            reached.add(file)
            pending += [folder / name
                        for name in INCLUDE.findall(file.read_text())
                        for folder in (file.parent, *folders)
                        if (folder / name).exists()]
        return reached


@functools.cache
def declared_names(file: Path) -> frozenset[str]:
    """A guess, which only saves time: the compiler has the last word."""
    return frozenset("".join((kind or other).split()) for kind, other
                     in DECLARATION.findall(file.read_text()))


class Batch:
    """Sources whose names do not seem to clash."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        # The names that the sources themselves declare, and their headers.
        self.own: set[str] = set()
        self.included: set[str] = set()

    def try_to_add(self, source: Source) -> bool:
        included = {name for header in source.closure() - {source.path}
                    for name in declared_names(header)}
        own = declared_names(source.path) - included
        clashes = own & (self.own | self.included) or included & self.own
        if clashes or len(self.sources) == MOST_SOURCES:
            return False
        self.sources.append(source)
        self.own |= own
        self.included |= included
        return True


class Unit:
    """Sources, pasted into one file in `folder`."""

    def __init__(self, sources: list[Source], folder: str) -> None:
        # Headers go first, ahead of any using-directive.
        self.sources = sorted(sources, key=lambda s: s.path.suffix != ".h")
        self.compiler, *self.flags = sources[0].flags.shared
        self.flags += union(source.flags.additive for source in sources)
        self.first_lines: list[int] = []
        with tempfile.NamedTemporaryFile(
                "w", suffix=".cpp", dir=folder, delete=False) as file:
            line = 1
            for source in self.sources:
                text = source.text()
                self.first_lines.append(line)
                line += text.count("\n")
                file.write(text)
        self.path = file.name
        self.place = re.compile(re.escape(self.path) + r":(\d+)")

    def index_at(self, line: str) -> int:
        return bisect.bisect_right(self.first_lines, int(line)) - 1

    def find_misfits(self) -> list[Source]:
        """The sources that do not compile here."""
        if len(self.sources) == 1:
            return []
        status, output = run([self.compiler, *self.flags, "-fsyntax-only",
                              "-ferror-limit=0", "-fno-caret-diagnostics",
                              "-ftemplate-backtrace-limit=0", self.path])
        if status == 0:
            return []
        # Of the files that an error and its notes name, the last is at fault.
        blamed = {
            max(map(self.index_at, lines))
            for error in split_errors(output)
            if (lines := self.place.findall(error))
        }
        if len(blamed) in (0, len(self.sources)):
            return self.sources[len(self.sources) // 2:]
        return [self.sources[index] for index in sorted(blamed)]

    def tidy(self) -> tuple[int, str]:
        """The status and the output, with places in the files themselves."""
        def restore(place: re.Match[str]) -> str:
            index = self.index_at(place[1])
            line = int(place[1]) - self.first_lines[index] + 1
            return f"{self.sources[index].path}:{line}"

        status, output = run([*TIDY, self.path, "--", *self.flags])
        output = re.sub(r"^\d+ warnings? generated\.\n", "", output,
                        flags=re.M)
        return status, self.place.sub(restore, output)


def run(command: list[str]) -> tuple[int, str]:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.STDOUT, errors="replace")
    return done.returncode, done.stdout


def split_errors(output: str) -> Iterator[str]:
    """Each error, with its notes and the includes that lead to either."""
    error = includes = ""
    for line in output.splitlines(keepends=True):
        if line.startswith("In file included from"):
            includes += line
            continue
        if DIAGNOSTIC.match(line):
            yield error
            error = ""
        error += includes + line
        includes = ""
    yield error


def settle(sources: list[Source], folder: str) -> tuple[Unit, list[Source]]:
    """A unit of those of `sources` that compile together, and the rest."""
    rest: list[Source] = []
    while misfits := (unit := Unit(sources, folder)).find_misfits():
        rest += misfits
        sources = [source for source in sources if source not in misfits]
    return unit, rest


def make_batches(sources: list[Source]) -> list[list[Source]]:
    """Puts each source in the first batch with like flags that takes it."""
    groups: dict[object, list[Batch]] = defaultdict(list)
    for source in sorted(sources, key=lambda source: source.path):
        batches = groups[source.flags.shared, source.uses_llvm()]
        if not any(batch.try_to_add(source) for batch in batches):
            batches.append(Batch())
            batches[-1].try_to_add(source)
    return sorted((batch.sources for batches in groups.values()
                   for batch in batches), key=len, reverse=True)


def without_included(sources: list[Source]) -> list[Source]:
    """A header is linted along with any file that includes it."""
    included = {header for source in sources if source.path.suffix != ".h"
                for header in source.closure() if header.suffix == ".h"}
    return [source for source in sources if source.path not in included]


def lint(sources: list[Source]) -> Iterator[tuple[Unit, int, str]]:
    """Each unit, with the status and the output of clang-tidy."""
    with (tempfile.TemporaryDirectory() as folder,
          ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool):
        units: list[Unit] = []
        sources = without_included(sources)
        while sources:
            settled = list(pool.map(lambda batch: settle(batch, folder),
                                    make_batches(sources)))
            units += [unit for unit, _ in settled]
            sources = [source for _, rest in settled for source in rest]
        for unit, (status, output) in zip(units, pool.map(Unit.tidy, units)):
            yield unit, status, output


def main(build: str, *files: str) -> int:
    database = Database(Path(build).resolve())
    paths = [Path(file).resolve() for file in files]
    failed = False
    count = 0
    for _, status, output in lint(
            [Source(path, database.flags_of(path)) for path in paths]):
        print(output, end="", flush=True)
        failed |= status != 0
        count += 1
    print(f"{len(paths)} files in {count} units", file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
