// The speed of the code that is emitted, beside upstream's, both at -O2.

#include "bench/Harness.h"
#include "mlir/ExecutionEngine/CRunnerUtils.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <array>
#include <map>

using namespace mlir;

namespace assay::bench {
namespace {

/// The body of a function that reads `%a` and `%b` and writes `%c`, each of
/// `%n` by `%n` elements.
struct Kernel {
  const char *name;
  const char *body;
};

const Kernel kernels[] = {
    {"matmul", R"(
      affine.for %i = 0 to %n {
        affine.for %k = 0 to %n {
          affine.for %j = 0 to %n {
            %x = affine.load %a[%i, %k] : !m
            %y = affine.load %b[%k, %j] : !m
            %z = affine.load %c[%i, %j] : !m
            %product = arith.muli %x, %y : i32
            %sum = arith.addi %z, %product : i32
            affine.store %sum, %c[%i, %j] : !m
          }
        }
      })"},
    {"stencil", R"(
      affine.for %i = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
        affine.for %j = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
          %up = affine.load %a[%i - 1, %j] : !m
          %down = affine.load %a[%i + 1, %j] : !m
          %left = affine.load %a[%i, %j - 1] : !m
          %right = affine.load %a[%i, %j + 1] : !m
          %vertical = arith.addi %up, %down : i32
          %horizontal = arith.addi %left, %right : i32
          %sum = arith.addi %vertical, %horizontal : i32
          affine.store %sum, %c[%i, %j] : !m
        }
      })"},
    {"tiled-transpose", R"(
      affine.for %ti = 0 to %n step 16 {
        affine.for %tj = 0 to %n step 16 {
          affine.for %i = #same(%ti) to min #tileEnd(%ti)[%n] {
            affine.for %j = #same(%tj) to min #tileEnd(%tj)[%n] {
              %x = affine.load %a[%j, %i] : !m
              affine.store %x, %c[%i, %j] : !m
            }
          }
        }
      })"},
    {"strided-sum", R"(
      scf.for %i = %c0 to %n step %c1 {
        %row = memref.subview %a[%i, 0] [1, %n] [1, 1] : !m to !row
        %start = memref.load %b[%i, %c0] : !m
        %total = scf.for %j = %c0 to %n step %c2 iter_args(%s = %start) -> i32 {
          %x = memref.load %row[%j] : !row
          %sum = arith.addi %s, %x : i32
          scf.yield %sum : i32
        }
        memref.store %total, %c[%i, %c0] : !m
      })"},
    {"resample", R"(
      affine.for %i = 0 to %n {
        affine.for %j = 0 to %n {
          %x = affine.load %a[%i floordiv 3, %j floordiv 3] : !m
          %y = affine.load %b[%i mod 4, %j mod 4] : !m
          %sum = arith.addi %x, %y : i32
          affine.store %sum, %c[%i, %j] : !m
        }
      })"},
    {"vector-overhang", R"(
      %pad = arith.constant 0 : i32
      affine.for %i = 0 to %n {
        affine.for %j = 0 to %n step 16 {
          %x = vector.transfer_read %a[%i, %j], %pad : !m, vector<16xi32>
          %y = vector.transfer_read %b[%i, %j], %pad : !m, vector<16xi32>
          %sum = arith.addi %x, %y : vector<16xi32>
          vector.transfer_write %sum, %c[%i, %j] : vector<16xi32>, !m
        }
      })"},
    {"vector-matmul", R"(
      %pad = arith.constant 0 : i32
      %zero = arith.constant dense<0> : vector<4x8xi32>
      affine.for %i = 0 to %n step 4 {
        affine.for %j = 0 to %n step 8 {
          %tile = affine.for %k = 0 to %n step 4 iter_args(%s = %zero) -> vector<4x8xi32> {
            %x = vector.transfer_read %a[%i, %k], %pad {in_bounds = [true, true]} : !m, vector<4x4xi32>
            %y = vector.transfer_read %b[%k, %j], %pad {in_bounds = [true, true]} : !m, vector<4x8xi32>
            %t = vector.contract {
              indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                               affine_map<(i, j, k) -> (i, j)>],
              iterator_types = ["parallel", "parallel", "reduction"]}
              %x, %y, %s : vector<4x4xi32>, vector<4x8xi32> into vector<4x8xi32>
            affine.yield %t : vector<4x8xi32>
          }
          vector.transfer_write %tile, %c[%i, %j] {in_bounds = [true, true]} : vector<4x8xi32>, !m
        }
      })"},
    {"vector-transpose", R"(
      %pad = arith.constant 0 : i32
      affine.for %i = 0 to %n step 8 {
        affine.for %j = 0 to %n step 8 {
          %x = vector.transfer_read %a[%j, %i], %pad {in_bounds = [true, true]} : !m, vector<8x8xi32>
          %t = vector.transpose %x, [1, 0] : vector<8x8xi32> to vector<8x8xi32>
          vector.transfer_write %t, %c[%i, %j] {in_bounds = [true, true]} : vector<8x8xi32>, !m
        }
      })"},
};

