// Which faults of stock passes are taken for one cause.

#include "assay/Campaign/Diagnoser.h"
#include "assay/Execute/Script.h"
#include "assay/Reduce/FailureReducer.h"
#include "props/Driver/Terminal.h"

using namespace assay;
using namespace assay::test;

static Cause causeOf(const std::string &text, llvm::StringRef pass) {
  Environment environment = Environment::of(registry());
  Diagnoser diagnoser(environment);
  Failure failure{text, {pass.str()}};
  failure.outcome = diagnoser.watch(failure).outcome;
  REQUIRE(failure.outcome.isFinding());
  FailureReducer(environment).isolatePass(failure);
  return diagnoser.diagnose(failure);
}

TEST_CASE("a pattern for any op has a cause for each op that it gets wrong") {
  auto quotientBy = [](const std::string &divisor) {
    return causeOf(R"(func.func @f() -> i8 {
      %least = arith.constant -128 : i8
      %d = arith.constant )" +
                       divisor + R"( : i8
      %q = arith.ceildivsi %least, %d : i8
      return %q : i8
    })",
                   "int-range-optimizations");
  };
  Cause quotient = quotientBy("3"),
        remainder = causeOf(R"(
    func.func @f(%x: index) -> i1 {
      %c3 = arith.constant 3 : index
      %c6 = arith.constant 6 : index
      %few = arith.andi %x, %c3 : index
      %m = affine.apply affine_map<(d) -> ((d + 6) mod 7)>(%few)
      %r = arith.cmpi ult, %m, %c6 : index
      return %r : i1
    })",
                            "int-range-optimizations");
  CHECK(quotient.variant.pattern == remainder.variant.pattern);
  CHECK_FALSE(quotient.probablyExplains(remainder));
  CHECK(quotient.explains(quotientBy("5")));
}

TEST_CASE("a pattern that makes poison is not known for its wrong values") {
  auto giving = [](const char *actual, Kind kind = Kind::WrongResult) {
    Outcome outcome;
    outcome.kind = kind;
    outcome.expected = "1";
    outcome.actual = actual;
    return Cause(outcome, {.pattern = "P"});
  };
  CHECK_FALSE(giving("poison").explains(giving("2")));
  CHECK(giving("poison").key() != giving("2").key());
  CHECK(giving("2").explains(giving("", Kind::UndefinedBehavior)));
  CHECK_FALSE(giving("", Kind::UndefinedBehavior).explains(giving("poison")));
}

TEST_CASE_METHOD(Terminal, "a known broad pattern excuses no other in a file") {
  const std::string quotient = R"(func.func @quotient() -> i16 {
    %least = arith.constant -32768 : i16
    %d = arith.constant 5 : i16
    %q = arith.ceildivsi %least, %d : i16
    return %q : i16
  })",
                    roundTrip = R"(func.func @trip(%x: index) -> index {
    %narrow = arith.index_cast %x : index to i8
    %wide = arith.index_cast %narrow : i8 to index
    return %wide : index
  })";
  std::string passes = " --pipeline 'composite-fixed-point-pass{pipeline="
                       "int-range-optimizations,canonicalize}'";
  run("cat > one.mlir", quotient);
  run("cat > both.mlir", quotient + roundTrip);
  REQUIRE(run("mkdir known; assay reduce one.mlir" + passes +
              " > known/a.mlir") == 0);
  CHECK(run("assay check one.mlir --known known" + passes) == 0);
  CHECK(run("assay check both.mlir --known known" + passes) == 1);
}

TEST_CASE("a fault in carried values is one cause, and hides none in memory") {
  const char *jam = "func.func(affine-loop-unroll-jam{unroll-jam-factor=2})";
  auto carrying = [&](const std::string &op) {
    return causeOf(R"(func.func @f(%x: i32, %y: i32) -> i32 {
      %r = affine.for %i = 0 to 2 iter_args(%a = %x) -> i32 {
        %b = arith.)" + op +
                       R"( %a, %y : i32
        affine.yield %b : i32
      }
      return %r : i32
    })",
                   jam);
  };
  Cause shift = carrying("shli");
  CHECK(shift.explains(carrying("shrui")));
  CHECK_FALSE(shift.probablyExplains(causeOf(R"(
    func.func @f(%m: memref<3x3xi32>) {
      affine.for %i = 0 to 2 {
        affine.for %j = 0 to 2 {
          %v = affine.load %m[%i, %j + 1] : memref<3x3xi32>
          %w = arith.addi %v, %v : i32
          affine.store %w, %m[%i + 1, %j] : memref<3x3xi32>
        }
      }
      return
    })",
                                             jam)));
}

TEST_CASE(
    "one rewrite is one finding, whether or not its loop carries values") {
  Outcome outcome;
  outcome.kind = Kind::WrongResult;
  Cause carrying(outcome, {{"+arith.muli", carriedValues.str()}});
  CHECK(carrying.probablyExplains({outcome, {{"+arith.muli"}}}));
  CHECK_FALSE(
      carrying.probablyExplains({outcome, {{"+arith.muli", "+memref.store"}}}));
}

