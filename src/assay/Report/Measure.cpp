#include "assay/Report/Measure.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fstream>
#include <malloc.h>

using namespace mlir;

namespace assay::report {

double readClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static double residentHighWaterMark() {
  auto status = llvm::MemoryBuffer::getFileAsStream("/proc/self/status");
  uint64_t kibibytes = 0;
  if (status) {
    StringRef rest = (*status)->getBuffer().split("VmHWM:").second.ltrim();
    rest.consumeInteger(10, kibibytes);
  }
  return kibibytes * 1024.0;
}

double peakBytes(function_ref<void()> work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5; // Resets the high-water mark.
  double before = residentHighWaterMark();
  work();
  return std::max(residentHighWaterMark() - before, 0.0);
}

/// Cloning alone would not do: a shared core slows it by 1.6 times where it
/// slows passes by 1.9. So this is folded, matched and simplified as well.
constexpr StringLiteral calibrationText = R"(
  func.func @f(%a: i32, %b: i32, %p: i1) -> (i32, i64) {
    %zero = arith.constant 0 : i32
    %two = arith.constant 2 : i32
    %three = arith.constant 3 : i32
    %0 = arith.addi %a, %two : i32
    %1 = arith.addi %0, %three : i32
    %2 = arith.muli %1, %b : i32
    %3 = arith.muli %1, %b : i32
    %4 = arith.subi %two, %3 : i32
    %5 = arith.xori %4, %zero : i32
    %6 = arith.cmpi slt, %three, %5 : i32
    %7 = arith.andi %6, %p : i1
    %8 = arith.select %7, %2, %5 : i32
    %9 = arith.trunci %8 : i32 to i8
    %10 = arith.extsi %9 : i8 to i16
    %11 = arith.extsi %10 : i16 to i64
    %12 = arith.shli %three, %two : i32
    %13:2 = call @f(%8, %12, %7) : (i32, i32, i1) -> (i32, i64)
    return %13#0, %11 : i32, i64
  })";

Calibration::Calibration() {
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  module = parseSourceString<ModuleOp>(calibrationText, &context);
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createCSEPass());
  runOnce();
}

void Calibration::runOnce() {
  OwningOpRef<ModuleOp> copy = module->clone();
  (void)passes.run(*copy);
}

/// The mean time of as many runs as fill `seconds`.
double Calibration::sample(double seconds) {
  // Untimed, so that it does not matter what the work left in the caches.
  runOnce();
  double begin = readClock(CLOCK_THREAD_CPUTIME_ID);
  double spent = 0;
  int runs = 0;
  for (; runs < 2 || spent < seconds; ++runs) {
    runOnce();
    spent = readClock(CLOCK_THREAD_CPUTIME_ID) - begin;
  }
  return spent / runs;
}

void Calibration::start() { previous = sample(0.002); }

double Calibration::during(double seconds) {
  double next = sample(std::min(seconds / 4, 0.01));
  return (std::exchange(previous, next) + next) / 2;
}

} // namespace assay::report
