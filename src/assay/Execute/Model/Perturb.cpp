#include "assay/Execute/Model/Perturb.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;

namespace assay {

static constexpr StringLiteral fixedMark = "assay.fixed";

static FloatType floatResultOf(Operation *op) {
  if (op->getNumResults() != 1)
    return nullptr;
  return dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
}

static bool reducesInAnyOrder(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return structured.getNumReductionLoops() > 0;
  return isa<scf::ReduceOp>(op);
}

static bool hasFixedRounding(Operation *op) {
  FloatType type = floatResultOf(op);
  // A compiler may keep a narrow float in a wider one from op to op.
  if (!type || type.getWidth() < 32 ||
      !isa_and_present<arith::ArithDialect, LLVM::LLVMDialect>(
          op->getDialect()))
    return false;
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    if (auto flags = flagged.getFastMathFlagsAttr();
        flags && flags.getValue() != arith::FastMathFlags::none)
      return false;
  if (auto flagged = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    if (auto flags = flagged.getFastmathAttr();
        flags && flags.getValue() != LLVM::FastmathFlags::none)
      return false;
  for (Operation *outer = op; outer; outer = outer->getParentOp())
    if (reducesInAnyOrder(outer))
      return false;
  return true;
}

void markFixedRoundings(ModuleOp module) {
  auto mark = StringAttr::get(module.getContext(), fixedMark);
  module.walk([&](Operation *op) {
    if (hasFixedRounding(op))
      op->setLoc(NameLoc::get(mark, op->getLoc()));
  });
}

static bool isApproximated(Operation *op) {
  if (isa<LLVM::CallOp>(op)) {
    auto callee = dyn_cast_if_present<LLVM::LLVMFuncOp>(
        cast<CallOpInterface>(op).resolveCallable());
    return callee && callee.isExternal();
  }
  static constexpr StringLiteral functions[] = {
      "exp", "log", "pow", "sin", "cos", "tan", "asin", "acos", "atan", "sqrt"};
  StringRef name = op->getName().getStringRef();
  return name.consume_front("llvm.intr.") &&
         llvm::any_of(functions,
                      [&](StringRef stem) { return name.starts_with(stem); });
}

/// By how many units in the last place `op` may be off; 0 if it may not.
static double slackOf(Operation *op) {
  // Upstream's polynomials are off by up to about this much.
  constexpr double approximation = 8;
  FloatType type = floatResultOf(op);
  if (!type || type.getWidth() > 64)
    return 0;
  if (isApproximated(op))
    return type.getWidth() < 32 ? 1 : approximation;
  auto name = dyn_cast<NameLoc>(op->getLoc());
  if (name && name.getName() == fixedMark)
    return 0;
  return isa<LLVM::FAddOp, LLVM::FSubOp, LLVM::FMulOp, LLVM::FDivOp,
             LLVM::FPTruncOp, LLVM::FMAOp, LLVM::FMulAddOp,
             LLVM::vector_reduce_fadd, LLVM::vector_reduce_fmul>(op);
}

static Value makeFloat(OpBuilder &builder, Location location, Type type,
                       double value) {
  Attribute scalar = FloatAttr::get(getElementTypeOrSelf(type), value);
  if (auto vector = dyn_cast<VectorType>(type))
    scalar = DenseElementsAttr::get(vector, scalar);
  return LLVM::ConstantOp::create(builder, location, type, scalar);
}

// A factor leaves zeros, infinities and NaN as they are. It depends on no
// state, so loops still vectorize.
static void perturb(Operation *op, double slack, Value seed) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  Location location = op->getLoc();
  Value result = op->getResult(0), scalar = result;
  auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
  FloatType type = floatResultOf(op);
  Type integer = builder.getIntegerType(type.getWidth());
  Value zero = LLVM::ConstantOp::create(builder, location, integer, 0);
  if (isa<VectorType>(result.getType()))
    scalar = LLVM::ExtractElementOp::create(builder, location, result, zero);
  if (seed.getType() != integer)
    seed = LLVM::TruncOp::create(builder, location, integer, seed);
  Value bits = LLVM::BitcastOp::create(builder, location, integer, scalar);
  Value hash = LLVM::MulOp::create(builder, location, bits, seed);
  Value isDown = LLVM::ICmpOp::create(builder, location,
                                      LLVM::ICmpPredicate::slt, hash, zero);
  double step =
      std::ldexp(slack, 1 - static_cast<int>(type.getFPMantissaWidth()));
  Value down = makeFloat(builder, location, result.getType(), 1 - step);
  Value up = makeFloat(builder, location, result.getType(), 1 + step);
  Value factor = LLVM::SelectOp::create(builder, location, isDown, down, up);
  Value moved = LLVM::FMulOp::create(builder, location, result, factor);
  for (OpOperand *use : uses)
    use->set(moved);
}

Value makeHostPointer(OpBuilder &builder, Location location, Type type,
                      const void *address) {
  Value number =
      LLVM::ConstantOp::create(builder, location, builder.getI64Type(),
                               reinterpret_cast<int64_t>(address));
  return LLVM::IntToPtrOp::create(builder, location, type, number);
}

void perturbOpenRoundings(ModuleOp module, const uint64_t *seed) {
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    SmallVector<std::pair<Operation *, double>> open;
    function.walk([&](Operation *op) {
      if (double slack = slackOf(op); slack > 0)
        open.emplace_back(op, slack);
    });
    if (open.empty())
      continue;
    auto builder = OpBuilder::atBlockBegin(&function.front());
    Value pointer =
        makeHostPointer(builder, function.getLoc(),
                        LLVM::LLVMPointerType::get(module.getContext()), seed);
    Value loaded = LLVM::LoadOp::create(builder, function.getLoc(),
                                        builder.getI64Type(), pointer);
    for (auto [op, slack] : open)
      perturb(op, slack, loaded);
  }
}

} // namespace assay
