#ifndef ASSAY_TRANSFORMS_DPS_PASSES_TD
#define ASSAY_TRANSFORMS_DPS_PASSES_TD

include "mlir/Pass/PassBase.td"

def DpsWrapPass : Pass<"assay-dps-wrap", "::mlir::ModuleOp"> {
  let summary = "Split functions into a destination-passing core and a wrapper";
  let description = [{
    A function that returns tensors becomes a core, `__dps_NAME`, which fills
    one more memref argument for each, and a wrapper under the old name, which
    allocates those and returns them. Callers are updated.
  }];
  let options = [
    Option<"memrefs", "memrefs", "bool", "false",
           "Treat memref results that are provably fresh alike">,
    Option<"freeCopied", "free-copied", "bool", "true",
           "Free a fresh memref once it is copied to its out-parameter">,
  ];
  let statistics = [
    Statistic<"numFunctions", "functions", "Functions split">,
    Statistic<"numOutParameters", "out-parameters", "Out-parameters added">,
    Statistic<"numDeclined", "declined", "Functions left as they were">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect",
    "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect",
  ];
}

#endif // ASSAY_TRANSFORMS_DPS_PASSES_TD
