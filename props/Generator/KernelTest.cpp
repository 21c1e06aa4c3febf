// Kernels are valid, mostly defined, and follow `--enable` and `--disable`.

#include "assay/Generator/Kernel.h"
#include "assay/Check/Oracle.h"
#include "assay/Generator/KernelWriter.h"
#include "assay/Generator/Selection.h"
#include "assay/Registry/Registry.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace mlir;

namespace {

/// Not the shared one, since what other tests draw depends on the dialects that
/// are loaded.
MLIRContext &context() {
  static MLIRContext own(test::registry().dialects(),
                         MLIRContext::Threading::DISABLED);
  return own;
}

const Grammar &builtIn() { return test::registry().grammar(); }

OwningOpRef<ModuleOp> kernel(uint64_t index, StringRef op = {},
                             const Profile &profile = Profile::general(),
                             const Grammar &grammar = builtIn()) {
  std::vector<uint8_t> bytes = Choices::fromSeed(17, index);
  Choices choices(bytes);
  Generated made = generateKernel(grammar, context(), choices, profile, op);
  INFO(made.error);
  REQUIRE(made.error.empty());
  return std::move(made.module);
}

Profile selecting(const std::vector<std::string> &enabled,
                  const std::vector<std::string> &disabled) {
  return withSelection(builtIn(), Profile::general(), enabled, disabled);
}

bool hasOp(ModuleOp module, StringRef opOrDialect) {
  bool isFound = false;
  module.walk([&](Operation *op) {
    isFound |= covers(opOrDialect.str(), op->getName().getStringRef());
  });
  return isFound;
}

/// Compares a module with itself, which passes if some run gave evidence.
Outcome runAlone(ModuleOp module) {
  CheckOptions options;
  options.fuel = 200'000;
  OwningOpRef<ModuleOp> copy = module.clone();
  return test::oracle().compare(module, *copy, options);
}

} // namespace

TEST_CASE("any bytes give a valid kernel, and the same one each time") {
  for (uint64_t index = 0; index < 1500; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(3, index);
    bytes.resize(index % 3 == 0 ? index / 8 : bytes.size());
    if (index % 50 == 0)
      llvm::fill(bytes, uint8_t(255 - index / 50));
    std::string texts[2];
    for (std::string &text : texts) {
      Choices choices(bytes);
      Generated made =
          generateKernel(builtIn(), context(), choices, Profile::general());
      text = test::print(*made.module);
      INFO(text);
      REQUIRE(succeeded(verify(*made.module)));
      // Without assertions, MLIR makes such a type, and prints it as a good
      // one.
      made.module->walk([](Operation *op) {
        for (Type type : op->getOperandTypes())
          if (auto vector = dyn_cast<VectorType>(type))
            REQUIRE(vector.getScalableDims().size() ==
                    vector.getShape().size());
      });
    }
    REQUIRE(texts[0] == texts[1]);
  }
}

TEST_CASE("kernels have their op, and most are defined on some inputs") {
  constexpr unsigned each = 8;
  unsigned all = 0, defined = 0, withOp = 0;
  for (const std::string &name : kernelOpsOf(builtIn(), Profile::general())) {
    unsigned own = 0;
    std::string last;
    for (unsigned drawn = 0; drawn < each || (own == 0 && drawn < 40);
         ++drawn) {
      OwningOpRef<ModuleOp> module = kernel(all++, name);
      bool hasIt =
          !context().isOperationRegistered(name) || hasOp(*module, name);
      Outcome outcome = runAlone(*module);
      withOp += hasIt;
      own += hasIt && outcome.verdict == Verdict::Pass;
      if (own == 0)
        last = outcome.reason + "\n" + test::print(*module);
    }
    INFO(name << ": " << last);
    CHECK(own > 0);
    defined += own;
  }
  CHECK(withOp >= all * 0.98);
  CHECK(defined >= all * 0.80);
}

