#include "assay/Dialects/Common/EmitElements.h"

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::gen {

bool mayBeEmpty(Writer &w, ShapedType type) {
  return w.has(Feature::EmptyShapes) &&
         (!type.hasStaticShape() || type.getNumElements() == 0);
}

Value sizeOf(Writer &w, Value shaped, unsigned dimension) {
  ShapedType type = shapedTypeOf(shaped);
  if (!type.isDynamicDim(dimension) && !w.chance(10))
    return constantIndex(w, type.getDimSize(dimension));
  if (isa<TensorType>(type))
    return w.make<tensor::DimOp>(shaped, constantIndex(w, dimension));
  return w.make<memref::DimOp>(shaped, constantIndex(w, dimension));
}

static Value drawSize(Writer &w) {
  if (!w.chance(65))
    return constantIndex(w, w.maybe(Feature::EmptyShapes, 25)
                                ? 0
                                : w.choices().oneOf({2, 3, 1, 4, 5}));
  // A long size suits only the one dimension that it was drawn for.
  if (auto other = w.pool().find([](const Pooled &pooled) {
        auto type = dyn_cast<ShapedType>(pooled.value.getType());
        return type && type.hasRank() && !type.hasStaticShape();
      });
      other && !w.has(Feature::LongLoops) && w.chance(50))
    return w.choices().among(dynamicSizesOf(w, other->value));
  Value size = bounded(w, w.builder().getIndexType(), 3);
  if (w.has(Feature::EmptyShapes))
    return size;
  return w.make<arith::AddIOp>(size, constantIndex(w, 1));
}

Values drawSizes(Writer &w, ShapedType type) {
  Values sizes(type.getNumDynamicDims());
  for (Value &size : sizes)
    size = drawSize(w);
  return sizes;
}

Values dynamicSizesOf(Writer &w, Value shaped) {
  Values sizes;
  for (auto [dimension, size] :
       llvm::enumerate(shapedTypeOf(shaped).getShape()))
    if (ShapedType::isDynamic(size))
      sizes.push_back(sizeOf(w, shaped, dimension));
  return sizes;
}

Value indexBelow(Writer &w, int64_t size) {
  for (const Counter &counter : llvm::reverse(w.pool().counters()))
    if (counter.low >= 0 && counter.high < size && w.chance(60))
      return counter.value;
  if (size == 1 || !w.chance(30))
    return constantIndex(w, w.below(size));
  Value any = convert(w, pickInteger(w), w.builder().getIndexType());
  return w.make<arith::RemUIOp>(any, constantIndex(w, size));
}

Values indicesInto(Writer &w, Value shaped) {
  Values indices;
  for (auto [dimension, size] :
       llvm::enumerate(shapedTypeOf(shaped).getShape())) {
    if (ShapedType::isStatic(size)) {
      indices.push_back(indexBelow(w, size));
    } else if (!w.chance(60)) {
      indices.push_back(constantIndex(w, 0));
    } else {
      Value any = w.pick(w.builder().getIndexType());
      indices.push_back(
          w.make<arith::RemUIOp>(any, sizeOf(w, shaped, dimension)));
    }
  }
  return indices;
}

static bool areAffineCounters(Writer &w, ValueRange indices) {
  return w.has(Feature::Affine) && llvm::all_of(indices, [](Value index) {
           return affine::isAffineInductionVar(index);
         });
}

Value loadAt(Writer &w, Value shaped, ValueRange indices) {
  if (isa<TensorType>(shaped.getType()))
    return w.make<tensor::ExtractOp>(shaped, indices);
  if (areAffineCounters(w, indices))
    return w.make<affine::AffineLoadOp>(shaped, indices);
  return w.make<memref::LoadOp>(shaped, indices);
}

void storeAt(Writer &w, Value value, Value buffer, ValueRange indices) {
  if (areAffineCounters(w, indices))
    w.make<affine::AffineStoreOp>(value, buffer, indices);
  else
    w.make<memref::StoreOp>(value, buffer, indices);
}

/// Whether a value that may be empty is not; null if it certainly is.
static Value hasElements(Writer &w, Value shaped) {
  if (llvm::is_contained(shapedTypeOf(shaped).getShape(), 0))
    return nullptr;
  Value count;
  for (Value size : dynamicSizesOf(w, shaped))
    count = count ? w.make<arith::MulIOp>(count, size) : size;
  return w.make<arith::CmpIOp>(arith::CmpIPredicate::ne, count,
                               constantIndex(w, 0));
}

static bool choosesAffineAccess(Writer &w, ShapedType type) {
  bool inAffineLoop =
      llvm::any_of(w.pool().counters(), [](Counter c) { return c.affine; });
  return isa<MemRefType>(type) && type.hasStaticShape() &&
         w.maybe(Feature::Affine, inAffineLoop ? 85 : 50);
}

Value readElement(Writer &w, Value shaped) {
  ShapedType type = shapedTypeOf(shaped);
  auto read = [&] { return Values{loadAt(w, shaped, indicesInto(w, shaped))}; };
  if (mayBeEmpty(w, type)) {
    Value guard = hasElements(w, shaped);
    Value fallback = drawConstant(w, type.getElementType());
    if (!guard)
      return fallback;
    return ifElse(w, guard, fallback.getType(), read,
                  [&] { return Values{fallback}; })[0];
  }
  if (!choosesAffineAccess(w, type))
    return read()[0];
  Values operands;
  AffineMap map = subscripts(w, type.getShape(), operands);
  return w.make<affine::AffineLoadOp>(shaped, map, operands);
}

void writeElement(Writer &w, Value value, Value buffer) {
  ShapedType type = shapedTypeOf(buffer);
  auto write = [&] {
    storeAt(w, value, buffer, indicesInto(w, buffer));
    return Values();
  };
  if (mayBeEmpty(w, type)) {
    if (Value guard = hasElements(w, buffer))
      ifElse(w, guard, {}, write, nullptr);
  } else if (choosesAffineAccess(w, type)) {
    Values operands;
    AffineMap map = subscripts(w, type.getShape(), operands);
    w.make<affine::AffineStoreOp>(value, buffer, map, operands);
  } else {
    write();
  }
}

using SweepBody = function_ref<Values(ValueRange, ValueRange)>;

static Values sweepFrom(Writer &w, Value shaped, bool affine, Values indices,
                        ValueRange inits, SweepBody body) {
  ShapedType type = shapedTypeOf(shaped);
  unsigned dimension = indices.size();
  if (dimension == type.getRank())
    return body(indices, inits);
  auto inner = [&](Value counter, ValueRange carried) {
    indices.push_back(counter);
    return sweepFrom(w, shaped, affine, indices, carried, body);
  };
  if (type.isDynamicDim(dimension) || (!affine && w.chance(15)))
    return loopUpTo(w, sizeOf(w, shaped, dimension), inits, inner);
  return countedLoop(w, affine, {0, type.getDimSize(dimension)}, inits, inner);
}

Values sweep(Writer &w, Value shaped, ValueRange inits, SweepBody body) {
  bool affine = isa<MemRefType>(shaped.getType()) &&
                shapedTypeOf(shaped).hasStaticShape() &&
                w.maybe(Feature::Affine, 85);
  return sweepFrom(w, shaped, affine, {}, inits, body);
}

Value elementFor(Writer &w, Type type, ValueRange indices) {
  Value place;
  for (Value index : indices) {
    if (place)
      place = w.make<arith::MulIOp>(place, constantIndex(w, 7));
    place = place ? w.make<arith::AddIOp>(place, index) : index;
  }
  if (!place)
    return w.pick(type);
  return w.chance(60) ? mix(w, w.pick(type), place) : convert(w, place, type);
}

static Value checksumFrom(Writer &w, Value shaped, Value start) {
  auto step = [&](ValueRange indices, ValueRange carried) {
    Value total = carried[0], element = loadAt(w, shaped, indices);
    Type type = total.getType();
    if (isa<FloatType>(type))
      total = w.make<arith::MulFOp>(total, constantFloat(w, type, 0.75));
    else
      total = w.make<arith::MulIOp>(total, constantInt(w, type, 31));
    return Values{mix(w, total, element)};
  };
  return sweep(w, shaped, start, step)[0];
}

Value castTo(Writer &w, Value shaped, Type type) {
  if (shaped.getType() == type)
    return shaped;
  if (isa<TensorType>(type))
    return w.make<tensor::CastOp>(type, shaped);
  return w.make<memref::CastOp>(type, shaped);
}

Value refold(Writer &w, Value matrix) {
  ShapedType type = shapedTypeOf(matrix);
  Type hidden = type.clone(Shape(2, ShapedType::kDynamic));
  matrix = castTo(w, matrix, hidden);
  int64_t total = type.getNumElements();
  int64_t columns = w.chance(60) ? drawDivisor(w, total) : type.getDimSize(1);
  SmallVector<OpFoldResult> sizes{constantIndex(w, total / columns),
                                  constantIndex(w, columns)};
  auto groups = mergeAt(2, 0);
  if (isa<TensorType>(type))
    return w.make<tensor::ExpandShapeOp>(
        hidden, w.make<tensor::CollapseShapeOp>(matrix, groups), groups, sizes);
  return w.make<memref::ExpandShapeOp>(
      hidden, w.make<memref::CollapseShapeOp>(matrix, groups), groups, sizes);
}

Value checksum(Writer &w, Value shaped) {
  ShapedType type = shapedTypeOf(shaped);
  if (!type.hasRank()) {
    SmallVector<ShapedType, 2> origins = w.types().originsOf(type);
    auto as = [&](Type origin) {
      return Values{checksum(w, castTo(w, shaped, origin))};
    };
    if (origins.size() == 1)
      return as(origins[0])[0];
    Value rank = w.make<memref::RankOp>(shaped);
    Value isFirst = w.make<arith::CmpIOp>(
        arith::CmpIPredicate::eq, rank, constantIndex(w, origins[0].getRank()));
    return ifElse(
        w, isFirst, type.getElementType(), [&] { return as(origins[0]); },
        [&] { return as(origins[1]); })[0];
  }
  if (type.getRank() == 0)
    return loadAt(w, shaped, {});
  Type element = type.getElementType();
  return checksumFrom(w, shaped,
                      isa<FloatType>(element) ? constantFloat(w, element, 1)
                                              : constantInt(w, element, 1));
}

Slice drawSlice(Writer &w, Value shaped) {
  Slice slice;
  auto staticOrNot = [&](int64_t value) -> OpFoldResult {
    if (w.maybe(Feature::DynamicShapes, 20))
      return constantIndex(w, value);
    return w.builder().getIndexAttr(value);
  };
  for (auto [dimension, whole] :
       llvm::enumerate(shapedTypeOf(shaped).getShape())) {
    if (ShapedType::isDynamic(whole)) {
      slice.offsets.push_back(staticOrNot(0));
      slice.sizes.emplace_back(sizeOf(w, shaped, dimension));
      slice.strides.push_back(staticOrNot(1));
      continue;
    }
    int64_t stride = w.choices().oneOf({1, 1, 2, 3});
    int64_t most = llvm::divideCeil(whole, stride);
    int64_t size = most - w.below(most);
    int64_t room = whole - (size - 1) * stride;
    slice.offsets.push_back(w.chance(25) ? OpFoldResult(indexBelow(w, room))
                                         : staticOrNot(w.below(room)));
    slice.sizes.push_back(staticOrNot(size));
    slice.strides.push_back(staticOrNot(stride));
  }
  return slice;
}

int64_t drawDivisor(Writer &w, int64_t size) {
  int64_t divisor = w.choices().oneOf({2, 3, 4, 1});
  while (size % divisor != 0)
    --divisor;
  return divisor;
}

SmallVector<ReassociationIndices> mergeAt(unsigned rank, unsigned first) {
  SmallVector<ReassociationIndices> groups;
  for (unsigned i = 0; i < rank; ++i) {
    if (i != first + 1)
      groups.emplace_back();
    groups.back().push_back(i);
  }
  return groups;
}

bool hasScalarElements(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && isScalar(shaped.getElementType());
}

void observeChecksum(Writer &w, Value shaped, function_ref<void(Value)> yield) {
  yield(checksum(w, shaped));
}

} // namespace assay::gen
