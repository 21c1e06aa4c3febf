#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Vector/KernelVectors.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

static Attribute drawKind(KernelWriter &k, Type element, unsigned sumPercent) {
  using enum vector::CombiningKind;
  vector::CombiningKind kind = ADD;
  if (k.chance(100 - sumPercent))
    kind = isFloat(element)
               ? k.choices().oneOf({MUL, MINNUMF, MAXNUMF, MINIMUMF, MAXIMUMF})
               : k.choices().oneOf(
                     {MUL, MINUI, MINSI, MAXUI, MAXSI, AND, OR, XOR});
  return vector::CombiningKindAttr::get(k.context(), kind);
}

static void emitReduction(KernelWriter &k) {
  Value source = pickVector(k, k.chance(90), 1);
  Type element = getElementTypeOrSelf(source);
  maybeMask(k, k.op()
                   .with(source)
                   .with(k.chance(50) ? k.pick(element) : nullptr)
                   .set("kind", drawKind(k, element, 25))
                   .make(element));
}

static void emitMultiReduction(KernelWriter &k) {
  Value source = pickVector(k, 1);
  Type element = getElementTypeOrSelf(source);
  Shape dims = dimsOf(source), kept, reduced;
  for (auto [dim, size] : llvm::enumerate(dims)) {
    if (k.chance(size == 1 ? 70 : 50))
      reduced.push_back(dim);
    else
      kept.push_back(size);
  }
  if (k.chance(10))
    std::reverse(reduced.begin(), reduced.end());
  Type type = valueType(kept, element);
  maybeMask(k, k.op()
                   .with({source, k.pick(type)})
                   .array("reduction_dims", reduced)
                   .set("kind", drawKind(k, element, 30))
                   .make(type));
}

static void emitScan(KernelWriter &k) {
  Value source = pickVector(k, 1, 3);
  Type element = getElementTypeOrSelf(source);
  Shape dims = dimsOf(source);
  unsigned dim = k.below(dims.size());
  dims.erase(dims.begin() + dim);
  Value initial = k.pick(vectorType(dims, element));
  k.op()
      .with({source, initial})
      .integer("reduction_dim", dim)
      .boolean("inclusive", 50)
      .set("kind", drawKind(k, element, 25))
      .makeLike({source, initial});
}

static void emitOuterProduct(KernelWriter &k) {
  Value left = pickVector(k, 1, 1);
  Type element = getElementTypeOrSelf(left);
  Value right = k.pick(valueType(drawDims(k, k.chance(75)), element));
  Shape dims = dimsOf(left);
  dims.append(dimsOf(right));
  Type type = vectorType(dims, element);
  maybeMask(k, k.op()
                   .with({left, right})
                   .with(k.chance(65) ? k.pick(type) : nullptr)
                   .set("kind", drawKind(k, element, 55))
                   .make(type));
}

namespace {
/// The loops of a contraction, and those that index each operand.
struct Contraction {
  Shape sizes, left, right, result;
};
} // namespace

/// Each dimension of the left operand is reduced, is a row or is a batch. One
/// at least is reduced, and columns are added.
static Contraction drawContraction(KernelWriter &k, ArrayRef<int64_t> dims) {
  Contraction loops;
  size_t reduced = k.chance(35) ? k.below(dims.size()) : dims.size() - 1;
  size_t columns = k.oneOf({1, 1, 0, 1, 0, 2});
  // Reductions come last, as lowerings expect, unless the loops are shuffled.
  Shape order = llvm::to_vector<4>(llvm::seq<int64_t>(dims.size() + columns));
  std::swap(order[reduced], order.back());
  if (k.chance(20))
    order = k.drawPermutation(order.size());
  loops.sizes.resize(order.size());
  for (auto [dim, loop] : llvm::enumerate(order)) {
    bool isColumn = dim >= dims.size();
    loops.sizes[loop] = isColumn ? drawDims(k, 1)[0] : dims[dim];
    bool isReduced = dim == reduced || (!isColumn && k.chance(15));
    if (!isColumn)
      loops.left.push_back(loop);
    if (isColumn || isReduced || k.chance(20))
      loops.right.push_back(loop);
    if (!isReduced)
      loops.result.push_back(loop);
  }
  for (Shape *indexed : {&loops.right, &loops.result})
    if (!indexed->empty() && k.chance(35))
      std::swap(indexed->back(), (*indexed)[k.below(indexed->size())]);
  return loops;
}

static void emitContract(KernelWriter &k) {
  Builder &b = k.builder();
  Value left = pickVector(k, 1, 3, element::integer | element::real);
  Type element = getElementTypeOrSelf(left), sum = element;
  if (widthOf(element) < 32 && k.chance(40))
    sum = isFloat(element) ? Type(b.getF32Type()) : b.getI32Type();
  Contraction loops = drawContraction(k, dimsOf(left));
  auto dimsUnder = [&](const Shape &indexed) {
    return llvm::map_to_vector(indexed,
                               [&](int64_t loop) { return loops.sizes[loop]; });
  };
  SmallVector<AffineMap> maps;
  for (const Shape &indexed : {loops.left, loops.right, loops.result})
    maps.push_back(AffineMap::getMultiDimMapWithTargets(
        loops.sizes.size(),
        SmallVector<unsigned>(indexed.begin(), indexed.end()), k.context()));
  SmallVector<Attribute> iterators;
  for (int64_t loop = 0; loop < std::ssize(loops.sizes); ++loop)
    iterators.push_back(vector::IteratorTypeAttr::get(
        k.context(),
        vector::IteratorType(!llvm::is_contained(loops.result, loop))));
  Value right = k.pick(vectorType(dimsUnder(loops.right), element));
  Type type = valueType(dimsUnder(loops.result), sum);
  Value start =
      k.chance(25) ? k.constant(b.getZeroAttr(type), type) : k.pick(type);
  maybeMask(k, k.op()
                   .with({left, right, start})
                   .set("indexing_maps", b.getAffineMapArrayAttr(maps))
                   .set("iterator_types", b.getArrayAttr(iterators))
                   .set("kind", drawKind(k, sum, 70))
                   .make(type));
}

void addVectorReductionKernels(KernelRules &rules) {
  rules.add("vector", "reduction", emitReduction);
  rules.add("vector", "multi_reduction", emitMultiReduction);
  rules.add("vector", "scan", emitScan);
  rules.add("vector", "outerproduct", emitOuterProduct);
  rules.add("vector", "contract", emitContract);
  for (StringRef name : {"vector.contract", "vector.multi_reduction",
                         "vector.reduction", "vector.outerproduct"})
    rules.addRelatives(
        name, "transpose broadcast arith.addi arith.addf arith.muli arith.mulf "
              "arith.extf arith.extsi transfer_read");
}

} // namespace assay::gen
