#include "assay/Generator/Generator.h"
#include "assay/Check/Inputs.h"
#include "assay/Check/Refinement.h"
#include "assay/Check/Side.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Generator/Scopes.h"
#include "assay/Registry/Registry.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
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

const Grammar &builtIn() { return test::registry().grammar(); }

Generated generateFrom(ArrayRef<uint8_t> bytes, const Profile &profile,
                       const Grammar &grammar = builtIn()) {
  Choices choices(bytes);
  return generate(grammar, test::context(), choices, profile);
}

Generated generateAt(uint64_t index, const Profile &profile,
                     const Grammar &grammar = builtIn()) {
  return generateFrom(Choices::fromSeed(1, index), profile, grammar);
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
  Observation seen = side.observe(*bridge, {inputs, fuel});
  if (seen.fault)
    return seen.fault->describe();
  if (mustFree && seen.leak)
    return "leak: " + *seen.leak;
  return "";
}

/// Unlike a check, this forgives no input on which the program is undefined.
std::string faultOf(const Generated &program) {
  if (!program.error.empty())
    return program.error;
  ModuleOp module = *program.module;
  if (failed(verify(module)))
    return "invalid";
  RefinementOptions options;
  Side side(test::registry().semantics(), module, module, options);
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

/// The name and the result types of each op, in order.
std::string outline(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.walk([&](Operation *op) {
    stream << op->getName() << " " << op->getResultTypes() << "\n";
  });
  return text;
}

/// A region with any results, which writes to a buffer.
void emitMarkedRegion(gen::Writer &w) {
  if (!w.canNest())
    return;
  gen::Ports ports = gen::drawPorts(w, gen::Boundary::Branch, 2);
  auto op = w.make<scf::ExecuteRegionOp>(gen::typesOf(ports));
  op->setAttr("test.mine", w.builder().getUnitAttr());
  {
    gen::Scope scope(w, &op.getRegion().emplaceBlock());
    Value buffer = gen::anyBuffer(w, /*forWriting=*/true).value;
    Type element = gen::memRefTypeOf(buffer).getElementType();
    gen::writeElement(w, gen::drawConstant(w, element), buffer);
    w.make<scf::YieldOp>(gen::fillScope(w, ports));
  }
  gen::receive(w, op.getResults(), ports);
}

Value makeComplex(gen::Writer &w, Type type) {
  Value part = w.pick(cast<ComplexType>(type).getElementType());
  return w.make<complex::CreateOp>(type, part, part);
}

void observeComplex(gen::Writer &w, Value value,
                    function_ref<void(Value)> yield) {
  yield(w.make<complex::ReOp>(value));
  yield(w.make<complex::ImOp>(value));
}

std::optional<gen::Port> drawComplexPort(gen::Writer &w,
                                         gen::Boundary boundary) {
  if (boundary != gen::Boundary::Loop)
    return std::nullopt;
  return gen::Port{ComplexType::get(w.builder().getF32Type())};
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
    Generated whole =
        generate(builtIn(), test::context(), choices, uniform(50));
    REQUIRE(choices.consumed() < bytes.size());
    bytes.resize(choices.consumed());
    CHECK(test::print(*generateFrom(bytes, uniform(50)).module) ==
          test::print(*whole.module));
  }
}

TEST_CASE("programs survive printing and parsing") {
  for (unsigned index = 0; index < 1500; ++index) {
    INFO(index);
    Generated program = generateAt(index, uniform(60));
    std::string text = test::print(*program.module);
    OwningOpRef<ModuleOp> parsed = test::parse(text);
    REQUIRE(outline(*parsed) == outline(*program.module));
    // The parser renumbers the operands of affine maps, which may reorder a
    // sum.
    if (test::print(*parsed) != text)
      REQUIRE(checkRefinement(*program.module, *parsed).verdict ==
              Verdict::Pass);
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

TEST_CASE("a driver's emitter has regions and buffers, and its own feature") {
  Grammar grammar = builtIn();
  grammar.addFeature({"mine", 50});
  grammar.addEmitters({{"scf", "marked", "mine", 20, emitMarkedRegion}});
  uint8_t percent = GENERATE(0, 100);
  unsigned used = 0;
  for (unsigned index = 0; index < 100; ++index) {
    INFO(index);
    Generated program =
        generateAt(index, uniform(40).setByName("mine", percent), grammar);
    REQUIRE_THAT(faultOf(program), Catch::Matchers::Equals(""));
    used += StringRef(test::print(*program.module)).contains("test.mine");
  }
  CHECK((percent == 100 ? used >= 20 : used == 0));
}

TEST_CASE("a driver's type is drawn, made and observed") {
  Grammar grammar = builtIn();
  grammar.addDialects<complex::ComplexDialect>();
  grammar.addType({.name = "complex",
                   .matches = [](Type type) { return isa<ComplexType>(type); },
                   .make = makeComplex,
                   .observe = observeComplex,
                   .drawPort = drawComplexPort});
  Profile profile = uniform(0).set({Feature::ForLoops}, 100);
  unsigned carried = 0;
  for (unsigned index = 0; index < 100; ++index) {
    INFO(index);
    Generated program = generateAt(index, profile, grammar);
    REQUIRE_THAT(faultOf(program), Catch::Matchers::Equals(""));
    program.module->walk([&](scf::ForOp loop) {
      for (Value result : loop.getResults()) {
        carried += isa<ComplexType>(result.getType());
        CHECK_FALSE(result.use_empty());
      }
    });
  }
  CHECK(carried >= 50);
}