constexpr const char *ours = "assay-lower-to-llvm";
constexpr const char *theirs =
    "convert-vector-to-scf{full-unroll},expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm{vector-contract-lowering="
    "outerproduct},convert-to-llvm,"
    "reconcile-unrealized-casts";

std::string makeModule(const Kernel &kernel) {
  return std::string(R"(
    !m = memref<?x?xi32>
    !row = memref<?xi32, strided<[1], offset: ?>>
    #same = affine_map<(i) -> (i)>
    #tileEnd = affine_map<(i)[n] -> (i + 16, n)>
    func.func @kernel(%a: !m, %b: !m, %c: !m, %n: index)
        attributes {llvm.emit_c_interface} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index)") +
         kernel.body + "\nreturn }";
}

/// Null if any step fails.
std::unique_ptr<ExecutionEngine> compile(const Kernel &kernel,
                                         StringRef pipeline) {
  auto context = makeContext();
  auto module = parseSourceString<ModuleOp>(makeModule(kernel), context.get());
  PassManager passes(context.get());
  if (!module || failed(parsePassPipeline(pipeline, passes)) ||
      failed(passes.run(*module)))
    return nullptr;
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto machine = llvm::cantFail(
      llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost())
          .createTargetMachine());
  auto optimize = makeOptimizingTransformer(2, 0, machine.get());
  ExecutionEngineOptions options;
  options.transformer = optimize;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::Default;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  return llvm::expectedToStdOptional(ExecutionEngine::create(*module, options))
      .value_or(nullptr);
}

/// Small enough for the cache, so that the instructions decide.
constexpr int64_t size = 120;

/// Aligned to a page, so that both variants meet the same cache lines.
struct alignas(4096) Operands {
  using Matrix = StridedMemRefType<int32_t, 2>;
  using Function = void (*)(Matrix *, Matrix *, Matrix *, int64_t);

  Operands() {
    for (auto [position, element] : llvm::enumerate(elements))
      element = int32_t(position % 251);
  }

  Matrix getMatrix(int64_t number) {
    int32_t *data = &elements[number * size * size];
    return {data, data, 0, {size, size}, {size, 1}};
  }

  void passTo(Function function) {
    Matrix a = getMatrix(0), b = getMatrix(1), c = getMatrix(2);
    function(&a, &b, &c, size);
  }

  std::array<int32_t, 3 * size * size> elements;
};

/// Compiles each variant once for all repetitions. Null if that fails.
Operands::Function getEntry(const Kernel &kernel, bool isOurs) {
  // Never destroyed: at exit, LLVM's own state may have gone first.
  static auto *engines = new std::map<std::pair<const Kernel *, bool>,
                                      std::unique_ptr<ExecutionEngine>>;
  std::unique_ptr<ExecutionEngine> &engine = (*engines)[{&kernel, isOurs}];
  if (!engine)
    engine = compile(kernel, isOurs ? ours : theirs);
  return reinterpret_cast<Operands::Function>(
      engine ? llvm::cantFail(engine->lookup("_mlir_ciface_kernel")) : nullptr);
}

void timeKernel(benchmark::State &state, const Kernel *kernel, bool isOurs) {
  Operands::Function run = getEntry(*kernel, isOurs);
  Operands::Function other = getEntry(*kernel, !isOurs);
  if (!run || !other)
    return state.SkipWithError("the kernel does not compile");
  Operands operands, expected;
  operands.passTo(run);
  expected.passTo(other);
  if (operands.elements != expected.elements)
    return state.SkipWithError("the two lowerings disagree");
  for (auto iteration : state)
    operands.passTo(run);
}

const Registration registration([] {
  for (const Kernel &kernel : kernels)
    for (bool isOurs : {true, false}) {
      std::string name = llvm::formatv("lowered-{0}/{1}", kernel.name,
                                       isOurs ? "assay" : "upstream");
      benchmark::RegisterBenchmark(name.c_str(), timeKernel, &kernel, isOurs)
          ->Arg(size)
          ->Unit(benchmark::kMicrosecond);
    }
});

} // namespace
} // namespace assay::bench
