"""Makes wrong edits to the five transforms, and scores the checks on them.

Exits with 1 if a score is under its least, and with 2 if none can be given.
"""

import argparse
import json
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import edits
from checks import Build, Check, CheckError, checks_for, sees_fault
from edits import Edit


@dataclass(frozen=True)
class Result:
    edit: Edit
    # The first check that failed, if any did.
    catcher: Check | None

    @property
    def is_caught_by_campaign(self) -> bool:
        return self.catcher is not None and self.catcher.is_campaign


class Scorer:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.build = Build(options.build)
        self.trusted: set[Check] = set()

    def run(self, check: Check, work: Path) -> bool:
        """Whether `check` sees a fault in the object that `work` holds."""
        program = self.build.link(check.program, work)
        return sees_fault(check, program, Path(tempfile.mkdtemp(dir=work)))

    def require_control(self, check: Check, path: Path) -> None:
        """A check that fails on an unedited copy would catch any mutant."""
        if check in self.trusted or self.options.no_control:
            return
        with tempfile.TemporaryDirectory() as name:
            work = Path(name)
            if not self.build.compile(Edit(path, 0, 0, "", "control"), work):
                raise CheckError(f"{path} does not compile")
            if self.run(check, work):
                raise CheckError(f"{check.name} fails without any mutant")
        self.trusted.add(check)

    def attempt(self, edit: Edit) -> Result | None:
        """None if the edit does not compile."""
        with tempfile.TemporaryDirectory() as name:
            work = Path(name)
            if not self.build.compile(edit, work):
                return None
            for check in checks_for(edit, self.options.cases,
                                    self.options.seed):
                if self.options.campaigns_only and not check.is_campaign:
                    break
                if self.run(check, work):
                    self.require_control(check, edit.path)
                    return Result(edit, check)
        return Result(edit, None)


def choose_edits(options: argparse.Namespace) -> list[Edit]:
    chosen = (edits.listed(options.edits) if options.edits
              else edits.shuffled(options.seed))
    if options.prefixes:
        chosen = [edit for edit in chosen
                  if edit.name.startswith(tuple(options.prefixes))]
    if not chosen:
        raise ValueError("there is no such mutant; see --list")
    return chosen


def try_edits(options: argparse.Namespace, results: list[Result]) -> None:
    scorer = Scorer(options)
    for edit in choose_edits(options):
        if len(results) == options.count:
            return
        result = scorer.attempt(edit)
        if result:
            results.append(result)
            catcher = result.catcher.name if result.catcher else "SURVIVED"
            print(f"{catcher:<22} {edit.name}", flush=True)
        elif options.edits:
            raise CheckError(f"{edit.name} does not compile")


def report(options: argparse.Namespace, results: list[Result]) -> bool:
    """Prints and stores the scores, and says whether they are high enough."""
    total = len(results)
    by_campaigns = sum(result.is_caught_by_campaign for result in results)
    by_any = sum(result.catcher is not None for result in results)
    for result in results:
        if not result.is_caught_by_campaign:
            fate = "the campaigns" if result.catcher else "every check run"
            print(f"\n{result.edit.name} survived {fate}")
            print(result.edit.describe())
    print(f"\nCampaigns alone caught {by_campaigns} of {total} "
          f"({by_campaigns / total:.0%})")
    if not options.campaigns_only:
        print(f"All checks caught {by_any} of {total} ({by_any / total:.0%})")
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "mutants.json").write_text(json.dumps({
        "format": 1, "seed": options.seed, "cases": options.cases,
        "mutants": [{"name": result.edit.name, "edit": result.edit.describe(),
                     "caught_by": result.catcher and result.catcher.name}
                    for result in results]}, indent=2) + "\n")
    return bool(100 * by_campaigns >= options.least_campaigns * total
                and 100 * by_any >= options.least_all * total)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ci/mutants", description=__doc__,
                                     allow_abbrev=False)
    add = parser.add_argument
    add("prefixes", nargs="*", metavar="NAME",
        help="only the mutants whose names start so, such as Dps/Plan.cpp")
    add("--count", type=positive, default=20, help="how many mutants (20)")
    add("--seed", type=int, default=0, help="which mutants and cases (0)")
    add("--cases", type=positive, default=5000,
        help="the cases of a mutant's campaigns (5000)")
    add("--edits", type=Path, metavar="FILE",
        help="take the edits from a JSON file, and draw none")
    add("--campaigns-only", action="store_true", help="run no other check")
    add("--no-control", action="store_true",
        help="trust that each check passes without a mutant")
    add("--least-campaigns", type=float, default=0, metavar="PERCENT",
        help="the score that campaigns alone must have (0)")
    add("--least-all", type=float, default=0, metavar="PERCENT",
        help="the score that all checks must have (0)")
    add("--out", type=Path, default=Path("assay-out/mutants"), metavar="DIR",
        help="where mutants.json goes (assay-out/mutants)")
    add("--build", type=lambda text: Path(text).resolve(), metavar="DIR",
        default=edits.ROOT / "build", help="use this build as it is")
    add("--list", action="store_true", help="print the edits, and try none")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    results: list[Result] = []
    try:
        if options.list:
            for edit in choose_edits(options)[:options.count]:
                print(f"{edit.name}\n{edit.describe()}")
            return 0
        try_edits(options, results)
        if not results:
            raise CheckError("no mutant compiles")
    except KeyboardInterrupt:
        if results:
            report(options, results)
        return 130
    except (CheckError, OSError, ValueError, KeyError,
            subprocess.CalledProcessError) as error:
        print(f"mutants: {error}", file=sys.stderr)
        return 2
    return 0 if report(options, results) else 1


if __name__ == "__main__":
    sys.exit(main())
