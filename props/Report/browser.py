"""Uses the dashboard in a browser, as a reader would."""

import json
import os
import re
import unittest
from typing import Any, Optional

from scene import ASSAY, Scene

MARKUP = "</script><!--<img src=x>@SCRIPT@"
FINDING = """// FORMAT: 1
// EXPECTED: [60, 41, 24]
// ACTUAL: [60, 42, 24]
%0 = arith.xori %new, %known : i64 // """ + MARKUP


def finding(name: str, **fields: Any) -> dict[str, Any]:
    return {"kind": "wrong-result", "file": f"findings/{name}.mlir",
            "cause": name, "pipeline": f"pass-{name}", "count": 2, "ops": 3,
            "reason": "@main: result 0 differs", "diff": "-a\n+b", **fields}


class Benchmarks(Scene):
    def test_nothing_and_one_run(self) -> None:
        self.assertIn("No results yet", self.show())
        self.add_run("c1", {"a": 1})
        self.assertIn("1 benchmark with no earlier run", self.show())
        self.add_run("c2", {"a": 1})
        self.assertIn("Nothing is wrong", self.show())

    def test_a_regression_stands_until_it_is_accepted(self) -> None:
        for i in range(1, 31):
            self.add_run(f"release-1.{i}.0", {"a": 1.3 if i >= 20 else 1})
        self.assertIn("Regressed: a +30% since release-1.20.0", self.show())
        self.command(ASSAY, "accept", "--history", "in")
        self.assertIn("Nothing is wrong", self.show())

    def test_a_drift(self) -> None:
        for i in range(21):
            self.add_run(f"c{i}", {"a": 1.02 ** i})
        self.assertIn("a +49% since c1, gradually", self.show())

    def test_few_repetitions(self) -> None:
        self.add_run("c1", {"a": 1, "b": 1}, count=3)
        self.add_run("c2", {"a": 3, "b": 1.4}, count=3)
        status = self.show()
        self.assertIn("Regressed: a +200% since c2", status)
        self.assertRegex(status, r"Not checked: b .*too few repetitions")

    def test_commits_are_in_the_order_of_git(self) -> None:
        git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
        self.command(*git, "init")
        for tag in ("old", "new"):
            self.command(*git, "commit", "--allow-empty", "-m", tag)
            self.command(*git, "tag", tag)
        for tag, time in (("new", 1), ("old", 2)):
            run = self.add_run("", {"a": time})
            self.command(ASSAY, "record", run, "--history", "in",
                         "--commit", tag)
            os.remove(self.folder / run)
        self.assertRegex(self.show(), "(?s)Nothing is wrong.*Latest: new")

    def test_failed_and_removed_show_no_time(self) -> None:
        self.add_run("c1", {"broken": 7, "gone": 7, "kept": 1})
        self.add_run("c2", {"broken": None, "kept": 1})
        self.assertRegex(self.show(), "(?s)Failed: broken.*gone not run since")
        self.assertNotIn("7 ms", self.page.text("#history"))

    def test_a_retired_machine_does_not_count(self) -> None:
        self.add_run("c1", {"a": 1}, machine="old")
        self.add_run("c2", {"a": 2}, machine="old")
        self.add_run("c3", {"a": 1})
        self.assertIn("1 problem", self.show())
        for i in range(4, 8):
            self.add_run(f"c{i}", {"a": 1})
        self.assertRegex(self.show(), "(?s)Nothing is wrong.*1 regression")

    def test_no_regression_is_folded_away(self) -> None:
        self.add_campaign("a", findings=[finding(str(i)) for i in range(12)])
        for commit, time in (("c1", 1), ("c2", 2)):
            self.add_run(commit, {f"b{i}": time for i in range(15)})
        self.assertEqual(self.show().count("since c2"), 15)

    def test_exponents_are_those_of_the_bench(self) -> None:
        run = self.command(ASSAY, "bench", "--pipeline", "cse",
                           "--sizes", "1,2,4", "--repetitions", "1")
        self.write("in/run.json", run)
        self.show()
        exponent = json.loads(run)["benchmarks"][0]["exponent"]
        self.assertIn(f"cse: n^{exponent:.2f}", self.page.run(
            "document.querySelector('#scaling canvas').ariaLabel"))

    def test_two_commits_compare_as_on_the_command_line(self) -> None:
        self.add_run("c1", {"up": 1, "down": 2, "gone": 1, "bad": 1, "eq": 1})
        self.add_run("c2", {"up": 2, "down": 1, "new": 1, "bad": None,
                            "eq": 1.05})
        self.add_run("c3", {"up": 4}, count=1)
        self.show("open=same")
        for ends in (("c1", "c2"), ("c3", "c1")):
            self.page.enter("#from", ends[0])
            self.page.enter("#to", ends[1])
            table = self.command(ASSAY, "compare", "in",
                                 "--from", ends[0], "--to", ends[1])
            printed = re.findall(r"\| ([a-z]+) \|.*\| (.*) \| (\w+) \|", table)
            shown = [tuple(row.split("\t")[:3])
                     for row in self.page.texts("#comparison tbody tr")]
            self.assertEqual(shown, printed)
            self.assertGreaterEqual(len(shown), 5)


