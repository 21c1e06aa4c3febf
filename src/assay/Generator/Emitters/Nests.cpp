// Loop nests with real dependences: what fusion, interchange, tiling and
// parallelisation look for.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace assay::gen {

static MemRefType typeOf(Value buffer) {
  return cast<MemRefType>(buffer.getType());
}

/// Subscripts of any loop counters, computed by arith ops.
static Values computedSubscripts(Writer &w, Value buffer) {
  Values operands;
  AffineMap map =
      subscripts(w, typeOf(buffer).getShape(), operands, /*onlyAffine=*/false);
  return Values(*affine::expandAffineMap(w.builder, w.loc, map, operands));
}

namespace {
/// Writes neighbouring loop nests over a few buffers, so that one's stores are
/// another's loads, at distances of either sign.
class NestWriter {
public:
  NestWriter(Writer &w, bool isAffine) : w(w), isAffine(isAffine) {}

  void write() {
    for (unsigned count = 1 + w.below(3); count > 0; --count)
      addBuffer();
    Shape extents = drawExtents();
    for (unsigned count = w.choices.oneOf({1, 2, 2, 3}); count > 0; --count) {
      Values inits;
      if (w.chance(25))
        inits.push_back(w.pick(elementOf(buffers[0])));
      for (Value result : nest(extents, inits))
        w.offer(result);
      if (w.opCount > w.opLimit + 10)
        return;
      if (w.chance(25))
        extents = drawExtents();
    }
  }

private:
  static Type elementOf(Value buffer) {
    return typeOf(buffer).getElementType();
  }

  void addBuffer() {
    auto found = findBuffer(w, /*forWriting=*/true, [&](MemRefType type) {
      return type.hasStaticShape() && type.getNumElements() > 2;
    });
    bool isNew = found && !llvm::is_contained(buffers, found->value);
    if (isNew || (found && w.chance(40)))
      return buffers.push_back(found->value);
    if (!buffers.empty() && canAllocate(w, typeOf(buffers[0])))
      return buffers.push_back(newBuffer(w, typeOf(buffers[0])).value);
    Shape shape = w.chance(50) ? Shape{w.choices.between(4, 5), 4}
                               : Shape{w.choices.oneOf({8, 6, 12})};
    buffers.push_back(
        newBuffer(w, MemRefType::get(shape, w.elementType())).value);
  }

  /// Trip counts that leave the first buffer some room for offsets.
  Shape drawExtents() {
    Shape extents(typeOf(buffers[0]).getShape());
    if (extents.size() == 1 && w.chance(50)) {
      int64_t outer = w.choices.between(2, 3);
      extents = {outer, std::clamp<int64_t>(extents[0] - outer + 1, 1, 5)};
    }
    for (int64_t &extent : extents)
      if (extent > 2)
        extent -= w.choices.oneOf({0, 0, 1, 1, 2});
    return extents;
  }

  Values nest(ArrayRef<int64_t> extents, ValueRange carried) {
    if (extents.empty())
      return kernel(carried);
    Range range{0, extents[0]};
    if (w.chance(15))
      range = {w.below(2), extents[0], w.choices.between(1, 2)};
    auto body = [&](Value, ValueRange inner) {
      if (extents.size() > 1 && w.chance(10))
        update();
      return nest(extents.drop_front(), inner);
    };
    return isAffine ? affineLoop(w, range, 8, carried, body)
                    : countedLoop(w, false, range, carried, body);
  }

  Value load(Type type) {
    Value source = w.choices.among(buffers);
    return w.convert(isAffine
                         ? readElement(w, source)
                         : loadAt(w, source, computedSubscripts(w, source)),
                     type);
  }

  void update() {
    Value target = w.choices.among(buffers);
    Type type = elementOf(target);
    Value counter = w.choices.among(w.frame->counters).value;
    Value value = w.chance(20) ? w.convert(counter, type) : load(type);
    if (w.chance(70))
      value = combine(w, value, w.chance(50) ? load(type) : w.pick(type));
    if (isAffine)
      writeElement(w, value, target);
    else
      storeAt(w, value, target, computedSubscripts(w, target));
  }

  Values kernel(ValueRange carried) {
    if (carried.empty() || w.chance(30))
      update();
    if (w.chance(15))
      update();
    if (isAffine && w.chance(8))
      affineIf(w, {}, [&] {
        update();
        return Values();
      });
    if (carried.empty())
      return {};
    return {combine(w, carried[0], load(carried[0].getType()))};
  }

  Writer &w;
  bool isAffine;
  Values buffers;
};
} // namespace

template <bool IsAffine>
static void emitNests(Writer &w) {
  if (w.has(Feature::MemRefs) && w.frame->trips <= 3)
    NestWriter(w, IsAffine).write();
}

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
        getAsIndexOpFoldResult(w.builder.getContext(), shape), ValueRange(),
        std::nullopt);
  Values lows(shape.size(), w.index(0)), highs;
  for (int64_t size : shape)
    highs.push_back(w.index(size));
  return w.make<scf::ParallelOp>(lows, highs, Values(shape.size(), w.index(1)));
}

/// Each iteration updates an element of its own, perhaps from anywhere in a
/// `source` that is disjoint from the target.
static void updateInParallel(Writer &w, Parallel kind, Value target,
                             Value source) {
  MemRefType type = typeOf(target);
  Block *block = &makeParallel(w, kind, type.getShape())->getRegion(0).front();
  Operation *terminator = block->getTerminator();
  terminator->remove();
  Scope scope(w, block, type.getNumElements());
  ValueRange indices = block->getArguments();
  for (auto [index, size] : llvm::zip(indices, type.getShape()))
    w.frame->counters.push_back({index, 0, size - 1, kind == Parallel::Affine});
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
  w.builder.insert(terminator);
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
          : w.choices.oneOf({Parallel::Scf, Parallel::Scf, Parallel::Forall});
  MemRefType type = typeOf(first->value);
  if (!canAllocate(w, type) || !w.chance(60))
    return updateInParallel(w, kind, first->value, nullptr);
  Value second = newBuffer(w, type).value;
  updateInParallel(w, kind, first->value, w.chance(50) ? second : nullptr);
  updateInParallel(w, kind, second, first->value);
}

ArrayRef<Row> nestRows() {
  static constexpr Row rows[] = {
      {Feature::Affine, 10, emitNests<true>},
      {Feature::ForLoops, 3, emitNests<false>},
      {Feature::ParallelLoops, 6, emitParallel},
  };
  return rows;
}

} // namespace assay::gen
