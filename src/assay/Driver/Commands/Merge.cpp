#include "assay/Campaign/Summary.h"
#include "assay/Driver/Commands.h"

using namespace llvm;

namespace assay {

static int mergeShards(Invocation &call) {
  std::string out = "assay-out";
  call.flag("out", "DIR", "Where the joined campaign goes (assay-out)", out);
  call.readsIR();
  if (auto status = call.parse(1))
    return *status;
  auto summary = merge(call.paths, out, call.environment);
  if (!summary)
    return call.fail(summary.takeError());
  summary->print(outs(), out);
  return summary->exitStatus();
}

const Command mergeCommand = {
    "merge", "DIR... --out DIR",
    "Joins the folders of shards, and groups their findings again.",
    "assay merge shard-* --out nightly", mergeShards};

} // namespace assay