TEST_CASE("a crash on a loop has one cause, whatever the loop computes") {
  std::string text = readProjectFile(
      "corpus/upstream/affine-loop-fusion-sibling-iter-args.mlir");
  Cause sum = causeOf(text, "affine-loop-fusion");
  text.replace(text.rfind("addi"), 4, "muli");
  CHECK(sum.key() == causeOf(text, "affine-loop-fusion").key());
}

/// The cause for which `step`, applied to the op `target`, makes `payload`
/// wrong.
static Cause causeOfStep(const std::string &payload, const std::string &target,
                         const std::string &step) {
  std::string match = "%op = transform.structured.match ops{[\"" + target +
                      "\"]} in %root : (!transform.any_op) -> " +
                      "!transform.op<\"" + target + "\">\n";
  return causeOf(payload + scriptOf(match + step + "\n"), scriptPass);
}

TEST_CASE("a script's fault goes by its step, whatever ops that copies") {
  auto loopOver = [](const std::string &statement) {
    return R"(func.func @f(%n: index, %x: i32, %m: memref<i32>) {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      scf.for %i = %c0 to %n step %c2 {)" +
           statement + "}\n return\n}\n";
  };
  std::string stores = loopOver("memref.store %x, %m[] : memref<i32>"),
              prints = loopOver("vector.print %x : i32");
  std::string peel = R"(%p:2 = transform.loop.peel %op {peel_front = true}
      : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op))",
              unroll = R"(transform.loop.unroll %op {factor = 2}
      : !transform.op<"scf.for">)";
  Cause peeled = causeOfStep(stores, "scf.for", peel);
  CHECK(peeled.variant.ops ==
        OpSet{"beside an unknown bound", "loop.peel {peel_front} on scf.for"});
  CHECK(peeled.explains(causeOfStep(prints, "scf.for", peel)));
  CHECK_FALSE(peeled.probablyExplains(causeOfStep(stores, "scf.for", unroll)));
}

TEST_CASE("a step's fault on one kind of map does not hide that on another") {
  auto tiledWith = [](const std::string &index) {
    return causeOfStep(
        R"(func.func @f(%a: tensor<6xi32>, %o: tensor<6xi32>) -> tensor<6xi32> {
          %r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> ()" +
            index +
            R"()>, affine_map<(i) -> (i)>]} ins(%a : tensor<6xi32>) outs(%o : tensor<6xi32>) {
          ^bb0(%x: i32, %y: i32):
            linalg.yield %x : i32
          } -> tensor<6xi32>
          return %r : tensor<6xi32>
        })",
        "linalg.generic",
        R"(%t:2 = transform.structured.tile_using_for %op tile_sizes [3]
          : (!transform.op<"linalg.generic">) -> (!transform.any_op, !transform.any_op))");
  };
  Cause divided = tiledWith("i floordiv 2"), reversed = tiledWith("5 - i");
  CHECK(divided.variant.ops.contains("beside a divided index"));
  CHECK_FALSE(reversed.probablyExplains(divided));
}

TEST_CASE_METHOD(Terminal, "one fault of a step is not known for another") {
  run(R"(mkdir known cases; from="$corpus"/upstream/transform-unroll
         cp "$from"-negative-trip-count.mlir known
         cp "$from"-step-overflows.mlir cases)");
  CHECK(run("assay fuzz --pipeline transform-interpreter --corpus cases "
            "--cases 1 --jobs 1 --known known") == 1);
}

TEST_CASE("a scratch context lasts as long as what was made in it") {
  Environment environment = Environment::of(registry());
  ScratchContext scratch(environment);
  auto held = scratch.lease();
  std::weak_ptr<mlir::MLIRContext> first = held;
  for (int use = 0; use < 10'000 && scratch.lease() == held; ++use)
    continue;
  REQUIRE(scratch.lease() != held);
  CHECK(held.use_count() == 1);
  held.reset();
  CHECK(first.expired());
}

TEST_CASE("a pattern's fault under a mask does not hide that without one") {
  Cause masked = causeOf(R"(
    func.func @f(%v: vector<1x1xi8>, %a: vector<1xi8>) -> vector<1xi8> {
      %off = arith.constant dense<false> : vector<1x1xi1>
      %r = vector.mask %off { vector.multi_reduction <add>, %v, %a [0] : vector<1x1xi8> to vector<1xi8> }
          : vector<1x1xi1> -> vector<1xi8>
      return %r : vector<1xi8>
    })",
                         "canonicalize"),
        plain = causeOf(R"(
    func.func @f(%v: vector<3x1xi8>, %a: vector<3x1xi8>) -> vector<3x1xi8> {
      %r = vector.multi_reduction <xor>, %v, %a [] : vector<3x1xi8> to vector<3x1xi8>
      return %r : vector<3x1xi8>
    })",
                        "canonicalize");
  REQUIRE(masked.variant.pattern == plain.variant.pattern);
  CHECK(masked.sharesFindingWith(masked));
  CHECK(!masked.sharesFindingWith(plain));
  CHECK(masked.key() != plain.key());
}
