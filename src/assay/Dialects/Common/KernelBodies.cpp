#include "assay/Dialects/Common/KernelBodies.h"

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/MemRef/KernelBuffers.h"
#include "assay/Dialects/Tensor/KernelTensors.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

/// Regions nest no deeper, so that a kernel stays small and quick.
constexpr unsigned deepest = 3;

Span Trips::span() const {
  constexpr int64_t far = 64;
  auto isNear = [](int64_t number) { return number > -far && number < far; };
  if (!isNear(lower) || !isNear(upper) || !isNear(step))
    return {lower, lower, /*isCounter=*/false};
  int64_t last =
      upper > lower ? lower + (upper - 1 - lower) / step * step : lower;
  return {lower, last, /*isCounter=*/true};
}

Trips drawTrips(KernelWriter &k) {
  // Each depth has its own, so that sibling nests agree level by level.
  std::string key =
      "trips " + std::to_string(k.habit("nests are square", 3) ? k.depth() : 0);
  Shape numbers = k.echo(
      key, [](ArrayRef<int64_t> old) { return old[2] > 0; },
      [&] {
        int64_t lower = k.oneOf({0, 0, 0, 0, 0, 1, 1, 2, -2, 3});
        int64_t step = k.oneOf({1, 1, 1, 1, 1, 2, 2, 3});
        int64_t length = k.oneOf({4, 4, 4, 3, 2, 5, 6, 7, 8, 1, 1, 0, -2});
        if (hasPlainLoops(k))
          return Shape{0, k.oneOf({4, 4, 3, 5}), 1};
        if (k.has(Feature::LongLoops) && k.depth() == 0 && k.chance(50))
          length = k.oneOf({16, 17, 33, 12});
        return Shape{lower, lower + length, step};
      });
  return {numbers[0], numbers[1], numbers[2]};
}

Trips drawEdgeTrips(KernelWriter &k, unsigned width, bool isUnsigned) {
  APInt least =
      isUnsigned ? APInt::getZero(width) : APInt::getSignedMinValue(width);
  APInt most = least - 1, middle = least + APInt::getSignedMinValue(width);
  auto small = [&] { return k.below(width > 3 ? 7 : 2); };
  APInt lower = least, upper = most,
        step(width, width > 2 ? 1 + k.below(3) : 1);
  switch (k.below(6)) {
  case 0: // To the end.
    upper -= k.below(2) * small();
    lower = upper - small();
    break;
  case 1: // Across the middle, where the other signedness wraps.
    lower = middle - small();
    upper = middle + small();
    break;
  case 2:
    upper = lower + small();
    break;
  case 3: // Reversed by more than a difference holds.
    lower = most - small();
    upper = least + small();
    break;
  default: // Further than a difference holds, in a few steps.
    lower = k.chance(50) ? least + small() : middle;
    upper -= small();
    if (width > 4)
      step = APInt::getOneBitSet(width, width - 2 - k.below(2)) + k.below(2);
  }
  return {lower.getSExtValue(), upper.getSExtValue(), step.getSExtValue()};
}

static Values arraysAtHand(KernelWriter &k) {
  Values arrays;
  for (const Known &one : k.values()) {
    Operation *op = one.value.getDefiningOp();
    if (isa<MemRefType>(one.value.getType()) &&
        elementOf(one.value.getType()) && !(op && op->getNumRegions() > 0))
      arrays.push_back(one.value);
  }
  return arrays;
}

