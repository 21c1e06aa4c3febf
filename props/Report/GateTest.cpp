#include "assay/Report/Accept.h"
#include "assay/Report/Statistics.h"
#include "props/Report/Fixtures.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace assay::report;
using namespace assay::test;

using Benchmarks = std::vector<FakeBenchmark>;

static Printed gateTexts(const std::string &before, const std::string &after,
                         GateOptions options = {}) {
  Folder folder;
  folder.write("before.json", before);
  options.run = folder.write("after.json", after);
  options.baseline = {folder.path};
  return call(gate, options);
}

static Printed gateRuns(const Benchmarks &before, const Benchmarks &after) {
  return gateTexts(fakeRun(0, before), fakeRun(1, after));
}

TEST_CASE("the precedence test agrees with a worked example") {
  // The two least of nine samples are among a given four in 4/9 * 3/8 of
  // orders.
  CHECK(std::abs(pValueOfIncrease({11, 12, 17, 20}, {16, 19, 22, 24, 29}) -
                 1.0 / 6) < 1e-12);
  CHECK(pValueOfIncrease({1, 1, 1}, {1, 1, 1}) > 0.5);
  CHECK(median({4, 1, 3, 2}) == 2.5);
}

TEST_CASE("noise does not trip the gate, and a slowdown of a fifth does") {
  Benchmarks steady;
  for (int i = 0; i < 30; ++i)
    steady.push_back({"b" + std::to_string(i), 1, /*noise=*/0.15});
  Benchmarks slowed = steady;
  slowed[7].milliseconds = 1.2;
  for (int i = 0; i < 20; ++i) {
    CHECK(gateTexts(fakeRun(i, steady), fakeRun(i + 1, steady)).status == 0);
    Printed outcome = gateTexts(fakeRun(i, steady), fakeRun(i + 1, slowed));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, contains("REGRESSED     b7: time +"));
  }
  CHECK(gateRuns({{"a", 1, 0}}, {{"a", 1.05, 0}}).status == 0);
  CHECK(gateRuns({{"a", 1}}, {{"a", 0.5}}).status == 0);
}

TEST_CASE("a peer tells a slow machine from slow code") {
  Benchmarks before = {{"s/assay/1", 1}, {"s/peer/1", 4}};
  CHECK(gateRuns(before, {{"s/assay/1", 2}, {"s/peer/1", 8}}).status == 0);
  Printed outcome = gateRuns(before, {{"s/assay/1", 2}, {"s/peer/1", 4}});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, contains("s/assay/1: time relative to peer +"));
}

static FakeBenchmark paced(const char *name, double time,
                           double calibration = 1) {
  return {name, time, 0.03, 10, calibration};
}

/// Gates the last of `runs` against the others.
static Printed gateHistory(const std::vector<Benchmarks> &runs) {
  Folder folder;
  std::string last;
  for (auto [i, run] : llvm::enumerate(runs))
    last = folder.write(std::to_string(i) + ".json", fakeRun(i, run));
  return call(gate, GateOptions{last, {folder.path}});
}

static Printed gateLevels(const std::vector<double> &levels) {
  std::vector<Benchmarks> runs;
  runs.reserve(levels.size());
  for (double level : levels)
    runs.push_back({paced("a", level)});
  return gateHistory(runs);
}

TEST_CASE("the rank-sum test agrees with a worked example") {
  // U is 17 of 20, so z is (17 - 0.5 - 10) / sqrt(200 / 12).
  CHECK(std::abs(pValueOfShift({11, 12, 17, 20}, {16, 19, 22, 24, 29}) -
                 0.05567) < 1e-4);
  CHECK(pValueOfShift({1, 1, 1}, {1, 1, 1}) > 0.5);
}

TEST_CASE("calibrated times tell a slow machine from slow code") {
  CHECK(gateRuns({paced("a", 1)}, {paced("a", 2, 2)}).status == 0);
  CHECK_THAT(gateRuns({paced("a", 2, 2)}, {paced("a", 1.2)}).out,
             contains("REGRESSED     a: calibrated time +"));
  CHECK_THAT(gateRuns({{"a", 1}}, {paced("a", 2, 2)}).out,
             contains("REGRESSED     a: time +"));
}

TEST_CASE("a peer excuses what calibration missed, but never accuses") {
  auto both = [](double ours, double peer) {
    return Benchmarks{paced("s/assay/1", ours), paced("s/peer/1", peer)};
  };
  CHECK(gateRuns(both(1, 4), both(1.5, 6)).status == 0);
  CHECK(gateRuns(both(1, 4), both(2, 6)).status == 1);
  CHECK(gateRuns(both(1, 4), both(1, 3)).status == 0);
}

TEST_CASE("the baseline is the latest runs, back to the last step") {
  CHECK(gateLevels({0.93, 1.05}).status == 1);
  CHECK(gateLevels({1, 1, 1, 1, 0.93, 1.05}).status == 0);
  CHECK(gateLevels({1, 1, 1, 0.87, 1, 1}).status == 0);
  CHECK(gateLevels({2, 2, 2, 2, 1, 1.2}).status == 1);
  CHECK(
      gateHistory({{paced("a", 1)}, {paced("b", 1)}, {paced("a", 2)}}).status ==
      1);
}

