#include "assay/Transforms/Common/Rewriting.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace assay {

/// Unlike `func.return`, the returns of LLVM and SPIR-V may stand in a region.
static bool returnsFromRegion(Operation *function, OperationName exit) {
  return function
      ->walk([&](Operation *op) {
        return op->getName() == exit && op->getParentOp() != function
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

std::optional<SmallVector<Operation *, 1>>
findReturns(FunctionOpInterface function) {
  SmallVector<Operation *, 1> returns;
  ArrayRef<Type> results = function.getResultTypes();
  for (Block &block : function.getFunctionBody()) {
    if (block.empty())
      return std::nullopt;
    Operation *last = &block.back();
    if (last->getNumSuccessors() != 0)
      continue;
    if (isa<func::ReturnOp>(last) ||
        (last->hasTrait<OpTrait::ReturnLike>() &&
         last->hasTrait<OpTrait::VariadicOperands>() &&
         llvm::equal(last->getOperandTypes(), results)))
      returns.push_back(last);
    else if (!results.empty() &&
             last->getName().stripDialect() != "unreachable")
      return std::nullopt;
  }
  if (!results.empty() && !returns.empty() &&
      !isa<func::ReturnOp>(returns.front()) &&
      returnsFromRegion(function, returns.front()->getName()))
    return std::nullopt;
  return returns;
}

void setSignature(RewriterBase &rewriter, FunctionOpInterface function,
                  TypeRange arguments, TypeRange results) {
  // An LLVM function's type spells "no result" as one of type void.
  Type none;
  if (results.empty() && isa<LLVM::LLVMFuncOp>(*function)) {
    none = LLVM::LLVMVoidType::get(rewriter.getContext());
    results = ArrayRef<Type>(none);
  }
  auto type = TypeAttr::get(function.cloneTypeWith(arguments, results));
  rewriter.modifyOpInPlace(function,
                           [&] { function.setFunctionTypeAttr(type); });
}

DictionaryAttr getAttrsAt(ArrayAttr attrs, int64_t position) {
  if (!attrs || position < 0 || position >= static_cast<int64_t>(attrs.size()))
    return nullptr;
  auto entry = dyn_cast<DictionaryAttr>(attrs[position]);
  return entry && !entry.empty() ? entry : nullptr;
}

ArrayAttr gatherAttrs(ArrayAttr attrs, ArrayRef<int64_t> origins) {
  if (!attrs || origins.empty())
    return nullptr;
  Attribute empty = DictionaryAttr::get(attrs.getContext());
  SmallVector<Attribute> gathered;
  for (int64_t origin : origins) {
    Attribute entry = getAttrsAt(attrs, origin);
    gathered.push_back(entry ? entry : empty);
  }
  // An array that was spelled out with nothing in it stays so, or a permutation
  // and its inverse would not give the original back.
  auto isEmpty = [&](Attribute entry) { return entry == empty; };
  if (llvm::all_of(gathered, isEmpty) && !llvm::all_of(attrs, isEmpty))
    return nullptr;
  return ArrayAttr::get(attrs.getContext(), gathered);
}

void setPositionAttrs(RewriterBase &rewriter, Operation *op,
                      ArrayAttr arguments, ArrayAttr results) {
  auto holder = cast<ArgAndResultAttrsOpInterface>(op);
  rewriter.modifyOpInPlace(op, [&] {
    if (arguments)
      holder.setArgAttrsAttr(arguments);
    else if (holder.getArgAttrsAttr())
      holder.removeArgAttrsAttr();
    if (results)
      holder.setResAttrsAttr(results);
    else if (holder.getResAttrsAttr())
      holder.removeResAttrsAttr();
  });
}

/// Not left to `MutableOperandRange`: the ranges that `llvm.call` and others
/// hand out do not know their segments.
static void resizeSegment(Operation *op, unsigned operand, int32_t growth) {
  StringRef name =
      OpTrait::AttrSizedOperandSegments<void>::getOperandSegmentSizeAttr();
  SmallVector<int32_t> sizes(
      op->getAttrOfType<DenseI32ArrayAttr>(name).asArrayRef());
  unsigned segment = 0;
  for (unsigned end = sizes[0]; end <= operand && segment + 1 < sizes.size();)
    end += sizes[++segment];
  sizes[segment] += growth;
  op->setAttr(name, DenseI32ArrayAttr::get(op->getContext(), sizes));
}

void replaceOperands(RewriterBase &rewriter, Operation *op, unsigned start,
                     unsigned length, ValueRange values) {
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperands(start, length, values);
    if (values.size() != length &&
        op->hasTrait<OpTrait::AttrSizedOperandSegments>())
      resizeSegment(op, start, static_cast<int32_t>(values.size() - length));
  });
}

Operation *rebuildWithResults(RewriterBase &rewriter, Operation *op,
                              TypeRange types) {
  rewriter.setInsertionPoint(op);
  Operation *twin = rewriter.insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        op->getSuccessors(), op->getNumRegions()));
  for (auto [from, to] : llvm::zip_equal(op->getRegions(), twin->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  return twin;
}

} // namespace assay
