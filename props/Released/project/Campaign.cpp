#include "assay/Campaign/Campaign.h"
#include "Expect.h"
#include "assay/Campaign/Finding.h"
#include "assay/Campaign/Replay.h"
#include "assay/Campaign/Summary.h"
#include "assay/Support/Files.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useFindingFields() {
  Variant variant{{"a.b"}, "s", 1, 2, false};
  EXPECT(variant.ops == OpSet{"a.b"} && variant.stack == "s" &&
         variant.firstCase == 1 && variant.count == 2 && !variant.attracts);
  Finding finding{{"t"}, {"a.b"}, 1,   "f",     2,
                  true,  "d",     {3}, {"c.d"}, {variant}};
  EXPECT(finding.text == "t" && finding.ops == OpSet{"a.b"} &&
         finding.opCount == 1 && finding.file == "f" && finding.count == 2 &&
         finding.isKnown && finding.diff == "d" && finding.firstCases[0] == 3 &&
         finding.firstOps == OpSet{"c.d"} && finding.variants.size() == 1);
  StoredCase stored{Header(), finding};
  stored.header.set("LEAKS", "off");
  EXPECT(stored.finding.text == "t" &&
         stored.adjust({}).options.leaks == CheckOptions::Leaks::Off);
  static_assert(alwaysReduced > 0);
  EXPECT(tellingOps(*parse("func.func @f() { scf.execute_region { scf.yield }\n"
                           "return }"))
             .contains("scf.execute_region"));
}

static void useSummaryFields() {
  Tally tally{"n", "p", 4, 3, 2, 1};
  EXPECT(tally.name == "n" && tally.pipeline == "p" && tally.cases == 4 &&
         tally.compared == 3 && tally.changed == 2 && tally.findings == 1);
  Summary summary{1,           2,     3.0,          {tally, tally},
                  {Finding()}, {"f"}, {{"a.b", 4}}, {{"why", 5}}};
  EXPECT(summary.seed == 1 && summary.ops == 2 && summary.seconds == 3 &&
         summary.tallies.size() == 2 && summary.findings.size() == 1 &&
         summary.fixed[0] == "f" && summary.opCounts["a.b"] == 4 &&
         summary.reasons["why"] == 5);
  EXPECT(summary.total().cases == 8 && summary.exitStatus() == 1);
  EXPECT(Summary().exitStatus() == 3);

  std::map<std::string, uint64_t> reasons;
  countReason(reasons, "over 10 widgets");
  countReason(reasons, "over 20 widgets");
  EXPECT(reasons.size() == 1 && reasons.begin()->second == 2);
  std::string text;
  llvm::raw_string_ostream stream(text);
  printCommonest(stream, "Title", reasons);
  EXPECT(StringRef(text).contains("Title") &&
         StringRef(text).contains("widgets"));
}

static void useFinding(const Finding &found, const Environment &environment) {
  EXPECT(StringRef(found.command("a.mlir")).contains("replay a.mlir"));
  EXPECT(StringRef(found.fileName()).ends_with(".mlir"));
  EXPECT(StringRef(found.print(environment)).contains("// KIND: wrong-result"));
  Header header;
  header.set("EXPECT", "known-fault");
  cantFail(
      writeFileAtomically("known/a.mlir", found.print(environment, header)));
  Finding read = cantFail(readCase("known/a.mlir", environment)).finding;
  read.survey(environment);
  EXPECT(read.opCount == found.opCount && read.isLike(found.outcome) &&
         read.explains(found.outcome, found.ops) && read.hasSameCause(found));
  EXPECT(!read.isLike(Outcome::finding(Kind::Crash, "why")));
  std::vector<Finding> known =
      cantFail(readKnownFindings({"known"}, environment));
  EXPECT(known.size() == 1 && known[0].isKnown);
}

static void useReplay(const std::string &fresh,
                      const Environment &environment) {
  EXPECT(countFromZero<Replayed::Status>(
      {Replayed::AsExpected, Replayed::NotAsExpected, Replayed::NotCompared,
       Replayed::Unreadable}));
  Replayed listed{"f", Replayed::NotCompared, "m"};
  EXPECT(listed.file == "f" && listed.status == Replayed::NotCompared &&
         listed.message == "m");
  std::vector<Replayed> results =
      replay({"known/a.mlir", fresh, "absent.mlir"}, "", environment, 1);
  EXPECT(results[0].status == Replayed::AsExpected &&
         results[1].status == Replayed::NotAsExpected &&
         results[2].status == Replayed::Unreadable);
  EXPECT(StringRef(toJUnit(results)).count("<testcase") == 3);
}

static void useCampaignOptions() {
  CampaignOptions options{
      {"p"}, {"t"}, {Chunk{"s"}},       1.0, 2, true, 3, 4, 5, 6,
      "f",   {"k"}, [] { return true; }};
  EXPECT(options.subject.pipeline == "p" && options.targets[0] == "t" &&
         options.seeds[0].file == "s" && options.seconds == 1 &&
         options.cases == 2 && options.stopsAtFirst && options.seed == 3 &&
         options.jobs == 4 && options.shard == 5 && options.shards == 6 &&
         options.folder == "f" && options.known[0] == "k" &&
         options.isInterrupted());
}

static void useCampaign(const Environment &environment) {
  CampaignOptions options{{"swap-subi"}, {}, {{"f.mlir", subtraction}},
                          600,           20, true};
  options.folder = "found";
  EXPECT(!errorToBool(prepareFolder("found")));
  Summary summary = cantFail(runCampaign(options, environment, llvm::nulls()));
  EXPECT(summary.exitStatus() == 1 && !summary.findings.empty());
  EXPECT(!errorToBool(summary.write("found")));
  Finding found = cantFail(Summary::read("found", environment)).findings.at(0);
  std::string text;
  llvm::raw_string_ostream stream(text);
  summary.print(stream, "found");
  EXPECT(StringRef(text).contains(found.file));
  useFinding(summary.findings.at(0), environment);
  useReplay("found/" + found.file, environment);

  options = {{"cse"}, {}, {}, 600, 30};
  EXPECT(
      cantFail(runCampaign(options, environment, llvm::nulls())).exitStatus() ==
      0);
  Summary merged =
      cantFail(merge({stored("campaigns/shard-1"), stored("campaigns/shard-2")},
                     "merged", environment));
  EXPECT(merged.total().cases == 200 && merged.exitStatus() == 1);
}

static void runCampaignProgram() {
  registerSamplePasses();
  useFindingFields();
  useSummaryFields();
  useCampaignOptions();
  useCampaign(Environment{&stockDialects()});
}

static const Main mainOfCampaign(runCampaignProgram);

} // namespace released
