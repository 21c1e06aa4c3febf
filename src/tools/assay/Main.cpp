// The commands are in assay/Driver, so that users' own drivers have them too.

#include "assay/Driver/Driver.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  return assay::runAssay(argc, argv, registry);
}
