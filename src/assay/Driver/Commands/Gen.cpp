#include "assay/Driver/Commands.h"
#include "assay/Execute/CaseSource.h"

using namespace llvm;

namespace assay {

static int printGenerated(Invocation &call) {
  std::string target;
  ChoiceBytes choices;
  Profile profile = Profile::general();
  call.flag("target", "T", "Use this target's profile", target);
  call.flag("seed", "N", "Which module (0)", choices.seed);
  call.flag("case", "N", "Which case of that seed's campaign (0)",
            choices.index);
  call.flag("size", "N", "About how many ops, without a target", profile.size);
  if (auto status = call.parse(0, 0))
    return *status;
  ProgramSource source{choices, profile};
  if (call.isGiven("target")) {
    if (auto error = call.checkTarget(target))
      return call.fail(std::move(error));
    source.kind = target;
  }
  auto context = call.environment.makeContext();
  auto made = source.make(*context, call.environment);
  if (!made)
    return call.fail(made.takeError());
  if (!made->pipeline.empty())
    outs() << "// PIPELINE: " << made->pipeline << "\n";
  outs() << printIR(*made->module);
  return Clean;
}

const Command genCommand = {
    "gen", "[--target T] [--seed N]", "Prints one generated module.",
    "assay gen --target tuples --seed 7", printGenerated};

} // namespace assay
