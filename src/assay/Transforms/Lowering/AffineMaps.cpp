#include "assay/Transforms/Lowering/AffineMaps.h"

#include "assay/Transforms/Lowering/Build.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace assay::lowering {

bool canEvaluate(ArrayRef<AffineExpr> exprs) {
  return llvm::all_of(exprs, [](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (!binary)
      return true;
    bool divides = expr.getKind() != AffineExprKind::Add &&
                   expr.getKind() != AffineExprKind::Mul;
    auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
    return !(divides && constant && constant.getValue() < 1) &&
           canEvaluate({binary.getLHS(), binary.getRHS()});
  });
}

static int64_t divide(AffineExprKind kind, int64_t dividend, int64_t divisor) {
  if (kind == AffineExprKind::Mod)
    return llvm::mod(dividend, divisor);
  return kind == AffineExprKind::FloorDiv
             ? llvm::divideFloorSigned(dividend, divisor)
             : llvm::divideCeilSigned(dividend, divisor);
}

static Value divide(LLVMEmitter &emitter, AffineExprKind kind, Value dividend,
                    IndexValue divisor) {
  Build build(emitter);
  bool isMod = kind == AffineExprKind::Mod;
  bool roundsUp = kind == AffineExprKind::CeilDiv;
  int64_t constant = divisor.getConstant();
  bool isPowerOfTwo = constant > 0 && llvm::isPowerOf2_64(constant);
  if (isPowerOfTwo && isMod)
    return build.same<LLVM::AndOp>(
        {dividend, emitter.materialize(constant - 1)});
  if (isPowerOfTwo && !roundsUp)
    return build.same<LLVM::AShrOp>(
        {dividend, emitter.materialize(llvm::Log2_64(constant))});

  // LLVM rounds towards zero. The remainder's sign tells whether that is wrong.
  Value by = emitter.materialize(divisor);
  Value remainder = build.same<LLVM::SRemOp>({dividend, by});
  Value isOff = build.compare(roundsUp ? LLVM::ICmpPredicate::sgt
                                       : LLVM::ICmpPredicate::slt,
                              remainder, emitter.materialize(0));
  Value result = isMod ? remainder : build.same<LLVM::SDivOp>({dividend, by});
  IndexValue oneStep = roundsUp ? 1 : -1;
  IndexValue corrected = emitter.add(result, isMod ? divisor : oneStep);
  return build.select(isOff, corrected.getValue(), result);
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
  if (lhs.isConstant() && rhs.getConstant() > 0)
    return divide(expr.getKind(), lhs.getConstant(), rhs.getConstant());
  return divide(emitter, expr.getKind(), emitter.materialize(lhs), rhs);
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
