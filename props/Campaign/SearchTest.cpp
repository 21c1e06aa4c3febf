// Where a campaign spends its cases.

#include "assay/Campaign/Search.h"
#include "assay/Campaign/DeadEnds.h"
#include "assay/Campaign/Origins.h"
#include "assay/Campaign/ProfileLearner.h"
#include "assay/Registry/Registry.h"
#include "props/Driver/Terminal.h"

using namespace assay;
using namespace assay::test;

static const std::string fuzz = "assay fuzz --jobs 1 ";

/// The profile after programs of which those are useful that `isUseful` says.
static Profile profileAfter(unsigned programs, bool (*isUseful)(Features),
                            const Profile &start = Profile::general()) {
  ProfileLearner learner(registry().grammar(), start);
  for (unsigned index = 0; index < programs; ++index) {
    Result result{.ops = 1};
    result.features[unsigned(Feature::Linalg)] = index % 4 == 0;
    result.features[unsigned(Feature::Recursion)] = index % 3 == 0;
    learner.add(result, isUseful(result.features));
  }
  return learner.profile();
}

static unsigned percentOf(const Profile &profile, Feature feature) {
  return profile.percent[unsigned(feature)];
}

TEST_CASE("programs lean towards what a pass acts on") {
  auto needsLinalg = [](Features features) {
    return features.test(unsigned(Feature::Linalg));
  };
  Profile general = Profile::general(), learnt = profileAfter(128, needsLinalg);
  CHECK(percentOf(general, Feature::Linalg) < 50);
  CHECK(percentOf(learnt, Feature::Linalg) >= 80);
  CHECK(percentOf(learnt, Feature::Recursion) ==
        percentOf(general, Feature::Recursion));
  general.set({Feature::Linalg}, 1);
  CHECK(percentOf(profileAfter(128, needsLinalg, general), Feature::Linalg) ==
        1);
}

TEST_CASE(
    "where nothing fires, what stock passes do not know is tried for a while") {
  auto never = [](Features) { return false; };
  CHECK(percentOf(Profile::general(), Feature::Tuples) == 0);
  CHECK(percentOf(profileAfter(128, never), Feature::Tuples) == 50);
  CHECK(profileAfter(512, never).percent == Profile::general().percent);
}

static const std::vector<std::string> someOps = {"a.add", "a.mul", "b.add",
                                                 "b.mul", "c.add", "c.mul"};

static std::vector<unsigned> countPicks(const Origins &origins) {
  std::vector<unsigned> counts(someOps.size());
  for (uint64_t index = 0; index < 6000; ++index) {
    Dice dice(1, index);
    ++counts[origins.pick(index, 1, dice)];
  }
  return counts;
}

TEST_CASE("the ops that a subject's name speaks of go first") {
  std::vector<unsigned> counts = countPicks({someOps, "lower-b-mul{x=1}"});
  CHECK(counts[3] > 2 * counts[2]);
  CHECK(counts[2] > 2 * counts[1]);
  CHECK(counts[1] > 300);
}

TEST_CASE("an op gains from what another of its dialect has done") {
  Origins origins(someOps, "");
  for (size_t op = 0; op < someOps.size(); ++op)
    origins.learn(op, /*isJudged=*/true, /*reward=*/op == 0);
  std::vector<unsigned> counts = countPicks(origins);
  CHECK(counts[0] > counts[1]);
  CHECK(counts[1] > 3 * counts[2] / 2);
}

/// How many kernels a search draws around each op, if the subject folds
/// `folded` and does nothing else.
static std::map<std::string, unsigned>
countKernels(const CampaignOptions &options, const std::string &folded = "") {
  Search search(options, registry());
  std::map<std::string, unsigned> counts;
  for (uint64_t index = 0; index < 8000; ++index) {
    Draw drawn = search.draw(index, nullptr);
    Answer answer;
    answer.outcome.verdict = Verdict::Pass;
    answer.outcome.compared = true;
    if (auto *kernel = std::get_if<KernelSource>(&drawn.source)) {
      ++counts[kernel->op];
      if (kernel->op == folded)
        answer.feedback.events = {1};
    }
    search.learn(index, drawn, answer);
  }
  return counts;
}

TEST_CASE("an op with many forms gets many turns") {
  std::map<std::string, unsigned> counts = countKernels({});
  CHECK(counts["linalg.conv_3d"] > 0);
  CHECK(counts["linalg.generic"] > 6 * counts["linalg.conv_3d"]);
}

TEST_CASE("folds draw a search only where the subject is meant to fold") {
  CampaignOptions folding, other;
  other.incidentalFolders = {"math"};
  CHECK(countKernels(folding, "math.sin")["math.sin"] >
        10 * countKernels(other, "math.sin")["math.sin"]);
}

TEST_CASE("a trait is a dead end while its cases come to nothing") {
  constexpr uint64_t common = 1, fine = 2, refused = 3;
  DeadEnds ends;
  for (unsigned round = 0; round < 4; ++round) {
    ends.add({common, fine}, /*hasVerdict=*/true);
    ends.add({common, refused}, /*hasVerdict=*/false);
  }
  CHECK(ends.traits() == Signals{refused});
  ends.add({refused}, /*hasVerdict=*/true);
  CHECK(ends.traits().empty());
}

TEST_CASE_METHOD(Terminal,
                 "feedback leads to the few ops that a pass is about") {
  std::string narrow =
      fuzz + "--pipeline lower-vector-mask --without programs --cases 2500 ";
  run(narrow + "--without feedback --out blind");
  run(narrow + "--corpus kept");
  CHECK_THAT(output,
             contains("Ops on which it never acted") && contains("llvm.*"));
  CHECK(countOf("fired") > 5 * countOf("fired", "blind"));
  CHECK(countOf("fired", "blind") * 10 < countOf("cases", "blind"));
  CHECK_FALSE(summaryOf().getArray("patterns")->empty());

  run(fuzz + "--pipeline lower-vector-mask --corpus kept --cases 1");
  CHECK(countOf("fired") == 1);
}

TEST_CASE_METHOD(Terminal,
                 "shards agree on a search that goes on after its warm-up") {
  std::string campaign =
      "assay fuzz --pipeline cse --without programs --enable scf --cases 5000 ";
  run(campaign + "--jobs 3 --out one");
  run("for i in 1 2; do " + campaign +
      "--jobs 1 --shard $i/2 --out s$i; done;"
      "assay merge s1 s2 --out all");
  CHECK(digest("all") == digest("one"));
  CHECK(countOf("changed", "all") == countOf("changed", "one"));
}

TEST_CASE_METHOD(Terminal, "seeds without a pipeline run under their own") {
  CHECK(run(fuzz + R"(--seeds "$readers"/run-define.mlir --cases 40)") == 1);
  CHECK_THAT(output, contains("math-expand-ops"));
}

TEST_CASE_METHOD(Terminal, "options are drawn only on request") {
  std::string campaign =
      fuzz + R"(--seeds "$corpus"/upstream/out-params-hoist-two-exits.mlir )"
             "--pipeline buffer-results-to-out-params --cases 60 ";
  run(campaign);
  CHECK(run("grep -rl 'PIPELINE.*hoist' assay-out/findings") == 1);
  run(campaign + "--vary-options");
  CHECK(run("grep -rl 'PIPELINE.*hoist' assay-out/findings") == 0);
  CHECK(run(fuzz + "--vary-options --opt cat") == 2);
}
