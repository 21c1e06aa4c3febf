// Benchmarks are named SUBJECT/VARIANT/SIZE. The variant `assay` is ours; any
// other variant of the same subject and size is its peer, and reports show the
// two as a ratio.

#ifndef ASSAY_BENCH_HARNESS_H
#define ASSAY_BENCH_HARNESS_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace assay::report {
class Calibration;
} // namespace assay::report

namespace assay::bench {

/// A single-threaded context that knows every dialect.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// Times the iterations of one repetition, in seconds and in calibrated time.
class Meter {
public:
  Meter(benchmark::State &state, int64_t size);
  ~Meter();

  /// Runs `work` untimed, which warms it up, and reports its `peak_bytes`.
  void weigh(llvm::function_ref<void()> work);
  /// One iteration. `prepare` is not timed. The manual time is processor time,
  /// with that of the processes that `work` starts and ends.
  void time(llvm::function_ref<void()> work,
            llvm::function_ref<void()> prepare = {});
  /// Reports `ops/s`, given what one iteration gets through.
  void countOps(double ops);

  benchmark::State &state;
  const int64_t size;
  /// For each iteration so far.
  std::vector<double> calibrated;

private:
  /// Each repetition has its own, so that none has luck with its addresses for
  /// a whole run.
  std::unique_ptr<report::Calibration> calibration;
};

/// Registers `body` at each size, with fitted complexity. If the environment's
/// ASSAY_BENCH_SLOWED is a regular expression that matches `name`, the meter's
/// size is a fifth larger than it is said to be: a slowdown to try the gate on.
benchmark::internal::Benchmark *add(const std::string &name,
                                    std::function<void(Meter &)> body,
                                    const std::vector<int64_t> &sizes);

/// Gives the text of a module that grows linearly with the size.
using Workload = std::string (*)(int64_t size);

/// Times `pipeline`, a comma-separated list of passes, on each size of a
/// workload. Parsing, cloning and verifying are not timed. Counters: `ops/s`
/// (of the input), `ops_out`, and `peak_bytes` above the input's own memory.
benchmark::internal::Benchmark *addPipeline(const std::string &name,
                                            Workload workload,
                                            const std::string &pipeline,
                                            const std::vector<int64_t> &sizes);

/// Times parsing a workload: the baseline where no peer is installed.
void addParser(const std::string &name, Workload workload,
               const std::vector<int64_t> &sizes);

/// A static one of these adds a file's benchmarks when the program starts.
struct Registration {
  explicit Registration(void (*add)()) { add(); }
};

} // namespace assay::bench

#endif // ASSAY_BENCH_HARNESS_H
