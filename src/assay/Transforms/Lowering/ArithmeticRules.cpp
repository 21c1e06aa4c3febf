// The elementwise ops of `arith` and `index`.

#include "assay/Transforms/Lowering/Elementwise.h"
#include "assay/Transforms/Lowering/Vectors.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

using Predicate = LLVM::ICmpPredicate;

bool isNative(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  return isa<IndexType, IntegerType, Float32Type, Float64Type, Float16Type,
             BFloat16Type, Float80Type, Float128Type>(type);
}

bool hasNativeTypes(Operation *op) {
  return llvm::all_of(op->getOperandTypes(), isNative) &&
         llvm::all_of(op->getResultTypes(), isNative);
}

static void lowerRowByRow(BodyLowering &body, Operation *op, Kernel kernel,
                          VectorType type) {
  Type rowType = getRowType(body.emitter, type);
  Rows firsts, seconds;
  for (int64_t number : llvm::seq(countRows(type))) {
    SmallVector<Value, 3> operands;
    for (Value operand : op->getOperands())
      operands.push_back(body.getRow(operand, number));
    Row row{body, body.build, op, rowType, operands};
    firsts.push_back(kernel(row));
    seconds.push_back(row.second);
  }
  body.defineRows(op->getResult(0), firsts);
  if (op->getNumResults() > 1)
    body.defineRows(op->getResult(1), seconds);
}

void lowerElementwise(BodyLowering &body, Operation *op, Kernel kernel,
                      LLVM::FastmathFlags flags) {
  llvm::SaveAndRestore onEachOp(body.build.fastmath, flags);
  Type type = op->getResult(0).getType();
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.getRank() > 1)
    return lowerRowByRow(body, op, kernel, vector);
  SmallVector<Value, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(body.getValue(operand));
  Row row{body, body.build, op, body.emitter.convertType(type), operands};
  body.define(op->getResult(0), kernel(row));
  if (row.second)
    body.define(op->getResult(1), row.second);
}

Value combine(Build &build, arith::AtomicRMWKind kind, Value total,
              Value term) {
  using Kind = arith::AtomicRMWKind;
  static constexpr std::pair<Kind, Value (Build::*)(ValueRange)> rows[] = {
      {Kind::addf, &Build::same<LLVM::FAddOp>},
      {Kind::addi, &Build::same<LLVM::AddOp>},
      {Kind::andi, &Build::same<LLVM::AndOp>},
      {Kind::maximumf, &Build::same<LLVM::MaximumOp>},
      {Kind::maxnumf, &Build::same<LLVM::MaxNumOp>},
      {Kind::maxs, &Build::same<LLVM::SMaxOp>},
      {Kind::maxu, &Build::same<LLVM::UMaxOp>},
      {Kind::minimumf, &Build::same<LLVM::MinimumOp>},
      {Kind::minnumf, &Build::same<LLVM::MinNumOp>},
      {Kind::mins, &Build::same<LLVM::SMinOp>},
      {Kind::minu, &Build::same<LLVM::UMinOp>},
      {Kind::mulf, &Build::same<LLVM::FMulOp>},
      {Kind::muli, &Build::same<LLVM::MulOp>},
      {Kind::ori, &Build::same<LLVM::OrOp>},
      {Kind::xori, &Build::same<LLVM::XOrOp>}};
  for (auto [known, emit] : rows)
    if (known == kind)
      return (build.*emit)({total, term});
  llvm_unreachable("the survey declines `assign`");
}

Value getNeutral(Build &build, arith::AtomicRMWKind kind, Type type) {
  LLVMEmitter &emitter = build.emitter;
  return emitter.getConstant(arith::getIdentityValueAttr(
      kind, type, emitter.getBuilder(), emitter.getLoc()));
}

/// All three dialects number their predicates alike.
template <typename Source, typename LoweredPredicate>
static Value emitComparison(Row &row) {
  LoweredPredicate predicate{};
  if constexpr (std::is_same_v<Source, mlir::index::CmpOp>)
    predicate = static_cast<LoweredPredicate>(Source(row.op).getPred());
  else
    predicate = static_cast<LoweredPredicate>(Source(row.op).getPredicate());
  Value result = row.build.compare(predicate, row.operands[0], row.operands[1]);
  copyDiscardableAttributes(row.op, result.getDefiningOp());
  return result;
}

template <bool IsSigned>
static Value emitIntegerCast(Row &row) {
  return row.body.emitter.castInteger(row.operands[0], row.type, IsSigned);
}

