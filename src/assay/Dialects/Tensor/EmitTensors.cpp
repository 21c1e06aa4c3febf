// Tensors as values.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Common/Emitters.h"
#include "assay/Dialects/Linalg/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Dialects/Tensor/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay::gen {

static RankedTensorType typeOf(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

Value emptyTensor(Writer &w, RankedTensorType type, ValueRange sizes) {
  if (!sizes.empty())
    return w.make<tensor::EmptyOp>(type, sizes);
  // It is kept with the constants, which are shared and are never picked.
  Attribute key = TypeAttr::get(type);
  for (auto [known, empty] : w.pool().shared())
    if (known == key && !w.chance(25))
      return empty;
  Value empty = w.make<tensor::EmptyOp>(type, sizes);
  w.pool().share(key, empty);
  return empty;
}

static Value generateTensor(Writer &w, RankedTensorType type) {
  auto op = w.make<tensor::GenerateOp>(type, drawSizes(w, type));
  Block *block = &op.getBody().emplaceBlock();
  for (int64_t i = 0; i < type.getRank(); ++i)
    block->addArgument(w.builder().getIndexType(), w.loc());
  Scope scope(w, block, 8);
  w.make<tensor::YieldOp>(
      elementFor(w, type.getElementType(), block->getArguments()));
  return op;
}

static Value makeTensor(Writer &w, Type wanted) {
  auto type = cast<TensorType>(wanted);
  if (!type.hasRank())
    return castTo(w, w.pick(w.choices().among(w.types().originsOf(type))),
                  type);
  auto ranked = cast<RankedTensorType>(type);
  Type element = type.getElementType();
  if (w.maybe(Feature::Linalg, 55))
    return fill(w, emptyTensor(w, ranked, drawSizes(w, type)));
  unsigned kind = w.below(4);
  if (kind == 0 && type.hasStaticShape())
    return makeConstant(w, drawLiterals(w.choices(), type));
  if (kind == 1 && type.hasStaticShape() && type.getNumElements() > 0 &&
      type.getNumElements() <= 4) {
    Values elements(type.getNumElements());
    for (Value &value : elements)
      value = w.pick(element);
    return w.make<tensor::FromElementsOp>(type, elements);
  }
  if (kind == 2 || type.getRank() == 0) {
    Value value = w.pick(element);
    return w.make<tensor::SplatOp>(value, type, drawSizes(w, type));
  }
  return generateTensor(w, ranked);
}

Value anyTensor(Writer &w) {
  auto found = w.pool().find([](const Pooled &pooled) {
    return isa<RankedTensorType>(pooled.value.getType());
  });
  if (found)
    return found->value;
  Value tensor = makeTensor(w, w.types().drawTensor());
  w.offer(tensor);
  return tensor;
}

bool passesTensors(Writer &w, Boundary boundary) {
  if (boundary == Boundary::Results)
    return w.has(Feature::TensorResults);
  if (boundary == Boundary::Loop)
    return w.has(Feature::LoopCarriedTensors);
  return w.has(Feature::Tensors);
}

static std::optional<Port> drawTensorPort(Writer &w, Boundary boundary) {
  unsigned percent = boundary == Boundary::Results ? 65 : 35;
  if (!passesTensors(w, boundary) || !w.chance(percent))
    return std::nullopt;
  bool allowDynamic = boundary != Boundary::EntryParameters;
  if (allowDynamic && w.maybe(Feature::Unranked, 25))
    return Port{UnrankedTensorType::get(w.types().drawElement())};
  return Port{w.types().drawTensor(allowDynamic)};
}

static bool isTensorOfScalars(Type type) {
  return isa<TensorType>(type) && hasScalarElements(type);
}

static void emitNew(Writer &w) {
  w.offer(makeTensor(w, w.types().drawTensor()));
}

static void emitExtract(Writer &w) { w.offer(readElement(w, anyTensor(w))); }

/// The old tensor is often read afterwards, which forbids writing in place.
static void emitInsert(Writer &w) {
  Value tensor = anyTensor(w);
  if (mayBeEmpty(w, typeOf(tensor)))
    return;
  Value value = w.pick(typeOf(tensor).getElementType());
  Values indices = indicesInto(w, tensor);
  w.offer(w.make<tensor::InsertOp>(value, tensor, indices));
  if (w.chance(35))
    w.offer(loadAt(w, tensor, indices));
}

static void emitSlice(Writer &w) {
  Value tensor = anyTensor(w);
  RankedTensorType type = typeOf(tensor);
  if (type.getRank() == 0 || mayBeEmpty(w, type))
    return;
  Slice slice = drawSlice(w, tensor);
  Shape shape(decomposeMixedValues(slice.sizes).first);
  if (llvm::count(shape, 1) == 1 && w.chance(60))
    llvm::erase(shape, 1);
  Value part = w.make<tensor::ExtractSliceOp>(
      type.clone(shape), tensor, slice.offsets, slice.sizes, slice.strides);
  if (!w.chance(55))
    return w.offer(part);
  if (w.maybe(Feature::Linalg, 50)) {
    part = fill(w, part);
  } else {
    Value value = w.pick(type.getElementType());
    part = w.make<tensor::InsertOp>(value, part, indicesInto(w, part));
  }
  Value into = type.hasStaticShape() && w.chance(40) ? w.pick(type) : tensor;
  w.offer(w.make<tensor::InsertSliceOp>(part, into, slice.offsets, slice.sizes,
                                        slice.strides));
}

/// A loop that updates one element of the tensor that it carries, and perhaps
/// reads another, or the same, on the way: what subset hoisting looks for.
static void emitAccumulator(Writer &w) {
  if (!w.canNest())
    return;
  Value start = w.pick(RankedTensorType::get(3, w.types().drawElement()));
  Value at = indexBelow(w, 3), other = w.chance(35) ? indexBelow(w, 3) : at;
  auto body = [&](Value counter, ValueRange carried) {
    OpFoldResult one = w.builder().getIndexAttr(1);
    auto slice = [&](OpFoldResult offset) -> Value {
      return w.make<tensor::ExtractSliceOp>(carried[0], offset, one, one);
    };
    Value part = slice(at), zero = constantIndex(w, 0);
    Value read = loadAt(w, other == at ? part : slice(other), zero);
    part = w.make<tensor::InsertOp>(mix(w, read, counter), part, zero);
    return Values{w.make<tensor::InsertSliceOp>(part, carried[0],
                                                OpFoldResult(at), one, one)};
  };
  w.offer(countedLoop(w, /*affine=*/false, drawRange(w), start, body)[0]);
}

static void emitCast(Writer &w) {
  Value tensor = anyTensor(w);
  Shape shape(typeOf(tensor).getShape());
  for (int64_t &size : shape)
    if (w.maybe(Feature::DynamicShapes, 70))
      size = ShapedType::kDynamic;
  if (Value result = castTo(w, tensor, typeOf(tensor).clone(shape));
      result != tensor)
    w.offer(result);
  else if (!shape.empty())
    w.offer(w.make<tensor::DimOp>(tensor, indexBelow(w, shape.size())));
}

static void emitReshape(Writer &w) {
  Value tensor = anyTensor(w);
  RankedTensorType type = typeOf(tensor);
  Shape shape(type.getShape());
  if (shape.empty() || !type.hasStaticShape() || mayBeEmpty(w, type))
    return;
  if (shape.size() == 2 && w.maybe(Feature::DynamicShapes, 70))
    return w.offer(refold(w, tensor));
  if (w.chance(20)) {
    Value sizes =
        w.make<tensor::FromElementsOp>(constantIndex(w, type.getNumElements()));
    return w.offer(w.make<tensor::ReshapeOp>(
        type.clone({type.getNumElements()}), tensor, sizes));
  }
  if (shape.size() > 1)
    return w.offer(w.make<tensor::CollapseShapeOp>(
        tensor, mergeAt(shape.size(), w.below(shape.size() - 1))));
  int64_t inner = drawDivisor(w, shape[0]);
  w.offer(w.make<tensor::ExpandShapeOp>(type.clone({shape[0] / inner, inner}),
                                        tensor, mergeAt(2, 0)));
}

static void emitGrow(Writer &w) {
  Value tensor = anyTensor(w);
  RankedTensorType type = typeOf(tensor);
  if (type.getRank() == 0 || type.getRank() > 2 || mayBeEmpty(w, type) ||
      llvm::any_of(type.getShape(), [](int64_t size) { return size > 6; }))
    return;
  if (type.hasStaticShape() && w.chance(40))
    return w.offer(w.make<tensor::ConcatOp>(w.below(type.getRank()),
                                            ValueRange{tensor, w.pick(type)}));
  SmallVector<OpFoldResult> low, high;
  for (int64_t i = 0; i < type.getRank(); ++i) {
    low.emplace_back(w.builder().getIndexAttr(w.below(2)));
    high.emplace_back(w.builder().getIndexAttr(w.below(2)));
  }
  w.offer(w.make<tensor::PadOp>(Type(), tensor, low, high,
                                w.pick(type.getElementType())));
}

void addTensorEmitters(Grammar &grammar) {
  grammar.addDialects<tensor::TensorDialect>();
  grammar.addType({.name = "tensor",
                   .matches = isTensorOfScalars,
                   .make = makeTensor,
                   .observe = observeChecksum,
                   .drawPort = drawTensorPort,
                   .remakePercent = 20});
  grammar.addEmitters({
      {"tensor", "new", Feature::Tensors, 2, emitNew},
      {"tensor", "extract", Feature::Tensors, 5, emitExtract},
      {"tensor", "insert", Feature::Tensors, 6, emitInsert},
      {"tensor", "slice", Feature::Tensors, 4, emitSlice},
      {"tensor", "cast", Feature::Tensors, 2, emitCast},
      {"tensor", "reshape", Feature::Tensors, 3, emitReshape},
      {"tensor", "grow", Feature::Tensors, 2, emitGrow},
      {"tensor", "accumulator", Feature::LoopCarriedTensors, 3,
       emitAccumulator},
  });
}

} // namespace assay::gen
