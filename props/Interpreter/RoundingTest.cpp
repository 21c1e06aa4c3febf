// What perturbed runs move, and what they must leave alone.

#include "props/Interpreter/Running.h"

#include <cmath>
#include <set>

using namespace assay;
using namespace assay::test;

/// Defines `%r`, an `f32`, with some constants at hand.
static std::string floatMain(const std::string &body) {
  return mainOf("f32", R"(
    %a = arith.constant 1.1 : f32
    %b = arith.constant 2.3 : f32
    %three = arith.constant 3.0 : f32
    %zero = arith.constant 0.0 : f32
    %minus = arith.constant -0.0 : f32
    %v = arith.constant dense<[1.1, 2.3, 4.7, 0.9]> : vector<4xf32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
  )" + body);
}

/// A `linalg.dot` of four `terms` with ones.
static std::string dotOf(const std::string &terms) {
  return "%t = arith.constant dense<[" + terms + R"(]> : tensor<4xf32>
    %u = arith.constant dense<1.0> : tensor<4xf32>
    %z = arith.constant dense<0.0> : tensor<f32>
    %d = linalg.dot ins(%t, %u : tensor<4xf32>, tensor<4xf32>)
        outs(%z : tensor<f32>) -> tensor<f32>
    %r = tensor.extract %d[] : tensor<f32>)";
}

namespace {
/// The result of an ordinary run, beside those of some perturbed ones.
struct Spread {
  explicit Spread(const std::string &body, bool opensAll = false) {
    ScalarType single{32, &llvm::APFloat::IEEEsingle()};
    for (uint64_t seed = 0; seed <= 16; ++seed) {
      MainRun run = runMain(floatMain(body), [&](Machine &machine) {
        if (opensAll)
          machine.openAllRoundings();
        if (seed > 0)
          machine.perturbRoundings(seed);
      });
      INFO(run.text);
      REQUIRE(!run.fault);
      seen.insert(run.text);
      if (seed == 0) {
        value = run.results[0].real(single);
        taint = run.results[0].taint;
      }
      width = std::max(width, std::abs(run.results[0].real(single) - value));
    }
  }

  double value = 0, width = 0;
  uint8_t taint = 0;
  std::set<std::string> seen;
};
} // namespace

TEST_CASE("an open rounding is marked, and moves by a few units") {
  std::string body = GENERATE(
      as<std::string>(), "%r = arith.addf %a, %b fastmath<reassoc> : f32",
      "%r = arith.mulf %a, %b fastmath<contract> : f32",
      "%r = arith.divf %three, %three fastmath<arcp> : f32",
      "%r = math.exp %a : f32",
      "%r = llvm.intr.fmuladd(%a, %b, %a) : (f32, f32, f32) -> f32",
      "%r = vector.reduction <add>, %v : vector<4xf32> into f32",
      "%r = vector.multi_reduction <mul>, %v, %a [0] : vector<4xf32> to f32",
      R"(%r = "llvm.intr.vector.reduce.fadd"(%a, %v)
             <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32)",
      R"(%z = complex.create %a, %b : complex<f32>
         %p = complex.mul %z, %z : complex<f32>
         %r = complex.im %p : complex<f32>)",
      R"(%r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%a) -> f32 {
           scf.reduce(%b : f32) {
           ^bb0(%x: f32, %y: f32):
             %s = arith.addf %x, %y : f32
             scf.reduce.return %s : f32
           }
         })",
      R"(%r = affine.parallel (%i) = (0) to (4) reduce ("addf") -> f32 {
           affine.yield %b : f32
         })",
      dotOf("1.1, 2.3, 4.7, 0.9"));
  INFO(body);
  Spread spread(body);
  CHECK(spread.taint == Inexact);
  CHECK(spread.width > 0);
  CHECK(spread.width < 1e-6 * spread.value);
}

TEST_CASE("bits that the program fixes do not move") {
  std::string body =
      GENERATE(as<std::string>(), "%r = arith.addf %a, %b : f32",
               "%r = arith.mulf %a, %b fastmath<nnan,ninf,nsz> : f32",
               "%r = math.fma %a, %b, %a : f32", "%r = math.sqrt %a : f32",
               R"(%r = "llvm.intr.vector.reduce.fadd"(%a, %v)
             <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32)");
  INFO(body);
  Spread spread(body);
  CHECK(spread.taint == 0);
  CHECK(spread.seen.size() == 1);
  CHECK(Spread(body, /*opensAll=*/true).width > 0);
}

TEST_CASE("what is the same in any order does not move") {
  CHECK(Spread(dotOf("3.0, -7.0, 100.0, 2.0")).seen ==
        std::set<std::string>{"98"});
  CHECK(Spread("%r = vector.reduction <maximumf>, %v : vector<4xf32> into f32")
            .taint == 0);
}

TEST_CASE("a sum that cancels moves by what its terms could lose") {
  CHECK(Spread(dotOf("1.0e9, -1.0e9, 1.0, 0.0")).width > 1);
  CHECK(Spread(dotOf("1.0, -1.0, 1.0e-20, 0.0")).width > 1e-20);
}

TEST_CASE("a sum that overflows in one order may be finite in another") {
  CHECK(Spread(dotOf("3.0e38, 3.0e38, -3.0e38, 0.0")).seen.size() > 1);
}

TEST_CASE("perturbed runs choose the sign of a zero where it is open") {
  std::set<std::string> both{"0", "-0"};
  CHECK(Spread("%r = arith.maxnumf %zero, %minus : f32").seen == both);
  CHECK(Spread("%r = arith.mulf %zero, %a fastmath<nsz> : f32").seen == both);
  CHECK(Spread("%r = arith.maximumf %zero, %minus : f32").seen ==
        std::set<std::string>{"0"});
}

TEST_CASE("the mark passes through memory, integers and selects") {
  CHECK(Spread(R"(%e = math.exp %a : f32
      %m = memref.alloca() : memref<f32>
      memref.store %e, %m[] : memref<f32>
      %l = memref.load %m[] : memref<f32>
      %i = arith.fptosi %l : f32 to i32
      %c = arith.cmpi eq, %i, %i : i32
      %r = arith.select %c, %a, %b : f32)")
            .taint == Inexact);
}
