#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

void assay::dialects::addLlvm(Registry &registry) {
  registry.addDialect<LLVM::LLVMDialect>();
  addLlvmSemantics(registry.semantics());
  addLlvmArithmeticSemantics(registry.semantics());
  addLlvmIntrinsicSemantics(registry.semantics());
  addLlvmVectorSemantics(registry.semantics());
  addLlvmPointerSemantics(registry.semantics());
  addLlvmMemorySemantics(registry.semantics());
  addLlvmControlSemantics(registry.semantics());
  registry.facts()
      .addRole<LLVM::ICmpOp, LLVM::FCmpOp, LLVM::SMinOp, LLVM::SMaxOp,
               LLVM::UMinOp, LLVM::UMaxOp, LLVM::MinimumOp, LLVM::MaximumOp,
               LLVM::MinNumOp, LLVM::MaxNumOp>(OpRole::Comparison);
  registry.facts().addRole<LLVM::StoreOp>(OpRole::Store);
  gen::addLlvmKernels(registry.grammar().kernels());
  gen::addLlvmMemoryKernels(registry.grammar().kernels());
}
