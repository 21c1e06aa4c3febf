// The commands are in assay/Driver, so that users' own drivers have them too.

#include "assay/Driver/Driver.h"
#include "assay/Registration/Registration.h"
#include "assay/Registry/Registry.h"

int main(int argc, char **argv) {
  assay::Registry registry;
  assay::addBuiltIns(registry);
  return assay::runAssay(argc, argv, registry);
}
