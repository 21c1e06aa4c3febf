// Lowered programs under the JIT: alone, and linked with upstream's output.

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "props/Lowering/Jit.h"
#include "props/Support/Testing.h"

#include <filesystem>

using namespace mlir;
using namespace assay::test;

static OwningOpRef<ModuleOp> lower(StringRef text, StringRef pipeline) {
  OwningOpRef<ModuleOp> module = parse(text);
  Transformed result = transform(*module, pipeline);
  INFO(result.diagnostics);
  REQUIRE(result.succeeded);
  module->walk([&](Operation *op) {
    if (op != *module && !isa<LLVM::LLVMDialect>(op->getDialect()))
      FAIL("left behind: " << op->getName().getStringRef().str());
  });
  return module;
}

TEST_CASE("the corpus gives its results under every option") {
  std::string option = GENERATE("", "use-aligned-alloc=true",
                                "emit-c-interface=true", "index-bitwidth=32");
  unsigned programs = 0;
  for (const auto &file : std::filesystem::directory_iterator(
           ASSAY_SOURCE_DIR "/corpus/lowering")) {
    std::string name = file.path().filename();
    std::string text = readProjectFile("corpus/lowering/" + name);
    if (!StringRef(text).contains("// EXPECT: pass") ||
        !StringRef(text).contains("func.func @main()") ||
        (option == "index-bitwidth=32" && StringRef(name).contains("32-bits")))
      continue;
    INFO(name << " " << option);
    int64_t expected = 0;
    REQUIRE(!StringRef(text)
                 .split("// RESULT: ")
                 .second.consumeInteger(10, expected));
    CHECK(runMain(*lower(text, "assay-lower-to-llvm{" + option + "}")) ==
          expected);
    ++programs;
  }
  CHECK(programs > 10);
}

TEST_CASE("complex numbers are lowered") {
  CHECK(runMain(*lower(R"(
    func.func @main() -> i64 {
      %z = complex.constant [3.0, 4.0] : complex<f64>
      %minus = complex.neg %z : complex<f64>
      %im = complex.im %minus : complex<f64>
      %r = arith.fptosi %im : f64 to i64
      return %r : i64
    })",
                       "assay-lower-to-llvm")) == -4);
}

static constexpr StringLiteral calleeText = R"(
  !strided = memref<?x?xi64, strided<[?, ?], offset: ?>>
  func.func @callee(%s: !strided, %u: memref<*xi64>, %i: index)
      -> (memref<*xi64>, i64, memref<?xi64>) attributes {ATTRIBUTES} {
    %c1 = arith.constant 1 : index
    %x = memref.load %s[%i, %c1] : !strided
    %n = memref.dim %u, %c1 : memref<*xi64>
    %fresh = memref.alloc(%n) {alignment = 64} : memref<?xi64>
    memref.store %x, %fresh[%i] : memref<?xi64>
    return %u, %x, %fresh : memref<*xi64>, i64, memref<?xi64>
  })";

static constexpr StringLiteral callerText = R"(
  !strided = memref<?x?xi64, strided<[?, ?], offset: ?>>
  memref.global "private" constant @data : memref<2x4xi64> =
      dense<[[1, 2, 3, 4], [5, 6, 7, 8]]>
  func.func private @callee(!strided, memref<*xi64>, index)
      -> (memref<*xi64>, i64, memref<?xi64>) attributes {ATTRIBUTES}
  func.func @main() -> i64 {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %g = memref.get_global @data : memref<2x4xi64>
    %t = memref.reinterpret_cast %g to offset: [1], sizes: [3, 2], strides: [1, 4]
        : memref<2x4xi64> to memref<3x2xi64, strided<[1, 4], offset: 1>>
    %s = memref.cast %t : memref<3x2xi64, strided<[1, 4], offset: 1>> to !strided
    %u = memref.cast %g : memref<2x4xi64> to memref<*xi64>
    %r:3 = call @callee(%s, %u, %c2)
        : (!strided, memref<*xi64>, index) -> (memref<*xi64>, i64, memref<?xi64>)
    %back = memref.cast %r#0 : memref<*xi64> to memref<?x?xi64>
    %seven = memref.load %back[%c1, %c2] : memref<?x?xi64>
    %eight = memref.load %r#2[%c2] : memref<?xi64>
    memref.dealloc %r#2 : memref<?xi64>
    %product = arith.muli %seven, %eight : i64
    %sum = arith.addi %product, %r#1 : i64
    return %sum : i64
  })";

/// Moves the functions of `library` into `program`, as a linker would.
static void link(ModuleOp program, ModuleOp library) {
  SymbolTable symbols(program);
  for (auto function :
       llvm::make_early_inc_range(library.getOps<LLVM::LLVMFuncOp>())) {
    auto present = symbols.lookup<LLVM::LLVMFuncOp>(function.getName());
    if (present && function.isExternal())
      continue;
    if (present && present.isExternal()) {
      REQUIRE(present.getFunctionType() == function.getFunctionType());
      symbols.erase(present);
    } else if (present) {
      // The caller's private forwarder has the name of the real function.
      REQUIRE(succeeded(SymbolTable(library).rename(function, "real")));
    }
    function->remove();
    symbols.insert(function);
  }
}

TEST_CASE("our code and upstream's call each other") {
  std::string ours = "assay-lower-to-llvm";
  std::string theirs = "convert-to-llvm,reconcile-unrealized-casts";
  bool weCall = GENERATE(true, false);
  std::string attributes = GENERATE("", "llvm.emit_c_interface");
  CAPTURE(weCall, attributes);
  auto withAttributes = [&](StringRef text) {
    auto [head, tail] = text.split("ATTRIBUTES");
    return (head + attributes + tail).str();
  };
  auto caller = lower(withAttributes(callerText), weCall ? ours : theirs);
  auto callee = lower(withAttributes(calleeText), weCall ? theirs : ours);
  link(*caller, *callee);
  CHECK(runMain(*caller) == 7 * 8 + 8);
}
