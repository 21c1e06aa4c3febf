// Running one side of a check, and what it shows.

#ifndef ASSAY_CHECK_OBSERVATION_H
#define ASSAY_CHECK_OBSERVATION_H

#include "assay/Check/Bridge.h"

namespace assay {

/// Everything about a run that its caller can tell.
struct Observation {
  struct Item {
    /// `result 0`, `argument 1`, `@global`.
    std::string label;
    /// Null if the run does not have this.
    mlir::Type type;
    Datum value;
  };

  std::optional<Fault> fault;
  /// The results, then argument buffers, then public globals.
  std::vector<Item> items;
  Trace trace;
  /// Of the heap buffers that nothing reaches: where the first was allocated.
  std::optional<std::string> leak;
  uint64_t steps = 0;
  /// Why a difference from this run would prove nothing, if it would not.
  llvm::StringRef doubt;
};

/// Why a run of the original that ended in `fault` is no use.
Reason reasonOf(const Fault &fault);

/// The op in `other` that stands where `symbol` does in its own top module.
mlir::Operation *findCounterpart(mlir::Operation *symbol, mlir::ModuleOp root,
                                 mlir::ModuleOp other,
                                 mlir::SymbolTableCollection &symbols);

/// A module under test, called as the original would be.
class Side {
public:
  Side(const Semantics &semantics, mlir::ModuleOp original,
       mlir::ModuleOp module, const RefinementOptions &options);

  /// The bridge to what has become of `function`; null, and `problem`, if none.
  const Bridge *bridgeTo(mlir::FunctionOpInterface function,
                         mlir::FunctionOpInterface actual,
                         std::string &problem);

  /// Calls across `bridge` with the leaves `inputs`. `reference` is the
  /// original's run, from which out-parameters get their sizes.
  Observation observe(const Bridge &bridge, llvm::ArrayRef<Datum> inputs,
                      uint64_t fuel, const Observation *reference);

  Program program;

private:
  class Run;
  bool answer(Machine &machine, mlir::FunctionOpInterface callee,
              llvm::ArrayRef<Datum> arguments, Data &results, uint64_t ordinal);

  mlir::ModuleOp original, module;
  const RefinementOptions &options;
  /// The original's public variables, and this module's.
  std::vector<std::pair<mlir::Operation *, mlir::Operation *>> globals;
  std::map<mlir::Operation *, Bridge> bridges;
};

} // namespace assay

#endif // ASSAY_CHECK_OBSERVATION_H
