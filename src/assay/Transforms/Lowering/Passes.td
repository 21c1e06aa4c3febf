#ifndef ASSAY_TRANSFORMS_LOWERING_PASSES_TD
#define ASSAY_TRANSFORMS_LOWERING_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerToLLVMPass : Pass<"assay-lower-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower a module of buffers to the LLVM dialect in one walk";
  let description = [{
    Lowers `memref`, `func`, `cf`, `scf`, most of `affine` and scalar `arith`
    directly, with upstream's ABI. Upstream's patterns first take `vector`,
    `math`, `index`, `ub`, `complex` and the rest of `affine` and `arith`, where
    those occur. An op that cannot be lowered is an error that names it.
  }];
  let options = [
    Option<"indexBitwidth", "index-bitwidth", "unsigned", "0",
           "Width of `index`: 8, 16, 32 or 64; 0 asks the data layout">,
    Option<"useAlignedAlloc", "use-aligned-alloc", "bool", "false",
           "Allocate buffers with aligned_alloc instead of malloc">,
    Option<"emitCInterface", "emit-c-interface", "bool", "false",
           "Give every public function a _mlir_ciface_ wrapper">,
  ];
  let statistics = [
    Statistic<"numDirect", "direct-ops", "Ops lowered directly">,
    Statistic<"numUpstream", "upstream-ops", "Ops given to upstream's patterns">,
  ];
  let dependentDialects = [
    "::mlir::LLVM::LLVMDialect",
    // Upstream's patterns pass through these on the way.
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::func::FuncDialect",
    "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect",
  ];
}

#endif // ASSAY_TRANSFORMS_LOWERING_PASSES_TD
