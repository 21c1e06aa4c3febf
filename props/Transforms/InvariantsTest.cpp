// Each invariant is shown the right output, and one with a single mistake.

#include "assay/Support/Source.h"
#include "assay/Targets/LoweringHints.h"
#include "assay/Targets/LoweringOrigins.h"
#include "assay/Targets/Targets.h"
#include "props/Support/TargetProperty.h"
#include "props/Transforms/Outcomes.h"

using namespace assay;
using namespace assay::test;

namespace {
/// A pass, its target, and an input.
struct Trial {
  /// What is broken if the output has `wrong` for the first `right`.
  std::string with(const std::string &right, const std::string &wrong) const {
    std::string output = outputOf(input, pipeline);
    CHECK(of(output).empty());
    INFO(output);
    REQUIRE(output.find(right) != std::string::npos);
    return of(output.replace(output.find(right), right.size(), wrong));
  }
  std::string of(const std::string &output) const {
    return listBrokenInvariants(target, pipeline, input, output);
  }

  Target target;
  std::string pipeline, input;
};
} // namespace

TEST_CASE("a transform that does not fire where its page says is noticed") {
  auto inLoop = [](const std::string &allocation, const std::string &type) {
    return "!t = " + type + R"(
      func.func @f(%x: i8) {
        %m = memref.alloc() )" +
           allocation + R"( : !t
        affine.for %i = 0 to 4 {
          affine.for %j = 0 to 4 { affine.store %x, %m[3 - %j] : !t }
          %y = affine.load %m[%i] : !t
        }
        return
      })";
  };
  for (const Trial &trial : std::vector<Trial>{
           {dpsTarget(), "assay-dps-wrap{memrefs=true}",
            R"(func.func @f(%n: index) -> memref<?xi8> {
                 %m = memref.alloc(%n) : memref<?xi8>
                 return %m : memref<?xi8> })"},
           {tuplesTarget(), "assay-flatten-tuples",
            "func.func @f(%t: tuple<i8>) { return }"},
           {memRefUsesTarget(), "assay-double-buffer",
            inLoop("", "memref<4xi8>")},
           {memRefUsesTarget(), "assay-normalize-memrefs",
            inLoop("", "memref<4xi8, strided<[2]>>")},
           {memRefUsesTarget(), "assay-remap-memref",
            inLoop("{assay.remap = affine_map<(i) -> (i mod 2, i floordiv 2)>}",
                   "memref<4xi8>")}}) {
    CAPTURE(trial.pipeline);
    CHECK(trial.of(outputOf(trial.input, trial.pipeline)).empty());
    CHECK_THAT(trial.of(trial.input), contains("fires-where-promised"));
  }
}

TEST_CASE("a new call that passes a value otherwise is noticed") {
  std::string input = R"(
    func.func @f(%p: !llvm.ptr {llvm.byval = i64}) -> memref<i8>
        attributes {llvm.emit_c_interface} {
      %m = memref.alloc() : memref<i8>
      return %m : memref<i8>
    })";
  CHECK_THAT((Trial{dpsTarget(), "assay-dps-wrap{memrefs=true}", input}.with(
                 "[{llvm.byval = i64}, {}]", "[{}, {}]")),
             contains("calls-pass-as-declared"));
  CHECK_THAT((Trial{loweringTarget(), "assay-lower-to-llvm", input}.with(
                 ": (!llvm.ptr {llvm.byval = i64})", ": (!llvm.ptr)")),
             contains("calls-pass-as-declared"));
}

TEST_CASE("a refusal without a reason is noticed") {
  auto module = parse("func.func private @f(%a: i8, %b: i32) { return }");
  PipelineRun refused{PipelineRun::Failed, "", "no"};
  RefinementOptions options;
  for (auto [target, pipeline] :
       {std::pair(loweringTarget(), "assay-lower-to-llvm"),
        {signatureTarget(), "assay-remap-signature{function=f args=1,0}"},
        {memRefUsesTarget(), "assay-remap-memref"}}) {
    Transformation done{*module, *module, pipeline, refused,
                        false,   options, &oracle()};
    CHECK(llvm::any_of(target.invariants, [&](const Invariant &invariant) {
      return invariant.name == "fires-where-promised" && invariant.check(done);
    }));
  }
}

