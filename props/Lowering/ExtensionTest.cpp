// Other dialects, a user's patterns, and partial lowering.

#include "assay/Check/Check.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "props/Lowering/Jit.h"
#include "props/Lowering/LowerWith.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

static std::string lower(StringRef text, StringRef options = "") {
  Transformed result =
      transform(text, ("assay-lower-to-llvm{" + options + "}").str());
  INFO(result.diagnostics);
  REQUIRE(result.succeeded);
  return result.text;
}

static std::string readKernels() {
  return readProjectFile("props/Lowering/kernels.mlir");
}

TEST_CASE("vectors, math and complex numbers are lowered directly") {
  CHECK(lowerWith(*parse(readKernels()), {}).upstreamOps == 0);
  std::string option = GENERATE("", "vector-transpose-lowering=shuffle1d",
                                "vector-contract-lowering=llvmintr");
  Outcome outcome =
      check(*parse(readKernels()), "assay-lower-to-llvm{" + option + "}");
  INFO(outcome.describe());
  CHECK(outcome.verdict == Verdict::Pass);
}

TEST_CASE("the statistics count the ops of each route") {
  LoweringStatistics counts = lowerWith(*parse(R"(
    func.func @f(%x: f32) {
      %half = arith.truncf %x downward : f32 to f16
      %sum = arith.addf %x, %x : f32
      return
    })"),
                                        {});
  CHECK(counts.upstreamOps == 1);
  CHECK(counts.directOps == 2);
}

TEST_CASE("the options and hints reach the output") {
  CHECK_THAT(lower(readKernels()),
             contains("\"align\"") && contains("noalias_scopes"));
  std::string text = R"(
    func.func @f(%m: memref<8xf32> {llvm.noalias}, %i: index) -> memref<f32> {
      %v = vector.load %m[%i] : memref<8xf32>, vector<8xf32>
      %s = vector.reduction <add>, %v : vector<8xf32> into f32
      %r = memref.alloc() {alignment = 64} : memref<f32>
      memref.store %s, %r[] : memref<f32>
      return %r : memref<f32>
    })";
  auto [option, part] = GENERATE(table<std::string, std::string>({
      {"use-vector-alignment", "alignment = 32"},
      {"reassociate-fp-reductions", "reassoc"},
      {"use-generic-functions", "@_mlir_memref_to_llvm_alloc("},
      {"use-bare-ptr-memref-call-conv", "aligned_alloc"},
      {"use-bare-ptr-memref-call-conv",
       "(%arg0: !llvm.ptr {llvm.noalias}, %arg1: i64) -> !llvm.ptr"},
  }));
  CHECK_THAT(lower(text), !contains(part));
  CHECK_THAT(lower(text, option + "=true"), contains(part));
}

TEST_CASE("an access that breaks its alias scope is undefined") {
  auto judge = [](const std::string &second) {
    return check(*parse(lower(R"(
      func.func @main() -> i64 {
        %x = arith.constant 1 : i64
        %m = memref.alloca() : memref<i64>
        %n = memref.alloca() : memref<i64>
        %a, %b = memref.distinct_objects %m, )" +
                              second + R"( : memref<i64>, memref<i64>
        memref.store %x, %a[] : memref<i64>
        memref.store %x, %b[] : memref<i64>
        %y = arith.addi %x, %x : i64
        return %y : i64
      })")),
                 "cse,sccp");
  };
  CHECK(judge("%n").verdict == Verdict::Pass);
  CHECK_THAT(judge("%m").describe(), contains("noalias_scopes"));
}

TEST_CASE("a dialect is lowered by its interface, with its regions") {
  Transformed result = transform(R"(
    func.func @f(%m: memref<?xf32>, %n: index, %x: f32, %p: !ptr.ptr<#ptr.generic_space>) -> f32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %thread = nvvm.read.ptx.sreg.tid.x : i32
      %q = ptr.ptr_add %p, %n : !ptr.ptr<#ptr.generic_space>, index
      %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%x) -> f32 {
        %y = memref.load %m[%i] : memref<?xf32>
        %any = memref.cast %m : memref<?xf32> to memref<*xf32>
        func.call @g(%any) : (memref<*xf32>) -> ()
        scf.reduce(%y : f32) {
        ^bb0(%a: f32, %b: f32):
          %s = arith.addf %a, %b : f32
          scf.reduce.return %s : f32
        }
      }
      return %r : f32
    }
    func.func private @g(memref<*xf32>))",
                                 "convert-scf-to-openmp,assay-lower-to-llvm");
  INFO(result.diagnostics << result.text);
  REQUIRE(result.succeeded);
  CHECK_THAT(result.text, contains("omp.loop_nest") && contains("nvvm.read") &&
                              !contains("unrealized") && !contains("arith.") &&
                              !contains("index") && !contains("ptr.ptr"));
  // Each thread has its own slot for the descriptor.
  CHECK_THAT(StringRef(result.text).split("omp.parallel").second.str(),
             contains("x !llvm.struct"));
}

