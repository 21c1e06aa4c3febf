// Benchmarks are named SUBJECT/VARIANT/SIZE. The variant `assay` is ours; any
// other variant of the same subject and size is its peer, and reports show the
// two as a ratio.

#ifndef ASSAY_BENCH_HARNESS_H
#define ASSAY_BENCH_HARNESS_H

#include "mlir/IR/MLIRContext.h"

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>
#include <string>

namespace assay::bench {

/// A single-threaded context that knows every dialect.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// Gives the text of a module that grows linearly with the size.
using Workload = std::string (*)(int64_t size);

/// Times `pipeline`, a comma-separated list of passes, on each size of a
/// workload. Parsing, cloning and verifying are not timed. Counters: `ops/s`
/// (of the input), `ops_out`, and `peak_bytes` above the input's own memory.
void addPipeline(const std::string &name, Workload workload,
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