TEST_CASE("a benchmark that wobbles must stand out from its wobble") {
  Printed outcome = gateLevels({1, 1.08, 1, 1.08, 1, 1.14});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, contains("where noise reaches 1"));
  CHECK(gateLevels({1, 1.08, 1, 1.08, 1, 1.4}).status == 1);
}

TEST_CASE("times are never compared across machines") {
  std::string before =
      fakeRun(0, {{"s/assay/1", 1}, {"s/peer/1", 4}, {"alone", 1}}, "desk");
  std::string after =
      fakeRun(1, {{"s/assay/1", 3}, {"s/peer/1", 12}, {"alone", 3}}, "laptop");
  expectError(gateTexts(before, after), "this run's machine (laptop)");
  Printed outcome = gateTexts(before, after, {.acrossMachines = true});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, contains("another machine (desk)"));
  CHECK_THAT(outcome.out, contains("not compared  alone"));
}

TEST_CASE("instruction counts overrule times") {
  Folder folder;
  auto recordAndGate = [&](int index, double time, const std::string &count) {
    std::string run = folder.write("run", fakeRun(index, {{"a", time}}));
    std::string counts = folder.write("counts", "\ntotals: " + count);
    std::string file =
        call(record,
             RecordOptions{run, folder / "h", "c", "m", {"a=" + counts}})
            .out;
    file.pop_back();
    return call(gate, GateOptions{file, {folder / "h"}});
  };
  CHECK_THAT(recordAndGate(0, 1, "1000").out, contains("no baseline yet"));
  CHECK(recordAndGate(1, 5, "1010").status == 0);
  CHECK_THAT(recordAndGate(2, 5, "1111").out,
             contains("REGRESSED     a: instructions +10.0%"));
}

TEST_CASE("what the gate cannot judge is never passed silently") {
  Printed few = gateRuns({{"a", 1, 0, 2}}, {{"a", 1.5, 0, 2}});
  expectError(few, "no benchmark could be compared");
  CHECK_THAT(few.out, contains("too few repetitions"));
  Printed renamed = gateRuns({{"a", 1}, {"b", 1}}, {{"a", 1}, {"c", 1}});
  CHECK_THAT(renamed.out, contains("missing       b"));
  CHECK_THAT(renamed.out, contains("not compared  c"));
  std::string run = fakeRun(0, {{"a", 1}});
  Printed failed = gateTexts(run, R"({
    "context": {"date": "2026-02-01 00:00:00", "machine": "desk"},
    "benchmarks": [{"name": "a", "error_occurred": true}]})");
  CHECK(failed.status == 1);
  CHECK_THAT(failed.out, contains("FAILED        a"));
  expectError(gateTexts("{", run), "no baseline could be read");
  expectError(gateTexts(run, "{"), "after.json");
  expectError(gateTexts(run, run, {.thresholds = {.alpha = 2}}), "alpha");
}

/// Gates NAME.new.json of props/Report/runs against NAME.old.json.
static Printed gateStored(const std::string &name) {
  std::string stem = ASSAY_SOURCE_DIR "/props/Report/runs/" + name;
  return call(gate, GateOptions{stem + ".new.json", {stem + ".old.json"}});
}

TEST_CASE("a large slowdown is caught however the run was written") {
  for (auto [name, line] :
       {std::pair("few-repetitions", "REGRESSED     BM_b/8: time +98"),
        {"aggregates-only", "REGRESSED     BM_b: time +900"},
        {"own-counter", "REGRESSED     BM_vm: time +900"}}) {
    Printed outcome = gateStored(name);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, contains(line));
  }
  CHECK(gateRuns({{"a", 1, 0.03, 3}}, {{"a", 3, 0.03, 3}}).status == 1);
}

TEST_CASE("a counter of the user's is no count when it is recorded either") {
  Folder folder;
  std::string last;
  for (std::string age : {"old", "new"})
    last = call(record, RecordOptions{ASSAY_SOURCE_DIR
                                          "/props/Report/runs/own-counter." +
                                          age + ".json",
                                      folder.path, age})
               .out;
  last.pop_back();
  CHECK(call(gate, GateOptions{last, {folder.path}}).status == 1);
}

TEST_CASE("aggregates are judged by their deviation") {
  auto run = [](int day, int median, int deviation) {
    return llvm::formatv(R"({{"context": {{"date": "2026-01-0{0} 00:00:00"},
      "benchmarks": [
        {{"name": "a_median", "run_type": "aggregate", "cpu_time": {1}},
        {{"name": "a_stddev", "run_type": "aggregate", "cpu_time": {2},
         "repetitions": 10}]})",
                         day, median, deviation)
        .str();
  };
  CHECK(gateTexts(run(1, 100, 2), run(2, 120, 2)).status == 1);
  CHECK(gateTexts(run(1, 100, 2), run(2, 101, 2), {.strict = true}).status ==
        0);
  CHECK(gateTexts(run(1, 100, 30), run(2, 120, 30), {.strict = true}).status ==
        3);
}

