#include "assay/Driver/Commands.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

static int listOps(Invocation &call) {
  if (auto status = call.parse(0, 0))
    return *status;
  std::map<std::string, std::vector<std::string>> dialects;
  for (StringRef name : call.registry.semantics().names())
    dialects[name.split('.').first.str()].push_back(
        name.split('.').second.str());
  outs() << "| Dialect | Ops |\n|---|---|\n";
  for (const auto &[dialect, ops] : dialects)
    outs() << "| `" << dialect << "` | `" << join(ops, "`, `") << "` |\n";
  return Clean;
}

const Command opsCommand = {"ops", "",
                            "Lists the ops that the interpreter knows.",
                            "assay ops", listOps};

} // namespace assay
