// The one-to-one table, and the few ops that work on values of any type.

#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace assay::lowering {

static bool isNativeScalar(Type type) {
  return type.isSignlessIntOrIndex() ||
         isa<Float32Type, Float64Type, Float16Type, BFloat16Type, Float80Type,
             Float128Type>(type);
}

static bool isScalarOp(Operation *op) {
  return llvm::all_of(op->getOperandTypes(), isNativeScalar) &&
         llvm::all_of(op->getResultTypes(), isNativeScalar);
}

/// Carries over each flag that both kinds of op have.
template <typename Source, typename Target>
static void copyFlags(Source source, Target target) {
  if constexpr (requires { source.getOverflowFlags(); })
    target.setOverflowFlags(
        arith::convertArithOverflowFlagsToLLVM(source.getOverflowFlags()));
  if constexpr (requires { source.getIsExact(); })
    target.setIsExact(source.getIsExact());
  if constexpr (requires { source.getFastmath(), target.getFastmathFlags(); })
    if (source.getFastmath() != arith::FastMathFlags::none)
      target.setFastmathFlags(
          arith::convertArithFastMathFlagsToLLVM(source.getFastmath()));
  // The two dialects number their predicates alike.
  if constexpr (requires { source.getPredicate(); })
    target.setPredicate(
        static_cast<decltype(target.getPredicate())>(source.getPredicate()));
}

static Operation *lowerTo(BodyLowering &body, Operation *op, TypeID target) {
  SmallVector<Value, 3> operands, results;
  for (Value operand : op->getOperands())
    operands.push_back(body.getValue(operand));
  Operation *lowered = body.emitter.createOneToOne(
      *RegisteredOperationName::lookup(target, op->getContext()),
      op->getResultTypes(), operands, results);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), results))
    body.define(result, value);
  copyDiscardableAttributes(op, lowered);
  return lowered;
}

template <typename Source, typename Target>
static void lowerOneToOne(BodyLowering &body, Source op) {
  copyFlags(op, cast<Target>(lowerTo(body, op, TypeID::get<Target>())));
}

static void lowerConstant(BodyLowering &body, arith::ConstantOp op) {
  if (op.getType().isIndex())
    body.defineIndex(op, cast<IntegerAttr>(op.getValue()).getInt());
  else
    body.define(op, body.emitter.getConstant(op.getValue()));
}

template <typename Source>
static void lowerIndexCast(BodyLowering &body, Source op) {
  body.define(op, body.emitter.castInteger(
                      body.getValue(op.getIn()),
                      body.emitter.convertType(op.getType()),
                      /*isSigned=*/std::is_same_v<Source, arith::IndexCastOp>));
}

/// The one result of `affine.apply` is its own greatest.
template <typename AffineOp, auto Choose>
static void lowerAffineMap(BodyLowering &body, AffineOp op) {
  body.defineIndex(op, Choose(body.emitter, op.getMap(),
                              body.getIndices(op->getOperands())));
}

static void lowerSelect(BodyLowering &body, arith::SelectOp op) {
  if (!isa<BaseMemRefType>(op.getType()))
    return lowerOneToOne<arith::SelectOp, LLVM::SelectOp>(body, op);
  Value condition = body.getValue(op.getCondition());
  // An unranked descriptor must stay readable even when its memref is poison.
  if (isa<UnrankedMemRefType>(op.getType()))
    condition = body.emitter.create<LLVM::FreezeOp>(condition);
  auto fields = body.getFields(op.getTrueValue(), Convention::Branch);
  auto others = body.getFields(op.getFalseValue(), Convention::Branch);
  for (auto [field, other] : llvm::zip_equal(fields, others))
    if (field != other)
      field = body.emitter.create<LLVM::SelectOp>(condition, field, other);
  ValueRange selected = fields;
  body.defineByFields(op, selected, Convention::Branch);
}

static void lowerPoison(BodyLowering &body, ub::PoisonOp op) {
  LLVMEmitter &emitter = body.emitter;
  auto unranked = dyn_cast<UnrankedMemRefType>(op.getType());
  if (!unranked)
    return body.define(op,
                       emitter.getPoison(emitter.convertType(op.getType())));
  auto type = MemRefType::get({}, unranked.getElementType(), AffineMap(),
                              unranked.getMemorySpace());
  body.defineMemRef(op, {type, body.getPoisonDescriptor(type)});
}

/// The survey has checked that both sides lower to one type.
static void lowerUnrealizedCast(BodyLowering &body,
                                UnrealizedConversionCastOp op) {
  body.define(op.getResult(0), body.getValue(op.getOperand(0)));
}

