// The rules as patterns of a user's own conversion.

#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "props/Lowering/Jit.h"
#include "props/Lowering/LowerWith.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

TEST_CASE("the rules serve as patterns in an ordinary conversion") {
  OwningOpRef<ModuleOp> module = parse(R"(
    memref.global "private" @data : memref<2x2xi64> = dense<[[1, 2], [3, 4]]>
    func.func @main() -> i64 {
      %c0 = arith.constant 0 : index
      %g = memref.get_global @data : memref<2x2xi64>
      %t = memref.transpose %g (i, j) -> (j, i) : memref<2x2xi64> to memref<2x2xi64, strided<[1, 2]>>
      %m = memref.alloc() : memref<2x2xi64>
      memref.copy %t, %m : memref<2x2xi64, strided<[1, 2]>> to memref<2x2xi64>
      %v = vector.load %m[%c0, %c0] : memref<2x2xi64>, vector<2xi64>
      %p = math.ipowi %v, %v : vector<2xi64>
      %r = vector.reduction <add>, %p : vector<2xi64> into i64
      memref.dealloc %m : memref<2x2xi64>
      return %r : i64
    })");
  LLVMTypeConverter converter(&context());
  RewritePatternSet patterns(&context());
  populateMemRefLoweringPatterns(converter, patterns);
  populateVectorLoweringPatterns(converter, patterns);
  populateArithmeticLoweringPatterns(converter, patterns);
  LLVMConversionTarget target(context());
  target.addIllegalDialect("arith", "math", "memref", "vector");
  FrozenRewritePatternSet frozen(std::move(patterns));
  REQUIRE(succeeded(applyPartialConversion(*module, target, frozen)));
  REQUIRE(transform(*module, "convert-func-to-llvm,reconcile-unrealized-casts")
              .succeeded);
  CHECK(runMain(*module) == 1 + 27);
}

/// What the patterns make of a function with `body`.
static std::string
convert(const std::string &body,
        const LowerToLLVMOptions &chosen = LowerToLLVMOptions(&context()),
        const LoweringOptions &options = {}) {
  loadLoweringDialects(context());
  auto module = parse(R"(
    func.func @f(%m: memref<?x?xi32>, %i: index, %x: i32, %v: vector<[2]xf32>,
                 %rows: memref<vector<4xi32>>, %t: tensor<i32>) {)" +
                      body + "\nreturn }");
  LLVMTypeConverter converter(&context(), chosen);
  RewritePatternSet patterns(&context());
  populateMemRefLoweringPatterns(converter, patterns, options);
  populateVectorLoweringPatterns(converter, patterns, options);
  populateArithmeticLoweringPatterns(converter, patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  REQUIRE(succeeded(applyPartialConversion(
      *module, LLVMConversionTarget(context()), frozen, config)));
  REQUIRE(succeeded(verify(*module)));
  return print(*module);
}

TEST_CASE("the patterns allocate as the converter or the options say") {
  std::string body = "%a = memref.alloc() {alignment = 64} : memref<i32>";
  CHECK_THAT(convert(body), contains("call @malloc"));
  LowerToLLVMOptions aligned(&context()), generic(&context()), bare(&context());
  aligned.allocLowering = LowerToLLVMOptions::AllocLowering::AlignedAlloc;
  generic.useGenericFunctions = bare.useBarePtrCallConv = true;
  CHECK_THAT(convert(body, aligned), contains("call @aligned_alloc"));
  CHECK_THAT(convert(body, bare), contains("call @aligned_alloc"));
  CHECK_THAT(convert(body, generic),
             contains("call @_mlir_memref_to_llvm_alloc"));
  CHECK_THAT(
      convert(body, LowerToLLVMOptions(&context()), {.useBarePointers = true}),
      contains("call @aligned_alloc"));
}

TEST_CASE("a pattern cannot know that no vector is cast from its lanes") {
  CHECK_THAT(convert("%r = memref.load %rows[] : memref<vector<4xi32>>"),
             contains("alignment = 4 "));
}

TEST_CASE("a pattern adds blocks only where a region may have several") {
  auto [op, branches] = GENERATE(table<std::string, bool>({
      {"math.ipowi %x, %x : i32", true},
      {"math.cbrt %v : vector<[2]xf32>", true},
      {"math.absi %x : i32", false},
      {"arith.addf %v, %v : vector<[2]xf32>", false},
      {"vector.transfer_read %m[%i, %i], %x : memref<?x?xi32>, vector<2x2xi32>",
       true},
      {"vector.transfer_read %m[%i, %i], %x : memref<?x?xi32>, vector<2xi32>",
       false},
      {"vector.transfer_read %m[%i, %i], %x {in_bounds = [true, true]} : "
       "memref<?x?xi32>, vector<2x2xi32>",
       false},
  }));
  std::string name = StringRef(op).split(' ').first.str();
  CAPTURE(op);
  CHECK_THAT(convert(op), !contains(name));
  std::string inLoop = convert("scf.for %j = %i to %i step %i {" + op + "}");
  CHECK(StringRef(inLoop).contains(name) == branches);
}

TEST_CASE("a pattern leaves an op whose types have no lowering") {
  CHECK_THAT(convert(R"(
    %c = arith.constant true
    %r = arith.select %c, %t, %t : tensor<i32>)"),
             contains("arith.select"));
}