void drawArrays(KernelWriter &k, unsigned percent) {
  if (k.depth() > 0 || arraysAtHand(k).size() > 1 || !k.has(Feature::MemRefs) ||
      !k.chance(percent))
    return;
  Type element = k.drawElement(element::i32 | element::i64 | element::f32);
  auto draw = [&] {
    return k.choices().oneOf<Shape>(
        {{8}, {6, 6}, {4}, {12}, {4, 4}, {8, 8}, {}, {1}, {3}});
  };
  Shape extents =
      hasPlainLoops(k) ? k.choices().oneOf<Shape>({{8}, {6, 6}}) : draw();
  for (unsigned count = k.oneOf({2, 1, 2, 3}); count > 0; --count) {
    if (k.chance(20))
      extents = draw();
    auto type = MemRefType::get(extents, element);
    // A pass knows of local buffers that they do not alias.
    Value array = k.chance(k.habit("local arrays", 4) == 3 ? 90 : 12)
                      ? localBuffer(k, type, extents, k.has(Feature::Allocas))
                      : k.argument(type);
    if (k.chance(18))
      k.add(k.choices().oneOf<StringRef>(
                {"memref.cast", "memref.subview", "memref.cast",
                 "memref.reinterpret_cast", "memref.collapse_shape"}),
            array);
  }
}

/// One that is more often written than not, or the reverse: so loads meet
/// earlier stores, and stores go elsewhere.
static Value drawArray(KernelWriter &k, bool isWritten) {
  Values arrays = arraysAtHand(k);
  if (arrays.empty())
    return nullptr;
  Value array = k.choices().among(arrays);
  bool hasStore = llvm::any_of(
      array.getUsers(), llvm::IsaPred<affine::AffineStoreOp, memref::StoreOp>);
  return hasStore == isWritten ? array : k.choices().among(arrays);
}

static bool isAffineHere(KernelWriter &k, const Subscripts &at) {
  bool isInAffineKernel = dialectOf(k.name()) == "affine";
  return isInAffineKernel && (hasPlainLoops(k) || !k.chance(6)) &&
         llvm::all_of(at.operands,
                      [](Value one) { return affine::isValidDim(one); });
}

/// Sometimes a type for an access of one element by a vector op, which a pass
/// that looks for loads and stores by name overlooks. Otherwise null. Among
/// affine ops a `memref.load` does that already.
static VectorType drawDisguise(KernelWriter &k, Value array) {
  auto type = cast<MemRefType>(array.getType());
  bool isDisguised = dialectOf(k.name()) != "affine" &&
                     k.habit("disguised accesses", 6) == 5 && k.chance(40) &&
                     VectorType::isValidElementType(type.getElementType()) &&
                     k.has(Feature::Vectors);
  return isDisguised ? VectorType::get(Shape(type.getRank() > 0, 1),
                                       type.getElementType())
                     : nullptr;
}

static Value load(KernelWriter &k, Value array, const Subscripts &at) {
  if (VectorType one = drawDisguise(k, array)) {
    Value loaded = k.make<vector::LoadOp>(one, array, indicesOf(k, at));
    return k.make<vector::ExtractOp>(loaded, Shape(one.getRank(), 0));
  }
  if (isAffineHere(k, at))
    return k.make<affine::AffineLoadOp>(array, at.map, at.operands);
  return k.make<memref::LoadOp>(array, indicesOf(k, at));
}

static void store(KernelWriter &k, Value value, Value array,
                  const Subscripts &at) {
  if (VectorType one = drawDisguise(k, array)) {
    Value stored = k.make<vector::BroadcastOp>(one, value);
    k.make<vector::StoreOp>(stored, array, indicesOf(k, at));
  } else if (isAffineHere(k, at)) {
    k.make<affine::AffineStoreOp>(value, array, at.map, at.operands);
  } else {
    k.make<memref::StoreOp>(value, array, indicesOf(k, at));
  }
}

Value drawTerm(KernelWriter &k, Type type) {
  Values inputs;
  Block *here = k.builder().getBlock();
  for (Known one : k.values()) {
    bool isNumber = isScalar(one.value.getType());
    bool isNew = one.value.getParentBlock() == here && one.value.use_empty();
    bool isCounter = one.span && one.span->isCounter;
    if (isNumber && k.depth() > 0 && (isNew || isCounter) &&
        k.chance(isNew ? 75 : 30))
      inputs.push_back(one.value);
  }
  for (unsigned loads = k.oneOf({1, 1, 0, 2}); loads > 0; --loads)
    if (Value array = drawArray(k, /*isWritten=*/true))
      inputs.push_back(load(k, array, drawSubscripts(k, k.extentsOf(array))));
  return compute(k, inputs, type);
}

