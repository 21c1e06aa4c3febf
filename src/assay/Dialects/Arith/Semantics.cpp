#include "assay/Dialects/Arith/Semantics.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

#include <cmath>

using namespace mlir;

namespace assay::dialects {

static Datum addExtended(const Lane &lane) {
  bool carry = false;
  APInt sum = lane.integer(0).uadd_ov(lane.integer(1), carry);
  return lane.give(lane.resultIndex == 0 ? sum : APInt(1, carry));
}

template <APInt (*High)(const APInt &, const APInt &)>
static Datum multiplyExtended(const Lane &lane) {
  APInt lhs = lane.integer(0), rhs = lane.integer(1);
  return lane.give(lane.resultIndex == 0 ? lhs * rhs : High(lhs, rhs));
}

template <bool Extends>
static Datum convertScaled(const Lane &lane) {
  // The scale is first narrowed to f8E8M0FNU, which has only these.
  bool isScale = lane.real(1) >= 0x1p-127 && lane.real(1) < 0x1p128;
  if (!isScale && !std::isnan(lane.real(1)))
    return Datum::poison();
  double scale = std::exp2(std::logb(lane.real(1)));
  double value = Extends ? lane.real(0) * scale : lane.real(0) / scale;
  return giveInexact(lane, value, unitInLastPlace(value, lane.resultType));
}

template <typename Op>
static void decodeExact(Op op, Lane &lane) {
  lane.flags |= op.getIsExact() ? Lane::Exact : 0U;
}

static void decodeRoundingMode(arith::TruncFOp op, Lane &lane) {
  if (auto mode = op.getRoundingmode())
    lane.mode = static_cast<unsigned>(*mode) + 1;
}

static void addIntegerRows(Semantics &table) {
  table.addKernel<arith::AddIOp>(kernels::addi);
  table.addKernel<arith::SubIOp>(kernels::subi);
  table.addKernel<arith::MulIOp>(kernels::muli);
  table.addKernel<arith::RemSIOp>(kernels::remsi);
  table.addKernel<arith::RemUIOp>(kernels::remui);
  table.addKernel<arith::FloorDivSIOp>(kernels::floordivsi);
  table.addKernel<arith::CeilDivSIOp>(kernels::ceildivsi);
  table.addKernel<arith::CeilDivUIOp>(kernels::ceildivui);
  table.addKernel<arith::AndIOp>(kernels::andi);
  table.addKernel<arith::OrIOp>(kernels::ori);
  table.addKernel<arith::XOrIOp>(kernels::xori);
  table.addKernel<arith::ShLIOp>(kernels::shli);
  table.addKernel<arith::MaxSIOp>(kernels::maxsi);
  table.addKernel<arith::MinSIOp>(kernels::minsi);
  table.addKernel<arith::MaxUIOp>(kernels::maxui);
  table.addKernel<arith::MinUIOp>(kernels::minui);
  table.addKernel<arith::AddUIExtendedOp>(addExtended);
  table.addKernel<arith::MulSIExtendedOp>(
      multiplyExtended<llvm::APIntOps::mulhs>);
  table.addKernel<arith::MulUIExtendedOp>(
      multiplyExtended<llvm::APIntOps::mulhu>);
  table.addKernel<arith::ExtSIOp>(kernels::signedCast);
  table.addKernel<arith::IndexCastOp>(kernels::signedCast);
  table.addKernel<arith::ExtUIOp>(kernels::unsignedCast);
  table.addKernel<arith::TruncIOp>(kernels::unsignedCast);
  table.addKernel<arith::IndexCastUIOp>(kernels::unsignedCast);
  table.addKernel<arith::BitcastOp>(kernels::bitcast);
  table.addKernel(kernels::divsi, decodeExact<arith::DivSIOp>,
                  {.modelled = "isExact"});
  table.addKernel(kernels::divui, decodeExact<arith::DivUIOp>,
                  {.modelled = "isExact"});
  table.addKernel(kernels::shrsi, decodeExact<arith::ShRSIOp>,
                  {.modelled = "isExact"});
  table.addKernel(kernels::shrui, decodeExact<arith::ShRUIOp>,
                  {.modelled = "isExact"});
  table.addKernel(kernels::cmpi, kernels::decodePredicate<arith::CmpIOp>,
                  {.modelled = "predicate"});
}

static void addFloatRows(Semantics &table) {
  table.addKernel<arith::AddFOp>(kernels::addf);
  table.addKernel<arith::SubFOp>(kernels::subf);
  table.addKernel<arith::MulFOp>(kernels::mulf);
  table.addKernel<arith::DivFOp>(kernels::divf);
  table.addKernel<arith::RemFOp>(kernels::remf);
  table.addKernel<arith::NegFOp>(kernels::negf);
  table.addKernel<arith::MaximumFOp>(kernels::maximumf);
  table.addKernel<arith::MinimumFOp>(kernels::minimumf);
  table.addKernel<arith::MaxNumFOp>(kernels::maxnumf);
  table.addKernel<arith::MinNumFOp>(kernels::minnumf);
  table.addKernel<arith::SIToFPOp>(kernels::sitofp);
  table.addKernel<arith::UIToFPOp>(kernels::uitofp);
  table.addKernel<arith::FPToSIOp>(kernels::fptosi);
  table.addKernel<arith::FPToUIOp>(kernels::fptoui);
  table.addKernel<arith::ExtFOp>(kernels::convertFloat);
  table.addKernel<arith::ScalingExtFOp>(convertScaled<true>);
  table.addKernel(arith::ScalingTruncFOp::getOperationName(),
                  convertScaled<false>, nullptr, {.refused = "roundingmode"});
  table.addKernel(kernels::convertFloat, decodeRoundingMode,
                  {.modelled = "roundingmode"});
  table.addKernel(kernels::cmpf, kernels::decodePredicate<arith::CmpFOp>,
                  {.modelled = "predicate"});
}

void addArithSemantics(Semantics &table) {
  addIntegerRows(table);
  addFloatRows(table);
  table.add(decodeConstant<arith::ConstantOp>, {.modelled = "value"});
  table.add<arith::SelectOp>(decodeSelect);
}

} // namespace assay::dialects
