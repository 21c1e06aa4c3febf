#include "assay/Dialects/Func/Semantics.h"

#include "assay/Dialects/Common/Calling.h"
#include "assay/Dialects/Common/Runtime.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace assay::dialects {

static CallGuard decodeFunction(func::FuncOp op, Program &program) {
  Effects effects;
  // Lowering turns this one into `memory_effects`.
  if (op->hasAttr(LLVM::LLVMDialect::getReadnoneAttrName()))
    effects = {llvm::ModRefInfo::NoModRef, llvm::ModRefInfo::NoModRef, false};
  return decodePromises(op, effects, program);
}

static Step decodeFunctionConstant(func::ConstantOp op, Decoder &code) {
  return decodeAddress(op, code, op.getValueAttr());
}

void addFuncSemantics(Semantics &table) {
  table.addFunction(decodeFunction,
                    {.modelled = "sym_name function_type arg_attrs res_attrs",
                     .ignored = "sym_visibility no_inline"});
  table.add<func::CallOp>(decodeCall, {.modelled = "callee arg_attrs res_attrs",
                                       .ignored = "no_inline"});
  table.add<func::CallIndirectOp>(decodeCall,
                                  {.modelled = "arg_attrs res_attrs"});
  table.add(decodeFunctionConstant, {.modelled = "value"});
  table.addLibrary(callRuntime);
}

} // namespace assay::dialects
