// Lowers what a module holds: function signatures, C interfaces and globals.

#ifndef ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H
#define ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H

#include "assay/Transforms/Lowering/Emitter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

namespace assay::lowering {

inline constexpr llvm::StringLiteral cInterfaceName = "llvm.emit_c_interface";
inline constexpr llvm::StringLiteral cInterfacePrefix = "_mlir_ciface_";
inline constexpr llvm::StringLiteral intrinsicPrefix = "llvm.";
inline constexpr llvm::StringLiteral linkageName = "llvm.linkage";

bool isVariadic(mlir::func::FuncOp function);

/// Whether `createGlobal` can place every element of `global`.
bool hasLowerableLayout(mlir::memref::GlobalOp global);

/// Copies the discardable attributes, without overwriting any that `to` has.
void copyDiscardableAttributes(mlir::Operation *from, mlir::Operation *to);

/// Lowers the symbols of one module, at the emitter's insertion point.
class Symbols {
public:
  Symbols(LLVMEmitter &emitter, mlir::ModuleOp module)
      : emitter(emitter), module(module) {}

  /// The type with upstream's calling convention.
  mlir::LLVM::LLVMFunctionType convertSignature(mlir::FunctionType type,
                                                bool variadic = false);
  /// The attributes of the lowered arguments, or of the lowered result.
  mlir::ArrayAttr convertArgumentAttributes(mlir::TypeRange types,
                                            mlir::ArrayAttr attributes);
  mlir::ArrayAttr convertResultAttributes(mlir::TypeRange types,
                                          mlir::ArrayAttr attributes);

  /// The lowered `function`, without a body.
  mlir::LLVM::LLVMFuncOp createFunction(mlir::func::FuncOp function);
  /// Adds `_mlir_ciface_NAME`: a wrapper of a definition, or what a declaration
  /// forwards to.
  void addCInterface(mlir::FunctionType type, mlir::LLVM::LLVMFuncOp function);
  void createGlobal(mlir::memref::GlobalOp global);
  /// The address of a new constant that holds `text` as a C string.
  mlir::Value createString(llvm::StringRef text);

private:
  mlir::DictionaryAttr convertAttributes(mlir::Type type,
                                         mlir::Attribute attributes);

  LLVMEmitter &emitter;
  mlir::ModuleOp module;
  llvm::DenseMap<mlir::Type, mlir::LLVM::LLVMFunctionType> signatures;
  /// The module's own names; gathered when the first string is made.
  llvm::StringSet<> names;
  unsigned numStrings = 0;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_SYMBOLS_H
