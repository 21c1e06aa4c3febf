// What the structured control flow of `scf` and `affine` shares.

#ifndef ASSAY_DIALECTS_COMMON_REGIONS_H
#define ASSAY_DIALECTS_COMMON_REGIONS_H

#include "assay/Interpreter/Frame.h"

namespace assay::dialects {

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

/// Ends the lives of the stack buffers that an iteration of `loop` has made.
void releaseIterationStack(Machine &machine, size_t mark,
                           mlir::Operation *loop);

/// Runs the body of a loop once. Each iteration is an allocation scope.
inline bool runIteration(Frame &frame, const DecodedBlock &body) {
  size_t mark = frame.machine.stackMark();
  if (!frame.run(body))
    return false;
  if (frame.machine.stackMark() > mark)
    releaseIterationStack(frame.machine, mark, body.exit->getParentOp());
  return true;
}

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
      if (!runIteration(frame, *body))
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
/// its first arguments, and calls `after` each time. The points are parallel:
/// a race between them is undefined.
bool forEachPoint(Frame &frame, mlir::Region &region,
                  llvm::ArrayRef<int64_t> lower, llvm::ArrayRef<int64_t> upper,
                  llvm::ArrayRef<int64_t> steps,
                  llvm::function_ref<bool(const DecodedBlock &)> after);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_REGIONS_H
