#include "assay/Dialects/Common/Regions.h"

#include "assay/Dialects/Common/Races.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::dialects {

namespace {
/// Whether each loop that has allocated on the stack releases what it does.
struct LoopScopes {
  DenseMap<Operation *, bool> releases;
};
} // namespace

void releaseIterationStack(Machine &machine, size_t mark, Operation *loop) {
  auto [known, isNew] = machine.state<LoopScopes>().releases.try_emplace(loop);
  // In half-lowered code, an `llvm.alloca` lives as long as its function.
  if (isNew)
    known->second =
        !loop->walk([](LLVM::AllocaOp) { return WalkResult::interrupt(); })
             .wasInterrupted();
  if (known->second)
    machine.unwindStack(mark, loop);
}

bool forEachPoint(Frame &frame, Region &region, ArrayRef<int64_t> lower,
                  ArrayRef<int64_t> upper, ArrayRef<int64_t> steps,
                  function_ref<bool(const DecodedBlock &)> after) {
  Shape trips;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    if (step <= 0)
      return frame.machine.undefined(Hazard::BadStep,
                                     "loop step is not positive");
    trips.push_back(std::min<uint64_t>(tripCount(from, to, step), INT64_MAX));
  }
  // As a nest of loops, an empty space still has its other dimensions to run.
  if (llvm::is_contained(trips, 0)) {
    uint64_t idle = 1;
    for (int64_t count : trips)
      idle = llvm::SaturatingMultiply<uint64_t>(idle, count ? count : 1);
    return frame.machine.spend(idle);
  }
  const DecodedBlock &body = frame.code.body(region);
  RaceDetector races(frame.machine, region.getParentOp());
  auto runPoint = [&](ArrayRef<int64_t> point) {
    races.beginIteration();
    for (size_t i = 0; i < point.size(); ++i)
      frame[body.arguments[i]].bits =
          lower[i] + static_cast<uint64_t>(point[i]) * steps[i];
    return runIteration(frame, body) && after(body);
  };
  return races.run([&] { return forEachIndex(trips, runPoint); });
}

} // namespace assay::dialects
