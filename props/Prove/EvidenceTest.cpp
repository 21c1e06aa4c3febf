// What a proof claims, and what it must not.

#include "assay/Prove/Effort.h"
#include "assay/Prove/Prove.h"
#include "assay/Registration/Registration.h"
#include "assay/Registry/Registry.h"
#include "assay/Terms/TermTable.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

namespace {

CheckOptions proving(unsigned effort = thoroughProofEffort) {
  CheckOptions options;
  options.proofEffort = effort;
  return options;
}

/// A finding's kind, or the evidence of a pass with its note.
std::string gistOf(const Outcome &outcome) {
  if (outcome.verdict != Verdict::Pass)
    return (outcome.isFinding() ? nameOf(outcome.kind)
                                : nameOf(outcome.verdict))
        .str();
  return nameOf(outcome.evidence).str() +
         (outcome.evidenceNote.empty() ? "" : ": ") + outcome.evidenceNote;
}

/// Two functions of `arguments`, whose bodies define `%r`.
struct Pair {
  std::string moduleWith(StringRef body) const {
    return llvm::formatv("func.func private @elsewhere() -> i32\nfunc.func "
                         "@f({0}) -> {1} {{\n{2}\nreturn %r : {1}\n}",
                         arguments, result, body);
  }
  Outcome check(const Oracle &judge = oracle(),
                const CheckOptions &options = proving()) const {
    return judge.compare(*parse(moduleWith(before)), *parse(moduleWith(after)),
                         options);
  }
  std::string gist() const { return gistOf(check()); }

  std::string arguments, result, before, after;
};

/// `%r` is `%x`, unless that is one rare value: then it is `%other`.
std::string rarely(StringRef other) {
  return "%rare = arith.constant 123456789 : i32\n%is = arith.cmpi eq, %x, "
         "%rare : i32\n" +
         other.str() + "\n%r = arith.select %is, %other, %x : i32";
}

const char *const identity = "%r = arith.bitcast %x : i32 to i32";

} // namespace

TEST_CASE("a right rewrite is proved, and a wrong one gets its input") {
  for (std::string type : {"i8", "i32"}) {
    auto isProduct = [&](StringRef factor, StringRef product) {
      return llvm::formatv("%f = arith.constant {0} : {2}\n%p = arith.constant "
                           "{1} : {2}\n"
                           "%m = arith.muli %x, %f : {2}\n%r = arith.cmpi eq, "
                           "%m, %p : {2}",
                           factor, product, type)
          .str();
    };
    CHECK(Pair{"%x: " + type, "i1", isProduct("7", "70"), isProduct("1", "10")}
              .gist() == "proved");
    Pair wrong{"%x: " + type, "i1", isProduct("6", "60"), isProduct("1", "10")};
    CHECK(gistOf(wrong.check(oracle(), {})) == "sampled");
    Outcome found = wrong.check();
    CHECK(found.inputs ==
          (type == "i8" ? "[-118 : i8]" : "[-2147483638 : i32]"));
    CheckOptions stored;
    stored.entry = found.entry;
    stored.inputs = found.inputs;
    CHECK(gistOf(wrong.check(oracle(), stored)) == "wrong-result");
  }
}

TEST_CASE("few inputs are enumerated, even where an op has no term") {
  Pair power{"%x: i8", "i8",
             "%two = arith.constant 2 : i8\n%r = math.ipowi %x, %two : i8",
             "%r = arith.muli %x, %x : i8"};
  CHECK(power.gist() == "proved");
  for (std::string *text :
       {&power.arguments, &power.result, &power.before, &power.after})
    *text = llvm::join(llvm::split(*text, "i8"), "i32");
  CHECK(power.gist() == "sampled: no term for math.ipowi");
}

TEST_CASE(
    "rare poison and undefined behaviour count in the transformed side alone") {
  std::string poison = rarely("%other = ub.poison : i32");
  std::string trap = rarely("%d = arith.subi %x, %rare : i32\n%q = arith.divui "
                            "%x, %d : i32\n%other = arith.addi %x, %d : i32");
  CHECK(Pair{"%x: i32", "i32", identity, poison}.gist() == "wrong-result");
  CHECK(Pair{"%x: i32", "i32", poison, identity}.gist() == "proved");
  CHECK(Pair{"%x: i32", "i32", identity, trap}.gist() == "undefined-behavior");
  CHECK(Pair{"%x: i32", "i32", trap, identity}.gist() == "proved");
}

TEST_CASE("a value that the transformed side leaves open proves nothing") {
  // The interpreter happens to take these bits for undef.
  std::string fixed = rarely("%other = arith.constant 0xA5A5A5A5 : i32");
  Outcome outcome =
      Pair{"%x: i32", "i32", fixed, rarely("%other = llvm.mlir.undef : i32")}
          .check();
  CHECK(outcome.evidence == Evidence::Sampled);
}

TEST_CASE("a rewrite that is wrong only for poison arguments is bounded") {
  Pair pair{"%c: i1, %x: i1", "i1",
            "%no = arith.constant false\n%r = arith.select %c, %x, %no : i1",
            "%r = arith.andi %c, %x : i1"};
  CHECK(pair.gist() == "bounded: arguments that are not poison");
  pair.arguments += ", %unused: i64";
  CHECK(pair.gist() == "bounded: arguments that are not poison");
}

