// Replacing nested tuples by their leaves, and back. Both functions take a
// symbol table as `root`, remark on what they leave alone, and may move the
// rewriter's insertion point.

#ifndef ASSAY_TRANSFORMS_TUPLES_TUPLES_H
#define ASSAY_TRANSFORMS_TUPLES_TUPLES_H

#include "mlir/IR/PatternMatch.h"

#include <string>
#include <vector>

namespace assay {

/// The names of a dialect's two tuple ops, which need not be registered.
struct TupleOpFamily {
  /// Takes the elements and gives the tuple.
  std::string make;
  /// Takes a tuple and gives one element.
  std::string get;
  /// The integer attribute of `get` that says which; built as an `i32`.
  std::string index = "index";
};

/// Those of `stablehlo` and `mhlo`.
std::vector<TupleOpFamily> getDefaultTupleOpFamilies();

/// An op that only passes its values on, and takes any number of them. It need
/// not be registered. Each region is one block, whose last op yields.
struct TuplePassingOp {
  enum class Kind {
    /// Its operands, its results, the arguments of all its regions and what the
    /// last region yields are one list, as in `stablehlo.while`.
    Loop,
    /// One of its regions, which have no arguments, yields its results.
    Conditional,
    /// Its results are its operands.
    Identity,
  };

  std::string name;
  Kind kind = Kind::Identity;
};

/// `while`, `if`, `case` and `optimization_barrier`, of `stablehlo` and `mhlo`.
std::vector<TuplePassingOp> getDefaultTuplePassingOps();

struct FlattenOptions {
  /// All are understood. New ops are of the first that the IR uses, or else of
  /// the first that the context can build.
  std::vector<TupleOpFamily> families = getDefaultTupleOpFamilies();
  /// Flatten the types of functions too.
  bool signatures = true;
  /// Keep the old types in attributes, for `retuple`.
  bool record = false;
  /// Tuples go through these, besides the ops that have interfaces to say so.
  std::vector<TuplePassingOp> passingOps = getDefaultTuplePassingOps();
};

/// Replaces tuples by their leaves, depth first, on function, call and
/// control-flow edges. Returns how many functions, ops and blocks changed type.
unsigned flattenTuples(mlir::RewriterBase &rewriter, mlir::Operation *root,
                       const FlattenOptions &options = {});

/// Restores the types that `flattenTuples` recorded, and removes the records.
/// Returns how many functions, ops and blocks changed type.
unsigned
retuple(mlir::RewriterBase &rewriter, mlir::Operation *root,
        llvm::ArrayRef<TupleOpFamily> families = getDefaultTupleOpFamilies());
unsigned retuple(mlir::RewriterBase &rewriter, mlir::Operation *root,
                 llvm::ArrayRef<TupleOpFamily> families,
                 llvm::ArrayRef<TuplePassingOp> passingOps);

} // namespace assay

#endif // ASSAY_TRANSFORMS_TUPLES_TUPLES_H
