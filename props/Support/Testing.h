// What every test needs: a context, parsing, pipelines and the manual's
// examples.

#ifndef ASSAY_PROPS_SUPPORT_TESTING_H
#define ASSAY_PROPS_SUPPORT_TESTING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "props/Support/Catch.h"

#include <rapidcheck.h>

#include <string>

namespace assay {
class Oracle;
class Registry;
} // namespace assay

namespace assay::test {

/// All that is built in. A test that adds to a registry makes its own.
const Registry &registry();
const Oracle &oracle();

/// One context for the whole test program, with every dialect and pass known.
mlir::MLIRContext &context();

/// Parses and verifies `text`, and fails the test if that is impossible.
mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef text);

std::string print(mlir::Operation *op);

/// `text` as MLIR prints it, so that two spellings of a module compare equal.
std::string reprint(llvm::StringRef text);

struct Transformed {
  bool succeeded = false;
  /// The module afterwards, whether or not the pipeline succeeded.
  std::string text;
  /// Errors and remarks, one a line.
  std::string diagnostics;
};

/// Runs a comma-separated list of passes, verifying after each.
Transformed transform(mlir::ModuleOp module, llvm::StringRef pipeline);
Transformed transform(llvm::StringRef text, llvm::StringRef pipeline);

/// The contents of a file, by its path from the project's root.
std::string readProjectFile(const llvm::Twine &path);

/// Runs the examples of a page of the manual and requires at least one. An
/// example is a fenced `mlir` block whose first line is `// PIPELINE: P`; the
/// next `mlir` block is what P must make of it.
void checkExamplesIn(llvm::StringRef page);

/// Runs a RapidCheck property, and fails the Catch2 test if it is falsified.
template <typename Property>
void checkProperty(const std::string &name, Property &&property) {
  INFO(name);
  bool holds = rc::check(name, std::forward<Property>(property));
  CHECK(holds);
}

} // namespace assay::test

#endif // ASSAY_PROPS_SUPPORT_TESTING_H
