#include "assay/Registration/Registration.h"
#include "Expect.h"

using namespace assay;
using namespace mlir;

namespace released {

static void runRegistrationProgram() {
  DialectRegistry registry;
  assay::registerDialects(registry);
  MLIRContext own(registry);
  for (const char *name : {"linalg", "llvm", "tosa", "stablehlo", "mhlo"})
    EXPECT(own.getOrLoadDialect(name));
  assay::registerPasses();
  assay::registerPasses();
  EXPECT(isRegistered("cse") && isRegistered("assay-dps-wrap"));
}

static const Main mainOfRegistration(runRegistrationProgram);

} // namespace released
