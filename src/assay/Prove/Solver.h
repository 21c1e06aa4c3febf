#ifndef ASSAY_PROVE_SOLVER_H
#define ASSAY_PROVE_SOLVER_H

#include "assay/Prove/Effort.h"
#include "assay/Terms/TermGraph.h"

#include <memory>

namespace assay {

/// Decides conditions on the variables of one graph. Z3 is only started for the
/// first that is no constant, and shares nothing with other solvers, so answers
/// do not depend on what a process did before.
class Solver {
public:
  enum Answer { Never, Sometimes, Unknown };

  Solver(const TermGraph &graph, Effort &effort);
  ~Solver();

  /// Whether `condition` can hold. `Sometimes` may rest on a function or a NaN
  /// that is not as any run has it.
  Answer solve(Term condition);
  /// After `Sometimes`: what makes it hold. Null for a variable that it lacks.
  const llvm::APInt *valueOf(Term variable) const;

private:
  class Session;

  const TermGraph &graph;
  Effort &effort;
  std::unique_ptr<Session> session;
  llvm::DenseMap<uint32_t, llvm::APInt> model;
};

} // namespace assay

#endif // ASSAY_PROVE_SOLVER_H
