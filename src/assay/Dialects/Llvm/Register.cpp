#include "assay/Dialects/Dialects.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

void assay::dialects::addLlvm(Registry &registry) {
  registry.addDialect<LLVM::LLVMDialect>();
  registry.facts()
      .addRole<LLVM::ICmpOp, LLVM::FCmpOp, LLVM::SMinOp, LLVM::SMaxOp,
               LLVM::UMinOp, LLVM::UMaxOp, LLVM::MinimumOp, LLVM::MaximumOp,
               LLVM::MinNumOp, LLVM::MaxNumOp>(OpRole::Comparison);
  registry.facts().addRole<LLVM::StoreOp>(OpRole::Store);
}
