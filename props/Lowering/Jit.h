// Runs lowered modules natively, with a malloc and a free that keep count.

#ifndef ASSAY_PROPS_LOWERING_JIT_H
#define ASSAY_PROPS_LOWERING_JIT_H

#include "mlir/IR/BuiltinOps.h"

namespace assay::test {

struct HeapUse {
  int64_t allocations = 0;
  /// Allocations that were not freed.
  int64_t leaks = 0;
  /// Frees of what was not allocated, or was freed before.
  int64_t badFrees = 0;
};

/// Calls `function` with pointers to its arguments and then to its result.
HeapUse invoke(mlir::ModuleOp module, llvm::StringRef function,
               llvm::MutableArrayRef<void *> arguments);

/// The result of `@main`, which must leave the heap as it found it.
int64_t runMain(mlir::ModuleOp module);

} // namespace assay::test

#endif // ASSAY_PROPS_LOWERING_JIT_H
