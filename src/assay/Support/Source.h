// The one reader of users' files.

#ifndef ASSAY_SUPPORT_SOURCE_H
#define ASSAY_SUPPORT_SOURCE_H

#include "assay/Support/Limits.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>
#include <vector>

namespace assay {

/// One module's worth of a file.
struct Chunk {
  std::string file = "<module>";
  /// UTF-8 with Unix line ends, or bytecode.
  std::string text;
  unsigned firstLine = 1;
  /// Whether it has an `expected-error`, as in a lit test.
  bool expectsError = false;
  /// In a log of IR dumps, the pass that this is the output of.
  std::string dumpedAfter;
  /// In such a log, the line above it.
  std::string heading;
};

struct Source {
  /// The whole text, decoded; empty for bytecode.
  std::string text;
  /// Never empty.
  std::vector<Chunk> chunks;
  /// Whether the chunks are the dumps of `--mlir-print-ir-after-all`.
  bool isDumpLog = false;
};

/// Reads a file, or standard input for `-`, and splits it at `// -----`.
llvm::Expected<Source> readSource(llvm::StringRef path,
                                  const Limits &limits = {});

/// The same for bytes that are already in memory.
llvm::Expected<Source> splitSource(llvm::StringRef bytes, llvm::StringRef file);

/// Parses and verifies. An error is located, short, and names a remedy where
/// there is a known one.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
parseChunk(const Chunk &chunk, mlir::MLIRContext &context,
           const Limits &limits = {}, bool verifies = true);

/// Text that parses back to `op`, which must verify.
std::string printIR(mlir::Operation *op);

/// The ops below `root`.
uint64_t countOps(mlir::Operation *root);

/// `text`, cut short with "..." if it has more than `length` bytes.
std::string abbreviate(llvm::StringRef text, size_t length);

} // namespace assay

#endif // ASSAY_SUPPORT_SOURCE_H
