// Compiling a function with a stock lowering, and running it in a fork.

#ifndef ASSAY_EXECUTE_MODEL_NATIVEFUNCTION_H
#define ASSAY_EXECUTE_MODEL_NATIVEFUNCTION_H

#include "assay/Check/Bridge.h"
#include "assay/Check/Check.h"
#include "assay/Check/Facts.h"
#include "assay/Check/Globals.h"
#include "assay/Execute/Model/Array.h"
#include "assay/Execute/Model/Probes.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace assay {

/// How one run differs from another on the same inputs.
struct NativeSetup {
  /// What memory holds before it is written. As any float, the usual one is an
  /// ordinary number, and it is not the 0 that would hide a lost
  /// initialization.
  uint8_t fill = 0x3E;
  /// For a function that was compiled to be perturbed.
  uint64_t roundingSeed = 0;
  /// The original's outputs, unless this is the original.
  const Arrays *expected = nullptr;
  /// Processor time.
  double seconds = 3600;
};

struct NativeRun {
  /// Set if it crashed or ran out of time: a `Crash` or a `Hang`.
  std::optional<Outcome> failure;
  /// The results, the buffers among the arguments, and the public variables.
  Arrays outputs;
  std::string printed;
  /// What each probe held when it was first reached, in the order of that.
  std::vector<std::pair<size_t, Array>> probes;
  double seconds = 0;
};

/// What compiled code reads and writes in the host.
struct HostState {
  uint64_t roundingSeed = 0;
  uint8_t fill = 0;
  std::function<void(int64_t probe, int64_t rank, const char *descriptor)>
      onProbe = {};
};
HostState &hostState();

/// A function of some module, called as the original would be.
class NativeFunction {
public:
  NativeFunction();
  ~NativeFunction();

  /// Each run starts afresh, and may crash without harm.
  NativeRun run(const Arrays &inputs, const NativeSetup &setup) const;
  /// `result 0`, `argument 1` or `@global`, for each output.
  std::vector<std::string> labels() const;
  size_t resultCount() const { return bridge.results.size(); }

private:
  friend class NativeCompiler;
  void serve(int socket, const Arrays &inputs, const NativeSetup &setup) const;

  mlir::OwningOpRef<mlir::ModuleOp> lowered;
  std::unique_ptr<mlir::ExecutionEngine> engine;
  void (*packed)(void **) = nullptr;
  Bridge bridge;
  std::vector<std::pair<PublicGlobal, const char *>> variables;
  std::vector<Probe> probes;
};

/// What a function is compiled with, besides its own code.
struct Instruments {
  bool perturbsRoundings = false;
  /// Of the module that is compiled.
  llvm::ArrayRef<Probe> probes = {};
};

/// It must outlive the functions that it has compiled, which share its data.
class NativeCompiler {
public:
  /// It takes `lowerWith`, `remaps` and the float mode from `options`.
  NativeCompiler(const Facts &facts, CheckOptions options)
      : facts(facts), options(std::move(options)) {}

  /// Compiles what has become of `original` in `module`, which may be its own
  /// outermost module. An error says what cannot be done.
  llvm::Expected<std::unique_ptr<NativeFunction>>
  compile(mlir::FunctionOpInterface original, mlir::ModuleOp module,
          Instruments instruments = {});

  const Facts &facts;
  const CheckOptions options;

private:
  llvm::Error lower(mlir::ModuleOp module);
  /// Gives the address of each global that it has moved, by name.
  llvm::StringMap<const char *> moveGlobalsToHost(mlir::ModuleOp module);
  const char *copyToHost(mlir::Attribute value, bool isConstant);

  llvm::BumpPtrAllocator memory;
  llvm::DenseMap<mlir::Attribute, const char *> constants;
};

/// The outermost module around `op`.
mlir::ModuleOp topModuleOf(mlir::Operation *op);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_NATIVEFUNCTION_H
