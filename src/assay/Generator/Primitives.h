#ifndef ASSAY_GENERATOR_PRIMITIVES_H
#define ASSAY_GENERATOR_PRIMITIVES_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

/// The few things that the generator itself has to write. The dialects say with
/// which ops.
struct Primitives {
  /// Writes the entry point, and with it the whole program.
  void (*writeMain)(Writer &);

  /// A small or edge constant of a scalar type.
  mlir::Value (*drawConstant)(Writer &, mlir::Type);
  /// Folds the scalar `extra` into a scalar of the type of `into`.
  mlir::Value (*mix)(Writer &, mlir::Value into, mlir::Value extra);
  /// Makes a scalar observable by a side effect.
  void (*sink)(Writer &, mlir::Value);

  /// An initialised heap buffer, which is not pooled.
  mlir::Value (*freshBuffer)(Writer &, mlir::Type);
  /// Ends the life of a heap buffer.
  void (*release)(Writer &, mlir::Value);
  /// Some element of a ranked buffer.
  mlir::Value (*readElement)(Writer &, mlir::Value);
};

} // namespace assay::gen

#endif // ASSAY_GENERATOR_PRIMITIVES_H
