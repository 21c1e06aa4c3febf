// What LLVM's attributes promise about a call. Functions and calls of `func`
// carry them too, where a memref stands for its aligned pointer.

#ifndef ASSAY_DIALECTS_COMMON_PROMISES_H
#define ASSAY_DIALECTS_COMMON_PROMISES_H

#include "assay/Interpreter/Machine.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/ModRef.h"

namespace assay::dialects {

/// What a call may do to memory that it has not allocated itself.
struct Effects {
  /// Null allows everything.
  static Effects of(mlir::LLVM::MemoryEffectsAttr attribute);
  bool operator==(const Effects &) const = default;

  llvm::ModRefInfo throughArguments = llvm::ModRefInfo::ModRef;
  llvm::ModRefInfo otherwise = llvm::ModRefInfo::ModRef;
  /// Whether it may print, or call what is declared.
  bool reachesOutside = true;
};

/// The attributes of a function or of a call. The lists may be null.
struct CallAttributes {
  mlir::TypeRange argumentTypes, resultTypes;
  mlir::ArrayAttr arguments, results;
  Effects effects;
  /// The checker reads all that such a function is given, to record it.
  bool isDeclaration = false;
};

/// Null if nothing is promised. An attribute of `llvm` that is not modelled
/// makes the call unsupported; those of other dialects mean nothing to a run.
CallGuard decodePromises(const CallAttributes &call, Program &program);
CallGuard decodePromises(mlir::FunctionOpInterface function, Effects effects,
                         Program &program);

/// What is promised of one argument or result.
struct ValuePromises {
  bool concernsAccesses() const {
    return noAlias || noCapture || noFree || noRead || noWrite;
  }

  mlir::Type type;
  // Breaking one of these makes the value poison.
  uint64_t alignment = 0;
  bool nonNull = false;
  std::optional<llvm::ConstantRange> range;
  // Breaking one of these is undefined.
  uint64_t dereferenceable = 0, dereferenceableOrNull = 0;
  bool noUndef = false, isReturned = false;
  bool noAlias = false, noCapture = false, noFree = false;
  bool noRead = false, noWrite = false;
  /// Set if the callee gets a copy of what the pointer points to.
  const Format *byValue = nullptr;
};

/// Checks what can be seen from `value` alone, and may make it poison.
bool applyPromises(Machine &machine, const ValuePromises &promises,
                   Datum &value);

/// Where a pointer or a memref points; nothing for poison or another type.
std::optional<uint64_t> pointerOf(const Datum &value, mlir::Type type);

/// Makes a call, and ends the run at an access that it has promised not to
/// make.
bool callWatched(Machine &machine, llvm::ArrayRef<ValuePromises> promises,
                 Effects effects, bool isDeclaration, Data &arguments,
                 llvm::function_ref<bool(llvm::ArrayRef<Datum>)> proceed);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_PROMISES_H
