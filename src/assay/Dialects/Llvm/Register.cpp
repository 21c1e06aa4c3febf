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
  registry.terms().addRole(
      TermRole::Moves, "llvm",
      "alloca atomicrmw bitcast br call cond_br extractelement extractvalue "
      "insertelement insertvalue load select shufflevector store switch "
      "unreachable intr.assume intr.expect intr.masked.compressstore "
      "intr.masked.expandload intr.masked.gather intr.masked.load "
      "intr.masked.scatter intr.masked.store intr.matrix.multiply "
      "intr.matrix.transpose intr.memcpy intr.memmove intr.memset "
      "intr.prefetch intr.stackrestore intr.stacksave intr.trap "
      "intr.vector.deinterleave2 intr.vector.extract intr.vector.insert "
      "intr.vector.interleave2 intr.vector.reduce.add "
      "intr.vector.reduce.and intr.vector.reduce.fadd "
      "intr.vector.reduce.fmax intr.vector.reduce.fmaximum "
      "intr.vector.reduce.fmin intr.vector.reduce.fminimum "
      "intr.vector.reduce.fmul intr.vector.reduce.mul intr.vector.reduce.or "
      "intr.vector.reduce.smax intr.vector.reduce.smin "
      "intr.vector.reduce.umax intr.vector.reduce.umin "
      "intr.vector.reduce.xor");
  registry.terms().addRole(TermRole::ReadsOperands, "llvm",
                           "getelementptr intr.get.active.lane.mask");
  registry.terms().addRole(TermRole::ReadsAddress, "llvm", "ptrtoint");
  registry.facts()
      .addRole<LLVM::ICmpOp, LLVM::FCmpOp, LLVM::SMinOp, LLVM::SMaxOp,
               LLVM::UMinOp, LLVM::UMaxOp, LLVM::MinimumOp, LLVM::MaximumOp,
               LLVM::MinNumOp, LLVM::MaxNumOp>(OpRole::Comparison);
  registry.facts().addRole<LLVM::StoreOp>(OpRole::Store);
  gen::addLlvmKernels(registry.grammar().kernels());
  gen::addLlvmMemoryKernels(registry.grammar().kernels());
  gen::addLlvmSlotKernels(registry.grammar().kernels());
}
