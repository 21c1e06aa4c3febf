#include "assay/Report/History.h"

#include "assay/Report/Compare.h"
#include "assay/Support/Json.h"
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

TEST_CASE("JSON is read to a bounded depth, and errors are located") {
  Folder folder;
  auto errorOf = [&](const std::string &text) {
    return toString(assay::readJson(folder.write("a.json", text)).takeError());
  };
  CHECK_THAT(errorOf("\n" + std::string(1000000, '[')),
             contains("a.json:2:65: error: JSON is nested more than 64 deep"));
  CHECK_THAT(errorOf("{\n\"a\": 1\n\"b\""), contains("a.json:3:"));
  CHECK(errorOf(std::string(64, '[') + std::string(64, ']')).empty());
  CHECK(errorOf("\"\\\"" + std::string(100, '[') + "\"").empty());
}

TEST_CASE("only benchmarks with the same arguments are paired") {
  Printed named =
      ratiosOf(ASSAY_SOURCE_DIR "/props/Report/runs/named-sizes.json");
  CHECK_THAT(named.out,
             contains("| sort | 10 | 10 ns | std | 20.1 ns | 2.00 |\n"
                      "| sort | 100 | 100 ns | std | 201 ns | 2.00 |\n"));
  CHECK(llvm::StringRef(named.out).count("| sort") == 2);

  Folder folder;
  Printed several = ratiosOf(
      folder.write("run.json", fakeRun(0, {{"s/assay/3/n:8/threads:1", 1, 0},
                                           {"s/assay/3/n:8/threads:2", 1, 0},
                                           {"s/assay/4/n:8/threads:2", 1, 0},
                                           {"s/peer/3/n:8/threads:2", 5, 0}})));
  CHECK_THAT(several.out, contains("| s/3/threads:2 | 8 | 1 ms | peer | 5 ms"));
  CHECK(llvm::StringRef(several.out).count("| peer") == 1);
}

TEST_CASE("two commits are compared in Markdown") {
  Folder folder;
  recordFake(folder, 0, "release-1.4.0",
             {{"a|b", 1, 0}, {"same", 1}, {"gone", 1}, {"won", 2, 0}});
  recordFake(folder, 1, "between", {{"a|b", 9}});
  recordFake(folder, 2, "0123456789abcdef0123456789abcdef01234567",
             {{"a|b", 1.3, 0}, {"same", 1}, {"new", 1}, {"won", 1, 0}});
  Printed table =
      call(compare, CompareOptions{{folder.path}, "release", "0123456"});
  CHECK(table.status == 0);
  for (const char *part :
       {"from release-1.4.0 to 01234567\n",
        "1 slower, 1 removed, 1 added, 1 faster, 1 same.",
        "| a\\|b | 1 ms | 1.3 ms | +30.0% | slower |\n| gone |",
        "| won | 2 ms | 1 ms | -50.0% | faster |"})
    CHECK_THAT(table.out, contains(part));
  CHECK_THAT(call(compare, CompareOptions{{folder.path}}).out,
             contains("from between to 01234567"));
  expectError(call(compare, CompareOptions{{folder.path}, "absent"}),
              "desk has runs from release-1.4.0 to 01234567");

  std::string later = folder.write("later", fakeRun(9, {{"a", 1, 0}}));
  std::string earlier = folder.write("earlier", fakeRun(8, {{"a", 2, 0}}));
  CHECK_THAT(call(compare, CompareOptions{{later, earlier}}).out,
             contains("+100.0%"));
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
  for (const char *score : {"planted", "=1/2", "a=3/2", "a=0/0", "a=x/2"})
    expectError(call(record, RecordOptions{.results = run,
                                           .history = folder / "h",
                                           .commit = "c",
                                           .scores = {score}}),
                "NAME=FOUND/TOTAL");
  expectError(call(record, RecordOptions{folder.path, folder / "h", "c"}),
              "summary.json");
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
    CHECK_THAT(outcome.err, contains("skipped " + folder / "bad.json:"));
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
  expectError(ratiosOf(folder.path),
              "later.json: error: has format 2, and this Assay reads up to 1");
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
