// Loops whose iterations may run in any order.

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Dialects/Scf/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::gen {

namespace {
enum class Parallel { Scf, Forall, Affine };
} // namespace

static Operation *makeParallel(Writer &w, Parallel kind,
                               ArrayRef<int64_t> shape) {
  if (kind == Parallel::Affine)
    return w.make<affine::AffineParallelOp>(
        TypeRange(), ArrayRef<arith::AtomicRMWKind>(), shape);
  if (kind == Parallel::Forall)
    return w.make<scf::ForallOp>(
        getAsIndexOpFoldResult(w.builder().getContext(), shape), ValueRange(),
        std::nullopt);
  Values lows(shape.size(), constantIndex(w, 0)), highs;
  for (int64_t size : shape)
    highs.push_back(constantIndex(w, size));
  return w.make<scf::ParallelOp>(lows, highs,
                                 Values(shape.size(), constantIndex(w, 1)));
}

/// Each iteration updates an element of its own, perhaps from anywhere in a
/// `source` that is disjoint from the target.
static void updateInParallel(Writer &w, Parallel kind, Value target,
                             Value source) {
  auto type = memRefTypeOf(target);
  Block *block = &makeParallel(w, kind, type.getShape())->getRegion(0).front();
  Operation *terminator = block->getTerminator();
  terminator->remove();
  Scope scope(w, block, type.getNumElements());
  ValueRange indices = block->getArguments();
  for (auto [index, size] : llvm::zip(indices, type.getShape()))
    w.pool().addCounter({index, 0, size - 1, kind == Parallel::Affine});
  Value value;
  if (!source)
    value = elementFor(w, type.getElementType(), indices);
  else if (kind == Parallel::Affine)
    value = readElement(w, source);
  else
    value = loadAt(w, source, computedSubscripts(w, source));
  if (w.chance(60))
    value = combine(w, loadAt(w, target, indices), value);
  storeAt(w, value, target, indices);
  w.builder().insert(terminator);
}

static void emitParallel(Writer &w) {
  auto first = findBuffer(w, /*forWriting=*/true, [](MemRefType type) {
    return type.getRank() > 0 && type.hasStaticShape() &&
           type.getNumElements() > 0;
  });
  if (!first || !w.canNest())
    return;
  Parallel kind =
      w.maybe(Feature::Affine, 40)
          ? Parallel::Affine
          : w.choices().oneOf({Parallel::Scf, Parallel::Scf, Parallel::Forall});
  auto type = memRefTypeOf(first->value);
  if (!canAllocate(w, type) || !w.chance(60))
    return updateInParallel(w, kind, first->value, nullptr);
  Value second = newBuffer(w, type).value;
  updateInParallel(w, kind, first->value, w.chance(50) ? second : nullptr);
  updateInParallel(w, kind, second, first->value);
}

/// An integer reduction, whose result does not depend on the order.
static void emitReduction(Writer &w) {
  if (!w.canNest())
    return;
  Values lows, highs, steps;
  for (unsigned rank = 1 + w.below(2); rank > 0; --rank) {
    LoopRange range = drawRange(w);
    lows.push_back(constantIndex(w, range.low));
    highs.push_back(constantIndex(w, std::max(range.low, range.high)));
    steps.push_back(constantIndex(w, range.step));
  }
  Type type = w.builder().getI64Type();
  auto loop = w.make<scf::ParallelOp>(lows, highs, steps, w.pick(type));
  {
    Scope scope(w, loop.getBody(), 4 * lows.size());
    auto reduce =
        w.make<scf::ReduceOp>(elementFor(w, type, loop.getInductionVars()));
    Block *block = &reduce.getReductions()[0].front();
    Scope inner(w, block);
    w.make<scf::ReduceReturnOp>(
        makeOneOf<arith::AddIOp, arith::AddIOp, arith::XOrIOp, arith::MaxSIOp>(
            w, block->getArgument(0), block->getArgument(1)));
  }
  w.offer(loop.getResult(0));
}

static void emitAffineReduction(Writer &w) {
  if (!w.has(Feature::Affine) || !w.canNest())
    return;
  using Kind = arith::AtomicRMWKind;
  Type type = w.builder().getI64Type();
  Kind kind =
      w.choices().oneOf({Kind::addi, Kind::muli, Kind::andi, Kind::ori});
  Shape shape(1 + w.below(2));
  for (int64_t &size : shape)
    size = w.choices().oneOf({2, 3, 1});
  auto loop = w.make<affine::AffineParallelOp>(type, kind, shape);
  {
    Scope scope(w, loop.getBody(), 3 * shape.size());
    w.make<affine::AffineYieldOp>(elementFor(w, type, loop.getIVs()));
  }
  w.offer(loop.getResult(0));
}

/// Each iteration writes one element of a shared tensor.
static void emitSharedTensor(Writer &w) {
  if (!w.has(Feature::LoopCarriedTensors) || !w.canNest())
    return;
  Type element = w.types().drawElement();
  int64_t size = w.choices().between(1, 4);
  Value old = w.pick(RankedTensorType::get(size, element));
  OpFoldResult one = w.builder().getIndexAttr(1);
  OpFoldResult trips = w.builder().getIndexAttr(size - w.chance(30));
  auto loop = w.make<scf::ForallOp>(trips, old, std::nullopt);
  scf::InParallelOp terminator = loop.getTerminator();
  terminator->remove();
  {
    Scope scope(w, loop.getBody(), size);
    Value counter = loop.getInductionVar(0);
    Value read = loadAt(w, old, w.chance(50) ? counter : constantIndex(w, 0));
    Value part = w.make<tensor::FromElementsOp>(
        combine(w, read, elementFor(w, element, counter)));
    w.builder().insert(terminator);
    w.builder().setInsertionPointToEnd(terminator.getBody());
    w.make<tensor::ParallelInsertSliceOp>(part, loop.getRegionOutArgs()[0],
                                          OpFoldResult(counter), one, one);
  }
  w.offer(loop.getResult(0));
}

void addParallelEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"scf", "parallel", Feature::ParallelLoops, 6, emitParallel},
      {"scf", "reduction", Feature::ParallelLoops, 3, emitReduction},
      {"affine", "reduction", Feature::ParallelLoops, 2, emitAffineReduction},
      {"scf", "shared-tensor", Feature::ParallelLoops, 4, emitSharedTensor},
  });
}

} // namespace assay::gen
