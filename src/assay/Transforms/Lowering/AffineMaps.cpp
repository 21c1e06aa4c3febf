#include "assay/Transforms/Lowering/AffineMaps.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace assay::lowering {

static int64_t divide(AffineExprKind kind, int64_t dividend, int64_t divisor) {
  if (kind == AffineExprKind::Mod)
    return llvm::mod(dividend, divisor);
  return kind == AffineExprKind::FloorDiv
             ? llvm::divideFloorSigned(dividend, divisor)
             : llvm::divideCeilSigned(dividend, divisor);
}

static Value divide(LLVMEmitter &emitter, AffineExprKind kind, Value dividend,
                    int64_t divisor) {
  bool isMod = kind == AffineExprKind::Mod;
  bool roundsUp = kind == AffineExprKind::CeilDiv;
  if (llvm::isPowerOf2_64(divisor) && isMod)
    return emitter.create<LLVM::AndOp>(dividend,
                                       emitter.materialize(divisor - 1));
  if (llvm::isPowerOf2_64(divisor) && !roundsUp)
    return emitter.create<LLVM::AShrOp>(
        dividend, emitter.materialize(llvm::Log2_64(divisor)));

  // LLVM rounds towards zero. The remainder's sign tells whether that is wrong.
  Value by = emitter.materialize(divisor);
  Value remainder = emitter.create<LLVM::SRemOp>(dividend, by);
  Value isOff = emitter.create<LLVM::ICmpOp>(
      roundsUp ? LLVM::ICmpPredicate::sgt : LLVM::ICmpPredicate::slt, remainder,
      emitter.materialize(0));
  Value result = isMod ? remainder : emitter.create<LLVM::SDivOp>(dividend, by);
  int64_t oneStep = roundsUp ? 1 : -1;
  IndexValue corrected = emitter.add(result, isMod ? divisor : oneStep);
  return emitter.create<LLVM::SelectOp>(isOff, corrected.getValue(), result);
}

IndexValue evaluate(LLVMEmitter &emitter, AffineExpr expr,
                    ArrayRef<IndexValue> operands, unsigned numDims) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  IndexValue lhs = evaluate(emitter, binary.getLHS(), operands, numDims);
  IndexValue rhs = evaluate(emitter, binary.getRHS(), operands, numDims);
  if (expr.getKind() == AffineExprKind::Add)
    return emitter.add(lhs, rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return emitter.mul(lhs, rhs);
  if (lhs.isConstant())
    return divide(expr.getKind(), lhs.getConstant(), rhs.getConstant());
  return divide(emitter, expr.getKind(), lhs.getValue(), rhs.getConstant());
}

IndexValues evaluate(LLVMEmitter &emitter, AffineMap map,
                     ArrayRef<IndexValue> operands) {
  IndexValues results;
  for (AffineExpr result : map.getResults())
    results.push_back(evaluate(emitter, result, operands, map.getNumDims()));
  return results;
}

static IndexValue fold(LLVMEmitter &emitter, IndexValues results,
                       IndexValue (LLVMEmitter::*combine)(IndexValue,
                                                          IndexValue)) {
  IndexValue folded = results.pop_back_val();
  for (IndexValue result : results)
    folded = (emitter.*combine)(folded, result);
  return folded;
}

IndexValue evaluateMin(LLVMEmitter &emitter, AffineMap map,
                       ArrayRef<IndexValue> operands) {
  return fold(emitter, evaluate(emitter, map, operands), &LLVMEmitter::min);
}

IndexValue evaluateMax(LLVMEmitter &emitter, AffineMap map,
                       ArrayRef<IndexValue> operands) {
  return fold(emitter, evaluate(emitter, map, operands), &LLVMEmitter::max);
}

} // namespace assay::lowering