namespace {
/// Lowers `toy.twice` to an op that is not of the LLVM dialect.
struct LowerTwice : ConvertToLLVMPattern {
  LowerTwice(const LLVMTypeConverter &converter, StringRef name)
      : ConvertToLLVMPattern(name, &converter.getContext(), converter) {}

  using ConvertToLLVMPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<arith::AddIOp>(op, operands[0], operands[0]);
    return success();
  }
};
} // namespace

TEST_CASE("a user adds patterns, types and memory spaces") {
  OwningOpRef<ModuleOp> module = parse(R"(
    func.func private @far(memref<*xf32, "far">, memref<2xf32, "far">)
    func.func @step(%x: !toy.count) -> i64 {
      %y = "toy.twice"(%x) : (!toy.count) -> i64
      %z = arith.ori %y, %y : i64
      return %z : i64
    }
    func.func @main() -> i64 {
      %three = arith.constant 3 : i64
      %x = "toy.twice"(%three) : (i64) -> !toy.count
      %r = call @step(%x) : (!toy.count) -> i64
      return %r : i64
    })");
  LoweringOptions options;
  options.mapMemorySpace = [](Attribute) { return 5U; };
  options.addTypeConversions = [](LLVMTypeConverter &converter) {
    converter.addConversion([](OpaqueType type) {
      return IntegerType::get(type.getContext(), 64);
    });
  };
  options.addPatterns = [](const LLVMTypeConverter &converter,
                           RewritePatternSet &patterns, ConversionTarget &) {
    patterns.add<LowerTwice>(converter, "toy.twice");
    // A pattern comes before the rule for the same op.
    patterns.add<LowerTwice>(converter, "arith.ori");
  };
  lowerWith(*module, options);
  CHECK_THAT(print(*module), contains("!llvm.ptr<5>") && !contains("toy"));
  CHECK(runMain(*module) == 24);
}

TEST_CASE("a user's conversion cannot take a memref's descriptor away") {
  auto module = parse("func.func @f(%m: memref<4xi8>) { return }");
  LoweringOptions options;
  options.addTypeConversions = [](LLVMTypeConverter &converter) {
    converter.addConversion([](MemRefType type) {
      return IntegerType::get(type.getContext(), 64);
    });
  };
  CHECK_THAT(refusalOf(*module, options),
             contains("something but a descriptor"));
}

TEST_CASE("a user's conversion cannot change a type that LLVM has") {
  LoweringOptions options;
  options.addTypeConversions = [](LLVMTypeConverter &converter) {
    converter.addConversion(
        [](Float16Type type) { return Float32Type::get(type.getContext()); });
  };
  CHECK_THAT(refusalOf(*parse("func.func private @f(f16)"), options),
             contains("changes a type that LLVM has"));
}

TEST_CASE("a memory space that the hook does not know is still its number") {
  LoweringOptions options;
  options.mapMemorySpace = [](Attribute) { return std::nullopt; };
  auto module = parse("func.func private @f(memref<f32, 3>)");
  lowerWith(*module, options);
  CHECK_THAT(print(*module), contains("!llvm.ptr<3>"));
}

TEST_CASE("a user's own allocator is called, and keeps its name") {
  CHECK_THAT(lower(R"(
    func.func private @_mlir_memref_to_llvm_free(%p: !llvm.ptr) { return }
    func.func @f(%m: memref<i32>) {
      memref.dealloc %m : memref<i32>
      return
    })",
                   "use-generic-functions=true"),
             contains("call @_mlir_memref_to_llvm_free") &&
                 !contains("local."));
}

namespace {
/// Erases the ops that it is rooted at, if they are marked `doomed`.
template <typename Base, typename Root>
struct Erase : Base {
  using Base::Base;

  LogicalResult matchAndRewrite(Root op,
                                PatternRewriter &rewriter) const override {
    if (!op->hasAttr("doomed"))
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};

/// Puts the op that an attribute names in the place of `toy.make`.
struct MakeNamed : ConvertToLLVMPattern {
  explicit MakeNamed(const LLVMTypeConverter &converter)
      : ConvertToLLVMPattern("toy.make", &converter.getContext(), converter) {}

  using ConvertToLLVMPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    auto name = op->getAttrOfType<StringAttr>("name");
    if (!name)
      return failure();
    rewriter.replaceOp(op, rewriter.create(op->getLoc(), name, operands,
                                           op->getResultTypes()));
    return success();
  }
};
} // namespace