/// An inexact quotient is positive where the remainder has the divisor's sign.
/// Upstream's expansions are wrong for the least integer, and above 64 bits.
template <bool RoundsUp>
static Value emitRoundedDivision(Row &row) {
  Build &build = row.build;
  Value zero = build.integer(row.type, 0);
  Value quotient = build.same<LLVM::SDivOp>(row.operands);
  Value remainder = build.same<LLVM::SRemOp>(row.operands);
  Value isInexact = build.compare(Predicate::ne, remainder, zero);
  Value signs = build.same<LLVM::XOrOp>({remainder, row.operands[1]});
  Value wasRoundedTheOtherWay =
      build.compare(RoundsUp ? Predicate::sge : Predicate::slt, signs, zero);
  Value step = build.emitter.castInteger(
      build.same<LLVM::AndOp>({isInexact, wasRoundedTheOtherWay}), row.type,
      /*isSigned=*/false);
  if (RoundsUp)
    return build.same<LLVM::AddOp>({quotient, step});
  return build.same<LLVM::SubOp>({quotient, step});
}

static Value emitUnsignedCeilDivision(Row &row) {
  Build &build = row.build;
  Value quotient = build.same<LLVM::UDivOp>(row.operands);
  Value remainder = build.same<LLVM::URemOp>(row.operands);
  Value isInexact =
      build.compare(Predicate::ne, remainder, build.integer(row.type, 0));
  return build.same<LLVM::AddOp>(
      {quotient,
       build.emitter.castInteger(isInexact, row.type, /*isSigned=*/false)});
}

static Value emitExtendedSum(Row &row) {
  Build &build = row.build;
  Type carry =
      Build::withElement(row.type, build.emitter.getBuilder().getI1Type());
  Type pair =
      LLVM::LLVMStructType::getLiteral(row.op->getContext(), {row.type, carry});
  Value both = build.op<LLVM::UAddWithOverflowOp>(pair, row.operands);
  Value sum = build.extract(both, 0);
  row.second = build.extract(both, 1);
  return sum;
}

template <bool IsSigned>
static Value emitExtendedProduct(Row &row) {
  Build &build = row.build;
  LLVMEmitter &emitter = build.emitter;
  unsigned width = getElementTypeOrSelf(row.type).getIntOrFloatBitWidth();
  Type wide = Build::withElement(
      row.type, emitter.getBuilder().getIntegerType(2 * width));
  Value product = build.same<LLVM::MulOp>(
      {emitter.castInteger(row.operands[0], wide, IsSigned),
       emitter.castInteger(row.operands[1], wide, IsSigned)});
  Value high = build.same<LLVM::LShrOp>({product, build.integer(wide, width)});
  row.second = build.convert<LLVM::TruncOp>(high, row.type);
  return build.convert<LLVM::TruncOp>(product, row.type);
}

static void addIntegerRows(Rules &rules) {
  using namespace arith;
  addCounterpart<AddIOp, LLVM::AddOp>(rules);
  addCounterpart<AndIOp, LLVM::AndOp>(rules);
  addCounterpart<DivSIOp, LLVM::SDivOp>(rules);
  addCounterpart<DivUIOp, LLVM::UDivOp>(rules);
  addCounterpart<ExtSIOp, LLVM::SExtOp>(rules);
  addCounterpart<ExtUIOp, LLVM::ZExtOp>(rules);
  addCounterpart<MaxSIOp, LLVM::SMaxOp>(rules);
  addCounterpart<MaxUIOp, LLVM::UMaxOp>(rules);
  addCounterpart<MinSIOp, LLVM::SMinOp>(rules);
  addCounterpart<MinUIOp, LLVM::UMinOp>(rules);
  addCounterpart<MulIOp, LLVM::MulOp>(rules);
  addCounterpart<OrIOp, LLVM::OrOp>(rules);
  addCounterpart<RemSIOp, LLVM::SRemOp>(rules);
  addCounterpart<RemUIOp, LLVM::URemOp>(rules);
  addCounterpart<ShLIOp, LLVM::ShlOp>(rules);
  addCounterpart<ShRSIOp, LLVM::AShrOp>(rules);
  addCounterpart<ShRUIOp, LLVM::LShrOp>(rules);
  addCounterpart<SubIOp, LLVM::SubOp>(rules);
  addCounterpart<TruncIOp, LLVM::TruncOp>(rules);
  addCounterpart<XOrIOp, LLVM::XOrOp>(rules);
  addKernel<AddUIExtendedOp, emitExtendedSum>(rules);
  addKernel<CeilDivSIOp, emitRoundedDivision<true>>(rules);
  addKernel<CeilDivUIOp, emitUnsignedCeilDivision>(rules);
  addKernel<CmpIOp, emitComparison<CmpIOp, Predicate>>(rules);
  addKernel<FloorDivSIOp, emitRoundedDivision<false>>(rules);
  addKernel<IndexCastOp, emitIntegerCast<true>>(rules);
  addKernel<IndexCastUIOp, emitIntegerCast<false>>(rules);
  addKernel<MulSIExtendedOp, emitExtendedProduct<true>>(rules);
  addKernel<MulUIExtendedOp, emitExtendedProduct<false>>(rules);
}

