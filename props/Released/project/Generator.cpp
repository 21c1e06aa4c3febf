#include "assay/Generator/Generator.h"
#include "Expect.h"
#include "assay/Generator/Choices.h"
#include "assay/Generator/Emitter.h"
#include "assay/Generator/Mutator.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useChoices() {
  EXPECT(Choices::fromSeed(1) == Choices::fromSeed(1, 0));
  EXPECT(Choices::fromSeed(1) != Choices::fromSeed(1, 1));
  std::vector<uint8_t> bytes{7, 1, 255, 1, 2};
  Choices choices(bytes);
  EXPECT(choices.below(5) == 2 && choices.between(-3, 3) == -2);
  EXPECT(choices.chance(50) && choices.oneOf({'a', 'b'}) == 'b');
  EXPECT(choices.among(bytes) == 255 && choices.consumed() == 5);
  EXPECT(choices.below(5) == 0 && !choices.chance(99));
}

static void useFeatures() {
  using enum Feature;
  EXPECT(countFromZero({NarrowIntegers,
                        Floats,
                        Division,
                        Identities,
                        IndexDialect,
                        Math,
                        Vectors,
                        Prints,
                        Conditionals,
                        ForLoops,
                        WhileLoops,
                        Switches,
                        ParallelLoops,
                        Branches,
                        BranchLoops,
                        SeveralExits,
                        DeadCode,
                        Affine,
                        Calls,
                        Recursion,
                        AddressTaken,
                        Declarations,
                        UncalledFunctions,
                        RepeatedValues,
                        DeadArguments,
                        SignatureAttributes,
                        SeveralEntries,
                        MemRefs,
                        Allocas,
                        Deallocs,
                        Globals,
                        Copies,
                        Views,
                        NegativeStrides,
                        StridedLayouts,
                        MapLayouts,
                        RemapAttributes,
                        MemorySpaces,
                        Reallocs,
                        Atomics,
                        ScratchBuffers,
                        Dma,
                        BufferFlow,
                        FreshResults,
                        AliasingResults,
                        DynamicShapes,
                        EmptyShapes,
                        Unranked,
                        Tensors,
                        TensorResults,
                        LoopCarriedTensors,
                        Linalg,
                        Tuples,
                        MhloTuples,
                        HalfFloats,
                        OddIntegers,
                        GuardedPoison,
                        ApproximateMath,
                        LongLoops,
                        UnreachableBlocks,
                        NestedModules}));
  static_assert(Count > NestedModules && size_t(Count) <= Features().size());
  EXPECT(nameOf(SeveralExits) == "several-exits");
  Profile listed{{1, 2}, 30};
  EXPECT(listed.percent[size_t(Floats)] == 2 && listed.size == 30);
  EXPECT(listed.set({Floats, Math}, 100).percent[size_t(Math)] == 100);
  Profile general = Profile::general();
  EXPECT(general.percent[size_t(Floats)] > 0 &&
         general.percent[size_t(Feature::Tuples)] == 0);
}

/// How many ops of this name twenty programs have. All must be valid.
static unsigned countGenerated(const Profile &profile, StringRef name) {
  unsigned found = 0;
  for (uint64_t index = 0; index < 20; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(0, index);
    Choices choices(bytes);
    Generated made = generate(context(), choices, profile);
    EXPECT(succeeded(verify(*made.module)));
    EXPECT(made.features[size_t(Feature::Floats)] ==
           (profile.percent[size_t(Feature::Floats)] == 100));
    found += countNamed(*made.module, name);
  }
  return found;
}

static void emitOwnOp(Site &site) {
  EXPECT(site.has(Feature::Floats));
  Type type = site.scalarType();
  OperationState state(site.getLoc(), "my.op");
  state.addOperands(site.pick(type));
  state.addTypes(type);
  state.addAttribute(
      "n", site.getBuilder().getIndexAttr(site.getChoices().below(4)));
  site.offer(site.getBuilder().create(state)->getResult(0));
}

namespace {
/// A user's stand-in for the generator, with which to test an emitter.
struct OwnSite : Site {
  OpBuilder &getBuilder() override { return builder; }
  Location getLoc() const override { return module.get().getLoc(); }
  Choices &getChoices() override { return choices; }
  bool has(Feature) const override { return true; }
  Type scalarType() override { return builder.getI8Type(); }
  Value pick(Type type) override {
    return arith::ConstantIntOp::create(builder, getLoc(), type, 0);
  }
  void offer(Value value) override { offered = value; }

  Module module = parse("");
  OpBuilder builder = OpBuilder::atBlockEnd(module->getBody());
  Choices choices{ArrayRef<uint8_t>()};
  Value offered;
};
} // namespace

static void useEmitters() {
  Profile with = Profile::general(), without = with;
  with.set({Feature::Floats, Feature::ForLoops}, 100);
  without.set({Feature::Floats}, 0);
  EXPECT(countGenerated(with, "scf.for") > 0);
  EXPECT(countGenerated(without, "arith.addf") == 0);

  Emitter emitter{Feature::Floats, 50, emitOwnOp};
  EXPECT(emitter.needs == Feature::Floats && emitter.weight == 50);
  OwnSite site;
  emitter.emit(site);
  EXPECT(site.offered);
  registerEmitter(emitter);
  EXPECT(countGenerated(with, "my.op") > 0);
  EXPECT(countGenerated(without, "my.op") == 0);
}

static void useMutator() {
  Generated listed{parse(subtraction), Features(2)};
  EXPECT(listed.module && listed.features[1]);
  bool changed = false;
  for (uint64_t index = 0; index < 10; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(0, index);
    Choices choices(bytes);
    changed |= mutate(*listed.module, choices);
    EXPECT(succeeded(verify(*listed.module)));
  }
  EXPECT(changed && print(*listed.module) != print(*parse(subtraction)));
}

static void runGeneratorProgram() {
  useChoices();
  useFeatures();
  useMutator();
  useEmitters();
}

static const Main mainOfGenerator(runGeneratorProgram);

} // namespace released
