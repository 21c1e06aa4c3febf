#include "assay/Execute/Sandbox.h"
#include "assay/Execute/Script.h"
#include "assay/Registry/Registry.h"
#include "assay/Registry/Schedules.h"
#include "props/Driver/Terminal.h"

using namespace assay;
using namespace mlir;

namespace {

const std::string matmul = R"(
  func.func @f(%a: tensor<5x6xi32>, %b: tensor<6x3xi32>, %c: tensor<5x3xi32>, %z: i32) -> tensor<5x3xi32> {
    %f = linalg.fill ins(%z : i32) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
    %r = linalg.matmul ins(%a, %b : tensor<5x6xi32>, tensor<6x3xi32>) outs(%f : tensor<5x3xi32>) -> tensor<5x3xi32>
    return %r : tensor<5x3xi32>
  })";

/// Pads the reduction of a matmul with `value`.
std::string paddingWith(const std::string &value) {
  return scriptOf(R"(
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %p:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [2], copy_back_op = "none",
        padding_values = [)" +
                  value + " : i32, " + value + R"( : i32, 0 : i32]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
  )");
}

const Environment &environment() {
  static const Environment one = [] {
    Environment made = Environment::of(test::registry());
    made.registry = &test::context().getDialectRegistry();
    return made;
  }();
  return one;
}

std::string drawnFor(const std::string &payload, uint64_t index) {
  OwningOpRef<ModuleOp> module = test::parse(payload);
  llvm::cantFail(addSchedule(*module, {"", {1, index}}, environment()));
  return test::print(*module);
}

} // namespace

TEST_CASE(
    "a script runs before the pipeline, and counts if it changes the payload") {
  CHECK(scheduled({}).pipeline == "transform-interpreter");
  Subject subject = scheduled({"builtin.module(func.func(cse),canonicalize)"});
  CHECK(subject.pipeline ==
        "transform-interpreter,func.func(cse),canonicalize");
  CHECK(scheduled(subject).pipeline == subject.pipeline);

  Sandbox sandbox(environment());
  auto run = [&](const std::string &script) {
    return sandbox
        .run({.source = textSource(matmul),
              .task = CheckTask{loadSubject(subject)},
              .schedule = Schedule{script}})
        .outcome;
  };
  Outcome padded = run(paddingWith("0"));
  CHECK((padded.verdict == Verdict::Pass && padded.changed));
  // `canonicalize` would erase the match, if it met it.
  CHECK_FALSE(run(scriptOf(R"(%op = transform.structured.match ops{["scf.for"]}
      in %root : (!transform.any_op) -> !transform.any_op
      )"))
                  .changed);
}

TEST_CASE("a script that asks for a wrong result is at fault only if a user "
          "gave it") {
  Sandbox sandbox(environment());
  CheckTask task{loadSubject(scheduled({}))};
  Request request{textSource(matmul + paddingWith("1")), task};
  CHECK(sandbox.run(request).outcome.kind == Kind::WrongResult);
  task.needsSoundScript = true;
  request.task = task;
  CHECK(sandbox.run(request).outcome.why.code == Reason::Doubtful);
}

TEST_CASE("every step that the table writes can be parsed") {
  OwningOpRef<ModuleOp> payload =
      test::parse(test::readProjectFile("props/Driver/schedulable.mlir"));
  for (auto [row, step] :
       llvm::enumerate(test::registry().schedules().steps())) {
    Operation *target = nullptr;
    payload->walk([&, &step = step](Operation *op) {
      if (!target && step.applies(op))
        target = op;
    });
    INFO("row " << row);
    CHECK(target);
    for (uint64_t index = 0; target && index < 12; ++index) {
      std::vector<uint8_t> bytes = Choices::fromSeed(2, index);
      Choices choices(bytes);
      StepWriter writer(*payload, 0, choices);
      step.write(target, writer);
      INFO(writer.text());
      std::string problem = llvm::toString(
          parseChunk({.text = scriptOf(writer.text())}, test::context())
              .takeError());
      INFO(problem);
      CHECK(problem.empty());
    }
  }
}

TEST_CASE("a step finds its own op among several of one name") {
  OwningOpRef<ModuleOp> payload = test::parse(R"(
    func.func @f(%n: index) {
      affine.for %i = 0 to 3 { "test.first"() : () -> () }
      affine.for %i = 0 to 2 { "test.second"() : () -> () }
      return
    })");
  Choices none({});
  StepWriter writer(*payload, 0, none);
  Operation *last =
      payload->getBody()->front().getRegion(0).front().back().getPrevNode();
  writer.apply("loop.unroll", last, "{factor = 2}", 0);
  REQUIRE(runWithConditions(*test::parse(scriptOf(writer.text())), *payload,
                            test::registry()) == ScriptRun::Succeeded);
  std::string text = test::print(*payload);
  CHECK(StringRef(text).count("test.first") == 1);
  CHECK(StringRef(text).count("test.second") == 2);
}

TEST_CASE("drawn scripts are varied, repeatable, and apply") {
  std::string all;
  Sandbox sandbox(environment());
  for (uint64_t index = 0; index < 40; ++index) {
    std::string text = drawnFor(matmul, index);
    all += text;
    Outcome outcome =
        sandbox.run({textSource(text), CheckTask{loadSubject(scheduled({}))}})
            .outcome;
    INFO(text << outcome.describe());
    CHECK((outcome.changed || outcome.isFinding()));
  }
  for (const char *kind :
       {"tile_using_for ", "tile_using_forall", "tile_reduction", ".fuse",
        "structured.pad", "structured.pack", "vector_sizes", "loop.unroll",
        "apply_patterns to"})
    CHECK(StringRef(all).contains(kind));
  CHECK(drawnFor(matmul, 3) == drawnFor(matmul, 3));
  CHECK(drawnFor(matmul + paddingWith("0"), 3) ==
        test::reprint(matmul + paddingWith("0")));
}

TEST_CASE("check and reduce take a schedule") {
  test::Terminal terminal;
  terminal.run("cat > m.mlir", matmul);
  terminal.run("cat > wrong.mlir", paddingWith("1"));
  CHECK(terminal.run("assay check m.mlir --schedule wrong.mlir") == 1);
  CHECK(terminal.run("assay check m.mlir --schedule m.mlir") == 2);
  CHECK(StringRef(terminal.output).contains("m.mlir: error: a schedule needs"));
  CHECK(terminal.run("assay check m.mlir --schedule missing.mlir") == 2);

  CHECK(terminal.run("assay reduce m.mlir --schedule wrong.mlir --pipeline cse "
                     "> small.mlir") == 0);
  CHECK(terminal.run("assay replay small.mlir") == 1);
  CHECK(terminal.run("assay export small.mlir") == 0);
  CHECK(terminal.run("mlir-opt --transform-interpreter small.mlir") == 0);
  CHECK(StringRef(terminal.output).contains("tensor.pad"));
  CHECK_FALSE(StringRef(terminal.output).contains("5x6"));
}

TEST_CASE("a drawn script that goes wrong is shown, and cut to one step") {
  test::Terminal terminal;
  terminal.run(
      "sed -n '/^func/,/^}/p' "
      "$corpus/upstream/transform-tile-map-with-floordiv.mlir > m.mlir");
  CHECK(terminal.run("assay check m.mlir --schedule random --jobs 1") == 1);
  CHECK(StringRef(terminal.output).contains("@__transform_main"));
  CHECK(terminal.run("assay reduce m.mlir --schedule random") == 0);
  CHECK(StringRef(terminal.output).count("transform.structured.match") == 1);
}
