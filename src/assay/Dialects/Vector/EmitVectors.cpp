// Vectors, of which those in the pool have one dimension, and prints.

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Common/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Vector/Emitters.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::gen {

static bool isFixedVector(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && !vector.isScalable() && hasScalarElements(type);
}

static Value makeVector(Writer &w, Type wanted) {
  auto type = cast<VectorType>(wanted);
  if (!w.chance(50))
    return makeConstant(w, drawLiterals(w.choices(), type));
  return w.make<vector::BroadcastOp>(type, w.pick(type.getElementType()));
}

static void observeLanes(Writer &w, Value value,
                         function_ref<void(Value)> yield) {
  ShapedType type = shapedTypeOf(value);
  SmallVector<Type> lanes(type.getNumElements(), type.getElementType());
  for (Value lane : w.make<vector::ToElementsOp>(lanes, value).getResults())
    yield(lane);
}

static Value anyVector(Writer &w) {
  auto found = w.pool().find([](const Pooled &pooled) {
    return isa<VectorType>(pooled.value.getType());
  });
  if (found && !w.chance(15))
    return found->value;
  return w.pick(VectorType::get(w.choices().oneOf({2, 4, 1, 3}),
                                w.types().drawElement()));
}

static void emitOperation(Writer &w) {
  Value source = anyVector(w);
  auto type = cast<VectorType>(source.getType());
  int64_t lanes = type.getNumElements(), lane = w.below(lanes);
  switch (w.below(6)) {
  case 0:
    return w.offer(w.make<vector::ExtractOp>(source, lane));
  case 1:
    return w.offer(
        w.make<vector::InsertOp>(w.pick(type.getElementType()), source, lane));
  case 2: {
    Shape mask(lanes);
    for (int64_t &position : mask)
      position = w.below(2 * lanes);
    return w.offer(w.make<vector::ShuffleOp>(source, w.pick(type), mask));
  }
  case 3: {
    Value other = w.pick(type);
    return w.offer(
        w.make<arith::SelectOp>(compare(w, source, other), source, other));
  }
  case 4:
    if (type.getElementType().isInteger()) {
      using Kind = vector::CombiningKind;
      return w.offer(w.make<vector::ReductionOp>(
          w.choices().oneOf({Kind::ADD, Kind::XOR, Kind::MAXSI, Kind::MINUI}),
          source));
    }
    [[fallthrough]];
  default:
    return w.offer(combine(w, source, w.pick(type)));
  }
}

/// Moves lanes about: a part of a vector, or all of it as a matrix.
static void emitRearrangement(Writer &w) {
  Value source = anyVector(w);
  auto type = cast<VectorType>(source.getType());
  int64_t lanes = type.getNumElements();
  if (w.chance(50)) {
    int64_t columns = drawDivisor(w, lanes);
    Value matrix = w.make<vector::ShapeCastOp>(
        VectorType::get({lanes / columns, columns}, type.getElementType()),
        source);
    matrix = w.make<vector::TransposeOp>(matrix, ArrayRef<int64_t>{1, 0});
    return w.offer(w.make<vector::ShapeCastOp>(type, matrix));
  }
  int64_t size = 1 + w.below(lanes), from = w.below(lanes - size + 1), one = 1;
  Value part = w.make<vector::ExtractStridedSliceOp>(source, from, size, one);
  int64_t to = w.below(lanes - size + 1);
  w.offer(w.make<vector::InsertStridedSliceOp>(part, w.pick(type), to, one));
}

namespace {
/// A load or a store of some lanes, somewhere in a row of a static buffer.
struct LaneAccess {
  Value buffer;
  VectorType type;
  /// Null for a load.
  Value stored;

  ArrayRef<int64_t> shape() const { return memRefTypeOf(buffer).getShape(); }
  /// The shape of the places at which all the lanes fit.
  Shape starts() const {
    Shape result(shape());
    result.back() -= type.getNumElements() - 1;
    return result;
  }
};
} // namespace

static Values indicesBelow(Writer &w, ArrayRef<int64_t> shape) {
  return llvm::map_to_vector<4>(
      shape, [&](int64_t size) { return indexBelow(w, size); });
}

static void accessPlainly(Writer &w, const LaneAccess &a) {
  Values at = indicesBelow(w, a.starts());
  if (a.stored)
    w.make<vector::StoreOp>(a.stored, a.buffer, at);
  else
    w.offer(w.make<vector::LoadOp>(a.type, a.buffer, at));
}

static void accessAffinely(Writer &w, const LaneAccess &a) {
  if (!w.has(Feature::Affine))
    return accessPlainly(w, a);
  Values at;
  AffineMap map = subscripts(w, a.starts(), at);
  if (a.stored)
    w.make<affine::AffineVectorStoreOp>(a.stored, a.buffer, map, at);
  else
    w.offer(w.make<affine::AffineVectorLoadOp>(a.type, a.buffer, map, at));
}

static void accessUnderMask(Writer &w, const LaneAccess &a) {
  Values at = indicesBelow(w, a.starts());
  Value mask = w.make<vector::CreateMaskOp>(
      VectorType::get(a.type.getShape(), w.builder().getI1Type()),
      ValueRange(indexBelow(w, a.type.getNumElements() + 1)));
  if (a.stored)
    w.make<vector::MaskedStoreOp>(a.buffer, at, mask, a.stored);
  else
    w.offer(w.make<vector::MaskedLoadOp>(a.type, a.buffer, at, mask,
                                         w.pick(a.type)));
}

/// A transfer may run off the end of its row.
static void accessByTransfer(Writer &w, const LaneAccess &a) {
  Values at = indicesBelow(w, a.shape());
  if (a.stored)
    w.make<vector::TransferWriteOp>(a.stored, a.buffer, at);
  else
    w.offer(w.make<vector::TransferReadOp>(a.type, a.buffer, at,
                                           w.pick(a.type.getElementType())));
}

static void emitAccess(Writer &w) {
  bool isStore = w.chance(45);
  auto found = findBuffer(w, isStore, [](MemRefType type) {
    return type.getRank() > 0 && type.hasStaticShape() &&
           type.getNumElements() > 1 && type.getLayout().isIdentity();
  });
  if (!found)
    return;
  auto from = memRefTypeOf(found->value);
  auto type = VectorType::get(
      std::min<int64_t>(from.getShape().back(), w.choices().oneOf({2, 4})),
      from.getElementType());
  LaneAccess access{found->value, type, isStore ? w.pick(type) : Value()};
  w.choices().oneOf({accessPlainly, accessByTransfer, accessByTransfer,
                     accessAffinely, accessUnderMask})(w, access);
}

static void emitPrint(Writer &w) {
  Value value = w.pick(w.types().drawScalar());
  // The runner libraries have no printer for more than 64 bits.
  if (widthOf(value.getType()) <= 64)
    w.make<vector::PrintOp>(value);
}

void addVectorEmitters(Grammar &grammar) {
  grammar.addDialects<vector::VectorDialect>();
  grammar.addType({.name = "vector",
                   .matches = isFixedVector,
                   .make = makeVector,
                   .observe = observeLanes});
  grammar.addEmitters({
      {"vector", "operation", Feature::Vectors, 9, emitOperation},
      {"vector", "rearrangement", Feature::Vectors, 3, emitRearrangement},
      {"vector", "access", Feature::Vectors, 6, emitAccess},
      {"vector", "print", Feature::Prints, 2, emitPrint},
  });
}

} // namespace assay::gen
