#include "assay/Registration/Registration.h"

#include <benchmark/benchmark.h>

int main(int argc, char **argv) {
  assay::registerPasses();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
