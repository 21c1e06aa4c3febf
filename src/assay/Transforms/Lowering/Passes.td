#ifndef ASSAY_TRANSFORMS_LOWERING_PASSES_TD
#define ASSAY_TRANSFORMS_LOWERING_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerToLLVMPass : Pass<"assay-lower-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower a module of buffers to the LLVM dialect in one walk";
  let description = [{
    Lowers `memref`, `func`, `cf`, `scf`, `arith`, `math`, `index` and most of
    `affine`, `vector` and `complex` directly, with upstream's ABI, and several
    functions at once. Upstream's patterns first break down the rest of those,
    and any other dialect is lowered by its `ConvertToLLVMPatternInterface`. An
    op that cannot be lowered is an error that names it.
  }];
  let options = [
    Option<"indexBitwidth", "index-bitwidth", "unsigned", "0",
           "Width of `index`: 8, 16, 32 or 64; 0 asks the data layout">,
    Option<"useAlignedAlloc", "use-aligned-alloc", "bool", "false",
           "Allocate buffers with aligned_alloc instead of malloc">,
    Option<"emitCInterface", "emit-c-interface", "bool", "false",
           "Give every public function a _mlir_ciface_ wrapper">,
    Option<"partial", "partial", "bool", "false",
           "Leave what cannot be lowered behind casts, for later passes">,
    Option<"useBarePointers", "use-bare-ptr-memref-call-conv", "bool", "false",
           "Pass and return each memref as one pointer">,
    Option<"useGenericFunctions", "use-generic-functions", "bool", "false",
           "Allocate buffers with _mlir_memref_to_llvm_alloc and its kin">,
    Option<"reassociateFPReductions", "reassociate-fp-reductions", "bool",
           "false", "Let LLVM reduce the lanes of a vector in any order">,
    Option<"force32BitVectorIndices", "force-32bit-vector-indices", "bool",
           "false", "Assume that the bounds of scalable masks fit in 32 bits">,
    Option<"useVectorAlignment", "use-vector-alignment", "bool", "false",
           "Assume that each vector in memory is aligned to its size">,
    Option<"contractLowering", "vector-contract-lowering",
           "::mlir::vector::VectorContractLowering",
           "::mlir::vector::VectorContractLowering::Dot",
           "What vector.contract becomes", [{::llvm::cl::values(
      clEnumValN(::mlir::vector::VectorContractLowering::Dot,
                 "dot", "Dot products"),
      clEnumValN(::mlir::vector::VectorContractLowering::LLVMIntr,
                 "llvmintr", "llvm.intr.matrix.multiply"),
      clEnumValN(::mlir::vector::VectorContractLowering::OuterProduct,
                 "outerproduct", "Outer products"),
      clEnumValN(::mlir::vector::VectorContractLowering::ParallelArith,
                 "parallelarith", "Elementwise ops, if each sum has one term"))}]>,
    Option<"transposeLowering", "vector-transpose-lowering",
           "::mlir::vector::VectorTransposeLowering",
           "::mlir::vector::VectorTransposeLowering::EltWise",
           "What vector.transpose becomes", [{::llvm::cl::values(
      clEnumValN(::mlir::vector::VectorTransposeLowering::EltWise,
                 "eltwise", "Moves of lanes"),
      clEnumValN(::mlir::vector::VectorTransposeLowering::LLVMIntr,
                 "llvmintr", "llvm.intr.matrix.transpose"),
      clEnumValN(::mlir::vector::VectorTransposeLowering::Shuffle1D,
                 "shuffle1d", "One shuffle of all lanes"),
      clEnumValN(::mlir::vector::VectorTransposeLowering::Shuffle16x16,
                 "shuffle16x16", "Shuffles that suit 16 by 16 lanes"))}]>,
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