TEST_CASE("a rounding may be open only where the original's is") {
  auto sum = [](StringRef first, StringRef second) {
    return llvm::formatv("%s = arith.addf %x, %y fastmath<{0}> : f32\n%r = "
                         "arith.addf %s, %y fastmath<{1}> : f32",
                         first, second)
        .str();
  };
  auto evidenceOf = [](std::string before, std::string after) {
    return Pair{"%x: f32, %y: f32", "f32", std::move(before), std::move(after)}
        .check()
        .evidence;
  };
  CHECK(evidenceOf(sum("reassoc", "reassoc"), sum("none", "reassoc")) ==
        Evidence::Proved);
  CHECK(evidenceOf(sum("reassoc", "none"), sum("reassoc", "reassoc")) ==
        Evidence::Sampled);
  CHECK(evidenceOf(sum("contract", "contract"), sum("reassoc", "reassoc")) ==
        Evidence::Sampled);
}

TEST_CASE("terms go through memory, byte by byte") {
  auto through = [](StringRef value) {
    return llvm::formatv(R"(%one = llvm.mlir.constant(1 : i32) : i32
      %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
      llvm.store %x, %p : i32, !llvm.ptr
      %third = llvm.getelementptr %p[2] : (!llvm.ptr) -> !llvm.ptr, i8
      %byte = llvm.load %third : !llvm.ptr -> i8
      llvm.store %byte, %p : i8, !llvm.ptr
      %loaded = llvm.load %p : !llvm.ptr -> i32
      %r = arith.bitcast {0} : i32 to i32)",
                         value)
        .str();
  };
  std::string shifted = R"(%c16 = arith.constant 16 : i32
    %low = arith.constant 255 : i32
    %high = arith.constant -256 : i32
    %s = arith.shrui %x, %c16 : i32
    %b = arith.andi %s, %low : i32
    %h = arith.andi %x, %high : i32
    %r = arith.ori %h, %b : i32)";
  CHECK(Pair{"%x: i32", "i32", shifted, through("%loaded")}.gist() == "proved");
}

TEST_CASE("the bounds name shapes, what steers, and the caller's buffers") {
  std::string load = "%r = memref.load %m[%i] : memref<?xi32>";
  Pair pair{"%m: memref<?xi32>, %i: index", "i32", load,
            "%u = arith.addi %i, %i : index\n" + load};
  CHECK(StringRef(pair.gist())
            .starts_with("bounded: shapes [1] with argument 1 from -1 to 8, or "
                         "shapes [3]"));
  CHECK(StringRef(pair.gist())
            .ends_with("; one placement of buffers, without overlap"));
}

TEST_CASE("what an external function answers is not proved") {
  std::string call = "%x = func.call @elsewhere() : () -> i32\n";
  CHECK(Pair{"", "i32", call + identity,
             call + rarely("%other = arith.constant 0 : i32")}
            .gist() ==
        "sampled: no term for what the external @elsewhere does");
}

TEST_CASE("the solver finds inputs on which the original is defined") {
  std::string guard =
      "%k = arith.constant 77777 : i32\n%m = arith.muli %x, %k : i32\n"
      "%is = arith.cmpi eq, %m, %y : i32\n%big = arith.cmpi ugt, %x, %m : i32\n"
      "%both = arith.andi %is, %big : i1\ncf.assert %both, \"fussy\"\n";
  Pair pair{"%x: i32, %y: i32", "i32", guard + "%r = arith.addi %m, %m : i32",
            guard + "%r = arith.addi %m, %y : i32"};
  CHECK(gistOf(pair.check(oracle(), {})) == "inconclusive");
  CHECK(pair.gist() == "proved");
}

TEST_CASE("a solver that gives up leaves the evidence sampled") {
  Pair pair{"%x: i64, %y: i64", "i64", "%r = arith.remui %x, %y : i64",
            "%q = arith.divui %x, %y : i64\n%p = arith.muli %q, %y : i64\n%r = "
            "arith.subi %x, %p : i64"};
  CHECK(gistOf(pair.check(oracle(), proving(briefProofEffort))) ==
        "sampled: the solver gave up");
}

TEST_CASE("a user's op gets a term from one function") {
  Kernel invert = [](const Lane &lane) { return lane.give(~lane.integer(0)); };
  Registry own;
  addBuiltIns(own);
  own.semantics().addKernel("my.not", invert);
  Oracle judge = own.oracle();
  Pair pair{"%x: i32", "i32", "%r = \"my.not\"(%x) : (i32) -> i32",
            "%ones = arith.constant -1 : i32\n%r = arith.subi %ones, %x : i32"};
  CHECK(gistOf(pair.check(judge)) == "sampled: no term for my.not");
  own.terms().add(invert, [](TermLane &lane) { return ~lane[0]; });
  CHECK(gistOf(pair.check(judge)) == "proved");
}

TEST_CASE("a matmul that is tiled, unrolled and lowered is bounded") {
  for (StringRef type : {"i32", "f32"}) {
    std::string text =
        llvm::formatv(R"(func.func @f(%a: {0}, %b: {0}, %c: {0}) {{
      linalg.matmul ins(%a, %b : {0}, {0}) outs(%c : {0})
      return
    })",
                      "memref<32x32x" + type.str() + ">");
    Outcome outcome =
        oracle().check(*parse(text),
                       "func.func(convert-linalg-to-affine-loops,affine-loop-"
                       "tile{tile-size=8},affine-loop-unroll{unroll-factor=4}),"
                       "lower-affine,convert-scf-to-cf,convert-to-llvm,"
                       "reconcile-unrealized-casts",
                       proving());
    CHECK(gistOf(outcome) ==
          "bounded: one placement of buffers, without overlap");
  }
}