static void drawStore(KernelWriter &k, Value array) {
  Subscripts at = drawSubscripts(k, k.extentsOf(array));
  Value value = drawTerm(k, getElementTypeOrSelf(array));
  if (k.chance(30))
    value = accumulate(k, load(k, array, at), value);
  store(k, value, array, at);
}

void drawStatement(KernelWriter &k) {
  static constexpr StringRef onArrays[] = {
      "func.external",     "func.external",         "memref.copy",
      "memref.atomic_rmw", "memref.subview",        "vector.transfer_read",
      "memref.store",      "vector.transfer_write", "linalg.fill",
      "vector.load",       "vector.store"};
  static constexpr StringRef others[] = {"arith.divsi",
                                         "arith.muli",
                                         "arith.addi",
                                         "arith.cmpi",
                                         "affine.apply",
                                         "affine.min",
                                         "affine.max",
                                         "memref.alloc",
                                         "memref.alloca",
                                         "vector.print",
                                         "arith.remui",
                                         "tensor.extract",
                                         "affine.delinearize_index",
                                         "memref.alloca_scope"};
  bool isAffine = dialectOf(k.name()) == "affine";
  Value array = drawArray(k, /*isWritten=*/k.depth() == 0);
  if (array && k.depth() > 0 && hasPlainLoops(k) && !k.chance(10))
    return drawStore(k, array);
  if (k.depth() < deepest && k.chance(18))
    k.add(isAffine ? k.choices().oneOf<StringRef>(
                         {"affine.if", "affine.for", "scf.if", "func.call"})
                   : k.choices().oneOf<StringRef>(
                         {"scf.if", "scf.for", "scf.if", "func.call"}));
  else if (k.depth() > deepest + 1)
    k.add("arith.addi");
  else if (!array || k.chance(8))
    k.add(k.choices().among(others));
  else if (k.chance(k.depth() == 0 ? 60 : 10))
    k.add(k.choices().among(onArrays), array);
  else
    drawStore(k, array);
}

Values drawCarried(KernelWriter &k) {
  Values carried;
  unsigned count = arraysAtHand(k).empty() ? k.oneOf({1, 1, 2, 2, 3})
                                           : k.oneOf({0, 0, 0, 1, 2});
  if (!arraysAtHand(k).empty() && hasPlainLoops(k) && k.chance(70))
    count = 0;
  while (carried.size() < count) {
    unsigned holders = k.chance(10) ? holder::vector : holder::scalar;
    if (k.has(Feature::LoopCarriedTensors) && k.chance(60))
      holders = holder::tensor;
    else if (k.has(Feature::BufferFlow) && k.chance(15))
      holders = holder::buffer;
    carried.push_back(k.pick(Want{holders, element::number, 0, 2}));
  }
  return carried;
}

/// A slice of `tensor`, which is changed and put back; or one op on it.
static Value updateTensor(KernelWriter &k, Value tensor) {
  static constexpr StringRef writers[] = {
      "tensor.insert",  "tensor.insert_slice", "vector.transfer_write",
      "linalg.generic", "linalg.fill",         "linalg.add"};
  if (k.chance(35))
    k.add(k.chance(50) ? "tensor.extract" : "vector.transfer_read", tensor);
  if (k.chance(40))
    return updateSlice(k, tensor, writers);
  return k.update(tensor, writers);
}

static Value drawNext(KernelWriter &k, Value value, ValueRange carried) {
  Type type = value.getType();
  if (k.chance(12))
    return value;
  if (Value other = k.choices().among(carried);
      other.getType() == type && other != value && k.chance(30))
    return other;
  if (holderOf(type) == holder::buffer || k.chance(15))
    return k.like(value);
  if (holderOf(type) == holder::tensor) {
    Value updated = updateTensor(k, value);
    return updated ? updated : value;
  }
  if (holderOf(type) == holder::vector) {
    Value updated = k.chance(50)
                        ? k.update(value, {"vector.insert", "vector.fma"})
                        : nullptr;
    return updated ? updated : combine(k, value, k.like(value));
  }
  Value term = drawTerm(k, type);
  if (k.chance(12))
    return term;
  return k.chance(60) ? accumulate(k, value, term) : combine(k, value, term);
}