TEST_CASE("a lost attribute is noticed") {
  Trial trial{tuplesTarget(), "assay-flatten-tuples", R"(
    func.func private @g(tuple<i8> {x.argument})
    func.func @f(%t: tuple<i8>) {
      "func.call"(%t) <{callee = @g, arg_attrs = [{x.argument}]}> {x.call}
          : (tuple<i8>) -> ()
      return
    })"};
  CHECK_THAT(trial.with("x.call", "x.other"), contains("attributes-survive"));
  CHECK_THAT(trial.with("[{x.argument}]", "[{}]"), contains("calls-keep-step"));
}

TEST_CASE("a new type for a function that an attribute names is noticed") {
  Trial trial{signatureTarget(), "assay-dedup-args{unused=true}", R"(
    func.func private @g(%unused: i8) { return }
    func.func @f() attributes {x.peer = @g} { return })"};
  CHECK_THAT(trial.with("%arg0: i8", ""), contains("mentioned-functions-stay"));
}

TEST_CASE("a change to a pinned signature, which no count has, is noticed") {
  Trial trial{signatureTarget(), "assay-dedup-args{unused=true}", R"(
    func.func private @g(%unused: i8) attributes {passthrough = ["naked"]} {
      return
    })"};
  std::string broken = trial.with("%arg0: i8", "");
  CHECK_THAT(broken, contains("pinned-signatures-stay"));
  CHECK_THAT(broken, contains("counts-agree"));
}

TEST_CASE("a lowering that drops a hint or a property, or folds nothing, is "
          "noticed") {
  auto module = parse(R"(
    func.func @f(%a: memref<2xi8>, %b: memref<2xi8>) {
      %c1 = arith.constant 1 : index
      %from, %to = memref.distinct_objects %a, %b : memref<2xi8>, memref<2xi8>
      %x = memref.load %from[%c1] : memref<2xi8>
      memref.store %x, %to[%c1] : memref<2xi8>
      return
    })");
  Invariant invariant =
      GENERATE(hintsArrive(), propertiesArrive(), codeIsLean());
  PipelineRun run;
  RefinementOptions options;
  auto isNoticed = [&](llvm::StringRef pipeline) {
    return invariant
        .check({*module, *module, pipeline, run, true, options, &oracle()})
        .has_value();
  };
  INFO(invariant.name);
  CHECK_FALSE(isNoticed("assay-lower-to-llvm"));
  CHECK(isNoticed(
      "finalize-memref-to-llvm,convert-to-llvm,reconcile-unrealized-casts"));
}

TEST_CASE("a core or a wrapper that needs more than the original is noticed") {
  Trial aligned{dpsTarget(), "assay-dps-wrap{memrefs=true}", R"(
    func.func @f(%x: i8) -> memref<i8> {
      %m = memref.alloc() {alignment = 64} : memref<i8>
      memref.store %x, %m[] {alignment = 64} : memref<i8>
      return %m : memref<i8>
    })"};
  CHECK_THAT(aligned.with("%alloc[]", "%arg1[]"),
             contains("out-parameters-need-no-promise"));

  Trial guarded{dpsTarget(), "assay-dps-wrap", R"(
    func.func @f(%n: index, %t: tensor<i8>) -> tensor<i8> {
      "x.guard"(%n) : (index) -> ()
      return %t : tensor<i8>
    })"};
  CHECK_THAT(guarded.with("%alloc =", "%q = arith.divui %arg0, %arg0 : index\n"
                                      "%alloc ="),
             contains("wrapper-does-not-trap-early"));
}

TEST_CASE("a call of the program's own free is noticed") {
  Trial trial{loweringTarget(), "assay-lower-to-llvm", R"(
    func.func private @free(%p: !llvm.ptr) { return }
    func.func @f(%m: memref<i8>) {
      memref.dealloc %m : memref<i8>
      return
    })"};
  CHECK_THAT(trial.with("llvm.call @free", "llvm.call @local.free"),
             contains("no-new-calls"));
}

TEST_CASE("the targets' programs have what a compiler's input has") {
  std::string programs;
  for (const Target &target : {tuplesTarget(), loweringTarget()})
    for (uint64_t index = 0; index < 150; ++index)
      programs += printIR(
          *drawCase(registry(), context(), target, Choices::fromSeed(0, index))
               .module);
  for (const char *part :
       {"llvm.signext", "llvm.sret", "#llvm.cconv", "target_features",
        "musttail", "tf.aliasing_output", "mhlo.sharding", "di_subprogram",
        "data_layout", "assay.region", "assay.identity"}) {
    CAPTURE(part);
    CHECK(programs.find(part) != std::string::npos);
  }
}
