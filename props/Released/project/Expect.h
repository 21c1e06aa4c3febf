// What the programs share. It includes nothing of Assay's.

#ifndef ASSAY_PROPS_RELEASED_PROJECT_EXPECT_H
#define ASSAY_PROPS_RELEASED_PROJECT_EXPECT_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

/// Makes the program fail in the end, unless the condition holds.
#define EXPECT(...)                                                            \
  released::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__,     \
                   __LINE__)

namespace released {

using Module = mlir::OwningOpRef<mlir::ModuleOp>;

/// Each program has one of these. Its body starts in an empty folder.
struct Main {
  explicit Main(void (*body)());
};

void expect(bool holds, const char *condition, const char *file, int line);

/// Upstream's dialects.
const mlir::DialectRegistry &stockDialects();
/// Has the common dialects loaded, takes unknown ones and prints no diagnostic.
mlir::MLIRContext &context();
/// The path of something in the folder `stored`.
std::string stored(llvm::StringRef name);

Module parse(llvm::StringRef text);
std::string print(mlir::Operation *op);
/// How many ops of this name there are under `root`.
unsigned countNamed(mlir::Operation *root, llvm::StringRef name);
mlir::func::FuncOp function(const Module &module, llvm::StringRef name);
/// Whether `pass` succeeds on `module`.
bool runPass(std::unique_ptr<mlir::Pass> pass, const Module &module);
bool isRegistered(llvm::StringRef pass);

template <typename T>
bool fails(llvm::Expected<T> result) {
  return llvm::errorToBool(result.takeError());
}

/// Whether enumerators, given in order, count from 0.
template <typename Enum>
bool countFromZero(std::initializer_list<Enum> enumerators) {
  int next = 0;
  return llvm::all_of(
      enumerators, [&](Enum one) { return static_cast<int>(one) == next++; });
}

/// Registers `cse`, `canonicalize`, and three passes that act on `arith.subi`:
/// `swap-subi` swaps its operands, `crash-on-subi` aborts and `refuse-subi`
/// fails with an error.
void registerSamplePasses();

/// `@f` subtracts its arguments, among other things, and `@main` gives 42.
extern const char *const subtraction;

} // namespace released

#endif // ASSAY_PROPS_RELEASED_PROJECT_EXPECT_H
