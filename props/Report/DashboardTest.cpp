#include "props/Report/Fixtures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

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
  CHECK(data.getArray("campaigns")->size() == 1);
  CHECK(data.getArray("planted")->size() == 1);
  CHECK(data.getArray("skipped")->size() == 2);
  CHECK_THAT(text, contains(R"("regressions":[{"description":"time relative)"));
  CHECK_THAT(text, contains(R"("ir":"// IR \u003c/script>)"));
}

TEST_CASE("planted faults and earlier summaries are no problems") {
  Folder folder;
  writeCampaign(folder, "a.mlir");
  std::string summary = folder.read("in/night/summary.json");
  for (const char *path :
       {"easy/summary.json", "other/summary.json", "summary.1.json"})
    folder.write(std::string("in/night/") + path, summary);
  json::Object data = parseObject(getPageData(folder));
  CHECK(data.getArray("campaigns")->size() == 2);
  CHECK(data.getArray("skipped")->empty());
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
             contains("[1,1000000000,1000000000,1000000000,0]"));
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
  folder.write("in/summary.json", R"({"format": 2})");
  expectError(buildPage(folder), "later release");
}

static std::string decodeUri(StringRef text) {
  std::string decoded;
  while (!text.empty()) {
    bool escaped = text.front() == '%';
    decoded += escaped ? char(hexFromNibbles(text[1], text[2])) : text.front();
    text = text.drop_front(escaped ? 3 : 1);
  }
  return decoded;
}

/// Opens the folder's dashboard offline, and returns what drive.js saw.
static json::Object drive(StringRef chromium, const Folder &folder) {
  REQUIRE(buildPage(folder).status == 0);
  std::string url =
      "file://" +
      folder.write("driven.html", folder.read("out/index.html") + "<script>" +
                                      readProjectFile("props/Report/drive.js") +
                                      "</script>");
  std::string profile = "--user-data-dir=" + folder / "profile";
  std::string dom = folder / "dom";
  std::string log = folder / "log";
  // Containers run as root, where Chromium's sandbox cannot start.
  int status = sys::ExecuteAndWait(
      chromium,
      {chromium, "--headless", "--no-sandbox", "--disable-gpu",
       "--disable-background-networking",
       "--host-resolver-rules=MAP * ~NOTFOUND", "--enable-logging=stderr",
       "--window-size=500,900", profile, "--dump-dom", url},
      std::nullopt, {StringRef(), StringRef(dom), StringRef(log)}, 120);
  INFO(folder.read("log"));
  REQUIRE(status == 0);
  REQUIRE_THAT(folder.read("log"), !contains(":CONSOLE"));
  json::Object seen = parseObject(decodeUri(
      StringRef(folder.read("dom")).split("SEEN").second.split("SEEN").first));
  CHECK(*seen.getInteger("injected") == 0);
  CHECK(*seen.getInteger("noMatch") == 0);
  CHECK_FALSE(*seen.getBoolean("overflows"));
  return seen;
}

TEST_CASE("the page works in a browser", "[.][browser]") {
  auto chromium = sys::findProgramByName("chromium");
  if (!chromium) {
    WARN("chromium is not installed");
    return;
  }
  Folder folder;
  SECTION("with nothing to show") {
    CHECK_THAT(drive(*chromium, folder).getString("status")->str(),
               contains("No results yet"));
  }
  SECTION("with one run") {
    writeHistory(folder, 1);
    json::Object seen = drive(*chromium, folder);
    CHECK_THAT(seen.getString("status")->str(), contains("Nothing is wrong"));
    CHECK(*seen.getInteger("atFirst") == 9);
  }
  SECTION("with a thousand runs and a campaign") {
    writeHistory(folder, 1000);
    writeCampaign(folder, "a.mlir");
    json::Object seen = drive(*chromium, folder);
    for (const char *part : {"3 problems", "Worse: s1/assay/1", "missed: hard"})
      CHECK_THAT(seen.getString("status")->str(), contains(part));
    for (const std::string &part : {markup + "/peer/8", "P " + markup,
                                    "// IR " + markup, std::string("95%")})
      CHECK_THAT(seen.getString("text")->str(), contains(part));
    CHECK(*seen.getInteger("atFirst") == 9);
    CHECK(*seen.getInteger("afterMore") == 12);
    CHECK(*seen.getInteger("filtered") == 2);
    CHECK(*seen.getInteger("scaling") == 3);
    CHECK(*seen.getInteger("ratios") == 1);
    CHECK(*seen.getInteger("afterLink") == 1);
  }
}
