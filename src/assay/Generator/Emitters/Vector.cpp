// Vectors of one dimension, and prints.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace assay::gen {

static Value anyVector(Writer &w) {
  auto found = w.find([](const Entry &entry) {
    return isa<VectorType>(entry.value.getType());
  });
  if (found && !w.chance(15))
    return found->value;
  return w.pick(
      VectorType::get(w.choices.oneOf({2, 4, 1, 3}), w.elementType()));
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
          w.choices.oneOf({Kind::ADD, Kind::XOR, Kind::MAXSI, Kind::MINUI}),
          source));
    }
    [[fallthrough]];
  default:
    return w.offer(combine(w, source, w.pick(type)));
  }
}

/// Loads and stores within a row; transfers that may run off its end.
static void emitAccess(Writer &w) {
  bool isStore = w.chance(45);
  auto found = findBuffer(w, isStore, [](MemRefType type) {
    return type.getRank() > 0 && type.hasStaticShape() &&
           type.getNumElements() > 1 && type.getLayout().isIdentity();
  });
  if (!found)
    return;
  auto from = cast<MemRefType>(found->value.getType());
  int64_t row = from.getShape().back();
  int64_t lanes = std::min<int64_t>(row, w.choices.oneOf({2, 4}));
  auto type = VectorType::get(lanes, from.getElementType());
  bool isTransfer = w.chance(50);
  Values indices;
  for (int64_t size : from.getShape().drop_back())
    indices.push_back(indexBelow(w, size));
  indices.push_back(indexBelow(w, isTransfer ? row : row - lanes + 1));
  if (isStore && isTransfer)
    w.make<vector::TransferWriteOp>(w.pick(type), found->value, indices);
  else if (isStore)
    w.make<vector::StoreOp>(w.pick(type), found->value, indices);
  else if (isTransfer)
    w.offer(w.make<vector::TransferReadOp>(type, found->value, indices,
                                           w.pick(from.getElementType())));
  else
    w.offer(w.make<vector::LoadOp>(type, found->value, indices));
}

static void emitPrint(Writer &w) {
  w.make<vector::PrintOp>(w.pick(w.scalarType()));
}

ArrayRef<Row> vectorRows() {
  static constexpr Row rows[] = {
      {Feature::Vectors, 9, emitOperation},
      {Feature::Vectors, 6, emitAccess},
      {Feature::Prints, 2, emitPrint},
  };
  return rows;
}

} // namespace assay::gen
