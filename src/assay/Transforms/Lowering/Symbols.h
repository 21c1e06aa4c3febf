// Lowers what a module holds: function signatures, C interfaces and globals.

#ifndef ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H
#define ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Lowering/Attributes.h"
#include "assay/Transforms/Lowering/Declarations.h"
#include "assay/Transforms/Lowering/Emitter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay::lowering {

inline constexpr llvm::StringLiteral cInterfacePrefix = "_mlir_ciface_";
inline constexpr llvm::StringLiteral allocatorPrefix = "_mlir_memref_to_llvm_";
inline constexpr llvm::StringLiteral intrinsicPrefix = "llvm.";

bool isVariadic(mlir::func::FuncOp function);

/// Whether `createGlobal` can place every element of `global`.
bool hasLowerableLayout(mlir::memref::GlobalOp global);

/// How many elements a memref spans from its aligned pointer; nothing if that
/// is not static, or if an element lies before the pointer.
std::optional<int64_t> getStaticSpan(mlir::MemRefType type);

/// Lowers the symbols of one module, at the emitter's insertion point. It
/// touches nothing else in the module, and keeps the emitter from doing so:
/// what should be there is noted in `needs`.
class Symbols {
public:
  explicit Symbols(LLVMEmitter &emitter);
  Symbols(const Symbols &) = delete;

  /// The type that upstream gives such a function.
  mlir::LLVM::LLVMFunctionType convertSignature(mlir::FunctionType type,
                                                Convention convention,
                                                bool variadic = false);
  /// The lowered `function`, without a body.
  mlir::LLVM::LLVMFuncOp createFunction(mlir::func::FuncOp function,
                                        Convention convention);
  /// Adds `_mlir_ciface_NAME`: a wrapper of a definition, or what a declaration
  /// forwards to.
  void addCInterface(mlir::func::FuncOp original,
                     mlir::LLVM::LLVMFuncOp function);
  void createGlobal(mlir::memref::GlobalOp global);
  /// The address of a new constant that holds `text` as a C string. Its name is
  /// `stem` and a number.
  mlir::Value createString(llvm::StringRef stem, mlir::StringAttr text);

  Needs needs;

private:
  LLVMEmitter &emitter;
  /// With descriptors, and with bare pointers.
  llvm::DenseMap<mlir::Type, mlir::LLVM::LLVMFunctionType> signatures[2];
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H
