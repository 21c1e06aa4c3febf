// Timing pipelines, keeping their history, and judging and showing it. Each
// command writes results to `out` and everything else to `err`, and returns an
// exit status: 0 nothing wrong, 1 a finding, 2 bad usage or unreadable input.

#ifndef ASSAY_REPORT_COMMANDS_H
#define ASSAY_REPORT_COMMANDS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <string>
#include <vector>

namespace assay::report {

struct Workload {
  std::string name;
  /// Gives a module that grows linearly with `size`, or null after reporting an
  /// error.
  std::function<mlir::OwningOpRef<mlir::ModuleOp>(int64_t size)> make;
};

/// The contents of `module`, `copies` times over. Definitions are renamed, and
/// each copy refers to its own; declarations are shared.
mlir::OwningOpRef<mlir::ModuleOp> replicate(mlir::ModuleOp module,
                                            int64_t copies);

/// `module` with only the first 1/`divisor` of its functions' bodies. Those of
/// the others that are still used become declarations.
mlir::OwningOpRef<mlir::ModuleOp> cutDown(mlir::ModuleOp module,
                                          int64_t divisor);

struct BenchOptions {
  /// `builtin.module(...)`, or what would stand between its parentheses.
  std::string pipeline;
  std::vector<Workload> workloads;
  /// If empty, sizes double from 1 until a run takes `maxSeconds` or a module
  /// has `maxOps`, and there are at least three. Where size 1 is already that
  /// slow, parts of it are timed instead.
  std::vector<int64_t> sizes;
  double maxSeconds = 0.5;
  int64_t maxOps = 50000;
  unsigned repetitions = 3;
  /// Makes superlinear growth a finding rather than a warning.
  bool failOnSuperlinear = false;
  /// Told the name of each pass as it starts.
  std::function<void(llvm::StringRef)> beforePass;
};

/// Times each pass, and prints Google Benchmark JSON with the names
/// WORKLOAD/PASS/SIZE. Turns off threading in `context`, the workloads' own.
/// With `failOnSuperlinear`, returns 3 if no growth could be told.
int bench(const BenchOptions &options, mlir::MLIRContext &context,
          llvm::raw_ostream &out, llvm::raw_ostream &err);

struct RecordOptions {
  /// A file of Google Benchmark JSON, or a campaign's folder. It may be empty
  /// if there are `scores`.
  std::string results;
  std::string history;
  std::string commit;
  /// By default, this machine's processor and number of threads.
  std::string machine;
  /// Each is BENCHMARK=FILE, where callgrind wrote the file.
  std::vector<std::string> callgrind;
  /// The regular expression that chose the run's benchmarks. Those that it does
  /// not match are then not missing.
  std::string filter = {};
  /// When the commit was made, in ISO 8601. By default git is asked.
  std::string commitDate = {};
  /// Each is NAME=FOUND/TOTAL.
  std::vector<std::string> scores = {};
  /// For a campaign: the files of earlier findings that no longer reproduce.
  std::vector<std::string> fixed = {};
};

/// Adds a run, a campaign or scores to a history folder, and prints the path of
/// each.
int record(const RecordOptions &options, llvm::raw_ostream &out,
           llvm::raw_ostream &err);

/// What counts as a regression.
struct Thresholds {
  /// The slowdown that matters, as a fraction.
  double time = 0.10;
  double instructions = 0.02;
  /// The significance level, which a slowdown in time must reach as well.
  double alpha = 0.02;
};

struct GateOptions {
  std::string run;
  /// Files or history folders. The baseline is their latest runs from the same
  /// machine that had not regressed, or that have been accepted.
  std::vector<std::string> baseline;
  Thresholds thresholds;
  /// Accepts another machine's run, and compares no plain times with it.
  bool acrossMachines = false;
  /// Returns 3 if a benchmark is missing or could not be judged.
  bool strict = false;
};

/// Compares a run with its baseline. A regression is a finding.
int gate(const GateOptions &options, llvm::raw_ostream &out,
         llvm::raw_ostream &err);

struct LatestRunOptions {
  /// Files or history folders, of which the latest run is taken.
  std::vector<std::string> paths;
};

/// Prints a Markdown table of each benchmark beside its peers.
int ratios(const LatestRunOptions &options, llvm::raw_ostream &out,
           llvm::raw_ostream &err);

/// Prints a Markdown table of what ten times the size costs each benchmark.
int growth(const LatestRunOptions &options, llvm::raw_ostream &out,
           llvm::raw_ostream &err);

/// Prints a run in LNT's report format 2.
int lnt(const LatestRunOptions &options, llvm::raw_ostream &out,
        llvm::raw_ostream &err);

struct ReportOptions {
  /// Runs, history folders and campaign folders, or folders of those.
  std::vector<std::string> paths;
  std::string outputFolder;
};

/// Writes a self-contained index.html, and prints its path. What the page shows
/// does not affect the status.
int report(const ReportOptions &options, llvm::raw_ostream &out,
           llvm::raw_ostream &err);

} // namespace assay::report

#endif // ASSAY_REPORT_COMMANDS_H
