#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static AffineExpr drawExpr(KernelWriter &k, unsigned dims, unsigned symbols,
                           unsigned depth) {
  Builder &b = k.builder();
  if (depth == 0 || !k.chance(75)) {
    unsigned position = k.below(dims + symbols);
    return position < dims ? b.getAffineDimExpr(position)
                           : b.getAffineSymbolExpr(position - dims);
  }
  AffineExpr left = drawExpr(k, dims, symbols, depth - 1);
  // Simplifications need factors that are equal or divide each other.
  AffineExpr factor = b.getAffineConstantExpr((2 + k.habit("factor", 3)) *
                                              k.oneOf({1, 1, 1, 2, 3, 4}));
  if (symbols > 0 && k.chance(15))
    factor = b.getAffineSymbolExpr(k.below(symbols));
  switch (k.below(10)) {
  case 0:
    return left + k.oneOf({1, -1, 2, 4, -3, 7, 1LL << 32});
  case 1:
    return left * factor;
  case 2:
    return left.floorDiv(factor);
  case 3:
    return left % factor;
  case 4:
    return left.ceilDiv(factor);
  case 5:
    return left - left.floorDiv(factor) * factor;
  case 6:
    return left - drawExpr(k, dims, symbols, depth - 1);
  case 7:
    return left * factor + drawExpr(k, dims, symbols, depth - 1);
  default:
    return left + drawExpr(k, dims, symbols, depth - 1);
  }
}

/// `apply`, `min` and `max`.
static void emitMap(KernelWriter &k) {
  Type index = k.builder().getIndexType();
  Values operands;
  for (unsigned count = k.oneOf({1, 2, 2, 3}); count > 0; --count)
    operands.push_back(k.pick(index));
  unsigned symbols = k.below(operands.size() + 1);
  if (!llvm::all_of(operands,
                    [](Value one) { return affine::isValidSymbol(one); }))
    symbols = 0;
  unsigned dims = operands.size() - symbols;
  bool isApply = k.name() == "affine.apply";
  SmallVector<AffineExpr> results;
  for (unsigned count = isApply ? 1 : k.oneOf({2, 2, 3, 1}); count > 0;
       --count) {
    if (!results.empty() && k.chance(45))
      results.push_back(k.chance(40) ? results[0] + k.oneOf({0, 1, -2})
                                     : k.builder().getAffineConstantExpr(
                                           k.oneOf({4, 0, -1, 2})));
    else
      results.push_back(drawExpr(k, dims, symbols, isApply ? 3 : k.below(3)));
  }
  k.op()
      .with(operands)
      .set("map", AffineMapAttr::get(
                      AffineMap::get(dims, symbols, results, k.context())))
      .give(index);
}

/// Often that of an earlier op, or a part of it.
static Shape drawBasis(KernelWriter &k) {
  auto isPositive = [](ArrayRef<int64_t> old) {
    return *llvm::min_element(old) > 0;
  };
  Shape basis = k.echo("basis", isPositive,
                       [&] { return k.drawExtents(k.oneOf({2, 3, 2, 1, 4})); });
  if (basis.size() > 1 && k.chance(25)) {
    int64_t last = basis.pop_back_val();
    basis.back() *= last;
  }
  if (k.chance(15))
    basis.insert(basis.begin(), k.drawSize());
  return basis;
}

static void emitDelinearize(KernelWriter &k) {
  Type index = k.builder().getIndexType();
  Value linear = k.pick(index);
  Shape basis = drawBasis(k);
  size_t count = basis.size();
  if (k.chance(35))
    basis.erase(basis.begin());
  k.op()
      .with(linear)
      .mixed("static_basis", mixedOf(k, basis))
      .make(SmallVector<Type>(count, index));
}

static void emitLinearize(KernelWriter &k) {
  Type index = k.builder().getIndexType();
  Values indices = {k.pick(index)};
  Shape basis = drawBasis(k);
  // The parts of one index, with others before them if there are too few.
  if (auto parts = indices[0].getDefiningOp<affine::AffineDelinearizeIndexOp>();
      parts && k.chance(80))
    indices = parts.getResults().take_back(
        std::min<size_t>(basis.size(), parts.getNumResults()));
  while (indices.size() < basis.size())
    indices.insert(
        indices.begin(),
        k.chance(50)
            ? k.pick(index)
            : indexOf(k, k.below(basis.end()[-1 - std::ssize(indices)])));
  if (k.chance(35))
    basis.erase(basis.begin());
  Operation *op =
      k.op().with(indices).mixed("static_basis", mixedOf(k, basis)).make(index);
  cast<affine::AffineLinearizeIndexOp>(op).setDisjoint(k.chance(50));
}

/// Adds the buffer and the subscripts of an access, which are below `bounds`.
static OpDraft &access(KernelWriter &k, OpDraft &draft, Value buffer,
                       ArrayRef<int64_t> bounds) {
  Subscripts at = drawSubscripts(k, bounds);
  if (at.operands.empty() && k.chance(50))
    at = {k.builder().getMultiDimIdentityMap(bounds.size()),
          drawIndices(k, bounds)};
  // An operand that is itself a map can be composed with this one.
  if (!at.operands.empty() && k.chance(30))
    at.operands[0] = k.make<affine::AffineApplyOp>(
        AffineMap::get(1, 0, k.builder().getAffineDimExpr(0).floorDiv(2)),
        ValueRange(at.operands[0]));
  return draft.with(buffer)
      .with(at.operands)
      .set("map", AffineMapAttr::get(at.map));
}

static void emitAccess(KernelWriter &k) {
  bool isVector = k.name().contains("vector");
  Value buffer = k.pick(
      Want{holder::buffer, element::number, isVector, 3, false, isVector});
  Shape bounds = k.extentsOf(buffer);
  Type type = getElementTypeOrSelf(buffer);
  if (isVector) {
    int64_t length =
        1 + k.habit("vector length", 4) % std::max<int64_t>(bounds.back(), 1);
    bounds.back() -= length - 1;
    type = VectorType::get(length, type);
  }
  OpDraft draft = k.op();
  if (k.name().ends_with("store"))
    access(k, draft.with(k.pick(type)), buffer, bounds).make();
  else if (k.name().ends_with("load"))
    access(k, draft, buffer, bounds).give(type);
  else
    access(k, draft, buffer, bounds)
        .boolean("isWrite", 50)
        .integer("localityHint", k.below(4), 32)
        .boolean("isDataCache", 70)
        .make();
}

void addAffineKernels(KernelRules &rules) {
  rules.require(Feature::Affine, "affine");
  rules.add("affine", "apply min max", emitMap);
  rules.add("affine", "delinearize_index", emitDelinearize);
  rules.add("affine", "linearize_index", emitLinearize);
  rules.add("affine", "load store vector_load vector_store prefetch",
            emitAccess);
  for (const char *family :
       {"apply min max if", "delinearize_index linearize_index",
        "apply delinearize_index linearize_index",
        "load store vector_load vector_store for nest memref.subview "
        "memref.cast "
        "memref.expand_shape memref.collapse_shape memref.alloc"})
    rules.addFamily("affine", family);
}

} // namespace assay::gen
