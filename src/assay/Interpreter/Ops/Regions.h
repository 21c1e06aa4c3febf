// What the structured control flow of `scf` and `affine` shares.

#ifndef ASSAY_INTERPRETER_OPS_REGIONS_H
#define ASSAY_INTERPRETER_OPS_REGIONS_H

#include "assay/Interpreter/Frame.h"

namespace assay {

/// A region whose yielded values are the results of its op. It may be empty.
class Arm {
public:
  Arm(mlir::Region &region, Decoder &code)
      : body(region.empty() ? nullptr : &code.body(region)),
        results(code[region.getParentOp()->getResults()]) {}

  bool run(Frame &frame) const {
    if (!body)
      return true;
    const DecodedBlock *last = frame.run(*body);
    if (last)
      frame.pass(results, last->yielded);
    return last;
  }

private:
  const DecodedBlock *body;
  Slots results;
};

/// A loop whose body takes a counter and then the values that it carries.
class CountedLoop {
public:
  CountedLoop(mlir::Region &region, mlir::OperandRange inits, Decoder &code)
      : body(&code.body(region)), inits(code.operands(inits)),
        carried(llvm::ArrayRef(body->arguments).drop_front()),
        results(code[region.getParentOp()->getResults()]) {
    for (Slot &slot : carried)
      slot.isLastUse = true;
  }

  /// Runs `trips` iterations. The counter keeps the bits of `mask`.
  bool run(Frame &frame, uint64_t first, uint64_t step, uint64_t trips,
           uint64_t mask = UINT64_MAX) const {
    frame.pass(carried, inits);
    for (uint64_t counter = first; trips > 0; --trips, counter += step) {
      frame[body->arguments[0]].bits = counter & mask;
      if (!frame.run(*body))
        return false;
      frame.pass(carried, body->yielded);
    }
    frame.pass(results, carried);
    return true;
  }

private:
  const DecodedBlock *body;
  Slots inits, carried, results;
};

/// How often a loop runs from `lower` up to `upper` by a positive `step`.
template <typename Integer>
uint64_t tripCount(Integer lower, Integer upper, uint64_t step) {
  if (lower >= upper)
    return 0;
  return (static_cast<uint64_t>(upper) - lower - 1) / step + 1;
}

/// Runs `region` at each point of a box, in row-major order, with the point in
/// its first arguments, and calls `after` each time.
inline bool forEachPoint(Frame &frame, mlir::Region &region,
                         llvm::ArrayRef<int64_t> lower,
                         llvm::ArrayRef<int64_t> upper,
                         llvm::ArrayRef<int64_t> steps,
                         llvm::function_ref<bool(const DecodedBlock &)> after) {
  Shape trips;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    if (step <= 0)
      return frame.machine.undefined("loop step is not positive");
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
  return forEachIndex(trips, [&](llvm::ArrayRef<int64_t> point) {
    for (size_t i = 0; i < point.size(); ++i)
      frame[body.arguments[i]].bits =
          lower[i] + static_cast<uint64_t>(point[i]) * steps[i];
    return frame.run(body) && after(body);
  });
}

} // namespace assay

#endif // ASSAY_INTERPRETER_OPS_REGIONS_H
