#include "Session.h"

#include "assay/Registration/Registration.h"

#include <cstdlib>

using namespace mlir;

namespace assay::fuzz {

Session::Session() {
  addBuiltIns(registry);
  registerDialects(registry.dialects());
  registerPasses();
}

MLIRContext &Session::nextContext() {
  constexpr unsigned inputsPerContext = 2000;
  if (inputs++ % inputsPerContext == 0)
    context = environment.makeContext();
  return *context;
}

void fail(const Twine &message) {
  llvm::errs() << "\n" << message << "\n";
  std::abort();
}

Harness makeHarness(std::string_view name) {
  // Never destroyed: its context must not outlive MLIR's own statics.
  static Session &session = *new Session;
  if (const Target *target = findTarget(session.registry, name))
    return targetHarness(session, *target);
  if (name == "pipeline")
    return pipelineHarness(session);
  for (auto [known, test] : {std::pair("text", &testText),
                             {"syntax", &testSyntax},
                             {"header", &testHeader}})
    if (name == known)
      return {[test](StringRef input) {
        test(session, input);
        return Admission::Keep;
      }};
  fail("there is no harness called " + StringRef(name));
}

} // namespace assay::fuzz
