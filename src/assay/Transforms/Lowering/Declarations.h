// What lowered functions need beside them in their module. It is added
// afterwards and in the order of the functions, so that these can be lowered at
// once and the output does not depend on which was first.

#ifndef ASSAY_TRANSFORMS_LOWERING_DECLARATIONS_H
#define ASSAY_TRANSFORMS_LOWERING_DECLARATIONS_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/StringSet.h"

#include <variant>
#include <vector>

namespace assay::lowering {

struct RuntimeFunction {
  mlir::StringAttr name;
  mlir::LLVM::LLVMFunctionType type;
  /// That of the first call.
  mlir::Location loc;
};

struct StringConstant {
  mlir::StringAttr text;
  /// Until the constant is made, this has the stem of its name.
  mlir::LLVM::AddressOfOp address;
};

using Needs = std::vector<std::variant<RuntimeFunction, StringConstant>>;

/// Adds to the top of a module. A function is declared once, but without regard
/// to the module's own symbols: `ReservedNames` merges the two.
class Declarations {
public:
  Declarations(mlir::RewriterBase &rewriter, mlir::ModuleOp module)
      : rewriter(rewriter), module(module) {}

  void add(const Needs &needs);

private:
  void add(const RuntimeFunction &function);
  void add(StringConstant string);

  mlir::RewriterBase &rewriter;
  mlir::ModuleOp module;
  llvm::DenseSet<std::pair<mlir::Attribute, mlir::Type>> declared;
  /// The module's own names; gathered when the first string is made.
  llvm::StringSet<> names;
  unsigned numStrings = 0;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_DECLARATIONS_H
