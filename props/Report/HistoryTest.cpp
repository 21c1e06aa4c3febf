#include "assay/Report/History.h"

#include "props/Report/Fixtures.h"

using namespace assay::report;
using namespace assay::test;

static std::string withEntries(const std::string &entries,
                               const std::string &context = "") {
  return R"({"context": {)" + context +
         R"("date": "2026-01-02T01:30:00+02:00"}, "benchmarks": [)" + entries +
         "]}";
}

static Printed ratiosOf(const std::string &path) {
  return call(ratios, LatestRunOptions{{path}});
}

TEST_CASE("a run is read as Google Benchmark writes it") {
  Folder folder;
  Run run = llvm::cantFail(readRun(folder.write(
      "run.json", "\xEF\xBB\xBF" + withEntries(R"(
      {"name": "a/b/assay/8/min_time:0.1/real_time", "real_time": 3,
       "cpu_time": 1, "time_unit": "s", "ops/s": Infinity},
      {"name": "NaN\"[", "cpu_time": 2000},
      {"name": "a_cv", "run_type": "aggregate", "cpu_time": NaN},
      {"name": "broken", "error_occurred": true, "error_message": "oops"},
      {"name": "broken", "cpu_time": 1})",
                                               R"("host_name": "box",)"))));
  CHECK(run.date == "2026-01-01T23:30:00Z");
  CHECK(run.machine == "box");
  REQUIRE(run.benchmarks.size() == 3);
  const Series &series = run.benchmarks["a/b/assay/8/min_time:0.1/real_time"];
  CHECK(series.subject == "a/b");
  CHECK(series.variant == "assay");
  CHECK(series.size.value_or(0) == 8);
  CHECK(series.seconds == std::vector<double>{3});
  CHECK(run.benchmarks["NaN\"["].seconds.at(0) == 2000 * 1e-9);
  CHECK(run.benchmarks["broken"].seconds.empty());
}

TEST_CASE("recording stamps a run, once") {
  Folder folder;
  RecordOptions options{
      .results = folder.write("run.json",
                              withEntries(R"({"name": "a", "cpu_time": 1})")),
      .history = folder / "new/history",
      .commit = "abc123"};
  Printed first = call(record, options);
  REQUIRE(first.status == 0);
  CHECK(call(record, options).out == first.out);
  Inputs inputs = llvm::cantFail(readInputs({options.history}, llvm::nulls()));
  REQUIRE(inputs.runs.size() == 1);
  CHECK(inputs.runs[0].path + "\n" == first.out);
  CHECK(inputs.runs[0].commit == "abc123");
  CHECK(inputs.runs[0].machine == describeThisMachine());
}

TEST_CASE("recording refuses what it could not read back") {
  Folder folder;
  std::string run = folder.write("run.json", fakeRun(0, {{"a", 1}}));
  auto recording = [&](const std::string &file, const std::string &counts) {
    return call(record, RecordOptions{file, folder / "h", "c", "", {counts}});
  };
  std::string counted = folder.write("counted", "events: Ir\ntotals: 5\n");
  expectError(call(record, RecordOptions{run}), "are needed");
  expectError(call(record, RecordOptions{run, run + "/h", "c"}), "run.json/h");
  expectError(recording(folder / "none.json", ""), "none.json");
  expectError(recording(run, "a"), "BENCHMARK=FILE");
  expectError(recording(run, "a=" + folder / "none"), "none");
  expectError(recording(run, "a=" + run), "counted nothing");
  expectError(recording(run, "b=" + counted), "no benchmark 'b'");
  expectError(ratiosOf(folder / "h"), "No such file");
}

TEST_CASE("a damaged file is named and skipped") {
  std::string good = fakeRun(0, {{"s/assay/1", 1, 0}, {"s/peer/1", 2500, 0}});
  for (const std::string &damaged :
       {std::string(), good.substr(0, 99), std::string("[]"), std::string("{}"),
        std::string(100000, '['), std::string("\"\xFF\\"), withEntries(""),
        withEntries("1"), withEntries(R"({"name": "a", "cpu_time": -1})"),
        withEntries(R"({"name": "a", "cpu_time": 1, "time_unit": "h"})"),
        withEntries("", R"("assay_format": "x",)"),
        std::string(R"({"context": {"date": "today"}, "benchmarks": []})")}) {
    Folder folder;
    folder.write("good.json", good);
    folder.write("bad.json", damaged);
    Printed outcome = ratiosOf(folder.path);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, contains("skipped '" + folder / "bad.json"));
    CHECK_THAT(outcome.out,
               contains("| s | 1 | 1 ms | peer | 2.5 s | 2500.00 |"));
  }
}

TEST_CASE("a later format is refused, and an empty history has no run") {
  Folder folder;
  expectError(ratiosOf(folder.path), "no run");
  expectError(call(lnt, LatestRunOptions{{folder.path}}), "no run");
  folder.write("good.json", fakeRun(0, {{"a", 1}}));
  folder.write("later.json", R"({"context": {"assay_format": 2}})");
  expectError(ratiosOf(folder.path), "later.json': format 2");
}

TEST_CASE("growth is told between sizes that are ten times apart") {
  Folder folder;
  folder.write("run.json", fakeRun(0, {{"s/assay/5", 1, 0},
                                       {"s/assay/20", 4, 0},
                                       {"s/assay/50", 11, 0},
                                       {"s/peer/50", 9, 0}}));
  Printed outcome = call(growth, LatestRunOptions{{folder.path}});
  CHECK_THAT(outcome.out, contains("| s | assay | 5 to 50 | 11.0 |"));
  CHECK(llvm::count(outcome.out, '\n') == 3);
}

TEST_CASE("the latest run is exported in LNT's format") {
  Folder folder;
  folder.write("z-older.json", fakeRun(1, {{"old", 1}}));
  folder.write("a-newer.json", fakeRun(2, {{"new", 500, 0, 2}}));
  CHECK((parseObject(call(lnt, LatestRunOptions{{folder.path}}).out) ==
         parseObject(R"({"format_version": "2", "machine": {"name": "desk"},
           "run": {"start_time": "2026-01-02 00:02:00", "commit": "",
                   "end_time": "2026-01-02 00:02:00",
                   "llvm_project_revision": "20260102000200"},
           "tests": [{"name": "new", "execution_time": [0.5, 0.5]}]})")));
}
