"""What the tests of the page share: made-up results, and a browser.

ASSAY_BUILD names the build. With ASSAY_SCREENSHOTS, each test leaves a picture
of its last page in that folder.
"""

import datetime
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Optional

from chromium import Chromium

ROOT = Path(__file__).resolve().parents[2]
ASSAY = Path(os.environ["ASSAY_BUILD"]).resolve() / "bin/assay"


def date(hour: int) -> str:
    when = datetime.datetime(2026, 1, 1) + datetime.timedelta(hours=hour)
    return when.isoformat() + "Z"


def repetitions(name: str, time: Optional[float], count: int) -> list[Any]:
    """The entries of one benchmark. Without a time, it failed."""
    if time is None:
        return [{"name": name, "error_occurred": True, "error_message": "no"}]
    return [{"name": name, "cpu_time": time * (1 + i / 1000),
             "time_unit": "ms"} for i in range(count)]


class Scene(unittest.TestCase):
    """Results go below `in` of a scratch folder."""

    page: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        program = shutil.which("chromium")
        if not program:
            raise unittest.SkipTest("chromium is not installed")
        cls.page = Chromium(program)
        cls.addClassCleanup(cls.page.close)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "in").mkdir()
        self.hour = 0
        self.page.resize(1280, 1000)
        self.page.set_theme("light")

    def tearDown(self) -> None:
        if folder := os.environ.get("ASSAY_SCREENSHOTS"):
            self.page.screenshot(Path(folder) / f"{self.id()}.png")

    def command(self, *words: Any, status: int = 0) -> str:
        ran = subprocess.run(words, cwd=self.folder, capture_output=True,
                             text=True, stdin=subprocess.DEVNULL)
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        return ran.stdout

    def write(self, name: str, contents: Any) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(contents, str)
        path.write_text(contents if is_text else json.dumps(contents))

    def add_run(self, commit: str, times: dict[str, Optional[float]],
                count: int = 10, machine: str = "desk") -> str:
        self.hour += 1
        name = f"in/{self.hour}.json"
        self.write(name, {
            "context": {"date": date(self.hour), "commit": commit,
                        "machine": machine},
            "benchmarks": [entry for benchmark, time in times.items()
                           for entry in repetitions(benchmark, time, count)]})
        return name

    def add_campaign(self, folder: str, **fields: Any) -> None:
        self.hour += 1
        self.write(f"in/{folder}/summary.json", {
            "format": 2, "date": date(self.hour), "commit": f"c{self.hour}",
            "cases": 200, "compared": 190, "changed": 90, "fired": 80,
            "judged": 70, "seconds": 4, **fields})

    def show(self, address: str = "") -> str:
        """Builds and opens the page, and gives its status."""
        self.command(ASSAY, "report", "in", "--out", "site")
        return self.visit(address)

    def visit(self, address: str = "") -> str:
        self.page.open(f"{(self.folder / 'site/index.html').as_uri()}"
                       f"#{address}")
        return self.page.text("#status")

    def count_drawn(self, selector: str) -> int:
        """How many of the charts below `selector` are not blank."""
        return int(self.page.run(f"""
            [...document.querySelectorAll('{selector} canvas')].filter(c => {{
              const copy = new OffscreenCanvas(99, 99).getContext('2d');
              copy.drawImage(c, 0, 0, 99, 99);
              return copy.getImageData(0, 0, 99, 99).data.some(Boolean);
            }}).length"""))