TEST_CASE("a strict gate fails on whatever it did not judge") {
  auto strictly = [](const Benchmarks &before, const Benchmarks &after) {
    return gateTexts(fakeRun(0, before), fakeRun(1, after), {.strict = true})
        .status;
  };
  CHECK(strictly({{"a", 1}}, {{"a", 1}}) == 0);
  CHECK(strictly({{"a", 1}, {"b", 1}}, {{"a", 1}}) == 3);
  CHECK(strictly({{"a", 1}}, {{"a", 1}, {"b", 1}}) == 3);
  CHECK(strictly({{"a", 1, 0, 2}}, {{"a", 1, 0, 2}}) == 3);
  CHECK(strictly({{"a", 1}, {"b", 1}}, {{"a", 2}}) == 1);
  std::string only = fakeRun(0, {{"a", 1}});
  CHECK(gateTexts(only, only, {.strict = true}).status == 3);
}

namespace {
/// A history that grows by a run at a time.
struct Commits {
  /// Records a run, by default of a new commit, and gates it strictly.
  Printed add(const Benchmarks &benchmarks, std::string commit = "",
              const std::string &filter = "") {
    if (commit.empty())
      commit = "commit-" + std::to_string(runs);
    last = recordFake(folder, runs++, commit, benchmarks, filter);
    return gateLast();
  }
  Printed gateLast() const {
    return call(
        gate,
        GateOptions{.run = last, .baseline = {folder.path}, .strict = true});
  }
  Printed allow(const std::vector<std::string> &names = {}) const {
    return call(accept, AcceptOptions{folder.path, names});
  }

  Folder folder;
  int runs = 0;
  std::string last;
};
} // namespace

TEST_CASE_METHOD(Commits, "a regression stands until it is fixed") {
  add({{"a", 1, 0}});
  for (int i = 0; i < 12; ++i)
    CHECK_THAT(add({{"a", 1.3, 0}}).out,
               contains("REGRESSED     a: time +30.0% since commit-1"));
  CHECK(add({{"a", 1.09, 0}}).status == 1);
  CHECK(add({{"a", 1.01, 0}}).status == 0);
  CHECK_THAT(add({{"a", 1.3, 0}}).out, contains("since commit-15"));
}

TEST_CASE_METHOD(Commits, "a regression stands until it is accepted") {
  add({{"a", 1}, {"b", 1}, {"gone", 1}});
  CHECK(add({{"a", 2}, {"b", 2}}).status == 1);
  expectError(allow({"a", "c"}), "no benchmark 'c'");
  CHECK_THAT(allow({"a"}).out, contains("accepted a at commit-1 on desk"));
  CHECK_THAT(gateLast().out, contains("accepted      a"));
  CHECK_THAT(gateLast().out, contains("REGRESSED     b"));
  Printed fixed = add({{"a", 2}, {"b", 1}});
  CHECK(fixed.status == 3);
  CHECK_THAT(fixed.out, contains("missing       gone: not run since commit-1"));
  CHECK_THAT(allow().out, contains("accepted gone"));
  CHECK(add({{"a", 2}, {"b", 1}}).status == 0);
  CHECK(add({{"a", 2.5}, {"b", 1}}).status == 1);
}

TEST_CASE_METHOD(Commits, "small steps add up to a regression") {
  for (int i = 0; i < 20; ++i)
    add({{"a", std::pow(1.02, i), 0}});
  CHECK_THAT(
      gateLast().out,
      contains("REGRESSED     a: time +45.7% since commit-1, gradually"));
}

TEST_CASE_METHOD(Commits, "single repetitions add up to a regression") {
  for (int i = 0; i < 6; ++i)
    add({{"a", 1, 0.02, 1}});
  CHECK_THAT(add({{"a", 1.3, 0.02, 1}}).out, contains("unsure        a"));
  add({{"a", 1.3, 0.02, 1}});
  Printed third = add({{"a", 1.3, 0.02, 1}});
  CHECK(third.status == 1);
  CHECK_THAT(third.out, contains("since commit-6"));
}

TEST_CASE_METHOD(Commits, "an old commit that is measured again stays old") {
  add({{"a", 2}}, "slow");
  add({{"a", 1}}, "fast");
  CHECK(add({{"a", 2}}, "slow").status == 0);
  CHECK(add({{"a", 1}}, "later").status == 0);
}

TEST_CASE_METHOD(Commits, "what a filter leaves out is not missing") {
  add({{"a", 1}, {"b", 1}});
  CHECK(add({{"a", 1}}, "", "^a").status == 0);
  CHECK(add({{"a", 2}, {"b", 2}}, "twice").status == 1);
  CHECK_THAT(add({{"a", 1}}, "twice", "^a").out, contains("REGRESSED     b"));
  CHECK(add({{"b", 1}}, "twice", "^b").status == 0);
}
