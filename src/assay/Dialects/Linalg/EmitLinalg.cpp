// Structured ops, on tensors and on buffers. A buffer that one writes is new,
// or is read only where it is written, so the order of iteration is free.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/Linalg/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Tensor/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace assay::gen {

using utils::IteratorType;

/// The op's result if it is on tensors, and its destination if not.
static Value outcome(Operation *op) {
  return op->getNumResults() ? op->getResult(0) : op->getOperands().back();
}

Value fill(Writer &w, Value destination) {
  Value value = w.pick(shapedTypeOf(destination).getElementType());
  return outcome(w.make<linalg::FillOp>(value, destination));
}

/// A ranked tensor or a strided buffer; null if the program has neither.
static Value anyOperand(Writer &w) {
  if (w.has(Feature::Tensors) && !w.maybe(Feature::MemRefs, 25))
    return anyTensor(w);
  if (!w.has(Feature::MemRefs))
    return nullptr;
  Value buffer = anyBuffer(w, /*forWriting=*/false).value;
  return memRefTypeOf(buffer).isStrided() ? buffer : nullptr;
}

/// A second operand with the sizes of `source`, which may be `source` itself.
static Value operandLike(Writer &w, Value source) {
  ShapedType type = shapedTypeOf(source);
  if (type.hasStaticShape() && w.canPick(type))
    return w.pick(type);
  return source;
}

/// Room for the given dimensions of `source`, of the same kind as it.
static Value destinationFor(Writer &w, Value source,
                            ArrayRef<int64_t> dimensions) {
  ShapedType type = shapedTypeOf(source);
  Shape shape;
  Values sizes;
  for (int64_t dimension : dimensions) {
    shape.push_back(type.getDimSize(dimension));
    if (type.isDynamicDim(dimension))
      sizes.push_back(sizeOf(w, source, dimension));
  }
  if (isa<TensorType>(type))
    return emptyTensor(w, cast<RankedTensorType>(type.clone(shape)), sizes);
  return allocate(w, MemRefType::get(shape, type.getElementType()), sizes);
}

static void publish(Writer &w, Value result) {
  if (isa<TensorType>(result.getType()))
    w.offer(result);
  else
    w.pool().addBuffer(result, /*owned=*/true);
}

static Value generic(Writer &w, ValueRange inputs, Value output,
                     ArrayRef<AffineMap> maps, ArrayRef<IteratorType> iterators,
                     function_ref<Value(ValueRange)> compute) {
  SmallVector<Type, 1> results;
  if (isa<TensorType>(output.getType()))
    results.push_back(output.getType());
  auto op = w.make<linalg::GenericOp>(results, inputs, output, maps, iterators);
  Block *block = &op.getRegion().emplaceBlock();
  for (Value operand : op->getOperands())
    block->addArgument(shapedTypeOf(operand).getElementType(), w.loc());
  Scope scope(w, block, 8);
  w.make<linalg::YieldOp>(compute(block->getArguments()));
  return outcome(op);
}

static Shape allDimensions(Value shaped) {
  return llvm::to_vector<4>(llvm::seq<int64_t>(shapedTypeOf(shaped).getRank()));
}

static AffineMap projection(Writer &w, unsigned rank, ArrayRef<int64_t> kept) {
  return AffineMap::getMultiDimMapWithTargets(
      rank, SmallVector<unsigned>(kept.begin(), kept.end()),
      w.builder().getContext());
}

/// A map into an operand of the loops' own sizes that is no permutation: it
/// repeats elements, or walks backwards.
static AffineMap drawRepeating(Writer &w, ShapedType type) {
  SmallVector<AffineExpr> results(
      w.builder().getMultiDimIdentityMap(type.getRank()).getResults());
  unsigned dimension = w.below(results.size());
  int64_t last = type.getDimSize(dimension) - 1;
  AffineExpr &at = results[dimension];
  at = w.choices().oneOf({at * 0, at.floorDiv(2), at % 2, last - at});
  return AffineMap::get(results.size(), 0, results, type.getContext());
}

