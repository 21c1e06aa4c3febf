#ifndef ASSAY_CHECK_MODULEPAIR_H
#define ASSAY_CHECK_MODULEPAIR_H

#include "assay/Check/Landmarks.h"
#include "assay/Check/Oracle.h"
#include "assay/Check/Side.h"
#include <variant>

namespace assay {

/// An entry point, and how to call it in each module.
struct Entry {
  mlir::FunctionOpInterface function;
  const Bridge *from = nullptr, *to = nullptr;
  /// The public variables that it may write, on either side.
  std::vector<PublicGlobal> globals = {};
  /// Whether the original fixes the order of its external calls.
  bool ordersCalls = true;
};

/// An original and what was made of it, and what their entry points share.
class ModulePair {
public:
  ModulePair(const Oracle &oracle, mlir::ModuleOp before, mlir::ModuleOp after,
             const CheckOptions &options);
  ~ModulePair();

  /// How to call `function`, or the outcome if it cannot be called.
  std::variant<Entry, Outcome> entryFor(mlir::FunctionOpInterface function);
  /// Whether `function`, or anything that it reaches, differs.
  bool hasChanged(mlir::FunctionOpInterface function);
  /// Whether the original of `function` reaches an op that passes `test`.
  bool reaches(mlir::FunctionOpInterface function,
               llvm::function_ref<bool(mlir::Operation *)> test);
  /// Whether a new leak is the subject's fault.
  bool leaksCount() const;
  /// Those of the whole original.
  const Landmarks &landmarks();
  /// The same pair in `f32`, as Widen.h has it. Null if there is none.
  ModulePair *widened();

  const Oracle &oracle;
  const mlir::ModuleOp before, after;
  const CheckOptions &options;
  const std::vector<PublicGlobal> globals;
  Side original, transformed;

private:
  struct Widened;

  std::vector<PublicGlobal> variablesOf(mlir::FunctionOpInterface function,
                                        mlir::FunctionOpInterface actual);

  std::optional<Landmarks> moduleLandmarks;
  std::unique_ptr<Widened> wide;
  /// The position in `globals` of each variable, and of what it has become.
  llvm::DenseMap<mlir::Operation *, size_t> variables;
  bool hasUnorderedCalls = false;
};

/// Whether the order in which `op` runs its body is open.
bool isUnordered(mlir::Operation *op, const Facts &facts);

} // namespace assay

#endif // ASSAY_CHECK_MODULEPAIR_H
