// What goes into the page. browser.py looks at what comes out.

#include "props/Report/Fixtures.h"

using namespace llvm;
using namespace assay::report;
using namespace assay::test;

static const std::string markup = "</script><!--<img src=x>@SCRIPT@";

/// Twelve benchmarks, of which the last run slows one.
static void writeHistory(const Folder &folder, int runs) {
  for (int i = 0; i < runs; ++i) {
    std::vector<FakeBenchmark> benchmarks;
    for (const std::string &subject :
         {std::string("s1"), std::string("s2"), markup})
      for (const char *rest : {"/assay/1", "/assay/8", "/peer/1", "/peer/8"})
        benchmarks.push_back({subject + rest, 1});
    benchmarks[0].milliseconds = i > 0 && i == runs - 1 ? 2 : 1;
    folder.write("in/" + std::to_string(i) + ".json", fakeRun(i, benchmarks));
  }
}

static void writeCampaign(const Folder &folder, const std::string &file) {
  folder.write("in/night/a.mlir", "// IR " + markup + "\xFF");
  folder.write("in/night/summary.json", R"({"format": 1, "cases": 200,
    "compared": 190, "seconds": 4, "op_coverage": {"arith.addi": 7},
    "targets": [{"name": "dps", "cases": 200}],
    "findings": [{"kind": "crash", "file": ")" +
                                            file + R"(", "diff": "-a\n+b",
                  "pipeline": "P )" + markup +
                                            R"("}]})");
  folder.write("in/night/planted.json", R"({"format": 1, "faults": [
    {"name": "easy", "found": true, "seconds": 1, "ops": 3},
    {"name": "hard", "found": false, "seconds": null}]})");
}

static Printed buildPage(const Folder &folder) {
  folder.write("in/notes.txt", "");
  return call(report, ReportOptions{{folder / "in"}, folder / "out"});
}

static std::string getPageData(const Folder &folder) {
  REQUIRE(buildPage(folder).status == 0);
  std::string page = folder.read("out/index.html");
  CHECK(StringRef(page).count("</script>") == 3);
  return StringRef(page)
      .split("application/json\">")
      .second.split('<')
      .first.str();
}

TEST_CASE("the page holds the runs, the campaigns and their problems") {
  Folder folder;
  writeHistory(folder, 3);
  writeCampaign(folder, "a.mlir");
  folder.write("in/other.json", fakeRun(0, {{"a", 1}}, "laptop"));
  folder.write("in/cut/summary.json", R"({"format": 1, "findings": [3]})");
  folder.write("in/bare/summary.json", "{}");
  std::string text = getPageData(folder);
  json::Object data = parseObject(text);
  CHECK(data.getArray("machines")->size() == 2);
  CHECK(data.getArray("subjects")->size() == 1);
  CHECK(data.getArray("planted")->size() == 1);
  CHECK(data.getArray("skipped")->size() == 2);
  CHECK_THAT(text, contains(R"("verdict":"regressed")"));
  CHECK_THAT(text, contains(R"("program":"// IR \u003c/script>)"));
}

/// The number of campaigns that the page counts.
static size_t countCampaigns(const Folder &folder) {
  json::Object data = parseObject(getPageData(folder));
  CHECK(data.getArray("skipped")->empty());
  size_t count = 0;
  for (const json::Value &subject : *data.getArray("subjects"))
    count += subject.getAsObject()->getArray("campaigns")->size();
  return count;
}

TEST_CASE("a campaign against a planted fault is not counted") {
  Folder folder;
  writeCampaign(folder, "a.mlir");
  folder.write("in/night/easy/summary.json", R"({"format": 1, "cases": 1})");
  folder.write("in/night/other/summary.json", R"({"format": 1, "cases": 2})");
  CHECK(countCampaigns(folder) == 2);
}

TEST_CASE("shards beside their merged folder count once") {
  Folder folder;
  auto write = [&](const std::string &name, const std::string &fields) {
    folder.write("in/" + name + "/summary.json",
                 R"({"targets": [{"name": "cse"}], )" + fields + "}");
  };
  write("a", R"("format": 2, "id": "i", "parts": ["a"])");
  write("b", R"("format": 2, "id": "i", "parts": ["b"])");
  CHECK(countCampaigns(folder) == 2);
  write("merged", R"("format": 2, "id": "i", "parts": ["a", "b"])");
  CHECK(countCampaigns(folder) == 1);

  write("old-a", R"("format": 1, "cases": 50, "changed": 20)");
  write("old-b", R"("format": 1, "cases": 50, "changed": 21)");
  CHECK(countCampaigns(folder) == 3);
  write("old-merged", R"("format": 1, "cases": 100, "changed": 41)");
  CHECK(countCampaigns(folder) == 2);
  RecordOptions options{folder / "in/old-merged", folder / "in/history", "c"};
  REQUIRE(call(record, options).status == 0);
  CHECK(countCampaigns(folder) == 2);
}

TEST_CASE(
    "a history of calibrated times is drawn without the machine's swings") {
  Folder folder;
  for (int i = 0; i < 3; ++i) {
    double time = i == 1 ? 2 : 1;
    folder.write("in/" + std::to_string(i) + ".json",
                 fakeRun(i, {{"a", time, 0, 10, time}}));
  }
  CHECK_THAT(getPageData(folder),
             contains("[1,1000000000,1000000000,1000000000,10,"));
}

TEST_CASE("the page shows no file from outside a campaign") {
  Folder folder;
  folder.write("in/private.txt", "private words");
  writeCampaign(folder, "../private.txt");
  CHECK_THAT(getPageData(folder), !contains("private words"));
}

TEST_CASE("a report that cannot be made is an error") {
  Folder folder;
  expectError(call(report, ReportOptions{}), "are needed");
  expectError(call(report, ReportOptions{{folder / "none"}, folder / "out"}),
              "none");
  expectError(call(report, ReportOptions{{folder.path},
                                         folder.write("file", "") + "/out"}),
              "file/out");
  folder.write("in/summary.json", R"({"format": 3})");
  expectError(buildPage(folder), "has format 3, and this Assay reads up to 2");
}
