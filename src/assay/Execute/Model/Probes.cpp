#include "assay/Execute/Model/Probes.h"

#include "assay/Check/Leaves.h"
#include "assay/Execute/Model/Array.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace assay {

Value rootOf(Value value) {
  while (isa<BaseMemRefType>(value.getType()))
    if (auto view = value.getDefiningOp<ViewLikeOpInterface>())
      value = view.getViewSource();
    else
      break;
  return value;
}

SmallVector<Value> inputsOf(Operation *op) {
  SetVector<Value> used(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  return SmallVector<Value>(used.getArrayRef());
}

static bool canBeProbed(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  auto buffer = dyn_cast<MemRefType>(type);
  bool isPlain = tensor
                     ? !tensor.getEncoding()
                     : buffer && buffer.isStrided() && !buffer.getMemorySpace();
  return isPlain && ArrayType::of(type);
}

static SetVector<Value> arraysMadeBy(Operation *op) {
  SetVector<Value> arrays;
  bool isCall = isa<CallOpInterface>(op);
  bool computes = op->getNumRegions() > 0 || isCall ||
                  llvm::any_of(op->getOperandTypes(), isShaped);
  for (Value result : op->getResults())
    if (isCall || (computes && isa<TensorType>(result.getType())))
      arrays.insert(result);
  op->walk([&](Operation *inner) {
    for (Value operand : inner->getOperands())
      if (isa<BaseMemRefType>(operand.getType()) &&
          (isa<CallOpInterface>(inner) ||
           hasEffect<MemoryEffects::Write>(inner, operand)))
        arrays.insert(rootOf(operand));
  });
  arrays.remove_if([&](Value array) {
    return array.getParentBlock() != op->getBlock() ||
           !canBeProbed(array.getType());
  });
  return arrays;
}

std::vector<Probe> findProbes(ModuleOp module) {
  std::vector<Probe> probes;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    for (Value argument : function.getArguments())
      if (canBeProbed(argument.getType()))
        probes.push_back({nullptr, argument});
    for (Operation &op : function.front().without_terminator())
      for (Value array : arraysMadeBy(&op))
        probes.push_back({&op, array});
  }
  return probes;
}

static func::FuncOp declareProbe(Type array, SymbolTable &symbols) {
  std::string name = probePrefix.str() + llvm::to_string(array);
  if (auto known = symbols.lookup<func::FuncOp>(name))
    return known;
  Builder builder(array.getContext());
  auto declared = func::FuncOp::create(
      builder.getUnknownLoc(), name,
      builder.getFunctionType({builder.getI64Type(), array}, {}));
  declared.setPrivate();
  if (isa<TensorType>(array))
    declared.setArgAttr(1, "bufferization.access",
                        builder.getStringAttr("read"));
  symbols.insert(declared);
  return declared;
}

static Value eraseRank(OpBuilder &builder, Value array) {
  Type element = getElementTypeOrSelf(array);
  if (isa<TensorType>(array.getType()))
    return tensor::CastOp::create(builder, array.getLoc(),
                                  UnrankedTensorType::get(element), array);
  return memref::CastOp::create(builder, array.getLoc(),
                                UnrankedMemRefType::get(element, 0), array);
}

void addProbes(ArrayRef<Probe> probes, const IRMapping &mapping,
               ModuleOp copy) {
  copy.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect,
                    memref::MemRefDialect, tensor::TensorDialect>();
  SymbolTable symbols(copy);
  OpBuilder builder(copy.getContext());
  for (auto [position, probe] : llvm::enumerate(probes)) {
    Value array = mapping.lookup(probe.value);
    if (probe.op)
      builder.setInsertionPointAfter(mapping.lookup(probe.op));
    else
      builder.setInsertionPointToStart(array.getParentBlock());
    Value number =
        arith::ConstantIntOp::create(builder, array.getLoc(), position, 64);
    Value unranked = eraseRank(builder, array);
    func::CallOp::create(builder, array.getLoc(),
                         declareProbe(unranked.getType(), symbols),
                         ValueRange{number, unranked});
  }
}

} // namespace assay
