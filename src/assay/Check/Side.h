#ifndef ASSAY_CHECK_SIDE_H
#define ASSAY_CHECK_SIDE_H

#include "assay/Check/Observation.h"
#include "assay/Check/Symbols.h"

namespace assay {

/// A module under test, called as the original would be.
class Side {
public:
  Side(const Semantics &semantics, mlir::ModuleOp original,
       mlir::ModuleOp module, const RefinementOptions &options);

  /// What has become of a symbol of the original; null if nothing has.
  mlir::Operation *counterpartOf(mlir::Operation *symbol);
  /// The bridge to what has become of `function`; null, and `problem`, if none.
  const Bridge *bridgeTo(mlir::FunctionOpInterface function,
                         mlir::FunctionOpInterface actual,
                         std::string &problem);

  Observation observe(const Bridge &bridge, const RunSetup &setup) {
    return run(setup, &bridge);
  }
  /// What `setup.globals` hold before any entry point has been called.
  Observation observeGlobals(const RunSetup &setup) {
    return run(setup, nullptr);
  }

  Program program;
  SymbolGraph graph;

private:
  Observation run(const RunSetup &setup, const Bridge *bridge);
  bool call(Machine &machine, const Bridge &bridge, const RunSetup &setup,
            Observation &seen);
  void readGlobals(Machine &machine, llvm::ArrayRef<PublicGlobal> globals,
                   Observation &seen);
  bool answer(Machine &machine, ExternalWorld &world,
              mlir::FunctionOpInterface callee, llvm::ArrayRef<Datum> arguments,
              Data &results);
  const Remap *remapOf(mlir::FunctionOpInterface function) const;

  mlir::ModuleOp original, module;
  const RefinementOptions &options;
  std::map<mlir::Operation *, Bridge> bridges;
};

} // namespace assay

#endif // ASSAY_CHECK_SIDE_H
