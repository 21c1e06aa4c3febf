"""The wrong edits that can be made to the transforms' source.

An edit is never made in place: `Edit.apply` gives the text of a copy.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRANSFORMS = ROOT / "src/assay/Transforms"

# clang-format puts spaces around a comparison, and none in a template's <>.
SWAPS = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">",
         "&&": "||", "||": "&&"}
OPERATOR = re.compile(r"(?<= )(?:[=!<>]=|[<>]|&&|\|\|)(?=[ \n])")
GUARD = re.compile(r"\bif \(")
# A call or an assignment that starts a line of a body, up to its semicolon.
STATEMENT = re.compile(
    r"(?<=[;{})]\n) +(?P<body>(?!return|using|static_assert|assert)"
    r"(?:\+\+)?[a-z](?:[\w:.\[\]]|->)*(?:\(| [-+|&]?= |(?=;))[^;{}]*;)")
NOT_CODE = re.compile(
    r"""//.*|/\*.*?\*/|^#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.M)


@dataclass(frozen=True)
class Edit:
    """Replaces the characters from `start` to `end` of a file by `new`."""

    path: Path
    start: int
    end: int
    new: str
    kind: str

    def apply(self) -> str:
        text = self.path.read_text()
        return text[:self.start] + self.new + text[self.end:]

    @property
    def name(self) -> str:
        """Its place and kind, such as `Dps/Plan.cpp:12:7:comparison`."""
        before = self.path.read_text()[:self.start]
        line = before.count("\n") + 1
        column = len(before) - before.rfind("\n")
        file = self.path.relative_to(TRANSFORMS)
        return f"{file}:{line}:{column}:{self.kind}"

    def describe(self) -> str:
        """The lines that it changes, as in a diff."""
        text = self.path.read_text()
        first = text.rfind("\n", 0, self.start) + 1
        last = text.find("\n", self.end)
        old = text[first:last]
        new = text[first:self.start] + self.new + text[self.end:last]
        return f"- {' '.join(old.split())}\n+ {' '.join(new.split())}"


def only_code(text: str) -> str:
    """`text` with blanks for its comments, literals and directives."""
    return NOT_CODE.sub(lambda found: " " * len(found[0]), text)


def find_condition(code: str, start: int) -> tuple[int, int]:
    """The span of an `if`'s condition, without any statement before it."""
    depth = 0
    for position in range(start, len(code)):
        depth += (code[position] in "({") - (code[position] in ")}")
        if depth < 0:
            return start, position
        if depth == 0 and code[position] == ";":
            start = position + 1
    raise ValueError("an if has no closing parenthesis")


def edits_of(path: Path) -> Iterator[Edit]:
    text = path.read_text()
    code = only_code(text)
    for found in OPERATOR.finditer(code):
        kind = "logic" if found[0] in ("&&", "||") else "comparison"
        yield Edit(path, *found.span(), SWAPS[found[0]], kind)
    for found in GUARD.finditer(code):
        start, end = find_condition(code, found.end())
        is_declaration = re.match(r"\s*[\w:<> ]+ \*?\w+ =\s", code[start:end])
        if not is_declaration:
            # A condition may itself do the work, as `failed(check())` does.
            yield Edit(path, start, end, f"({text[start:end]}) && false",
                       "guard")
    for found in STATEMENT.finditer(code):
        # Without a `reserve`, a container only grows later.
        if ".reserve(" not in found["body"]:
            yield Edit(path, *found.span("body"), "(void)0;", "statement")


def shuffled(seed: int) -> list[Edit]:
    """Every edit, in an order that only the seed and the edited lines decide.

    So a seed draws the same mutants after a change elsewhere in the source.
    """
    seen: Counter[str] = Counter()

    def lot(edit: Edit) -> float:
        key = f"{seed} {edit.path.relative_to(TRANSFORMS)} {edit.describe()}"
        seen[key] += 1
        return random.Random(f"{key} {seen[key]}").random()

    return sorted((edit for path in sorted(TRANSFORMS.glob("*/*.cpp"))
                   for edit in edits_of(path)), key=lot)


def listed(table: Path) -> list[Edit]:
    """The edits of a JSON list, each with a name, file, old and new."""
    edits = []
    for row in json.loads(table.read_text()):
        path = TRANSFORMS / row["file"]
        text = path.read_text()
        if text.count(row["old"]) != 1:
            raise ValueError(f"{table}: the old text of {row['name']} is not "
                             f"in {row['file']} exactly once")
        start = text.index(row["old"])
        edits.append(Edit(path, start, start + len(row["old"]), row["new"],
                          row["name"]))
    return edits