static void addFloatRows(Rules &rules) {
  using namespace arith;
  addCounterpart<AddFOp, LLVM::FAddOp>(rules);
  addCounterpart<BitcastOp, LLVM::BitcastOp>(rules);
  addCounterpart<DivFOp, LLVM::FDivOp>(rules);
  addCounterpart<ExtFOp, LLVM::FPExtOp>(rules);
  addCounterpart<FPToSIOp, LLVM::FPToSIOp>(rules);
  addCounterpart<FPToUIOp, LLVM::FPToUIOp>(rules);
  addCounterpart<MaximumFOp, LLVM::MaximumOp>(rules);
  addCounterpart<MaxNumFOp, LLVM::MaxNumOp>(rules);
  addCounterpart<MinimumFOp, LLVM::MinimumOp>(rules);
  addCounterpart<MinNumFOp, LLVM::MinNumOp>(rules);
  addCounterpart<MulFOp, LLVM::FMulOp>(rules);
  addCounterpart<NegFOp, LLVM::FNegOp>(rules);
  addCounterpart<RemFOp, LLVM::FRemOp>(rules);
  addCounterpart<SIToFPOp, LLVM::SIToFPOp>(rules);
  addCounterpart<SubFOp, LLVM::FSubOp>(rules);
  addCounterpart<UIToFPOp, LLVM::UIToFPOp>(rules);
  addCounterpart<TruncFOp, LLVM::FPTruncOp>(rules, [](Operation *op) {
    return hasNativeTypes(op) && !cast<TruncFOp>(op).getRoundingmodeAttr();
  });
  addKernel<CmpFOp, emitComparison<CmpFOp, LLVM::FCmpPredicate>>(rules);
}

static void addIndexRows(Rules &rules) {
  using namespace mlir::index;
  addCounterpart<AddOp, LLVM::AddOp>(rules);
  addCounterpart<AndOp, LLVM::AndOp>(rules);
  addCounterpart<DivSOp, LLVM::SDivOp>(rules);
  addCounterpart<DivUOp, LLVM::UDivOp>(rules);
  addCounterpart<MaxSOp, LLVM::SMaxOp>(rules);
  addCounterpart<MaxUOp, LLVM::UMaxOp>(rules);
  addCounterpart<MinSOp, LLVM::SMinOp>(rules);
  addCounterpart<MinUOp, LLVM::UMinOp>(rules);
  addCounterpart<MulOp, LLVM::MulOp>(rules);
  addCounterpart<OrOp, LLVM::OrOp>(rules);
  addCounterpart<RemSOp, LLVM::SRemOp>(rules);
  addCounterpart<RemUOp, LLVM::URemOp>(rules);
  addCounterpart<ShlOp, LLVM::ShlOp>(rules);
  addCounterpart<ShrSOp, LLVM::AShrOp>(rules);
  addCounterpart<ShrUOp, LLVM::LShrOp>(rules);
  addCounterpart<SubOp, LLVM::SubOp>(rules);
  addCounterpart<XOrOp, LLVM::XOrOp>(rules);
  addKernel<CastSOp, emitIntegerCast<true>>(rules);
  addKernel<CastUOp, emitIntegerCast<false>>(rules);
  addKernel<CeilDivSOp, emitRoundedDivision<true>>(rules);
  addKernel<CeilDivUOp, emitUnsignedCeilDivision>(rules);
  addKernel<CmpOp, emitComparison<CmpOp, Predicate>>(rules);
  addKernel<FloorDivSOp, emitRoundedDivision<false>>(rules);
}

void addArithmeticRules(Rules &rules) {
  addIntegerRows(rules);
  addFloatRows(rules);
  addIndexRows(rules);
}

} // namespace assay::lowering
