#ifndef ASSAY_INTERPRETER_ROUNDINGS_H
#define ASSAY_INTERPRETER_ROUNDINGS_H

#include "assay/Interpreter/Datum.h"

namespace assay {

/// What a run does where the program leaves the rounding of a float open.
///
/// An ordinary run rounds to nearest. A perturbed one moves each such result at
/// random by about what another legal evaluation could, as Monte Carlo
/// arithmetic does, so a few of them show how far the results can spread.
class Roundings {
public:
  /// While this lives, every float op that rounds is open: for the body of a
  /// reduction whose order is not fixed.
  class OpenScope {
  public:
    explicit OpenScope(Roundings &roundings, bool opens = true)
        : roundings(roundings), opens(opens) {
      if (opens && roundings.scopes++ == 0)
        roundings.largestExactTerm = 0;
    }
    OpenScope(const OpenScope &) = delete;
    ~OpenScope() { roundings.scopes -= opens; }

  private:
    Roundings &roundings;
    bool opens;
  };

  void perturb(uint64_t seed) { state = seed; }
  void openAll() { ++scopes; }

  bool isPerturbed() const { return state.has_value(); }
  /// Whether even ops without fast-math flags are open just now.
  bool areAllOpen() const { return scopes > 0; }

  /// One of `count` legal alternatives: always the first, unless perturbed.
  uint64_t choose(uint64_t count) { return state ? draw() % count : 0; }
  /// `value`, which if perturbed is moved up or down by half to all of `error`.
  double move(double value, double error);
  /// How far reassociation can move `lhs + rhs`. Sums of small integers are
  /// exact in any order. `taint` is that of the operands.
  double errorOfSum(double lhs, double rhs, uint8_t taint, ScalarType type);

private:
  uint64_t draw();

  std::optional<uint64_t> state;
  unsigned scopes = 0;
  /// Of the sums that were exact. Another order may add it to a fraction.
  double largestExactTerm = 0;
};

/// The distance between floats of `type` near `value`; 0 if that is not finite.
double unitInLastPlace(double value, ScalarType type);

/// Whether `value` is an integer with room to spare in the digits of `type`.
bool isSmallInteger(double value, ScalarType type);

} // namespace assay

#endif // ASSAY_INTERPRETER_ROUNDINGS_H
