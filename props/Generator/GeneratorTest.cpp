#include "assay/Generator/Generator.h"
#include "assay/Check/Inputs.h"
#include "assay/Check/Observation.h"
#include "assay/Generator/Emitter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringSet.h"

using namespace assay;
using namespace mlir;

namespace {

/// Every feature at one chance.
Profile uniform(uint8_t percent) {
  Profile profile;
  profile.percent.fill(percent);
  return profile;
}

Generated generateFrom(ArrayRef<uint8_t> bytes, const Profile &profile) {
  Choices choices(bytes);
  return generate(test::context(), choices, profile);
}

Generated generateAt(uint64_t index, const Profile &profile) {
  return generateFrom(Choices::fromSeed(1, index), profile);
}

/// What is wrong with one run of `entry`, or nothing.
std::string faultOfRun(Side &side, func::FuncOp entry, unsigned attempt,
                       bool mustFree) {
  constexpr uint64_t fuel = 100'000;
  std::string problem;
  const Bridge *bridge = side.bridgeTo(entry, entry, problem);
  if (!bridge)
    return problem;
  Machine machine(side.program, {fuel, 1 << 20});
  Data inputs;
  for (auto [i, passage] : llvm::enumerate(bridge->arguments))
    inputs.push_back(
        drawLeaf(machine, passage.original, inputPlans()[attempt], attempt, i)
            .value());
  Observation seen = side.observe(*bridge, inputs, fuel, nullptr);
  if (seen.fault)
    return seen.fault->describe();
  if (mustFree && seen.leak)
    return "leak: " + *seen.leak;
  return "";
}

/// Unlike a check, this forgives no input on which the program is undefined.
std::string faultOf(const Generated &program) {
  ModuleOp module = *program.module;
  if (failed(verify(module)))
    return "invalid";
  RefinementOptions options;
  Side side(module, module, options);
  for (func::FuncOp entry : module.getOps<func::FuncOp>())
    for (unsigned attempt = 0; entry.isPublic() && attempt < 7; ++attempt)
      if (std::string fault =
              faultOfRun(side, entry, attempt,
                         program.features[unsigned(Feature::Deallocs)]);
          !fault.empty())
        return fault;
  return "";
}

llvm::StringSet<> opsOf(const Profile &profile, unsigned programs) {
  llvm::StringSet<> names;
  for (unsigned index = 0; index < programs; ++index)
    generateAt(index, profile).module->walk([&](Operation *op) {
      names.insert(op->getName().getStringRef());
    });
  return names;
}

double meanOps(const Profile &profile) {
  constexpr unsigned programs = 500;
  unsigned ops = 0;
  for (unsigned index = 0; index < programs; ++index)
    generateAt(index, profile).module->walk([&](Operation *) { ++ops; });
  return double(ops) / programs;
}

} // namespace

TEST_CASE("programs verify, end, are defined and free what they promise to") {
  unsigned percent = GENERATE(0, 20, 50, 100);
  Profile profile = percent ? uniform(percent) : Profile::general();
  for (unsigned index = 0; index < 2500; ++index) {
    Generated program = generateAt(index, profile);
    if (std::string fault = faultOf(program); !fault.empty())
      FAIL(fault << " in " << index << ":\n" << test::print(*program.module));
  }
  SUCCEED();
}

TEST_CASE("views of views are sound") {
  Profile profile = uniform(10);
  profile.set({Feature::MemRefs, Feature::Views}, 100).size = 300;
  for (unsigned index = 0; index < 1500; ++index) {
    INFO(index);
    REQUIRE_THAT(faultOf(generateAt(index, profile)),
                 Catch::Matchers::Equals(""));
  }
}

TEST_CASE("any bytes give a sound program") {
  test::checkProperty("bytes", [](const std::vector<uint8_t> &pattern) {
    // Repeats reach the corners that uniform bytes never do.
    std::vector<uint8_t> bytes;
    for (unsigned i = 0; i < 40; ++i)
      llvm::append_range(bytes, pattern);
    RC_ASSERT(faultOf(generateFrom(bytes, uniform(70))) == "");
  });
  for (unsigned byte = 0; byte < 256; ++byte) {
    INFO(byte);
    std::vector<uint8_t> bytes(4096, byte);
    CHECK_THAT(faultOf(generateFrom(bytes, uniform(100))),
               Catch::Matchers::Equals(""));
  }
}

