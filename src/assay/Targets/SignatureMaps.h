// The maps of `assay-remap-signature`, as the signature target sees them.

#ifndef ASSAY_TARGETS_SIGNATUREMAPS_H
#define ASSAY_TARGETS_SIGNATUREMAPS_H

#include "assay/Generator/Choices.h"
#include "assay/Targets/Invariants.h"

#include <vector>

namespace assay::maps {

inline constexpr llvm::StringLiteral remapName = "assay-remap-signature";
inline constexpr int64_t dropped = -1;

using Map = std::vector<int64_t>;

Map identity(size_t size);
bool isIdentity(const Map &map);

/// How many positions `map` leaves.
int64_t sizeAfter(const Map &map);

/// Whether an argument claims its memory for itself, and so cannot merge.
bool isExclusive(mlir::FunctionOpInterface function, unsigned argument);

/// What a pass asks for, with omitted maps spelled out.
struct Request : Remap {
  std::string path;
  mlir::FunctionOpInterface function;

  /// Nothing unless `pass` names a function of `module`.
  static std::optional<Request> read(const PassText &pass,
                                     mlir::ModuleOp module);
  std::string pipeline() const;
};

/// A random request, now and then a wrong one. Nothing if no function of
/// `module` has a signature that could change.
std::optional<Request> drawRequest(mlir::ModuleOp module, Choices &choices);

/// The invariants of a remap.
std::vector<Invariant> remapInvariants();

/// The arguments or the results of a plain function, wherever they appear.
struct Positions {
  static Positions ofArguments(mlir::FunctionOpInterface function,
                               llvm::ArrayRef<mlir::Operation *> calls);
  static Positions ofResults(mlir::FunctionOpInterface function,
                             llvm::ArrayRef<mlir::Operation *> calls);

  /// Whether two are sent one value wherever they are sent.
  bool areSentOneValue(unsigned first, unsigned second) const;
  /// Whether two are sent one value, and have no attributes.
  bool arePlainlyEqual(unsigned first, unsigned second) const;
  bool isUnused(unsigned position) const;

  llvm::ArrayRef<mlir::Type> types;
  llvm::SmallVector<mlir::Operation *> senders;
  llvm::SmallVector<mlir::ValueRange> receivers;
  llvm::SmallVector<mlir::ArrayAttr> attrs;
};

} // namespace assay::maps

#endif // ASSAY_TARGETS_SIGNATUREMAPS_H
