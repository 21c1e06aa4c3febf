#include "assay/Registry/Registry.h"

#include "assay/Prove/Prove.h"
#include "assay/Registry/Schedules.h"
#include "assay/Terms/TermTable.h"

using namespace mlir;

namespace assay {

struct Registry::Tables {
  Semantics semantics;
  TermTable terms;
  Grammar grammar;
  Facts facts;
  Schedules schedules;
  std::deque<Target> targets;
  DialectRegistry dialects;
  std::vector<std::string> preloaded;
};

Registry::Registry() : tables(std::make_unique<Tables>()) {}
Registry::Registry(Registry &&) noexcept = default;
Registry::~Registry() = default;

Semantics &Registry::semantics() { return tables->semantics; }
const Semantics &Registry::semantics() const { return tables->semantics; }
TermTable &Registry::terms() { return tables->terms; }
const TermTable &Registry::terms() const { return tables->terms; }
Grammar &Registry::grammar() { return tables->grammar; }
const Grammar &Registry::grammar() const { return tables->grammar; }
Facts &Registry::facts() { return tables->facts; }
const Facts &Registry::facts() const { return tables->facts; }
Schedules &Registry::schedules() { return tables->schedules; }
const Schedules &Registry::schedules() const { return tables->schedules; }
std::deque<Target> &Registry::targets() { return tables->targets; }
const std::deque<Target> &Registry::targets() const { return tables->targets; }
DialectRegistry &Registry::dialects() { return tables->dialects; }
const DialectRegistry &Registry::dialects() const { return tables->dialects; }

Oracle Registry::oracle() const {
  return {semantics(), facts(), proverWith(terms())};
}

void Registry::preload(StringRef dialect) {
  tables->preloaded.push_back(dialect.str());
}

void Registry::loadDialects(MLIRContext &context) const {
  for (const std::string &dialect : tables->preloaded)
    context.getOrLoadDialect(dialect);
}

} // namespace assay
