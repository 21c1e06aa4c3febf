// The ops of `math`: as LLVM's intrinsics where it has them, or else as calls
// of libm.

#include "assay/Transforms/Lowering/Elementwise.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/FloatingPointMode.h"

using namespace mlir;

namespace assay::lowering {

using Predicate = LLVM::ICmpPredicate;

/// Applies a kernel for scalars to each lane of a row.
template <Kernel Emit>
static Value emitLaneByLane(Row &row) {
  auto type = dyn_cast<VectorType>(row.type);
  if (!type)
    return Emit(row);
  auto addLane = [&](Value lanes, IndexValue number) {
    SmallVector<Value, 2> operands;
    for (Value operand : row.operands)
      operands.push_back(row.build.extractLane(operand, number));
    Row lane{row.body, row.build, row.op, type.getElementType(), operands};
    return row.build.insertLane(lanes, Emit(lane), number);
  };
  LLVMEmitter &emitter = row.build.emitter;
  Value result = emitter.getPoison(type);
  if (!type.isScalable()) {
    for (int64_t number : llvm::seq(type.getDimSize(0)))
      result = addLane(result, number);
    return result;
  }
  Value scale = row.build.op<LLVM::vscale>(emitter.getIndexType(), {});
  row.body.emitLoop(emitter.mul(scale, type.getDimSize(0)), result,
                    [&](Value number, MutableArrayRef<Value> state) {
                      result = state[0];
                      state[0] = addLane(result, number);
                    });
  return result;
}

/// libm names a function after the op, with an `f` for single precision.
static Value callLibm(Row &row) {
  Build &build = row.build;
  SmallString<16> name(row.op->getName().stripDialect());
  if (!row.type.isF64())
    name += 'f';
  if (row.type.isF64() || row.type.isF32())
    return build.emitter.callRuntime(name, row.type, row.operands);
  Type single = build.emitter.getBuilder().getF32Type();
  Value result = build.emitter.callRuntime(
      name, single, build.convert<LLVM::FPExtOp>(row.operands[0], single));
  return build.convert<LLVM::FPTruncOp>(result, row.type);
}

static bool suitsLibm(Operation *op) {
  Type element = getElementTypeOrSelf(op->getResult(0));
  return hasNativeTypes(op) && element.getIntOrFloatBitWidth() <= 64;
}

/// To add or subtract the 1 of `log1p` or `expm1` loses all digits of a small
/// argument, which is what those ops are there to avoid.
static bool mayApproximate(const Row &row) {
  return bitEnumContainsAny(row.build.fastmath, LLVM::FastmathFlags::afn);
}

static Value emitExpM1(Row &row) {
  if (!mayApproximate(row))
    return emitLaneByLane<callLibm>(row);
  return row.build.same<LLVM::FSubOp>(
      {row.build.same<LLVM::ExpOp>(row.operands), row.build.real(row.type, 1)});
}

static Value emitLog1p(Row &row) {
  if (!mayApproximate(row))
    return emitLaneByLane<callLibm>(row);
  return row.build.same<LLVM::LogOp>(row.build.same<LLVM::FAddOp>(
      {row.build.real(row.type, 1), row.operands[0]}));
}

static Value emitReciprocalRoot(Row &row) {
  return row.build.same<LLVM::FDivOp>(
      {row.build.real(row.type, 1),
       row.build.same<LLVM::SqrtOp>(row.operands)});
}

static Value emitClamp(Row &row) {
  Value value = row.operands[0], least = row.operands[1],
        greatest = row.operands[2];
  return row.build.same<LLVM::MaximumOp>(
      {row.build.same<LLVM::MinimumOp>({value, greatest}), least});
}

static Value emitSineAndCosine(Row &row) {
  Type pair = LLVM::LLVMStructType::getLiteral(row.op->getContext(),
                                               {row.type, row.type});
  Value both = row.build.convert<LLVM::SincosOp>(row.operands[0], pair);
  Value sine = row.build.extract(both, 0);
  row.second = row.build.extract(both, 1);
  return sine;
}

template <llvm::FPClassTest Classes>
static Value emitClassTest(Row &row) {
  IntegerType i32 = row.build.emitter.getBuilder().getI32Type();
  return row.build.op<LLVM::IsFPClass>(row.type, row.operands,
                                       {row.build.integerAttr(i32, Classes)});
}

/// For the intrinsics that may be told to give poison for zero, or for the
/// least integer.
template <typename Target>
static Value emitWithoutPoison(Row &row) {
  IntegerType i1 = row.build.emitter.getBuilder().getI1Type();
  return row.build.op<Target>(row.type, row.operands,
                              {row.build.integerAttr(i1, 0)});
}

/// `llvm.powi` takes only a C `int`. A wider exponent may lose its parity as a
/// float, so the sign is worked out apart.
static Value emitFloatPower(Row &row) {
  Build &build = row.build;
  OpBuilder &types = build.emitter.getBuilder();
  Value base = row.operands[0], exponent = row.operands[1];
  if (exponent.getType().getIntOrFloatBitWidth() <= 32)
    return build.same<LLVM::PowIOp>(
        {base, build.emitter.castInteger(exponent, types.getI32Type(),
                                         /*isSigned=*/true)});
  bool isNarrow = row.type.getIntOrFloatBitWidth() < 64;
  Value size = build.same<LLVM::FAbsOp>(base);
  if (isNarrow)
    size = build.convert<LLVM::FPExtOp>(size, types.getF64Type());
  size = build.same<LLVM::PowOp>(
      {size, build.convert<LLVM::SIToFPOp>(exponent, size.getType())});
  if (isNarrow)
    size = build.convert<LLVM::FPTruncOp>(size, row.type);
  Value isOdd = build.convert<LLVM::TruncOp>(exponent, types.getI1Type());
  return build.select(isOdd, build.same<LLVM::CopySignOp>({size, base}), size);
}

/// Squares and multiplies, once for each bit of the exponent.
static Value emitIntegerPower(Row &row) {
  Build &build = row.build;
  Value base = row.operands[0], exponent = row.operands[1];
  Value zero = build.integer(row.type, 0), one = build.integer(row.type, 1);
  int64_t width = getElementTypeOrSelf(row.type).getIntOrFloatBitWidth();
  Value power;
  auto emitTrip = [&](Value, MutableArrayRef<Value> state) {
    Value &product = state[0], &square = state[1], &bits = state[2];
    power = product;
    Value isSet = build.compare(Predicate::ne,
                                build.same<LLVM::AndOp>({bits, one}), zero);
    product = build.select(isSet, build.same<LLVM::MulOp>({product, square}),
                           product);
    square = build.same<LLVM::MulOp>({square, square});
    if (width > 1)
      bits = build.same<LLVM::LShrOp>({bits, one});
  };
  row.body.emitLoop(width, {one, base, exponent}, emitTrip);
  // A negative power is a fraction, unless it is one of 1 or -1.
  Value isUnit = build.same<LLVM::OrOp>(
      {build.compare(Predicate::eq, base, one),
       build.compare(Predicate::eq, base, build.integer(row.type, -1))});
  Value isWhole = build.same<LLVM::OrOp>(
      {isUnit, build.compare(Predicate::sge, exponent, zero)});
  return build.select(isWhole, power, zero);
}

static void addIntrinsicRows(Rules &rules) {
  using namespace math;
  addCounterpart<AbsFOp, LLVM::FAbsOp>(rules);
  addCounterpart<AcosOp, LLVM::ACosOp>(rules);
  addCounterpart<AsinOp, LLVM::ASinOp>(rules);
  addCounterpart<Atan2Op, LLVM::ATan2Op>(rules);
  addCounterpart<AtanOp, LLVM::ATanOp>(rules);
  addCounterpart<CeilOp, LLVM::FCeilOp>(rules);
  addCounterpart<CopySignOp, LLVM::CopySignOp>(rules);
  addCounterpart<CoshOp, LLVM::CoshOp>(rules);
  addCounterpart<CosOp, LLVM::CosOp>(rules);
  addCounterpart<CtPopOp, LLVM::CtPopOp>(rules);
  addCounterpart<Exp2Op, LLVM::Exp2Op>(rules);
  addCounterpart<ExpOp, LLVM::ExpOp>(rules);
  addCounterpart<FloorOp, LLVM::FFloorOp>(rules);
  addCounterpart<FmaOp, LLVM::FMAOp>(rules);
  addCounterpart<Log10Op, LLVM::Log10Op>(rules);
  addCounterpart<Log2Op, LLVM::Log2Op>(rules);
  addCounterpart<LogOp, LLVM::LogOp>(rules);
  addCounterpart<PowFOp, LLVM::PowOp>(rules);
  addCounterpart<RoundEvenOp, LLVM::RoundEvenOp>(rules);
  addCounterpart<RoundOp, LLVM::RoundOp>(rules);
  addCounterpart<SinhOp, LLVM::SinhOp>(rules);
  addCounterpart<SinOp, LLVM::SinOp>(rules);
  addCounterpart<SqrtOp, LLVM::SqrtOp>(rules);
  addCounterpart<TanhOp, LLVM::TanhOp>(rules);
  addCounterpart<TanOp, LLVM::TanOp>(rules);
  addCounterpart<TruncOp, LLVM::FTruncOp>(rules);
}

template <typename... Sources>
static void addLibmRows(Rules &rules) {
  (addKernel<Sources, emitLaneByLane<callLibm>>(rules, suitsLibm), ...);
}

void addMathRules(Rules &rules) {
  using namespace math;
  addIntrinsicRows(rules);
  addLibmRows<AcoshOp, AsinhOp, AtanhOp, CbrtOp, ErfcOp, ErfOp>(rules);
  addKernel<AbsIOp, emitWithoutPoison<LLVM::AbsOp>>(rules);
  addKernel<ClampFOp, emitClamp>(rules);
  addKernel<CountLeadingZerosOp, emitWithoutPoison<LLVM::CountLeadingZerosOp>>(
      rules);
  addKernel<CountTrailingZerosOp,
            emitWithoutPoison<LLVM::CountTrailingZerosOp>>(rules);
  addKernel<ExpM1Op, emitExpM1>(rules, suitsLibm);
  addKernel<FPowIOp, emitLaneByLane<emitFloatPower>>(rules);
  addKernel<IPowIOp, emitIntegerPower>(rules).mayBranch = true;
  addKernel<IsFiniteOp, emitClassTest<llvm::fcFinite>>(rules);
  addKernel<IsInfOp, emitClassTest<llvm::fcInf>>(rules);
  addKernel<IsNaNOp, emitClassTest<llvm::fcNan>>(rules);
  addKernel<IsNormalOp, emitClassTest<llvm::fcNormal>>(rules);
  addKernel<Log1pOp, emitLog1p>(rules, suitsLibm);
  addKernel<RsqrtOp, emitReciprocalRoot>(rules);
  addKernel<SincosOp, emitSineAndCosine>(rules);
}

} // namespace assay::lowering
