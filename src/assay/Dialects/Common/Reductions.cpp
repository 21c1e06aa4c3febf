#include "assay/Dialects/Common/Reductions.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Interpreter/Tracker.h"

using namespace mlir;

namespace assay::dialects {

Kernel kernelOf(arith::AtomicRMWKind kind) {
  using Kind = arith::AtomicRMWKind;
  static constexpr std::pair<Kind, Kernel> table[] = {
      {Kind::addf, kernels::addf},       {Kind::addi, kernels::addi},
      {Kind::andi, kernels::andi},       {Kind::maximumf, kernels::maximumf},
      {Kind::maxnumf, kernels::maxnumf}, {Kind::maxs, kernels::maxsi},
      {Kind::maxu, kernels::maxui},      {Kind::minimumf, kernels::minimumf},
      {Kind::minnumf, kernels::minnumf}, {Kind::mins, kernels::minsi},
      {Kind::minu, kernels::minui},      {Kind::mulf, kernels::mulf},
      {Kind::muli, kernels::muli},       {Kind::ori, kernels::ori},
      {Kind::xori, kernels::xori}};
  for (auto [candidate, kernel] : table)
    if (candidate == kind)
      return kernel;
  return nullptr;
}

bool isKindFor(StringRef kind, ScalarType type) {
  return llvm::is_contained({"add", "mul", "assign"}, kind) ||
         kind.ends_with("f") == (type.semantics != nullptr);
}

std::optional<Datum> reduceTerms(Machine &machine, const Combiner &combine,
                                 std::vector<Datum> terms, TermOrder order) {
  if (!machine.spend(terms.size()))
    return std::nullopt;
  bool isOpen = order == TermOrder::Open && combine.type.semantics;
  Roundings::OpenScope scope(machine.roundings, isOpen);
  if (isOpen && machine.roundings.isPerturbed())
    for (size_t i = 0; i < terms.size(); ++i)
      std::swap(terms[i],
                terms[i + machine.roundings.choose(terms.size() - i)]);
  Datum result = terms.front();
  // With further terms, the kernel does as much for a symbolic one.
  if (terms.size() == 1 && combine.flags)
    notice(result);
  if (combine.type.semantics)
    result.taint |= fastMathTaint(combine.flags, result.real(combine.type));
  for (const Datum &term : llvm::drop_begin(terms))
    result = combine(machine, result, term);
  return result;
}

} // namespace assay::dialects
