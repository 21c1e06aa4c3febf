#include "props/Transforms/Outcomes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay::test;

static const std::string payload = R"(
  module @payload {
    func.func private @pair(%a: i8, %b: i16, %t: tuple<i8>) { return }
    func.func @f(%x: i8, %y: i16, %t: tuple<i8>, %m: memref<4xi8, strided<[2]>>) -> memref<1xi8> {
      call @pair(%x, %y, %t) : (i8, i16, tuple<i8>) -> ()
      %r = memref.alloc() : memref<1xi8>
      %moved = memref.alloca() {assay.remap = affine_map<(i) -> (i + 1)>} : memref<1xi8>
      %scratch = memref.alloca() : memref<1xi8>
      affine.for %i = 0 to 4 {
        affine.store %x, %scratch[0] : memref<1xi8>
        %v = affine.load %scratch[0] : memref<1xi8>
      }
      return %r : memref<1xi8>
    }
  })";

/// The payload beside a script that applies `steps` in turn to the op `name`.
static std::string scripted(const std::vector<std::string> &steps,
                            const std::string &name = "payload",
                            const std::string &failures = "propagate",
                            const std::string &module = payload) {
  std::string text = "module attributes {transform.with_named_sequence} {" +
                     module + R"(
    transform.named_sequence @__transform_main(%root: !transform.any_op) {
      transform.sequence %root : !transform.any_op failures()" +
                     failures + R"() {
      ^bb0(%all: !transform.any_op):
        %h0 = transform.structured.match attributes {sym_name = ")" +
                     name + R"("} in %all
            : (!transform.any_op) -> !transform.any_op
  )";
  for (auto [i, step] : llvm::enumerate(steps)) {
    auto [op, options] = StringRef(step).split(' ');
    text += llvm::formatv("%h{0} = transform.assay.{1} %h{2} {3} : "
                          "(!transform.any_op) -> !transform.any_op\n",
                          i + 1, op, i, options);
  }
  return text + "}\ntransform.yield\n}}";
}

static std::string payloadOf(const std::string &text) {
  OwningOpRef<ModuleOp> module = parse(text);
  return reprint(print(*module->getOps<ModuleOp>().begin()));
}

TEST_CASE("the manual's script") {
  checkExamplesIn("docs/transforms/scripts.md");
}

TEST_CASE("each transform op does what its pass does") {
  auto [steps, pipeline] = GENERATE(table<std::vector<std::string>,
                                          std::string>(
      {{{"dps_wrap {memrefs = true}"}, "assay-dps-wrap{memrefs=true}"},
       {{"dedup_args {unused = true, include_public = true}"},
        "assay-dedup-args{unused=true public=true}"},
       {{"flatten_tuples {record = true}"},
        "assay-flatten-tuples{record=true}"},
       {{"flatten_tuples {record = true}", "retuple", "double_buffer"},
        "assay-flatten-tuples{record=true},assay-retuple,assay-double-buffer"},
       {{"remap_memref"}, "assay-remap-memref"},
       {{"normalize_memrefs"}, "assay-normalize-memrefs"},
       {{"flatten_tuples",
         "lower_to_llvm {index_bitwidth = 32 : i32, use_aligned_alloc = true}"},
        "assay-flatten-tuples,assay-lower-to-llvm{index-bitwidth=32 "
        "use-aligned-alloc=true}"}}));
  std::string expected = outputOf(payload, pipeline);
  CHECK(expected != reprint(payload));
  CHECK(payloadOf(outputOf(scripted(steps), "transform-interpreter")) ==
        expected);
}

TEST_CASE("a signature is remapped through the handle of its function") {
  CHECK(payloadOf(outputOf(
            scripted({"remap_signature {args_map = array<i64: 1, 0, -1>}"},
                     "pair"),
            "transform-interpreter")) ==
        outputOf(payload, "assay-remap-signature{function=pair args=1,0,-1}"));
}

TEST_CASE("a transform op that fails changes nothing, and can be silenced") {
  auto [step, name, reason] =
      GENERATE(table<std::string, std::string, std::string>(
          {{"lower_to_llvm", "payload", "tuple"},
           {"remap_signature {args_map = array<i64: 0>}", "pair", "length"},
           {"dps_wrap", "pair", "cannot be applied to 'func.func'"}}));
  checkLeftAlone(scripted({step}, name), "transform-interpreter", reason);
  std::string silenced = scripted({step}, name, "suppress");
  Transformed result = transform(silenced, "transform-interpreter");
  CHECK(result.succeeded);
  CHECK(result.diagnostics.empty());
  CHECK(result.text == reprint(silenced));
}

TEST_CASE("a script chooses what contractions and transpositions become") {
  std::string vectors = R"(
    module @payload {
      func.func @f(%v: vector<2x2xf32>) -> vector<2x2xf32> {
        %t = vector.transpose %v, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
        %r = vector.contract {
            indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                             affine_map<(i, j, k) -> (i, j)>],
            iterator_types = ["parallel", "parallel", "reduction"]}
            %t, %v, %v : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
        return %r : vector<2x2xf32>
      }
    })";
  auto [option, intrinsic] = GENERATE(table<std::string, std::string>(
      {{"vector_contract_lowering", "llvm.intr.matrix.multiply"},
       {"vector_transpose_lowering", "llvm.intr.matrix.transpose"}}));
  auto choosing = [&](const std::string &attributes) {
    return scripted({"lower_to_llvm " + attributes}, "payload", "propagate",
                    vectors);
  };
  CHECK_THAT(outputOf(choosing("{" + option + " = \"llvmintr\"}"),
                      "transform-interpreter"),
             contains(intrinsic));
  CHECK_THAT(outputOf(choosing(""), "transform-interpreter"),
             !contains(intrinsic));
  checkLeftAlone(choosing("{" + option + " = \"fast\"}"),
                 "transform-interpreter",
                 "knows no " + option + " \"fast\"; there are ");
}
