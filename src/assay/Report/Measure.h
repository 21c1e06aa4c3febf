// Measuring time and memory, for `assay bench` and for bench/.

#ifndef ASSAY_REPORT_MEASURE_H
#define ASSAY_REPORT_MEASURE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Pass/PassManager.h"

#include <ctime>

namespace assay::report {

double readClock(clockid_t clock);

/// How far this process's resident memory rises while `work` runs.
double peakBytes(llvm::function_ref<void()> work);

/// A fixed piece of upstream's work, as a unit of time that follows the
/// machine. Where a core is shared, even processor time doubles for seconds on
/// end, and the calibration loop's doubles with it.
///
/// Histories hold times in this unit, so a change to it needs a new `counter`.
class Calibration {
public:
  /// The field of a repetition that gives its calibrated time. Histories
  /// store it under this name.
  static constexpr llvm::StringLiteral counter = "yardsticks";

  Calibration();

  /// Call this just before a series of timings.
  void start();
  /// Call this just after each timing. Gives the processor time of a
  /// calibration loop while that ran, from samples on both sides of it.
  double during(double seconds);

private:
  double sample(double seconds);
  void runOnce();

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::PassManager passes{&context};
  double previous = 0;
};

} // namespace assay::report

#endif // ASSAY_REPORT_MEASURE_H