template <typename Source, typename Target>
static void addRow(Rules &rules) {
  rules.add<lowerOneToOne<Source, Target>>(isScalarOp);
}

template <typename AffineOp, auto Choose>
static void addAffineRow(Rules &rules) {
  rules.add<lowerAffineMap<AffineOp, Choose>>(hasPlainMap<AffineOp>);
}

static void addIntegerRows(Rules &rules) {
  addRow<arith::AddIOp, LLVM::AddOp>(rules);
  addRow<arith::AddUIExtendedOp, LLVM::UAddWithOverflowOp>(rules);
  addRow<arith::AndIOp, LLVM::AndOp>(rules);
  addRow<arith::CmpIOp, LLVM::ICmpOp>(rules);
  addRow<arith::DivSIOp, LLVM::SDivOp>(rules);
  addRow<arith::DivUIOp, LLVM::UDivOp>(rules);
  addRow<arith::ExtSIOp, LLVM::SExtOp>(rules);
  addRow<arith::ExtUIOp, LLVM::ZExtOp>(rules);
  addRow<arith::MaxSIOp, LLVM::SMaxOp>(rules);
  addRow<arith::MaxUIOp, LLVM::UMaxOp>(rules);
  addRow<arith::MinSIOp, LLVM::SMinOp>(rules);
  addRow<arith::MinUIOp, LLVM::UMinOp>(rules);
  addRow<arith::MulIOp, LLVM::MulOp>(rules);
  addRow<arith::OrIOp, LLVM::OrOp>(rules);
  addRow<arith::RemSIOp, LLVM::SRemOp>(rules);
  addRow<arith::RemUIOp, LLVM::URemOp>(rules);
  addRow<arith::ShLIOp, LLVM::ShlOp>(rules);
  addRow<arith::ShRSIOp, LLVM::AShrOp>(rules);
  addRow<arith::ShRUIOp, LLVM::LShrOp>(rules);
  addRow<arith::SubIOp, LLVM::SubOp>(rules);
  addRow<arith::TruncIOp, LLVM::TruncOp>(rules);
  addRow<arith::XOrIOp, LLVM::XOrOp>(rules);
}

static void addFloatRows(Rules &rules) {
  addRow<arith::AddFOp, LLVM::FAddOp>(rules);
  addRow<arith::BitcastOp, LLVM::BitcastOp>(rules);
  addRow<arith::CmpFOp, LLVM::FCmpOp>(rules);
  addRow<arith::DivFOp, LLVM::FDivOp>(rules);
  addRow<arith::ExtFOp, LLVM::FPExtOp>(rules);
  addRow<arith::FPToSIOp, LLVM::FPToSIOp>(rules);
  addRow<arith::FPToUIOp, LLVM::FPToUIOp>(rules);
  addRow<arith::MaximumFOp, LLVM::MaximumOp>(rules);
  addRow<arith::MaxNumFOp, LLVM::MaxNumOp>(rules);
  addRow<arith::MinimumFOp, LLVM::MinimumOp>(rules);
  addRow<arith::MinNumFOp, LLVM::MinNumOp>(rules);
  addRow<arith::MulFOp, LLVM::FMulOp>(rules);
  addRow<arith::NegFOp, LLVM::FNegOp>(rules);
  addRow<arith::RemFOp, LLVM::FRemOp>(rules);
  addRow<arith::SIToFPOp, LLVM::SIToFPOp>(rules);
  addRow<arith::SubFOp, LLVM::FSubOp>(rules);
  addRow<arith::UIToFPOp, LLVM::UIToFPOp>(rules);
  rules.add<lowerOneToOne<arith::TruncFOp, LLVM::FPTruncOp>>([](Operation *op) {
    return isScalarOp(op) && !cast<arith::TruncFOp>(op).getRoundingmodeAttr();
  });
}

void addScalarRules(Rules &rules) {
  addIntegerRows(rules);
  addFloatRows(rules);
  addAffineRow<affine::AffineApplyOp, evaluateMax>(rules);
  addAffineRow<affine::AffineMaxOp, evaluateMax>(rules);
  addAffineRow<affine::AffineMinOp, evaluateMin>(rules);
  rules.add<lowerConstant>(isScalarOp);
  rules.add<lowerIndexCast<arith::IndexCastOp>>(isScalarOp);
  rules.add<lowerIndexCast<arith::IndexCastUIOp>>(isScalarOp);
  rules.add<lowerSelect>(
      [](Operation *op) { return op->getOperand(0).getType().isInteger(1); });
  rules.add<lowerPoison>();
  rules.add<lowerUnrealizedCast>();
}

} // namespace assay::lowering
