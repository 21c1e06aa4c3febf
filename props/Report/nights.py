"""Runs the nightly workflow's scripts for some nights, and reads the page."""

import json
import os
import shutil
import unittest

from scene import ASSAY, ROOT, Scene

# A compiler that subtracts for an addition, and one that does no harm.
FAULTY = "exec sed 's/arith.addi /arith.subi /'"
MENDED = "exec assay-opt --convert-arith-to-llvm"
TOOL = ["--opt", "sh tool.sh"]
# Mutants of so small a program are quick to reduce.
SEED = """func.func @main(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  return %0 : i32
}"""


class Nights(Scene):
    def shard(self, number: str, *options: str) -> None:
        """As in the workflow, the status is left to the merge."""
        self.command(
            "sh", "-c", '"$@" || case $? in 1 | 3) ;; *) exit 2 ;; esac', "sh",
            ROOT / "ci/campaign", "fuzz", f"out/shard-{number}", "--shard",
            f"{number}/2", "--cases", "6", "--jobs", "1", *options)

    def night(self, number: int, tool: str, status: int, planted: int) -> str:
        """Only the history outlives a night, as in the workflow's cache."""
        self.write("tool.sh", tool)
        self.write("seeds/add.mlir", SEED)
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        has_known = (self.folder / "known").exists()
        known = ["--known", "known"] if has_known else []
        for shard in ("1", "2"):
            self.shard(shard, *TOOL, "--seeds", "seeds", *known)
        self.command(ROOT / "ci/campaign", "merge", "out/campaign",
                     "out/shard-1", "out/shard-2", status=status)
        faults = ",\n".join(
            f'{{"name": "f{i}", "found": {str(i < planted).lower()}}}'
            for i in range(4))
        self.write("out/planted/planted.json",
                   f'{{"format": 1, "faults": [\n{faults}\n]}}')
        catchers = ["tests"] * number + [None] * (5 - number)
        self.write("out/mutants/mutants.json", json.dumps(
            {"mutants": [{"caught_by": one} for one in catchers]}, indent=2))
        self.command(ROOT / "ci/dashboard", "--campaign", "out/campaign",
                     "--planted", "out/planted", "--mutants", "out/mutants",
                     "--history", "history",
                     "--commit", f"night-{number}", "--", *TOOL)
        return self.visit()

    def states(self) -> list[str]:
        return self.page.texts("#findings summary strong")

    def test_a_fault_is_found_known_fixed_and_back(self) -> None:
        self.assertIn("New finding", self.night(1, FAULTY, 1, planted=3))
        causes = len(self.states())
        self.assertEqual(self.states(), ["new"] * causes)
        self.page.click("#status a")
        replay = self.page.text(".command pre")
        self.command("sh", "-c", replay, status=1)

        shutil.copytree(self.folder / "out/campaign/findings",
                        self.folder / "known")
        self.assertIn("Nothing is wrong", self.night(2, FAULTY, 0, planted=4))
        self.assertEqual(self.states(), ["known"] * causes)
        self.assertRegex(self.page.text("#findings"), "night-1.*last.*night-2")

        # No campaign is told of the finding now, so a replay must clear it.
        shutil.rmtree(self.folder / "known")
        self.assertIn("Nothing is wrong", self.night(3, MENDED, 0, planted=4))
        self.assertEqual(self.states(), ["fixed"] * causes)

        status = self.night(4, FAULTY, 1, planted=2)
        self.assertEqual(self.states(), ["new, regressed"] * causes)
        self.assertIn("4 campaigns. Latest: night-4", status)
        self.assertRegex(status, r"mutation\s4 of 5\sScore: planted\s2 of 4")
        self.assertIn("Cases judged", self.page.texts("#campaigns h4"))
        self.assertGreaterEqual(self.count_drawn("#campaigns"), 2)
        self.assertEqual(self.count_drawn("#scores"), 2)

    def test_a_lost_shard_is_not_green(self) -> None:
        self.shard("1", "--pipeline", "convert-arith-to-llvm")
        self.command(ROOT / "ci/campaign", "merge", "in", "out/shard-1",
                     status=3)
        self.assertRegex(self.show(), "(?s)Not everything was checked.*1 of 2")

    def test_a_missing_campaign_fails_the_job(self) -> None:
        self.command(ROOT / "ci/dashboard", "--campaign", "absent", status=3)
        self.assertIn("No results yet", self.visit())


if __name__ == "__main__":
    os.environ["PATH"] = f"{ASSAY.parent}:{os.environ['PATH']}"
    unittest.main(verbosity=2)
