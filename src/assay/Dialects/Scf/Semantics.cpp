#include "assay/Dialects/Scf/Semantics.h"

#include "assay/Dialects/Common/Races.h"
#include "assay/Dialects/Common/Regions.h"
#include "assay/Dialects/Common/Slices.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::dialects {

static Step decodeIf(scf::IfOp op, Decoder &code) {
  return [condition = code[op.getCondition()],
          then = Arm(op.getThenRegion(), code),
          otherwise = Arm(op.getElseRegion(), code)](Frame &frame) {
    return frame.machine.steer(frame[condition], "a branch condition") &&
           (frame[condition].bits ? then : otherwise).run(frame);
  };
}

static Step decodeIndexSwitch(scf::IndexSwitchOp op, Decoder &code) {
  SmallVector<Arm> arms;
  for (Region &region : op.getCaseRegions())
    arms.emplace_back(region, code);
  arms.emplace_back(op.getDefaultRegion(), code);
  auto cases = llvm::map_to_vector(
      op.getCases(), [](int64_t value) { return APInt(64, value); });
  return [arms, cases, flag = code[op.getArg()]](Frame &frame) {
    size_t match = llvm::find(cases, frame[flag].integer(64)) - cases.begin();
    return steerAmong(frame.machine, frame[flag], cases) &&
           arms[match].run(frame);
  };
}

static Step decodeExecuteRegion(scf::ExecuteRegionOp op, Decoder &code) {
  return [arm = Arm(op.getRegion(), code)](Frame &frame) {
    return arm.run(frame);
  };
}

static Step decodeFor(scf::ForOp op, Decoder &code) {
  unsigned width = ScalarType::of(op.getStep().getType()).width;
  if (width > 64)
    return Decoder::unsupported(op, "a counter of over 64 bits");
  return [width, isUnsigned = op.getUnsignedCmp(),
          bounds = code[op->getOperands().take_front(3)],
          loop = CountedLoop(op.getRegion(), op.getInitArgs(), code)](
             Frame &frame) {
    for (Slot bound : bounds)
      if (!frame.machine.steer(frame[bound], "a loop bound"))
        return false;
    uint64_t lower = frame[bounds[0]].bits, upper = frame[bounds[1]].bits,
             step = frame[bounds[2]].bits;
    if (isUnsigned ? step == 0 : llvm::SignExtend64(step, width) <= 0)
      return frame.machine.undefined(Hazard::BadStep,
                                     "loop step is not positive");
    uint64_t trips = isUnsigned
                         ? tripCount(lower, upper, step)
                         : tripCount(llvm::SignExtend64(lower, width),
                                     llvm::SignExtend64(upper, width), step);
    return loop.run(frame, lower, step, trips,
                    llvm::maskTrailingOnes<uint64_t>(width));
  };
}

static Step decodeWhile(scf::WhileOp op, Decoder &code) {
  return [inits = code.operands(op.getInits()),
          results = code[op->getResults()], before = &code.body(op.getBefore()),
          after = &code.body(op.getAfter())](Frame &frame) {
    frame.pass(before->arguments, inits);
    while (frame.run(*before)) {
      const Datum &condition = frame[before->yielded[0]];
      if (!frame.machine.steer(condition, "a branch condition"))
        return false;
      bool goesOn = condition.bits;
      frame.pass(goesOn ? after->arguments : results,
                 ArrayRef(before->yielded).drop_front());
      if (!goesOn)
        return true;
      if (!frame.run(*after))
        return false;
      frame.pass(before->arguments, after->yielded);
    }
    return false;
  };
}

static bool checkBounds(Frame &frame, ValueRange bounds) {
  return llvm::all_of(bounds, [&](Value bound) {
    return frame.machine.steer(frame[bound], "a loop bound");
  });
}

/// Combines two terms of a reduction, which may come in either order.
static std::optional<Datum> combineTerms(Frame &frame, Region &region,
                                         Datum lhs, Datum rhs) {
  Roundings &roundings = frame.machine.roundings;
  Block &body = region.front();
  bool isFloat = ScalarType::of(body.getArgument(0).getType()).semantics;
  if (isFloat && roundings.choose(2))
    std::swap(lhs, rhs);
  Roundings::OpenScope anyOrder(roundings);
  auto result = frame.evaluate(region, {lhs, rhs});
  // One commutative op shows by itself whether the order matters.
  bool isOneOp = body.front().getNextNode() == body.getTerminator() &&
                 body.front().hasTrait<OpTrait::IsCommutative>();
  if (result && isFloat && !isOneOp)
    result->addTaint(Inexact);
  return result;
}