TEST_CASE("what is disabled is in no kernel and in no program") {
  std::string name =
      GENERATE("arith.addi", "scf", "memref", "tensor.empty", "affine");
  Profile profile = selecting({}, {name});
  unsigned before = 0, written = 0;
  for (uint64_t index = 0; index < 200; ++index) {
    OwningOpRef<ModuleOp> general = kernel(index),
                          narrowed = kernel(index, {}, profile);
    before += hasOp(*general, name);
    written += !narrowed->getBody()->empty();
    REQUIRE(allows(builtIn(), profile, *general) == !hasOp(*general, name));
    REQUIRE(!hasOp(*narrowed, name));
  }
  for (uint64_t index = 0; index < 20; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(17, index);
    Choices choices(bytes);
    Generated program = generate(builtIn(), context(), choices, profile);
    written += !program.module->getBody()->empty();
    REQUIRE(!hasOp(*program.module, name));
  }
  CHECK(before > 0);
  CHECK(written >= 215);
}

TEST_CASE("kernels do without the types of a feature that is off") {
  Profile profile =
      selecting({}, {"floats", "dynamic-shapes", "scalable-vectors"});
  for (uint64_t index = 0; index < 600; ++index) {
    OwningOpRef<ModuleOp> module = kernel(index, {}, profile);
    INFO(test::print(*module));
    module->walk([](Operation *op) {
      for (Type type : op->getResultTypes()) {
        auto shaped = dyn_cast<ShapedType>(type);
        auto vector = dyn_cast<VectorType>(type);
        CHECK(!isa<FloatType>(getElementTypeOrSelf(type)));
        CHECK(!(shaped && shaped.hasRank() && !shaped.hasStaticShape()));
        CHECK(!(vector && vector.isScalable()));
      }
    });
  }
}

TEST_CASE("kernels are drawn around what is enabled") {
  using Names = std::vector<std::string>;
  CHECK(kernelOpsOf(builtIn(), selecting({"linalg.matmul"}, {"linalg"})) ==
        Names{"linalg.matmul"});
  CHECK(kernelOpsOf(builtIn(), selecting({"ub"}, {"ub.poison"})) ==
        Names{"ub.unreachable"});
  CHECK(kernelOpsOf(builtIn(), selecting({"floats"}, {})) ==
        kernelOpsOf(builtIn(), Profile::general()));
  for (uint64_t index = 0; index < 20; ++index)
    CHECK(hasOp(*kernel(index, {}, selecting({"vector.scan"}, {})),
                "vector.scan"));
}

TEST_CASE("a name that means nothing is refused") {
  auto [enabled, disabled, message] =
      GENERATE(table<std::string, std::string, std::string>({
          {"floats", "arith.nothing",
           "'arith.nothing' is no feature, dialect or op"},
          {"flaots", "gpu", "'flaots' is no feature, dialect or op"},
          {"scf", "scf", "both enabled and disabled"},
          {"spirv", "scf", "nothing is generated around 'spirv'"},
          {"scf", "func", "cannot be disabled"},
      }));
  std::string error = toString(
      checkSelection(builtIn(), selecting({enabled}, {disabled}), context()));
  INFO(error);
  CHECK(StringRef(error).contains(message));
}

TEST_CASE("an emitter of a user's joins the families that it names") {
  Grammar grammar = builtIn();
  grammar.kernels().add("math", "twice", [](gen::KernelWriter &k) {
    Value value = k.pick(gen::Want{gen::holder::scalar, gen::element::i32});
    k.op("arith.addi")
        .with({value, value})
        .set("twice", k.builder().getUnitAttr())
        .giveLike(value);
  });
  grammar.kernels().addRelatives("arith.shli", "math.twice");
  CHECK(builtIn().kernels().find("math.twice") == nullptr);
  unsigned beside = 0;
  for (uint64_t index = 0; index < 200; ++index)
    beside += StringRef(test::print(*kernel(index, "arith.shli",
                                            Profile::general(), grammar)))
                  .contains("twice");
  CHECK(beside >= 5);

  grammar.kernels().add("math", "twice", [](gen::KernelWriter &) {});
  Choices none({});
  CHECK(generateKernel(grammar, context(), none, Profile::general()).error ==
        "kernel emitter 'math.twice' was added twice");
}
