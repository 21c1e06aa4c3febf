#ifndef ASSAY_CHECK_INPUTS_H
#define ASSAY_CHECK_INPUTS_H

#include "assay/Check/Landmarks.h"
#include "assay/Check/Leaves.h"

namespace assay {

/// One way to draw a function's inputs. Every dynamic size is the same unless
/// said otherwise, because open functions need their sizes to agree.
struct InputPlan {
  enum Style {
    /// Integers equal the size, as the extents of a kernel do.
    Extents,
    /// Integers are below the size, as its indices are.
    Indices,
    /// Integers and floats are edge values.
    Edges,
    /// All integers are one value, which a pass cannot know.
    Equal,
    /// Small numbers of either sign, and sizes that differ.
    Mixed,
    /// Integers are 1, as strides are.
    Ones,
  };
  /// How floats are drawn, where that is not as the style has it.
  enum class Floats {
    ByStyle,
    /// Of either sign and scaled to their fan-in, as real weights are, so that
    /// sums neither vanish nor overflow what follows.
    Scaled,
    /// They add and multiply exactly, in any order.
    SmallIntegers,
  };

  Style style;
  int64_t size;
  /// If set, many numbers are at or beside one of these instead.
  const Landmarks *landmarks = nullptr;
  /// If set, integer arguments take the kinds of edge value in turn, so that a
  /// few runs are sure to have each.
  std::optional<uint64_t> turn;
  Floats floats = Floats::ByStyle;
};

/// The plans in the order to try them. Later ones suit fussier functions.
llvm::ArrayRef<InputPlan> inputPlans();

/// The plans on which programs over arrays of floats are well conditioned.
llvm::ArrayRef<InputPlan> conditionedPlans();

/// A value of a leaf `type`; nothing if none can be made, as for a function.
/// It depends on `seed` and `position` alone, so it outlasts edits elsewhere.
std::optional<Datum> drawLeaf(Machine &machine, mlir::Type type, InputPlan plan,
                              uint64_t seed, uint64_t position);

/// A number that depends on all scalars of `leaves`, but for those that are
/// poison.
uint64_t hashOf(llvm::ArrayRef<Datum> leaves);

/// Inputs as an MLIR array; empty if one has no such form.
std::string printInputs(mlir::FunctionOpInterface entry,
                        llvm::ArrayRef<Datum> inputs);
/// The reverse; nothing if `text` does not fit `entry`.
std::optional<Data> parseInputs(Machine &machine,
                                mlir::FunctionOpInterface entry,
                                llvm::StringRef text);

} // namespace assay

#endif // ASSAY_CHECK_INPUTS_H