static bool runParallel(scf::ParallelOp op, Frame &frame) {
  if (!checkBounds(frame, op->getOperands().drop_back(op.getNumResults())))
    return false;
  MutableArrayRef<Region> regions = op.getBody()->getTerminator()->getRegions();
  frame.pass(frame.code[op->getResults()], frame.code[op.getInitVals()]);
  auto accumulate = [&](const DecodedBlock &body) {
    for (auto [result, next, region] :
         llvm::zip(op.getResults(), body.yielded, regions))
      if (!frame.set(result,
                     combineTerms(frame, region, frame[result], frame[next])))
        return false;
    return true;
  };
  return forEachPoint(frame, op.getRegion(), frame.integers(op.getLowerBound()),
                      frame.integers(op.getUpperBound()),
                      frame.integers(op.getStep()), accumulate);
}

namespace {
/// The results of an `scf.forall`, as its iterations fill them.
class SharedOutputs {
public:
  SharedOutputs(scf::ForallOp loop, Frame &frame)
      : loop(loop), frame(frame), writers(loop.getNumResults()) {}

  /// Does what the terminator of the next iteration says.
  bool commitIteration() {
    ++iteration;
    return llvm::all_of(loop.getTerminator().getYieldingOps(),
                        [&](Operation &op) { return insert(&op); });
  }

private:
  bool insert(Operation *op);
  /// Makes sure that no other iteration has written to `slice` of a result.
  bool claim(unsigned position, const Rectangle &slice);

  scf::ForallOp loop;
  Frame &frame;
  uint64_t iteration = 0;
  /// For each element of each result, the iteration that wrote it, or 0.
  std::vector<std::vector<uint64_t>> writers;
};
} // namespace

bool SharedOutputs::claim(unsigned position, const Rectangle &slice) {
  const Aggregate &result = frame[loop.getResult(position)].aggregate();
  writers[position].resize(result.elements.size());
  bool isTaken = false;
  slice.forEachPosition(result.shape, [&](int64_t element) {
    uint64_t writer = std::exchange(writers[position][element], iteration);
    isTaken |= writer != 0 && writer != iteration;
  });
  return !isTaken ||
         RaceDetector(frame.machine, loop).race("insert slices that overlap");
}

bool SharedOutputs::insert(Operation *op) {
  auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op);
  if (!insert)
    return frame.machine.unsupported(op->getName().getStringRef(),
                                     op->getName().getStringRef());
  unsigned position =
      cast<BlockArgument>(insert.getDest()).getArgNumber() - loop.getRank();
  const Aggregate *source = frame.tensor(insert.getSource());
  if (!source || !frame.tensor(loop.getResult(position)) ||
      !checkBounds(frame, op->getOperands().drop_front(2)))
    return false;
  Rectangle slice(op, frame);
  if (!slice.insert(*source, frame[loop.getResult(position)]))
    return frame.machine.undefined(Hazard::OutOfBounds,
                                   "out of bounds: the slice does not fit");
  return claim(position, slice);
}

static bool runForall(scf::ForallOp op, Frame &frame) {
  if (!checkBounds(frame, op->getOperands().drop_back(op.getNumResults())))
    return false;
  Slots outputs = frame.code[op.getOutputs()];
  Slots shared = frame.code[ValueRange(op.getRegionOutArgs())];
  frame.pass(frame.code[op->getResults()], outputs);
  frame.pass(shared, outputs);
  SharedOutputs results(op, frame);
  return forEachPoint(
      frame, op.getRegion(), frame.integers(op.getMixedLowerBound()),
      frame.integers(op.getMixedUpperBound()),
      frame.integers(op.getMixedStep()), [&](const DecodedBlock &) {
        // The body may have updated its arguments in place.
        frame.pass(shared, outputs);
        return results.commitIteration();
      });
}

void addScfSemantics(Semantics &table) {
  table.add(decodeIf);
  table.add(decodeIndexSwitch, {.modelled = "cases"});
  table.add(decodeExecuteRegion, {.ignored = "no_inline"});
  table.add(decodeFor, {.modelled = "unsignedCmp"});
  table.add(decodeWhile);
  table.add(runParallel);
  table.add(runForall,
            {.modelled = "staticLowerBound staticUpperBound staticStep",
             .ignored = "mapping"});
}

} // namespace assay::dialects
