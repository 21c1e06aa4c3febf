// Kernels: ops that compute on scalars, and elementwise on tensors and vectors.

#ifndef ASSAY_INTERPRETER_LANE_H
#define ASSAY_INTERPRETER_LANE_H

#include "assay/Interpreter/Frame.h"

namespace assay {

/// One application of an elementwise op: to scalars, or to one element of
/// tensors or vectors.
struct Lane {
  /// What an op's flags promise or allow, whichever dialect spells them.
  enum Flag : unsigned {
    NoSignedWrap = 1,
    NoUnsignedWrap = 2,
    Exact = 4,
    NonNegative = 8,
    Disjoint = 16,
    NoNaNs = 32,
    NoInfinities = 64,
    /// The rounding is open: `reassoc`, `contract`, `arcp` or `afn`.
    Approximate = 128,
    /// Of `abs`, `ctlz` and `cttz`: the one awkward operand gives poison.
    EdgeIsPoison = 256,
    NoSignedZeros = 512,
    Reassociate = 1024,
  };

  const Datum &operand(unsigned i) const {
    return i < 3 ? *operands[i] : *further[i - 3].first;
  }
  ScalarType type(unsigned i) const {
    return i < 3 ? types[i] : further[i - 3].second;
  }
  llvm::APInt integer(unsigned i) const {
    return operand(i).integer(type(i).width);
  }
  double real(unsigned i) const { return operand(i).real(type(i)); }
  /// What the op's row decoded into `attributes`, which must be a `Decoded`.
  template <typename Decoded>
  const Decoded &decoded() const {
    return *std::any_cast<Decoded>(&attributes);
  }

  /// A result with the operands' taints, and poison too if `isPoison`.
  Datum give(const llvm::APInt &value, bool isPoison = false) const {
    return Datum::ofInteger(value, taint | (isPoison ? Poison : 0));
  }
  /// Ends the run; the result is ignored.
  Datum undefined(const llvm::Twine &message) const {
    return undefined(Hazard::Other, message);
  }
  Datum undefined(Hazard hazard, const llvm::Twine &message) const {
    machine->undefined(hazard, message);
    return {};
  }
  bool has(Flag flag) const { return flags & flag; }

  /// Appends an operand, which `bind` gives a value.
  void addOperand(ScalarType type);
  /// Sets an operand, and adds its taint to the lane's.
  void bind(unsigned i, const Datum &value) {
    (i < 3 ? operands[i] : further[i - 3].first) = &value;
    taint |= value.taint & ~Undef;
  }

  Machine *machine = nullptr;
  /// The first three operands. `operand` and `type` reach all.
  const Datum *operands[3] = {};
  ScalarType types[3], resultType;
  unsigned operandCount = 0;
  /// Which of the op's results is wanted.
  unsigned resultIndex = 0;
  unsigned flags = 0;
  /// A comparison's predicate, a rounding mode plus 1, or a class mask.
  unsigned mode = 0;
  /// All operands' taints.
  uint8_t taint = 0;
  /// Whatever else the op's row has decoded.
  std::any attributes;
  llvm::SmallVector<std::pair<const Datum *, ScalarType>, 0> further;
};

using Kernel = Datum (*)(const Lane &);

/// The flags that `op` has through the interfaces of `arith` and `llvm`.
unsigned flagsOf(mlir::Operation *op);

/// A lane with the types and flags of `op`.
Lane decodeLane(mlir::Operation *op, Decoder &code);

/// Applies `kernel` to the scalars or the elements of `op`'s operands. Tensors
/// whose shapes disagree are undefined.
Step decodeElementwise(mlir::Operation *op, Decoder &code, Kernel kernel,
                       Lane lane);

/// Applies `kernel` to `operands`, all of which, like the result, are of
/// `type`.
Datum applyKernel(Machine &machine, Kernel kernel, ScalarType type,
                  llvm::ArrayRef<Datum> operands, unsigned flags = 0);

/// The taint that the lane's fast-math flags put on a float that the op takes
/// or gives: poison for a NaN under `nnan`, and so on.
uint8_t fastMathTaint(unsigned flags, double value);
/// The same, of all the lane's operands.
uint8_t fastMathTaint(const Lane &lane);

/// A float whose bits the program fixes: `value` rounded to nearest, with the
/// taints of the operands and flags, and `extra`.
Datum giveFloat(const Lane &lane, double value, uint8_t extra = 0);

/// Whether an op that rounds may do so in another way, here.
inline bool hasOpenRounding(const Lane &lane) {
  return lane.has(Lane::Approximate) ||
         (lane.machine && lane.machine->roundings.areAllOpen());
}

inline bool isPerturbed(const Lane &lane) {
  return lane.machine && lane.machine->roundings.isPerturbed();
}

/// Whether this run takes the other of two legal results.
inline bool choosesOther(const Lane &lane) {
  return lane.machine && lane.machine->roundings.choose(2);
}

/// An `Inexact` float, which another legal evaluation could put `error` away
/// from `value`. A perturbed run moves it.
Datum giveInexact(const Lane &lane, double value, double error);

} // namespace assay

#endif // ASSAY_INTERPRETER_LANE_H
