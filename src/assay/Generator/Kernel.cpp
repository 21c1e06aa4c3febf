#include "assay/Generator/Kernel.h"

#include "assay/Generator/Features.h"
#include "assay/Generator/KernelWriter.h"
#include "assay/Generator/Selection.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace assay {

/// The names of `kernelOpsOf`, a list for each dialect that has some.
static std::vector<std::vector<StringRef>>
namesByDialect(const Grammar &grammar, const Profile &profile) {
  const KernelRules &rules = grammar.kernels();
  std::vector<std::string> without = opsWithoutFeature(grammar, profile);
  bool isFocused = llvm::any_of(profile.enabled, [&](const std::string &name) {
    return rules.find(name) || rules.dialects().contains(name);
  });
  std::vector<std::vector<StringRef>> lists;
  for (const auto &[dialect, names] : rules.dialects()) {
    std::vector<StringRef> list;
    for (StringRef name : names) {
      bool isOut = isDisabled(profile, name) || covers(without, name);
      if (!isOut && (!isFocused || covers(profile.enabled, name)))
        list.push_back(name);
    }
    if (!list.empty())
      lists.push_back(std::move(list));
  }
  return lists;
}

std::vector<std::string> kernelOpsOf(const Grammar &grammar,
                                     const Profile &profile) {
  std::vector<std::string> names;
  for (const std::vector<StringRef> &list : namesByDialect(grammar, profile))
    names.insert(names.end(), list.begin(), list.end());
  return names;
}

/// A dialect of a hundred ops is drawn about three times as often as one of
/// five, and not twenty times. Empty if there is no name.
static StringRef drawName(const Grammar &grammar, const Profile &profile,
                          Choices &choices) {
  constexpr size_t mostTickets = 16;
  auto lists = namesByDialect(grammar, profile);
  SmallVector<unsigned, 256> tickets;
  for (auto [position, list] : llvm::enumerate(lists))
    tickets.append(std::min(list.size(), mostTickets), position);
  return tickets.empty() ? "" : choices.among(lists[choices.among(tickets)]);
}

Generated generateKernel(const Grammar &grammar, MLIRContext &context,
                         Choices &choices, const Profile &profile,
                         StringRef op) {
  Generated generated{ModuleOp::create(UnknownLoc::get(&context))};
  generated.error = findObstacle(grammar, profile);
  if (generated.error.empty() && !op.empty() && !grammar.kernels().find(op))
    generated.error = ("there is no kernel around '" + op + "'").str();
  if (!generated.error.empty())
    return generated;
  grammar.loadDialects(context);
  for (StringRef dialect : llvm::make_first_range(grammar.kernels().dialects()))
    context.getOrLoadDialect(dialect);

  // The verifier turns attempts down, which is no error and must be cheap.
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  llvm::scope_exit restore([&, was = context.shouldPrintOpOnDiagnostic()] {
    context.printOpOnDiagnostic(was);
  });
  context.printOpOnDiagnostic(false);

  constexpr unsigned triesOfOp = 6, tries = 10;
  for (unsigned tried = 0; tried < tries; ++tried) {
    StringRef name = op;
    if (op.empty() || tried >= triesOfOp)
      name = drawName(grammar, profile, choices);
    gen::KernelWriter writer(grammar, profile, *generated.module, choices);
    if (writer.write(name))
      break;
    generated.module = ModuleOp::create(UnknownLoc::get(&context));
  }
  return generated;
}

} // namespace assay