TEST_CASE("no choices give the least program") {
  Generated program = generateFrom({}, Profile::general());
  CHECK(program.features.none());
  CHECK(test::print(*program.module) == test::reprint(R"(
    func.func @main() -> i64 {
      %c0_i64 = arith.constant 0 : i64
      return %c0_i64 : i64
    })"));
}

TEST_CASE("a program depends only on the bytes that it consumed") {
  for (unsigned index = 0; index < 100; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(2, index);
    Choices choices(bytes);
    Generated whole = generate(test::context(), choices, uniform(50));
    REQUIRE(choices.consumed() < bytes.size());
    bytes.resize(choices.consumed());
    CHECK(test::print(*generateFrom(bytes, uniform(50)).module) ==
          test::print(*whole.module));
  }
}

TEST_CASE("programs survive printing and parsing") {
  for (unsigned index = 0; index < 1500; ++index) {
    std::string text = test::print(*generateAt(index, uniform(60)).module);
    CHECK_FALSE(test::reprint(text).empty());
  }
}

TEST_CASE("the size sets the mean number of ops") {
  Profile profile = Profile::general();
  CHECK_THAT(meanOps(profile), Catch::Matchers::WithinAbs(95, 15));
  profile.size = 300;
  CHECK_THAT(meanOps(profile), Catch::Matchers::WithinAbs(300, 75));
}

TEST_CASE("a feature needs its prerequisite, and at 100 brings it") {
  Profile profile;
  profile.set({Feature::Recursion}, 100);
  CHECK(generateAt(0, profile).features.none());
  profile.set({Feature::Calls}, 1);
  CHECK(generateFrom({}, profile).features.count() == 2);
}

TEST_CASE("a feature's ops come with it and only with it") {
  using enum Feature;
  auto [feature, op] = GENERATE(table<Feature, std::string>({
      {Floats, "arith.addf"},          {Division, "arith.floordivsi"},
      {IndexDialect, "index.add"},     {Math, "math.ctpop"},
      {Vectors, "vector.shuffle"},     {Prints, "vector.print"},
      {WhileLoops, "scf.while"},       {Switches, "scf.index_switch"},
      {ParallelLoops, "scf.parallel"}, {Branches, "cf.br"},
      {Affine, "affine.for"},          {AddressTaken, "func.call_indirect"},
      {MemRefs, "memref.alloc"},       {Allocas, "memref.alloca"},
      {Deallocs, "memref.dealloc"},    {Copies, "memref.copy"},
      {Views, "memref.subview"},       {Reallocs, "memref.realloc"},
      {Atomics, "memref.atomic_rmw"},  {Dma, "affine.dma_start"},
      {Tensors, "tensor.extract"},     {Linalg, "linalg.fill"},
      {Tuples, "stablehlo.tuple"},     {MhloTuples, "mhlo.tuple"},
      {ApproximateMath, "math.powf"},
  }));
  INFO(op);
  CHECK(opsOf(uniform(60).set({feature}, 100), 300).contains(op));
  CHECK_FALSE(opsOf(uniform(60).set({feature}, 0), 300).contains(op));
}

TEST_CASE("the manual lists every feature with its general chance") {
  std::string page = test::readProjectFile("docs/generator.md");
  for (unsigned i = 0; i < unsigned(Feature::Count); ++i) {
    std::string name = nameOf(Feature(i)).str();
    INFO(name);
    size_t start = page.find("\n| `" + name + "` |");
    REQUIRE(start != std::string::npos);
    StringRef row = StringRef(page).substr(start + 1).split('\n').first;
    CHECK(row.ends_with("| " + std::to_string(Profile::general().percent[i]) +
                        " |"));
  }
}

TEST_CASE("a driver's emitter is used where its feature is drawn") {
  // Registration is for good, so the emitter is one that does the others no
  // harm.
  registerEmitter({Feature::MhloTuples, 10, [](Site &site) {
                     Value value =
                         site.pick(site.getBuilder().getIntegerType(40));
                     site.offer(arith::XOrIOp::create(
                         site.getBuilder(), site.getLoc(), value, value));
                   }});
  for (uint8_t percent : {0, 100}) {
    bool isUsed = false;
    for (unsigned index = 0; index < 50; ++index) {
      Generated program =
          generateAt(index, uniform(30).set({Feature::MhloTuples}, percent));
      CHECK_THAT(faultOf(program), Catch::Matchers::Equals(""));
      isUsed |= StringRef(test::print(*program.module)).contains(": i40");
    }
    CHECK(isUsed == (percent == 100));
  }
}
