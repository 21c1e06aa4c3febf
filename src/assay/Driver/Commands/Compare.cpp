#include "assay/Report/Compare.h"
#include "assay/Driver/Commands.h"

using namespace llvm;

namespace assay {

static int compareCommits(Invocation &call) {
  report::CompareOptions options;
  call.flag("from", "COMMIT", "The earlier commit (the one before --to)",
            options.from);
  call.flag("to", "COMMIT", "The later commit (the latest)", options.to);
  call.flag("machine", "NAME", "Whose runs to take (the latest that has both)",
            options.machine);
  if (auto status = call.parse(1))
    return *status;
  options.paths = call.paths;
  return report::compare(options, outs(), errs());
}

const Command compareCommand = {
    "compare", "PATH... [--from COMMIT] [--to COMMIT]",
    "Prints what changed between two commits, as Markdown.",
    R"(assay compare history --from $(git merge-base main HEAD) > comment.md
assay compare before.json after.json)",
    compareCommits};

} // namespace assay
