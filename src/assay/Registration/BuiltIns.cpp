#include "assay/Dialects/Dialects.h"
#include "assay/Registration/Registration.h"
#include "assay/Registration/StockPasses.h"
#include "assay/Targets/Targets.h"

void assay::addBuiltIns(Registry &registry) {
  addStockPasses(registry.facts());
  dialects::addAll(registry);
  addTargets(registry);
}
