#ifndef ASSAY_FUZZ_HARNESS_SESSION_H
#define ASSAY_FUZZ_HARNESS_SESSION_H

#include "Harness.h"
#include "assay/Execute/Environment.h"
#include "assay/Registry/Registry.h"

namespace assay::fuzz {

/// What lasts from one input to the next.
class Session {
public:
  Session();

  /// The context for the next input. It is replaced now and then, since it
  /// keeps every type and attribute for ever.
  mlir::MLIRContext &nextContext();

  Registry registry;
  Environment environment = Environment::of(registry);

private:
  std::unique_ptr<mlir::MLIRContext> context;
  unsigned inputs = 0;
};

/// Prints `message` and aborts, so that libFuzzer keeps the input.
[[noreturn]] void fail(const llvm::Twine &message);

Harness targetHarness(Session &session, const Target &target);
Harness pipelineHarness(Session &session);

void testText(Session &session, llvm::StringRef input);
void testSyntax(Session &session, llvm::StringRef input);
void testHeader(Session &session, llvm::StringRef input);

} // namespace assay::fuzz

#endif // ASSAY_FUZZ_HARNESS_SESSION_H