class Fuzzing(Scene):
    def test_what_was_not_checked(self) -> None:
        self.add_campaign("a", format=1, changed=0)
        self.assertIn("Not checked: a the pass never fired", self.show())
        self.add_campaign("a", compared=0, not_compared={"no gpu.launch": 200})
        self.assertIn("was compared; 200 cases: no gpu.launch", self.show())
        self.add_campaign("a", warnings=["3 of 4 shards are missing."])
        self.assertRegex(self.show(), "(?s)Not everything.*3 of 4 shards")
        self.add_campaign("a")
        self.assertIn("Nothing is wrong", self.show())

    def test_a_second_campaign_hides_no_finding(self) -> None:
        self.write("in/a/findings/x.mlir", FINDING)
        self.add_campaign("a", findings=[finding("x")])
        os.rename(self.folder / "in/a/summary.json",
                  self.folder / "in/a/summary.1.json")
        self.add_campaign("a")
        self.assertIn("New finding: wrong-result in pass-x", self.show())
        os.remove(self.folder / "in/a/findings/x.mlir")
        self.assertIn("Nothing is wrong", self.show())

    def test_each_cause_once_and_the_filter(self) -> None:
        self.write("in/1/findings/x.mlir", FINDING)
        self.add_campaign("1", format=1, findings=[
            finding(name, cause="") for name in ("x", "y", "z")])
        self.add_campaign("2", fixed=["k/y.mlir", "k/z.mlir"], findings=[
            finding("x", known=True, file="k/x.mlir")])
        self.add_campaign("3", findings=[finding("z")])
        self.assertIn("1 problem", self.show())
        for word, names in (("", "zxy"), ("new", "z"), ("known", "x"),
                            ("fixed", "y"), ("regressed", "z"),
                            ("arith.xori", "x")):
            self.page.enter("#filter", word)
            listed = self.page.text("#findings summary")
            self.assertEqual("".join(re.findall("pass-(.)", listed)), names)
        self.assertIn("(c1), last 2026-01-01 (c2). 4 cases in 2 camp", listed)

    def test_the_evidence_of_a_finding(self) -> None:
        self.write("in/a b/findings/x.mlir", FINDING)
        self.add_campaign("a b", plugins=["--load-pass-plugin=p.so"],
                          findings=[finding("x", after="not valid")])
        self.show()
        self.page.click("#status a")
        self.assertEqual(self.page.texts("mark"), ["41", "42"])
        self.assertIn("not valid", self.page.texts("pre"))
        self.page.click(".command button")
        self.page.wait_for("document.body.innerText.includes('Copied')")
        self.assertEqual(
            self.page.run("getSelection().toString()").strip(),
            "assay replay 'in/a b/findings/x.mlir' --load-pass-plugin=p.so")

    def test_a_score_that_falls(self) -> None:
        for commit, found in (("c1", 70), ("c2", 50)):
            self.write(f"in/{commit}.json", {
                "assay_format": 1, "assay_kind": "score", "name": "mutation",
                "commit": commit, "date": f"2026-01-0{commit[1]}T00:00:00Z",
                "found": found, "total": 80})
        self.assertIn("mutation 50 of 80, from 70 at c1", self.show())


class WholePage(Scene):
    """Two hundred commits, a second machine and a finding."""

    def setUp(self) -> None:
        super().setUp()
        for i in range(200):
            times: dict[str, Optional[float]] = {
                f"{subject}/{variant}/{size}": size
                for subject in ("s1", "s2", MARKUP)
                for variant in ("assay", "peer") for size in (1, 8)}
            times["s1/assay/1"] = 1.5 if i >= 150 else 1
            self.add_run(f"c{i}", times, count=4)
            if i > 196:
                self.add_run(f"c{i}", {"s2/assay/1": 1}, machine="laptop")
        self.add_run("c199", times, count=4)
        self.write("in/a/findings/x.mlir", FINDING)
        self.add_campaign("a", findings=[finding("x", pipeline=MARKUP)])
        self.show()

    def test_charts_are_drawn_and_names_stay_text(self) -> None:
        self.page.click("#findings summary")
        self.assertEqual([self.count_drawn(part) for part in
                          ("#history", "#scaling", "#ratios")], [9, 3, 1])
        self.page.click("#history .more")
        self.assertEqual(self.count_drawn("#history"), 12)
        for part in ("#status", "#findings pre", "#history"):
            self.assertIn(MARKUP, self.page.text(part))
        self.assertEqual(self.page.run("document.images.length"), 0)
        self.page.resize(360, 800)
        self.page.wait_for("document.documentElement.scrollWidth <= 360")
        self.page.enter("#filter", "regressed")
        self.assertEqual(self.page.texts("#history h3"), ["s1/assay/1"])

    def test_the_keyboard_leads_to_one_large_chart(self) -> None:
        focused = "document.activeElement.parentElement.innerText"
        for _ in range(20):
            if self.page.run(focused).startswith("Regressed"):
                break
            self.page.press("Tab")
        self.assertIn("+50% since c150", self.page.run(focused))
        self.page.press("Enter")
        self.page.resize(360, 800)
        self.page.reload()
        self.assertEqual(self.page.texts("h2, h3"), ["s1/assay/1, on desk"])
        self.assertGreaterEqual(self.page.run(
            "document.querySelector('canvas').clientWidth"), 1000)
        self.page.click("#single a")
        self.assertIn("+50.0%\tslower", self.page.text("#comparison"))

    def test_choices_survive(self) -> None:
        self.page.enter("#machine", "laptop")
        self.page.enter("#filter", "s")
        self.page.enter("#from", "c197")
        self.page.click("#findings summary")

        def check() -> None:
            self.assertEqual(self.page.run(
                "['machine', 'filter', 'from'].map("
                "id => document.getElementById(id).value)"),
                ["laptop", "s", "c197"])
            self.assertEqual(self.page.texts("mark"), ["41", "42"])
            self.assertEqual(self.count_drawn("#history"), 1)

        self.page.reload()
        check()
        self.page.resize(400, 900)
        check()
        self.page.set_theme("dark")
        check()
        self.page.click("#findings a")
        self.assertEqual(len(self.page.texts("h2, h3")), 1)
        self.page.back()
        check()


if __name__ == "__main__":
    unittest.main(verbosity=2)
