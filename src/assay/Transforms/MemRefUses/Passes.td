#ifndef ASSAY_TRANSFORMS_MEMREFUSES_PASSES_TD
#define ASSAY_TRANSFORMS_MEMREFUSES_PASSES_TD

include "mlir/Pass/PassBase.td"

class MemRefUsesPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::affine::AffineDialect",
                           "::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::scf::SCFDialect"];
}

def RemapMemRefPass : MemRefUsesPass<"assay-remap-memref"> {
  let summary = "Apply the map in each allocation's `assay.remap` attribute";
  let description = [{
    Moves element `i` of the allocation to `map(i)` in the map's bounding box.
    The attribute is a request, so one that cannot be met is an error, and then
    nothing is changed.
  }];
  let options = [
    Option<"bestEffort", "best-effort", "bool", "false",
           "Skip, with a remark, the requests that cannot be met">
  ];
  let statistics = [
    Statistic<"numChanged", "remapped", "Allocations remapped">,
    Statistic<"numDeclined", "declined", "Requests that could not be met">
  ];
}

def NormalizeMemRefsPass : MemRefUsesPass<"assay-normalize-memrefs"> {
  let summary = "Turn memref layouts into identity layouts";
  let description = [{
    Moves each layout map into the accesses, following the memref through
    calls, returns, loops and branches.
  }];
  let options = [
    Option<"publicSignatures", "public", "bool", "true",
           "Change the signatures of public functions too">
  ];
  let statistics = [
    Statistic<"numChanged", "normalized", "Groups of memrefs normalised">,
    Statistic<"numDeclined", "declined", "Groups that kept their layout">
  ];
}

def DoubleBufferPass : MemRefUsesPass<"assay-double-buffer"> {
  let summary = "Give a leading dimension of 2 to buffers that a loop rewrites";
  let description = [{
    Consecutive iterations use alternate halves. A buffer that may carry a
    value from one iteration to the next is left alone.
  }];
  let statistics = [
    Statistic<"numChanged", "doubled", "Buffers doubled">,
    Statistic<"numDeclined", "declined", "Buffers used in a loop but left alone">
  ];
}

#endif // ASSAY_TRANSFORMS_MEMREFUSES_PASSES_TD
