// What a user of a core sees after upstream's bufferization and lowering.

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "props/Support/Testing.h"
#include "llvm/Support/TargetSelect.h"

#include <array>

using namespace mlir;
using namespace assay::test;

static constexpr const char *filler = R"(
  func.func @fill(%x: i64) -> tensor<4xi64> attributes {llvm.emit_c_interface} {
    %c2 = arith.constant 2 : index
    %k = arith.constant 9 : i64
    %e = tensor.empty() : tensor<4xi64>
    %f = linalg.fill ins(%x : i64) outs(%e : tensor<4xi64>) -> tensor<4xi64>
    %r = tensor.insert %k into %f[%c2] : tensor<4xi64>
    return %r : tensor<4xi64>
  })";

static OwningOpRef<ModuleOp> bufferize(StringRef text) {
  auto module = parse(text);
  REQUIRE(transform(*module, "assay-dps-wrap,eliminate-empty-tensors,"
                             "one-shot-bufferize,canonicalize")
              .succeeded);
  return module;
}

TEST_CASE("a core that fills an empty tensor neither allocates nor copies") {
  auto module = bufferize(GENERATE(
      std::string(filler), readProjectFile("corpus/dps/later-block.mlir")));
  std::string core = print(module->lookupSymbol("__dps_fill"));
  CHECK_THAT(core, contains("linalg.fill"));
  CHECK_THAT(core, !contains("alloc"));
  CHECK_THAT(core, !contains("copy"));
}

TEST_CASE("C calls a core with its own buffer") {
  auto module = bufferize(filler);
  REQUIRE(transform(*module, "convert-linalg-to-loops,convert-scf-to-cf,"
                             "convert-to-llvm,reconcile-unrealized-casts")
              .succeeded);
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto engine = ExecutionEngine::create(*module);
  REQUIRE(static_cast<bool>(engine));
  auto address = (*engine)->lookup("_mlir_ciface___dps_fill");
  REQUIRE(static_cast<bool>(address));

  struct Descriptor {
    int64_t *allocated, *aligned;
    int64_t offset, size, stride;
  };
  std::array<int64_t, 5> buffer = {-1, -1, -1, -1, -1};
  Descriptor out = {buffer.data(), buffer.data(), 0, 4, 1};
  // Code from the JIT has no type signature for UBSan's check of a call.
  auto call = [&]() __attribute__((no_sanitize("function"))) {
    reinterpret_cast<void (*)(int64_t, Descriptor *)>(*address)(7, &out);
  };
  call();
  CHECK(buffer == std::array<int64_t, 5>{7, 7, 9, 7, -1});
}
