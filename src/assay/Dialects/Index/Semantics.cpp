#include "assay/Dialects/Index/Semantics.h"

#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace assay::dialects {

static void decodeIndexPredicate(index::CmpOp op, Lane &lane) {
  lane.mode = static_cast<unsigned>(op.getPred());
}

static Step decodeSizeOf(index::SizeOfOp op, Decoder &code) {
  return decodeFixed(op, code, Datum::ofIndex(code.indexWidth()));
}

void addIndexSemantics(Semantics &table) {
  table.addKernel<index::AddOp>(kernels::addi);
  table.addKernel<index::SubOp>(kernels::subi);
  table.addKernel<index::MulOp>(kernels::muli);
  table.addKernel<index::DivSOp>(kernels::divsi);
  table.addKernel<index::DivUOp>(kernels::divui);
  table.addKernel<index::RemSOp>(kernels::remsi);
  table.addKernel<index::RemUOp>(kernels::remui);
  table.addKernel<index::FloorDivSOp>(kernels::floordivsi);
  table.addKernel<index::CeilDivSOp>(kernels::ceildivsi);
  table.addKernel<index::CeilDivUOp>(kernels::ceildivui);
  table.addKernel<index::AndOp>(kernels::andi);
  table.addKernel<index::OrOp>(kernels::ori);
  table.addKernel<index::XOrOp>(kernels::xori);
  table.addKernel<index::ShlOp>(kernels::shli);
  table.addKernel<index::ShrSOp>(kernels::shrsi);
  table.addKernel<index::ShrUOp>(kernels::shrui);
  table.addKernel<index::MaxSOp>(kernels::maxsi);
  table.addKernel<index::MinSOp>(kernels::minsi);
  table.addKernel<index::MaxUOp>(kernels::maxui);
  table.addKernel<index::MinUOp>(kernels::minui);
  table.addKernel<index::CastSOp>(kernels::signedCast);
  table.addKernel<index::CastUOp>(kernels::unsignedCast);
  table.addKernel(kernels::cmpi, decodeIndexPredicate, {.modelled = "pred"});
  table.add(decodeConstant<index::ConstantOp>, {.modelled = "value"});
  table.add(decodeConstant<index::BoolConstantOp>, {.modelled = "value"});
  table.add(decodeSizeOf);
}

} // namespace assay::dialects
