#include "assay/Campaign/WarmUp.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

static Profile profileFor(const std::string &pipeline, unsigned jobs = 1) {
  Environment environment = Environment::of(registry());
  environment.options.fuel = generatedFuel;
  return learnProfile({.subject = {pipeline}, .cases = 1, .jobs = jobs},
                      environment);
}

static unsigned percentOf(const Profile &profile, Feature feature) {
  return profile.percent[static_cast<unsigned>(feature)];
}

TEST_CASE("the warm-up leans towards what a pass acts on, whatever the jobs") {
  Profile general = Profile::general(),
          learnt = profileFor("convert-linalg-to-loops");
  CHECK(percentOf(general, Feature::Linalg) < 50);
  CHECK(percentOf(learnt, Feature::Linalg) >= 80);
  CHECK(percentOf(learnt, Feature::Recursion) ==
        percentOf(general, Feature::Recursion));
  CHECK(profileFor("convert-linalg-to-loops", 2).percent == learnt.percent);
}

TEST_CASE("the warm-up tries what stock passes do not know") {
  CHECK(percentOf(Profile::general(), Feature::Tuples) == 0);
  CHECK(percentOf(profileFor("assay-flatten-tuples"), Feature::Tuples) >= 80);
}

TEST_CASE("the warm-up learns nothing from a pass that never fires") {
  CHECK(profileFor("strip-debuginfo").percent == Profile::general().percent);
}