Values drawBody(KernelWriter &k, ValueRange carried) {
  unsigned count =
      carried.empty() ? k.oneOf({1, 1, 1, 2, 2}) : k.oneOf({0, 0, 0, 1});
  for (; count > 0; --count)
    drawStatement(k);
  Values next;
  for (Value value : carried)
    next.push_back(drawNext(k, value, carried));
  return next;
}

Value drawCondition(KernelWriter &k) {
  Type boolean = k.builder().getI1Type();
  Value old = k.find({holder::scalar, element::i1});
  if (old && k.chance(60))
    return k.chance(25) ? k.make<arith::XOrIOp>(old, numberOf(k, boolean, 1))
                        : old;
  SmallVector<Known> counters = countersOf(k);
  if (counters.empty() || !k.chance(70))
    return k.pick(boolean);
  Known counter = k.choices().among(counters);
  Value limit = indexOf(
      k, k.choices().between(counter.span->low, counter.span->high + 1));
  auto predicate =
      arith::CmpIPredicate(k.below(arith::getMaxEnumValForCmpIPredicate() + 1));
  return k.make<arith::CmpIOp>(predicate, counter.value, limit);
}

Value arrayApart(KernelWriter &k, ArrayRef<Span> spans) {
  Shape needed;
  for (Span span : spans)
    needed.push_back(span.high - std::min<int64_t>(span.low, 0) + 1);
  Values roomy = arraysAtHand(k);
  llvm::erase_if(roomy, [&](Value array) {
    return !std::ranges::equal(k.extentsOf(array), needed,
                               std::greater_equal());
  });
  for (int64_t &extent : needed)
    extent = std::max<int64_t>(extent + 1, 6);
  Value array = roomy.empty() || k.chance(10)
                    ? k.argument(MemRefType::get(
                          needed, k.drawElement(element::i32 | element::f32)))
                    : k.choices().among(roomy);
  // No other access of this loop may meet the store.
  k.forget(array);
  return array;
}

void storeApart(KernelWriter &k, ValueRange counters, Value array) {
  SmallVector<AffineExpr> results;
  for (const Known &one : k.values())
    if (one.span && llvm::is_contained(counters, one.value))
      results.push_back(getAffineDimExpr(results.size(), k.context()) -
                        std::min<int64_t>(one.span->low, 0));
  Subscripts at{AffineMap::get(results.size(), 0, results, k.context()),
                counters};
  Value value = drawTerm(k, getElementTypeOrSelf(array));
  // What an earlier loop has stored.
  Value earlier = k.find({.type = array.getType()});
  if (earlier && k.chance(70))
    value = combine(k, value, load(k, earlier, at));
  if (k.chance(25))
    value = accumulate(k, load(k, array, at), value);
  store(k, value, array, at);
}

void writeSiblings(KernelWriter &k, ArrayRef<StringRef> loops) {
  drawArrays(k, 90);
  StringRef loop = k.choices().among(loops);
  for (unsigned left = k.oneOf({2, 2, 2, 3}); left > 0; --left) {
    if (!k.add(loop))
      return k.reject();
    if (left > 1 && k.chance(35))
      drawStatement(k);
    if (k.chance(15))
      loop = k.choices().among(loops);
  }
}

arith::AtomicRMWKind drawAtomicKind(KernelWriter &k, Type element) {
  using enum arith::AtomicRMWKind;
  if (isFloat(element))
    return k.choices().oneOf(
        {addf, mulf, maximumf, minimumf, maxnumf, minnumf, assign});
  return k.choices().oneOf(
      {addi, muli, maxs, maxu, mins, minu, andi, ori, xori, assign});
}

} // namespace assay::gen
