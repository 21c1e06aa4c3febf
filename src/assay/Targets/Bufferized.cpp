#include "assay/Targets/Bufferized.h"

#include "assay/Execute/Peers.h"
#include "assay/Support/Source.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;

namespace assay {

/// `stage` is null outside a child.
static OwningOpRef<ModuleOp> runPeer(ModuleOp module, StringRef pipeline,
                                     Stage *stage) {
  // Some hundred times what bufferization takes.
  double seconds = 0.5 + 1e-3 * static_cast<double>(countOps(module));
  if (stage)
    stage->enter(Stage::InPeer, pipeline, seconds);
  OwningOpRef<ModuleOp> output = runOnCopy(module, pipeline);
  if (stage)
    stage->enter(Stage::Checking);
  return output;
}

/// How `module`, once bufferized, compares with the original. Nothing if
/// upstream cannot bufferize it.
static std::optional<Outcome> compareBufferized(const Transformation &done,
                                                ModuleOp module,
                                                StringRef pipeline,
                                                Stage *stage) {
  OwningOpRef<ModuleOp> bufferized = runPeer(module, pipeline, stage);
  if (!bufferized)
    return std::nullopt;
  RefinementOptions options = done.options;
  options.leaks = RefinementOptions::Leaks::Off;
  return done.compareWith(*bufferized, options);
}

/// Makes `read` true whatever its buffer aliases: its users get a copy, which
/// is theirs to write to. An unranked tensor has no copy, and is only read.
static void readThroughCopy(bufferization::ToTensorOp read) {
  read.setWritable(false);
  auto type = dyn_cast<RankedTensorType>(read.getType());
  if (!type)
    return;
  OpBuilder builder(read.getContext());
  builder.setInsertionPointAfter(read);
  auto copy = bufferization::AllocTensorOp::create(builder, read.getLoc(), type,
                                                   ValueRange(), read);
  read.getResult().replaceAllUsesExcept(copy, copy);
}

/// `module` without the promises that let bufferization save a copy.
static OwningOpRef<ModuleOp> withoutPromises(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  copy->walk([](Operation *op) {
    if (auto write = dyn_cast<bufferization::MaterializeInDestinationOp>(op))
      write.setRestrict(false);
    if (auto read = dyn_cast<bufferization::ToTensorOp>(op);
        read && read.getWritable())
      readThroughCopy(read);
  });
  return copy;
}

/// What goes wrong through a promise, or nothing.
static std::string findFalsePromise(const Transformation &done, Stage *stage) {
  for (StringRef pipeline :
       {"eliminate-empty-tensors,"
        "one-shot-bufferize{bufferize-function-boundaries}",
        // From outside, upstream inserts no copy into an inner module.
        "eliminate-empty-tensors,builtin.module(one-shot-bufferize),"
        "one-shot-bufferize"}) {
    auto ours = compareBufferized(done, done.after, pipeline, stage);
    if (!ours)
      continue;
    // Upstream has faults of its own, which show whatever it is promised.
    auto isWrongToo = [&](ModuleOp control) {
      auto run = compareBufferized(done, control, pipeline, stage);
      return run && run->isFinding();
    };
    if (!ours->isFinding() || isWrongToo(*withoutPromises(done.after)) ||
        isWrongToo(done.before))
      break;
    // Or only once an empty tensor has lost the use that was eliminated.
    OwningOpRef<ModuleOp> eliminated =
        runPeer(done.after, "eliminate-empty-tensors", stage);
    if (eliminated && isWrongToo(*withoutPromises(*eliminated)))
      break;
    return ours->describe() + "\nafter " + pipeline.str();
  }
  return "";
}

Problem checkBufferized(const Transformation &done) {
  if (!done.changed)
    return std::nullopt;
  std::string problem = runPeers(*done.before->getContext(), [&](Stage *stage) {
    return findFalsePromise(done, stage);
  });
  return problem.empty() ? Problem() : problem;
}

} // namespace assay
