#include "assay/Campaign/Summary.h"
#include "assay/Driver/Commands.h"

using namespace llvm;

namespace assay {

static int mergeShards(Invocation &call) {
  std::string out = "assay-out";
  call.flag("out", "DIR", "Where the joined campaign goes (assay-out)", out);
  bool isStrict = false;
  call.flag(
      "strict", "",
      "Exit with 3 if a shard is missing or unfinished, or if nothing fired",
      isStrict);
  call.readsIR();
  if (auto status = call.parse(1))
    return *status;
  auto summary = merge(call.paths, out, call.environment);
  if (!summary)
    return call.fail(summary.takeError());
  summary->print(outs(), out);
  return isStrict ? summary->strictExitStatus() : summary->exitStatus();
}

const Command mergeCommand = {
    "merge", "DIR... --out DIR",
    "Joins the folders of shards, and groups their findings again.",
    "assay merge shard-* --out nightly", mergeShards};

} // namespace assay