TEST_CASE("a user's pattern may be rooted at a trait or an interface") {
  auto module = parse(R"(
    func.func @f(%x: i32) {
      %sum = arith.addi %x, %x {doomed} : i32
      return
    }
    func.func @g(%x: i32) {
      %wide = arith.extsi %x {doomed} : i32 to i64
      return
    })");
  LoweringOptions options;
  options.addPatterns = [](const LLVMTypeConverter &converter,
                           RewritePatternSet &patterns, ConversionTarget &) {
    patterns.add<
        Erase<OpTraitRewritePattern<OpTrait::IsCommutative>, Operation *>,
        Erase<OpInterfaceRewritePattern<CastOpInterface>, CastOpInterface>>(
        patterns.getContext());
  };
  lowerWith(*module, options);
  CHECK_THAT(print(*module), !contains("llvm.add") && !contains("llvm.sext"));
}

TEST_CASE("what a user's pattern makes is lowered, kept or declined") {
  auto making = [](const std::string &attribute, const std::string &more = "") {
    return parse(more + R"(
      func.func @f(%x: f32) -> f32 {
        %y = "toy.make"(%x) {)" +
                 attribute + R"(} : (f32) -> f32
        return %y : f32
      })");
  };
  LoweringOptions options;
  options.addPatterns = [](const LLVMTypeConverter &converter,
                           RewritePatternSet &patterns,
                           ConversionTarget &target) {
    patterns.add<MakeNamed>(converter);
    target.addLegalOp(OperationName("toy.legal", patterns.getContext()));
  };
  auto module = making(R"(name = "math.erf")",
                       "func.func private @erff(%x: f32) { return }");
  lowerWith(*module, options);
  CHECK_THAT(print(*module), contains("call @erff") && contains("@local.erff"));

  module = making(R"(name = "toy.legal")");
  lowerWith(*module, options);
  CHECK_THAT(print(*module), contains("toy.legal"));

  CHECK_THAT(refusalOf(*making(R"(name = "toy.stranger")"), options),
             contains("'toy.stranger' to LLVM"));
  CHECK_THAT(refusalOf(*making("other"), options),
             contains("'toy.make' to LLVM"));
}

TEST_CASE("a user's patterns see how buffers are allocated") {
  bool isGeneric = GENERATE(false, true), isAligned = GENERATE(false, true);
  LoweringOptions options{.useAlignedAlloc = isAligned,
                          .useGenericFunctions = isGeneric};
  std::optional<LowerToLLVMOptions> seen;
  options.addPatterns = [&](const LLVMTypeConverter &converter,
                            RewritePatternSet &, ConversionTarget &) {
    seen = converter.getOptions();
  };
  lowerWith(*parse(""), options);
  REQUIRE(seen.has_value());
  CHECK(seen->useGenericFunctions == isGeneric);
  CHECK((seen->allocLowering ==
         LowerToLLVMOptions::AllocLowering::AlignedAlloc) == isAligned);
}

TEST_CASE("a partial lowering leaves what it does not know for later") {
  std::string text = lower(R"(
    func.func @sum(%t: tensor<2xi64>, %i: index) -> i64 {
      cf.br ^next(%t, %i : tensor<2xi64>, index)
    ^next(%u: tensor<2xi64>, %j: index):
      %x = tensor.extract %u[%j] : tensor<2xi64>
      %y = arith.addi %x, %x : i64
      return %y : i64
    })",
                           "partial=true");
  CHECK_THAT(text, contains("func.func @sum") && contains("tensor.extract") &&
                       contains("llvm.add"));

  OwningOpRef<ModuleOp> module = parse(lower(R"(
    func.func @main() -> i64 {
      %c2 = arith.constant 2 : index
      %m = memref.alloc() : memref<3xi64>
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
          outs(%m : memref<3xi64>) {
      ^bb0(%old: i64):
        %i = linalg.index 0 : index
        %seven = arith.constant 7 : i64
        %last = arith.cmpi eq, %i, %c2 : index
        %x = scf.if %last -> i64 { scf.yield %seven : i64 } else { scf.yield %old : i64 }
        linalg.yield %x : i64
      }
      %r = memref.load %m[%c2] : memref<3xi64>
      memref.dealloc %m : memref<3xi64>
      return %r : i64
    })",
                                             "partial=true"));
  CHECK_THAT(print(*module), contains("linalg.generic") &&
                                 !contains("memref.load") &&
                                 !contains("scf.if"));
  REQUIRE(transform(*module, "convert-linalg-to-loops,assay-lower-to-llvm")
              .succeeded);
  CHECK(runMain(*module) == 7);
}

TEST_CASE("each trip of a parallel loop that stays has its own stack slot") {
  Transformed result = transform(R"(
    func.func private @take(memref<*xf32>)
    func.func @f(%m: memref<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
      %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
        %any = memref.cast %m : memref<4xf32> to memref<*xf32>
        func.call @take(%any) : (memref<*xf32>) -> ()
      }
      return %r : tensor<4xf32>
    })",
                                 "assay-lower-to-llvm{partial=true}");
  REQUIRE(result.succeeded);
  CHECK_THAT(StringRef(result.text).split("scf.forall").second.str(),
             contains("llvm.alloca"));
}
