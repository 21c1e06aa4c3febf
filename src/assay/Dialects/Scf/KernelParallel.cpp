// Loops whose iterations do not meet: parallel ones, and loops over tiles.

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {
namespace {
/// The bounds of a loop of several dimensions.
struct Space {
  Shape lower, upper, steps;
  SmallVector<Span> spans;

  void add(Trips trips) {
    lower.push_back(trips.lower);
    upper.push_back(trips.upper);
    steps.push_back(trips.step);
    spans.push_back(trips.span());
  }
};

/// One tile of a tensor, along its first dimension.
struct Tile {
  Mixed offsets, sizes, strides;
  Shape extents;

  OpDraft &placeOn(OpDraft &draft) const {
    return draft.mixed("static_offsets", offsets)
        .mixed("static_sizes", sizes)
        .mixed("static_strides", strides);
  }
};
} // namespace

static Space drawSpace(KernelWriter &k, bool isNormalized = false) {
  Space space;
  for (unsigned rank = k.habit("parallel rank", 7) / 3 + 1; rank > 0; --rank) {
    Trips trips = drawTrips(k);
    trips.upper = std::min(trips.upper, trips.lower + 8);
    if (!hasPlainLoops(k) && k.chance(20))
      trips.upper = trips.lower + 1;
    space.add(isNormalized
                  ? Trips{0, std::max<int64_t>(trips.upper - trips.lower, 0), 1}
                  : trips);
  }
  return space;
}

static Values valuesOf(KernelWriter &k, ArrayRef<int64_t> numbers) {
  Values values;
  for (int64_t number : numbers)
    values.push_back(indexOf(k, number, /*mayHide=*/false));
  return values;
}

static void countWith(KernelWriter &k, ValueRange counters,
                      const Space &space) {
  for (auto [counter, span] : llvm::zip(counters, space.spans))
    k.setSpan(counter, span);
}

static void writeReduce(KernelWriter &k, ValueRange terms) {
  Operation *reduce =
      k.op("scf.reduce").with(terms).regions(terms.size()).make();
  for (auto [region, term] : llvm::zip(reduce->getRegions(), terms))
    k.body(region, {term.getType(), term.getType()}, [&](ValueRange pair) {
      k.op("scf.reduce.return").with(accumulate(k, pair[0], pair[1])).make();
    });
}

/// Writes a parallel loop over `space`, or over its first dimension with one
/// over the others inside.
static void writeParallel(KernelWriter &k, const Space &space, ValueRange inits,
                          Value array) {
  Values lower = valuesOf(k, space.lower), upper = valuesOf(k, space.upper);
  Values steps = valuesOf(k, space.steps), counters;
  if (k.habit("hidden bounds", 3) == 2 && space.upper[0] >= nominalSize)
    upper[0] = smallIndex(k);
  size_t rank = lower.size(),
         split = inits.empty() && k.habit("nests parallel loops", 4) == 3
                     ? 1
                     : rank;
  std::function<void(size_t, size_t)> writeLoop = [&](size_t from, size_t to) {
    auto part = [&](ValueRange all) { return all.slice(from, to - from); };
    Operation *loop = k.op("scf.parallel")
                          .with(part(lower))
                          .with(part(upper))
                          .with(part(steps))
                          .with(inits)
                          .regions(1)
                          .makeLike(inits);
    k.body(loop->getRegion(0), part(lower).getTypes(), [&](ValueRange own) {
      llvm::append_range(counters, own);
      countWith(k, counters, space);
      if (to < rank)
        writeLoop(to, rank);
      else if (array)
        storeApart(k, counters, array);
      Values terms;
      for (Value init : inits)
        terms.push_back(drawTerm(k, init.getType()));
      writeReduce(k, terms);
    });
  };
  writeLoop(0, split);
}

static void emitParallel(KernelWriter &k) {
  drawArrays(k, 40);
  Space space = drawSpace(k);
  Values inits;
  for (unsigned count = hasPlainLoops(k) ? 0 : k.oneOf({0, 1, 1, 2}); count > 0;
       --count)
    inits.push_back(k.pick(Want{}));
  Value array =
      inits.empty() || k.chance(30) ? arrayApart(k, space.spans) : nullptr;
  writeParallel(k, space, inits, array);
  if (array)
    k.setExtents(array, k.extentsOf(array));
}

/// The tile of `whole` that starts at `first`. The last one may be shorter.
static Tile tileAt(KernelWriter &k, Value whole, Value first, int64_t step) {
  Tile tile{{}, {}, {}, k.extentsOf(whole)};
  int64_t length = tile.extents[0];
  tile.extents[0] = std::min(step, length);
  for (int64_t extent : tile.extents) {
    tile.offsets.push_back(k.builder().getIndexAttr(0));
    tile.sizes.push_back(k.builder().getIndexAttr(extent));
    tile.strides.push_back(k.builder().getIndexAttr(1));
  }
  tile.offsets[0] = first;
  if (length % step != 0 || k.chance(15)) {
    AffineExpr at = k.builder().getAffineDimExpr(0);
    AffineMap left = AffineMap::get(
        1, 0, {length - at, k.builder().getAffineConstantExpr(step)},
        k.context());
    Value size = k.make<affine::AffineMinOp>(left, first);
    tile.sizes[0] = k.setSpan(size, {tile.extents[0], tile.extents[0]});
  }
  return tile;
}

/// New contents for `tile`, from that of `dest` or of a tensor like it.
static Value computeTile(KernelWriter &k, Value dest, const Tile &tile) {
  Type type =
      RankedTensorType::get(shapeOf(tile.sizes), getElementTypeOrSelf(dest));
  auto sliceOf = [&](Value whole) {
    return tile.placeOn(k.op("tensor.extract_slice").with(whole))
        .give(type, tile.extents);
  };
  Value part = sliceOf(k.chance(35) ? k.like(dest) : dest);
  if (k.chance(50))
    return combine(k, part, k.chance(70) ? sliceOf(k.like(dest)) : part);
  Value updated =
      k.update(part, {"linalg.fill", "linalg.generic", "linalg.add"});
  return updated ? updated : part;
}

static void emitTiled(KernelWriter &k) {
  Value dest = k.pick(Want{holder::tensor, element::number, 1, 2});
  Trips trips{0, k.extentsOf(dest)[0], k.oneOf({2, 1, 3, 4})};
  Operation *loop =
      k.op("scf.for")
          .with(valuesOf(k, {trips.lower, trips.upper, trips.step}))
          .with(dest)
          .regions(1)
          .makeLike(dest);
  auto fill = [&](ValueRange arguments) {
    Tile tile = tileAt(k, arguments[1], k.setSpan(arguments[0], trips.span()),
                       trips.step);
    Value part = computeTile(k, arguments[1], tile);
    Value next =
        tile.placeOn(k.op("tensor.insert_slice").with(part).with(arguments[1]))
            .giveLike(dest);
    k.op("scf.yield").with(next).make();
  };
  k.body(loop->getRegion(0), k.builder().getIndexType(), fill, dest);
}

static Attribute drawMapping(KernelWriter &k, size_t rank) {
  static constexpr StringRef mappings[] = {
      "[#gpu.thread<x>]", "[#gpu.thread<y>, #gpu.thread<x>]",
      "[#gpu.block<z>, #gpu.block<y>, #gpu.block<x>]"};
  return k.chance(8) ? parseAttribute(mappings[rank - 1], k.context())
                     : nullptr;
}

static Operation *startForall(KernelWriter &k, const Space &space,
                              ValueRange outputs) {
  return k.op("scf.forall")
      .mixed("staticLowerBound", mixedOf(k, space.lower))
      .mixed("staticUpperBound", mixedOf(k, space.upper))
      .mixed("staticStep", mixedOf(k, space.steps))
      .with(outputs)
      .set("mapping", drawMapping(k, space.lower.size()))
      .regions(1)
      .makeLike(outputs);
}

static void endForall(KernelWriter &k, function_ref<void()> insert) {
  Operation *end = k.op("scf.forall.in_parallel").regions(1).make();
  k.body(end->getRegion(0), {}, [&](ValueRange) { insert(); });
}

static void emitForallOnTensors(KernelWriter &k) {
  Values outputs = {k.pick(Want{holder::tensor, element::number, 1, 2})};
  if (k.chance(25))
    outputs.push_back(k.like(outputs[0]));
  int64_t length = k.extentsOf(outputs[0])[0], step = k.oneOf({1, 2, 3, 4});
  bool isNormalized = k.chance(50);
  Space space;
  space.add(isNormalized ? Trips{0, (length + step - 1) / step, 1}
                         : Trips{0, length, step});
  Operation *loop = startForall(k, space, outputs);
  auto fill = [&](ValueRange arguments) {
    Value first = arguments[0], dest = arguments[1];
    if (isNormalized && step > 1)
      first = k.make<arith::MulIOp>(first, numberOf(k, first.getType(), step));
    Tile tile = tileAt(k, dest, first, step);
    Value part = computeTile(k, dest, tile);
    endForall(k, [&] {
      for (Value output : arguments.drop_front())
        if (output == dest || k.chance(50))
          tile.placeOn(
                  k.op("tensor.parallel_insert_slice").with(part).with(output))
              .make();
    });
  };
  k.body(loop->getRegion(0), k.builder().getIndexType(), fill, outputs);
  if (outputs.size() > 1 && k.chance(50))
    k.forget(loop->getResult(1));
}

static void emitForall(KernelWriter &k) {
  if (k.habit("forall on tensors", 2))
    return emitForallOnTensors(k);
  drawArrays(k, 40);
  Space space = drawSpace(k, k.chance(40));
  Value array = arrayApart(k, space.spans);
  Operation *loop = startForall(k, space, {});
  SmallVector<Type> types(space.spans.size(), k.builder().getIndexType());
  k.body(loop->getRegion(0), types, [&](ValueRange counters) {
    countWith(k, counters, space);
    storeApart(k, counters, array);
    endForall(k, [] {});
  });
  k.setExtents(array, k.extentsOf(array));
}

void addScfParallelKernels(KernelRules &rules) {
  rules.require(Feature::ParallelLoops, "scf",
                "parallel forall tensor.parallel_insert_slice");
  rules.add("scf", "parallel", emitParallel);
  rules.add("scf", "forall", emitForall);
  rules.add("scf", "tiled", emitTiled);
  rules.add("tensor", "parallel_insert_slice", emitForallOnTensors);
}

} // namespace assay::gen
