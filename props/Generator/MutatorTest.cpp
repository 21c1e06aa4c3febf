#include "assay/Generator/Mutator.h"
#include "assay/Generator/Generator.h"
#include "assay/Registry/Registry.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "props/Support/Testing.h"

#include <set>

using namespace assay;
using namespace mlir;

namespace {

bool mutateWith(ModuleOp module, uint64_t index) {
  std::vector<uint8_t> bytes = Choices::fromSeed(7, index);
  Choices choices(bytes);
  return mutate(module, choices);
}

std::set<std::string> mutantsOf(StringRef text, unsigned count) {
  std::set<std::string> mutants;
  for (unsigned index = 0; index < count; ++index) {
    OwningOpRef<ModuleOp> module = test::parse(text);
    mutateWith(*module, index);
    REQUIRE(succeeded(verify(*module)));
    mutants.insert(test::print(*module));
  }
  return mutants;
}

SmallVector<Type> signaturesOf(ModuleOp module) {
  SmallVector<Type> types;
  module.walk([&](func::FuncOp op) { types.push_back(op.getFunctionType()); });
  return types;
}

constexpr StringLiteral loop = R"(
  func.func @f(%m: memref<8xi32>, %x: i32, %y: f32) -> (i1, i1) {
    %c = arith.constant 40 : i32
    affine.for %i = 0 to 8 {
      %v = affine.load %m[%i] : memref<8xi32>
      %s = arith.addi %v, %c : i32
      affine.store %s, %m[%i] : memref<8xi32>
    }
    %less = arith.cmpi slt, %x, %c : i32
    %same = arith.cmpf oeq, %y, %y : f32
    return %less, %same : i1, i1
  })";

} // namespace

TEST_CASE("mutants of generated programs verify and keep their signatures") {
  Profile profile;
  profile.percent.fill(50);
  unsigned changed = 0;
  constexpr unsigned programs = 500;
  for (unsigned index = 0; index < programs; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(3, index);
    Choices choices(bytes);
    Generated program =
        generate(test::registry().grammar(), test::context(), choices, profile);
    std::string before = test::print(*program.module);
    SmallVector<Type> signatures = signaturesOf(*program.module);
    mutateWith(*program.module, index);
    REQUIRE(succeeded(verify(*program.module)));
    REQUIRE(signaturesOf(*program.module) == signatures);
    changed += test::print(*program.module) != before;
  }
  CHECK(changed > programs * 95 / 100);
}

TEST_CASE("every kind of mutation happens") {
  std::set<std::string> mutants = mutantsOf(loop, 1500);
  for (StringRef sign :
       {"arith.constant 41", "arith.muli", "arith.cmpi ugt", "arith.cmpf une",
        "= 0 to 3", "= 1 to 8", "step 2", "scf.if", "scf.for",
        "scf.execute_region", "cmpi slt, %c40_i32, %arg1"}) {
    INFO(sign.str());
    CHECK(llvm::any_of(mutants,
                       [&](StringRef text) { return text.contains(sign); }));
  }
}

TEST_CASE("the same choices give the same mutant") {
  CHECK(mutantsOf(loop, 30) == mutantsOf(loop, 30));
}

TEST_CASE("a mutant does not depend on which dialects its context has loaded") {
  auto mutantsAfter = [](ArrayRef<StringRef> dialects) {
    MLIRContext context(test::context().getDialectRegistry(),
                        MLIRContext::Threading::DISABLED);
    for (StringRef dialect : dialects)
      REQUIRE(context.getOrLoadDialect(dialect));
    std::vector<std::string> mutants;
    for (unsigned index = 0; index < 300; ++index) {
      auto module = parseSourceString<ModuleOp>(R"(
        func.func @f(%x: f32, %v: vector<4xf32>) -> (f32, vector<4xf32>) {
          %r = math.sqrt %x : f32
          %s = math.absf %v : vector<4xf32>
          %t = vector.fma %s, %v, %v : vector<4xf32>
          return %r, %t : f32, vector<4xf32>
        })",
                                                &context);
      mutateWith(*module, index);
      mutants.push_back(test::print(*module));
    }
    return mutants;
  };
  std::vector<std::string> mutants = mutantsAfter({});
  CHECK(mutants == mutantsAfter({"math", "llvm", "omp"}));
  CHECK(mutants == mutantsAfter({"vector", "math", "linalg", "gpu"}));
  CHECK(llvm::any_of(mutants, [](StringRef mutant) {
    return mutant.contains("math.floor") || mutant.contains("math.ceil");
  }));
}

TEST_CASE("ops of unknown dialects are moved and rewired") {
  CHECK(mutantsOf(R"(
    func.func @f(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
      %0 = "stablehlo.subtract"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      return %0 : tensor<f32>
    })",
                  60)
            .size() > 10);
}

TEST_CASE("a module with nothing to mutate stays as it is") {
  StringRef text = GENERATE("module {}", "func.func private @f(i32)",
                            "func.func @f() { return }");
  OwningOpRef<ModuleOp> module = test::parse(text);
  CHECK_FALSE(mutateWith(*module, 0));
  CHECK(test::print(*module) == test::reprint(text));
}
