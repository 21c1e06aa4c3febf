#ifndef ASSAY_TERMS_TERMTABLE_H
#define ASSAY_TERMS_TERMTABLE_H

#include "assay/Interpreter/Lane.h"
#include "assay/Terms/Term.h"
#include "llvm/ADT/StringMap.h"

#include <unordered_map>

namespace assay {

/// One application of a kernel, to operands that are terms.
struct TermLane {
  /// The bits of an operand. They mean nothing where it is poison.
  Term operator[](unsigned i) const { return operands[i]; }
  void poisonIf(Term condition) { poison = poison | condition; }
  void undefinedIf(Term condition) { undefined = undefined | condition; }
  /// What `function` gives for the operands, of which the solver learns only
  /// that equal operands give equal results.
  Term resultOf(Kernel function) const;

  Kernel kernel;
  /// For the types, flags and attributes. Its operands are those of one run,
  /// and a term must not depend on them.
  const Lane &lane;
  /// The operands, and the condition under which each is poison.
  llvm::SmallVector<Term, 3> operands, poisons;
  /// When the result is poison: at first, whenever an operand is.
  Term poison;
  /// When the run is undefined.
  Term undefined;
  /// Of a float: the `Lane::Flag`s by which it may be another than the term.
  std::optional<unsigned> freedoms = {};
};

/// What a kernel computes, as a term; or no term, if it has none for the lane.
using TermKernel = Term (*)(TermLane &);

/// How an op that is no kernel treats numbers.
enum class TermRole {
  /// It copies them, hands them to kernels, or calls `Machine::steer` on them.
  Moves,
  /// The same, but it may also read the integers that are its operands.
  ReadsOperands,
  /// It turns an address into a number.
  ReadsAddress,
};

/// What proofs know of ops. One that is not in here leaves the evidence
/// sampled.
///
///     static Term notTerm(TermLane &lane) { return ~lane[0]; }
///     registry.semantics().addKernel<my::NotOp>(notKernel);
///     registry.terms().add(notKernel, notTerm);
class TermTable {
public:
  /// For every op and reduction that has `kernel`.
  void add(Kernel kernel, TermKernel term) { kernels[kernel] = term; }
  /// `names` are split at spaces, and lack their `dialect`.
  void addRole(TermRole role, llvm::StringRef dialect, llvm::StringRef names);
  /// Gives the role `Moves` to every op that `matches`.
  void addMovers(bool (*matches)(mlir::Operation *)) {
    movers.push_back(matches);
  }

  /// Null if `kernel` has no term.
  TermKernel find(Kernel kernel) const;
  std::optional<TermRole> roleOf(mlir::Operation *op) const;
  /// The names of the ops that were given a role, in no order.
  auto opsWithRoles() const { return roles.keys(); }

private:
  std::unordered_map<Kernel, TermKernel> kernels;
  llvm::StringMap<TermRole> roles;
  std::vector<bool (*)(mlir::Operation *)> movers;
};

} // namespace assay

#endif // ASSAY_TERMS_TERMTABLE_H
