#include "assay/Driver/Commands.h"
#include "assay/Generator/KernelRules.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

static int listFeatures(Invocation &call) {
  if (auto status = call.parse(0, 0))
    return *status;
  const Grammar &grammar = call.registry.grammar();
  outs() << describeFeatures(grammar)
         << "\n| Dialect | Kernels are drawn around |\n|---|---|\n";
  for (auto [dialect, names] : grammar.kernels().dialects()) {
    for (std::string &name : names)
      name.erase(0, dialect.size() + 1);
    sort(names);
    outs() << "| `" << dialect << "` | `" << join(names, "`, `") << "` |\n";
  }
  return Clean;
}

const Command featuresCommand = {
    "features", "",
    "Lists the features, dialects and ops for --enable and --disable.",
    "assay features", listFeatures};

} // namespace assay
