// The ops of `llvm` that compute on numbers.

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Lanes.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::dialects {

/// A struct of the result and whether it wrapped, which may both be vectors.
template <APInt (APInt::*Op)(const APInt &, bool &) const>
static Step decodeWithOverflow(Operation *op, Decoder &code) {
  return [op, width = ScalarType::of(op->getOperand(0).getType()).width,
          format = &code.format(op->getResultTypes()[0])](Frame &frame) {
    std::vector<Datum> results, wraps;
    for (auto [lhs, rhs] : llvm::zip(lanesOf(frame, op->getOperand(0)),
                                     lanesOf(frame, op->getOperand(1)))) {
      bool wrapped = false;
      uint8_t taint = (lhs.taint | rhs.taint) & ~Undef;
      results.push_back(Datum::ofInteger(
          (lhs.integer(width).*Op)(rhs.integer(width), wrapped), taint));
      wraps.push_back(Datum::ofIndex(wrapped, taint));
    }
    llvm::append_range(results, wraps);
    return frame.set(op->getResult(0),
                     regroup(Datum::ofFields(std::move(results)), *format));
  };
}

static Datum pointerToInteger(const Lane &lane) {
  APInt address(64, lane.machine->memory.expose(lane.operand(0).bits));
  return lane.give(address.zextOrTrunc(lane.resultType.width));
}

static Datum comparePointers(const Lane &lane) {
  const Memory &memory = lane.machine->memory;
  Datum lhs{memory.resolve(lane.operand(0).bits)},
      rhs{memory.resolve(lane.operand(1).bits)};
  Lane addresses = lane;
  addresses.bind(0, lhs);
  addresses.bind(1, rhs);
  return kernels::cmpi(addresses);
}

namespace {
/// Marks the lane of a comparison whose operands are pointers.
struct OnPointers {};
} // namespace

static void decodeComparison(LLVM::ICmpOp op, Lane &lane) {
  kernels::decodePredicate(op, lane);
  if (isa<LLVM::LLVMPointerType>(getElementTypeOrSelf(op.getLhs())))
    lane.attributes = OnPointers();
}

static Datum compareIntegersOrPointers(const Lane &lane) {
  return lane.attributes.has_value() ? comparePointers(lane)
                                     : kernels::cmpi(lane);
}

static void decodeClasses(LLVM::IsFPClass op, Lane &lane) {
  lane.mode = op.getBit();
}

static Datum testClasses(const Lane &lane) {
  return kernels::isOfClass(
      lane, static_cast<llvm::FPClassTest>(lane.mode & llvm::fcAllFlags));
}

static void decodeAbs(LLVM::AbsOp op, Lane &lane) {
  lane.flags |= op.getIsIntMinPoison() ? Lane::EdgeIsPoison : 0U;
}

template <typename Op>
static void decodeCountZeros(Op op, Lane &lane) {
  lane.flags |= op.getIsZeroPoison() ? Lane::EdgeIsPoison : 0U;
}

static void addIntegerRows(Semantics &table) {
  table.addKernel<LLVM::AddOp>(kernels::addi);
  table.addKernel<LLVM::SubOp>(kernels::subi);
  table.addKernel<LLVM::MulOp>(kernels::muli);
  table.addKernel<LLVM::SDivOp>(kernels::divsi);
  table.addKernel<LLVM::UDivOp>(kernels::divui);
  table.addKernel<LLVM::SRemOp>(kernels::remsi);
  table.addKernel<LLVM::URemOp>(kernels::remui);
  table.addKernel<LLVM::AndOp>(kernels::andi);
  table.addKernel<LLVM::OrOp>(kernels::ori);
  table.addKernel<LLVM::XOrOp>(kernels::xori);
  table.addKernel<LLVM::ShlOp>(kernels::shli);
  table.addKernel<LLVM::AShrOp>(kernels::shrsi);
  table.addKernel<LLVM::LShrOp>(kernels::shrui);
  table.addKernel<LLVM::SMaxOp>(kernels::maxsi);
  table.addKernel<LLVM::SMinOp>(kernels::minsi);
  table.addKernel<LLVM::UMaxOp>(kernels::maxui);
  table.addKernel<LLVM::UMinOp>(kernels::minui);
  table.addKernel<LLVM::CtPopOp>(kernels::ctpop);
  table.add<LLVM::UAddWithOverflowOp>(decodeWithOverflow<&APInt::uadd_ov>);
  table.add<LLVM::SAddWithOverflowOp>(decodeWithOverflow<&APInt::sadd_ov>);
  table.add<LLVM::USubWithOverflowOp>(decodeWithOverflow<&APInt::usub_ov>);
  table.add<LLVM::SSubWithOverflowOp>(decodeWithOverflow<&APInt::ssub_ov>);
  table.add<LLVM::UMulWithOverflowOp>(decodeWithOverflow<&APInt::umul_ov>);
  table.add<LLVM::SMulWithOverflowOp>(decodeWithOverflow<&APInt::smul_ov>);
  table.addKernel(compareIntegersOrPointers, decodeComparison,
                  {.modelled = "predicate"});
  table.addKernel(kernels::absi, decodeAbs, {.modelled = "is_int_min_poison"});
  table.addKernel(kernels::ctlz, decodeCountZeros<LLVM::CountLeadingZerosOp>,
                  {.modelled = "is_zero_poison"});
  table.addKernel(kernels::cttz, decodeCountZeros<LLVM::CountTrailingZerosOp>,
                  {.modelled = "is_zero_poison"});
}

static void addCastRows(Semantics &table) {
  table.addKernel<LLVM::SExtOp>(kernels::signedCast);
  table.addKernel<LLVM::ZExtOp>(kernels::unsignedCast);
  table.addKernel<LLVM::TruncOp>(kernels::unsignedCast);
  table.addKernel<LLVM::AddrSpaceCastOp>(kernels::unsignedCast);
  table.addKernel<LLVM::PtrToIntOp>(pointerToInteger);
  table.addKernel<LLVM::FPExtOp>(kernels::convertFloat);
  table.addKernel<LLVM::FPTruncOp>(kernels::convertFloat);
  table.addKernel<LLVM::SIToFPOp>(kernels::sitofp);
  table.addKernel<LLVM::UIToFPOp>(kernels::uitofp);
  table.addKernel<LLVM::FPToSIOp>(kernels::fptosi);
  table.addKernel<LLVM::FPToUIOp>(kernels::fptoui);
  table.addKernel(LLVM::IntToPtrOp::getOperationName(), kernels::unsignedCast,
                  nullptr, {.refused = "dereferenceable"});
}

static void addFloatRows(Semantics &table) {
  table.addKernel<LLVM::FAddOp>(kernels::addf);
  table.addKernel<LLVM::FSubOp>(kernels::subf);
  table.addKernel<LLVM::FMulOp>(kernels::mulf);
  table.addKernel<LLVM::FDivOp>(kernels::divf);
  table.addKernel<LLVM::FRemOp>(kernels::remf);
  table.addKernel<LLVM::FNegOp>(kernels::negf);
  table.addKernel<LLVM::MaximumOp>(kernels::maximumf);
  table.addKernel<LLVM::MinimumOp>(kernels::minimumf);
  table.addKernel<LLVM::MaxNumOp>(kernels::maxnumf);
  table.addKernel<LLVM::MinNumOp>(kernels::minnumf);
  table.addKernel<LLVM::FMAOp>(kernels::fma);
  table.addKernel<LLVM::FMulAddOp>(kernels::fmuladd);
  table.addKernel<LLVM::FAbsOp>(kernels::absf);
  table.addKernel<LLVM::SqrtOp>(kernels::sqrt);
  table.addKernel<LLVM::FCeilOp>(kernels::ceil);
  table.addKernel<LLVM::FFloorOp>(kernels::floor);
  table.addKernel<LLVM::RoundOp>(kernels::round);
  table.addKernel<LLVM::RoundEvenOp>(kernels::roundeven);
  table.addKernel<LLVM::FTruncOp>(kernels::trunc);
  table.addKernel<LLVM::CopySignOp>(kernels::copysign);
  table.addKernel(kernels::cmpf, kernels::decodePredicate<LLVM::FCmpOp>,
                  {.modelled = "predicate"});
  table.addKernel(testClasses, decodeClasses, {.modelled = "bit"});
}

static void addApproximateRows(Semantics &table) {
  table.addKernel<LLVM::ExpOp>(kernels::exp);
  table.addKernel<LLVM::Exp2Op>(kernels::exp2);
  table.addKernel<LLVM::LogOp>(kernels::log);
  table.addKernel<LLVM::Log2Op>(kernels::log2);
  table.addKernel<LLVM::Log10Op>(kernels::log10);
  table.addKernel<LLVM::SinOp>(kernels::sin);
  table.addKernel<LLVM::CosOp>(kernels::cos);
  table.addKernel<LLVM::TanOp>(kernels::tan);
  table.addKernel<LLVM::ASinOp>(kernels::asin);
  table.addKernel<LLVM::ACosOp>(kernels::acos);
  table.addKernel<LLVM::ATanOp>(kernels::atan);
  table.addKernel<LLVM::SinhOp>(kernels::sinh);
  table.addKernel<LLVM::CoshOp>(kernels::cosh);
  table.addKernel<LLVM::TanhOp>(kernels::tanh);
  table.addKernel<LLVM::ATan2Op>(kernels::atan2);
  table.addKernel<LLVM::PowOp>(kernels::powf);
}

void addLlvmArithmeticSemantics(Semantics &table) {
  addIntegerRows(table);
  addCastRows(table);
  addFloatRows(table);
  addApproximateRows(table);
}

} // namespace assay::dialects