/// An elementwise op, perhaps transposing, or accumulating into a tensor.
static void emitMap(Writer &w) {
  Value source = anyOperand(w);
  if (!source)
    return;
  ShapedType type = shapedTypeOf(source);
  unsigned rank = type.getRank();
  Values inputs{source};
  if (w.chance(50))
    inputs.push_back(operandLike(w, source));
  Shape order = allDimensions(source);
  bool accumulates = isa<TensorType>(type) && w.chance(30);
  if (!accumulates && w.chance(30))
    std::reverse(order.begin(), order.end());
  Value output = accumulates ? source : destinationFor(w, source, order);
  SmallVector<AffineMap> maps(inputs.size(),
                              w.builder().getMultiDimIdentityMap(rank));
  bool hasElements =
      rank > 0 && type.hasStaticShape() && type.getNumElements() > 0;
  if (inputs.size() > 1 && hasElements && w.chance(25))
    maps[1] = drawRepeating(w, type);
  maps.push_back(projection(w, rank, order));
  Value other = w.pick(type.getElementType());
  auto compute = [&](ValueRange elements) {
    Value value =
        combine(w, elements[0], inputs.size() > 1 ? elements[1] : other);
    if (rank > 0 && w.chance(25))
      value = mix(w, value, w.make<linalg::IndexOp>(w.below(rank)));
    return accumulates ? combine(w, elements.back(), value) : value;
  };
  publish(w, generic(w, inputs, output, maps,
                     SmallVector<IteratorType>(rank, IteratorType::parallel),
                     compute));
}

/// Integers only: their sums do not depend on the order.
static void emitReduction(Writer &w) {
  Value source = anyOperand(w);
  if (!source || shapedTypeOf(source).getRank() == 0 ||
      isa<FloatType>(shapedTypeOf(source).getElementType()))
    return;
  unsigned rank = shapedTypeOf(source).getRank(), reduced = w.below(rank);
  Shape kept = allDimensions(source);
  kept.erase(kept.begin() + reduced);
  SmallVector<IteratorType> iterators(rank, IteratorType::parallel);
  iterators[reduced] = IteratorType::reduction;
  Value output = fill(w, destinationFor(w, source, kept));
  AffineMap maps[] = {w.builder().getMultiDimIdentityMap(rank),
                      projection(w, rank, kept)};
  publish(w, generic(w, source, output, maps, iterators,
                     [&](ValueRange in) { return mix(w, in[1], in[0]); }));
}

static void emitNamed(Writer &w) {
  Value source = anyOperand(w);
  if (!source)
    return;
  Shape order = allDimensions(source);
  if (order.size() != 2)
    return publish(w, outcome(w.make<linalg::CopyOp>(
                          source, destinationFor(w, source, order))));
  Value transposed = outcome(w.make<linalg::TransposeOp>(
      source, destinationFor(w, source, {1, 0}), ArrayRef<int64_t>{1, 0}));
  publish(w, transposed);
  if (!shapedTypeOf(source).getElementType().isInteger() || !w.chance(60))
    return;
  Value output = fill(w, destinationFor(w, source, {0, 0}));
  publish(w, outcome(w.make<linalg::MatmulOp>(ValueRange{source, transposed},
                                              ValueRange(output))));
}

/// Repeats the rows or the columns of a matrix, from a vector.
static void emitBroadcast(Writer &w) {
  Value source = anyOperand(w);
  if (!source || shapedTypeOf(source).getRank() != 1 ||
      w.has(Feature::LongLoops))
    return;
  int64_t added = w.below(2);
  publish(w, outcome(w.make<linalg::BroadcastOp>(
                 source, destinationFor(w, source, {0, 0}), ArrayRef(added))));
}

static void emitElementwise(Writer &w) {
  Value source = anyOperand(w);
  if (!source || shapedTypeOf(source).getElementType().isIndex())
    return;
  Values inputs{source, operandLike(w, source)};
  Values output{destinationFor(w, source, allDimensions(source))};
  if (w.chance(50))
    publish(w, outcome(w.make<linalg::SubOp>(inputs, output)));
  else
    publish(w, outcome(w.make<linalg::MulOp>(inputs, output)));
}

void addLinalgEmitters(Grammar &grammar) {
  grammar.addDialects<linalg::LinalgDialect>();
  grammar.addEmitters({
      {"linalg", "map", Feature::Linalg, 8, emitMap},
      {"linalg", "reduction", Feature::Linalg, 2, emitReduction},
      {"linalg", "named", Feature::Linalg, 3, emitNamed},
      {"linalg", "broadcast", Feature::Linalg, 1, emitBroadcast},
      {"linalg", "elementwise", Feature::Linalg, 2, emitElementwise},
  });
}

} // namespace assay::gen
