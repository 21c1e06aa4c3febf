// Lowers what a module holds: function signatures, C interfaces and globals.

#ifndef ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H
#define ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Lowering/Attributes.h"
#include "assay/Transforms/Lowering/Emitter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

namespace assay::lowering {

inline constexpr llvm::StringLiteral cInterfacePrefix = "_mlir_ciface_";
inline constexpr llvm::StringLiteral intrinsicPrefix = "llvm.";

bool isVariadic(mlir::func::FuncOp function);

/// Whether `createGlobal` can place every element of `global`.
bool hasLowerableLayout(mlir::memref::GlobalOp global);

/// How many arguments a value of `type` is passed as.
size_t countFields(mlir::Type type);

/// Lowers the symbols of one module, at the emitter's insertion point.
class Symbols {
public:
  Symbols(LLVMEmitter &emitter, mlir::ModuleOp module)
      : emitter(emitter), module(module) {}

  /// The type with upstream's calling convention.
  mlir::LLVM::LLVMFunctionType convertSignature(mlir::FunctionType type,
                                                bool variadic = false);
  /// The lowered `function`, without a body.
  mlir::LLVM::LLVMFuncOp createFunction(mlir::func::FuncOp function);
  /// Adds `_mlir_ciface_NAME`: a wrapper of a definition, or what a declaration
  /// forwards to.
  void addCInterface(mlir::func::FuncOp original,
                     mlir::LLVM::LLVMFuncOp function);
  void createGlobal(mlir::memref::GlobalOp global);
  /// The address of a new constant that holds `text` as a C string. Its name is
  /// `stem` and a number.
  mlir::Value createString(llvm::StringRef stem, llvm::StringRef text);

private:
  LLVMEmitter &emitter;
  mlir::ModuleOp module;
  llvm::DenseMap<mlir::Type, mlir::LLVM::LLVMFunctionType> signatures;
  /// The module's own names; gathered when the first string is made.
  llvm::StringSet<> names;
  unsigned numStrings = 0;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H
