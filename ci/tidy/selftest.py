"""Shows that every enabled check sees a file inside a unit, and a header.

Each line of Plants.cpp.in that ends in `// finds: CHECK` breaks that check.
The test lints a copy of it as a source and a copy as a header, among other
files. The two define the same names, so they must end up in different units.
"""

import re
import sys
import tempfile
from pathlib import Path

import units

PLANTS = Path(__file__).with_name("Plants.cpp.in")

# The checks that find nothing even in a file that is linted alone.
CANNOT_FIRE: dict[str, str] = {
    "bugprone-assert-side-effect": "assert is a macro of a system header",
    "bugprone-default-operator-new-on-overaligned-type": "is for before C++17",
    "bugprone-dynamic-static-initializers": "needs -fno-threadsafe-statics",
    "bugprone-no-escape": "is about the blocks of Objective-C",
    "bugprone-signal-handler": "is for before C++17",
}
ONLY_IN_HEADERS = {"misc-definitions-in-headers"}

Place = tuple[str, int, str]


def enabled_checks() -> set[str]:
    _, output = units.run([*units.TIDY, "--list-checks"])
    return set(re.findall(r"^ +(\S+)$", output, flags=re.M))


def planted() -> list[tuple[int, str]]:
    return [(number, check)
            for number, line in enumerate(PLANTS.read_text().splitlines(), 1)
            for check in line.partition("// finds:")[2].split()]


def lint_plants(flags: units.Flags) -> set[Place]:
    found: set[Place] = set()
    with tempfile.TemporaryDirectory() as temporary:
        # Only the headers of some folders are reported on.
        folder = Path(temporary, "props")
        folder.mkdir()
        plants = PLANTS.read_text()
        texts = {"Empty.cpp": "", "Plants.h": plants, "Plants.cpp": plants,
                 "Rest.cpp": "int Misnamed();\n"}
        for name, text in texts.items():
            (folder / name).write_text(text)
        sources = [units.Source(folder / name, flags) for name in texts]
        for _, status, output in units.lint(sources):
            if status == 0 or "[clang-diagnostic-" in output:
                sys.exit(f"The plants must compile, and fail:\n{output}")
            for name, line, checks in re.findall(
                    r"^\S*/(\S+):(\d+):\d+: error: .*\[(.*)\]$", output,
                    flags=re.M):
                found |= {(name, int(line), c) for c in checks.split(",")}
    return found


def main(build: str) -> int:
    enabled, plants = enabled_checks(), planted()
    accounted = {check for _, check in plants} | set(CANNOT_FIRE)
    problems = [f"{check} has no plant" for check in enabled - accounted]
    problems += [f"{check} is not enabled" for check in accounted - enabled]

    # The tests' flags, since some checks need exceptions.
    database = units.Database(Path(build).resolve())
    found = lint_plants(database.flags_of(units.ROOT / "props/Plants.cpp"))
    wanted = {("Plants.h", line, check) for line, check in plants}
    wanted |= {("Plants.cpp", line, check) for line, check in plants
               if check not in ONLY_IN_HEADERS}
    wanted.add(("Rest.cpp", 1, "readability-identifier-naming"))
    problems += [f"{check} is blind at {name}:{line}"
                 for name, line, check in wanted - found]
    problems += [f"{check} can fire after all"
                 for check in {c for _, _, c in found} & set(CANNOT_FIRE)]
    for problem in sorted(problems):
        print(problem, file=sys.stderr)
    print(f"{len(enabled)} checks, of which {len(CANNOT_FIRE)} cannot fire",
          file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
