// Following a run: how a prover learns what each value was computed from.
//
// A tracked run is an ordinary one in which some scalars also carry a term.
// Code that copies a `Datum` keeps its term. Code that builds another from its
// bits and taint leaves a symbolic scalar that has no term, from which nothing
// is ever proved. Code that acts on the bits must `steer` by it, or `notice`
// it.

#ifndef ASSAY_INTERPRETER_TRACKER_H
#define ASSAY_INTERPRETER_TRACKER_H

#include "assay/Interpreter/Lane.h"

namespace assay {

/// The taint of a scalar that depends on the inputs of a tracked run.
inline constexpr auto symbolicTaint = static_cast<Taint>(2 * Undef);

inline bool isSymbolic(const Datum &value) {
  return value.taint & symbolicTaint;
}

/// The object of a scalar that has over 64 bits, or a term.
struct WideInteger : Object {
  explicit WideInteger(llvm::APInt value) : value(std::move(value)) {}
  llvm::APInt value;
};

/// Is shown all that the runs of its thread do, while it is `active`.
class Tracker {
public:
  static inline constinit thread_local Tracker *active = nullptr;

  virtual ~Tracker() = default;

  /// Runs `step`, which is of `op`. Returns whether the run goes on.
  virtual bool run(const Step &step, mlir::Operation *op, Frame &frame) = 0;
  /// Applies `kernel` to a lane that has a symbolic operand.
  virtual Datum compute(Kernel kernel, const Lane &lane) = 0;
  /// Gives `result` the term of `source`, extended or truncated to `width`.
  virtual void resize(const Datum &source, Datum &result, unsigned width,
                      bool isSigned) = 0;
  /// The rest of the run depends on just which value this symbolic scalar has.
  virtual void pin(const Datum &value) = 0;
  /// It depends only on which of `cases` the scalar is, if any. Gives the
  /// scalar without its term.
  virtual Datum pinCase(const Datum &value,
                        llvm::ArrayRef<llvm::APInt> cases) = 0;

  // Accesses that have succeeded, by resolved addresses.
  virtual void stored(uint64_t address, const Format &format,
                      const Datum &value) = 0;
  virtual void loaded(uint64_t address, const Format &format, Datum &value) = 0;
  virtual void copied(uint64_t to, uint64_t from, uint64_t size) = 0;
};

/// `kernel(lane)`, with its term if it has one.
inline Datum runKernel(Kernel kernel, const Lane &lane) {
  if (lane.taint & symbolicTaint) [[unlikely]]
    return Tracker::active->compute(kernel, lane);
  return kernel(lane);
}

/// For code that acts on a scalar's bits or poison without steering by it.
inline void notice(const Datum &value) {
  if (isSymbolic(value)) [[unlikely]]
    Tracker::active->pin(value);
}

/// `Machine::steer`, for a switch that only asks which of `cases` it is given.
inline bool steerAmong(Machine &machine, const Datum &flag,
                       llvm::ArrayRef<llvm::APInt> cases) {
  const char *role = "a branch condition";
  if (isSymbolic(flag)) [[unlikely]]
    return machine.steer(Tracker::active->pinCase(flag, cases), role);
  return machine.steer(flag, role);
}

/// An integer of `from` bits, extended or truncated to `to`.
inline Datum resized(const Datum &value, unsigned from, unsigned to,
                     bool isSigned = true) {
  llvm::APInt bits = value.integer(from);
  Datum result = Datum::ofInteger(
      isSigned ? bits.sextOrTrunc(to) : bits.zextOrTrunc(to), value.taint);
  if (isSymbolic(value)) [[unlikely]]
    Tracker::active->resize(value, result, to, isSigned);
  return result;
}

} // namespace assay

#endif // ASSAY_INTERPRETER_TRACKER_H
