#ifndef ASSAY_EXECUTE_MODEL_NATIVEENTRY_H
#define ASSAY_EXECUTE_MODEL_NATIVEENTRY_H

#include "assay/Execute/Model/NativeFunction.h"

namespace assay {

/// Why a check is inconclusive if either side cannot be compiled.
inline Reason cannotCompile() { return {Reason::Unsupported, "jit"}; }

class NativeTrial;

/// One entry point of an original, with which others are compared natively.
/// What has been compiled and measured of the original is kept between them.
class NativeEntry {
public:
  NativeEntry(NativeCompiler &compiler, mlir::FunctionOpInterface function);
  ~NativeEntry();

  /// Compares what `after` has for it: on `given`, and on drawn inputs if there
  /// are none or it `drawsMore`. Without `after` the original only has to run.
  Outcome check(mlir::ModuleOp after, std::optional<Arrays> given,
                bool drawsMore);

  // These are for after `check` has run the original.
  /// Compares another module, on the last inputs.
  Outcome recheck(mlir::ModuleOp after);
  const Arrays &lastInputs() const;
  /// How the other side is run on those.
  NativeSetup setupOfOthers() const;
  /// Whether quite other inputs give the same outputs.
  bool ignoresInputs() const;

  NativeCompiler &compiler;
  const mlir::FunctionOpInterface function;

private:
  Outcome tryInputs(Arrays inputs, const NativeFunction *transformed);
  Outcome tryDrawnInputs(const NativeFunction *transformed,
                         std::optional<Outcome> sofar);

  std::unique_ptr<NativeFunction> original, perturbed;
  std::unique_ptr<NativeTrial> trial;
};

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_NATIVEENTRY_H
