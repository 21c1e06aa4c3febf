#include "released/ProcessRegistry.h"

#include "assay/Dialects/Dialects.h"
#include "assay/Registration/StockPasses.h"
#include "assay/Targets/Targets.h"

namespace assay {

Registry &processRegistry() {
  static Registry registry = [] {
    Registry builtIn;
    addStockPasses(builtIn.facts());
    dialects::addAll(builtIn);
    return builtIn;
  }();
  return registry;
}

Semantics &Semantics::global() { return processRegistry().semantics(); }

Program::Program() : Program(Semantics::global()) {}

std::deque<Target> &targets() { return processRegistry().targets(); }

void registerTargets() { addTargets(processRegistry()); }

} // namespace assay
