#include "assay/Transforms/Tuples/Tuples.h"
#include "Expect.h"
#include "assay/Transforms/Tuples/Passes.h"

using namespace assay;
using namespace mlir;

namespace released {

static constexpr const char *ownTuples = R"(
  func.func @f(%t: tuple<i8, i16>) -> i16 {
    %x = "my.get"(%t) {at = 1 : i32} : (tuple<i8, i16>) -> i16
    return %x : i16
  })";

static void useFlatten() {
  TupleOpFamily family{"my.make", "my.get", "at"};
  EXPECT(family.make == "my.make" && family.get == "my.get" &&
         family.index == "at" && TupleOpFamily{"a", "b"}.index == "index");
  EXPECT(getDefaultTupleOpFamilies()[0].make == "stablehlo.tuple");
  FlattenOptions options{{family}, true, true};
  EXPECT(options.families.size() == 1 && options.signatures && options.record);
  EXPECT(!FlattenOptions{{}, false}.signatures);

  IRRewriter rewriter(&context());
  Module module = parse(ownTuples);
  EXPECT(flattenTuples(rewriter, *module, options) > 0);
  EXPECT(function(module, "f").getNumArguments() == 2);
  EXPECT(flattenTuples(rewriter, *module) == 0);
  EXPECT(retuple(rewriter, *module, {family}) > 0);
  EXPECT(function(module, "f").getNumArguments() == 1);
  EXPECT(retuple(rewriter, *module) == 0);
}

static void useTuplePasses() {
  FlattenTuplesPassOptions flatten{true, true, {"my.make"}, {"my.get"}, "at"};
  EXPECT(flatten.tupleOps[0] == "my.make" && flatten.getOps[0] == "my.get" &&
         flatten.indexAttr == "at" && flatten.signatures && flatten.record);
  RetuplePassOptions restore{{"my.make"}, {"my.get"}, "at"};
  EXPECT(restore.tupleOps[0] == "my.make" && restore.getOps[0] == "my.get" &&
         restore.indexAttr == "at");
  Module module = parse(ownTuples);
  EXPECT(runPass(createFlattenTuplesPass(flatten), module));
  EXPECT(function(module, "f").getNumArguments() == 2);
  EXPECT(runPass(createRetuplePass(restore), module));
  EXPECT(function(module, "f").getNumArguments() == 1);
  EXPECT(createFlattenTuplesPass()->getArgument() == "assay-flatten-tuples");
  EXPECT(createRetuplePass()->getArgument() == "assay-retuple");
  registerFlattenTuplesPass();
  registerFlattenTuplesPassPass();
  registerRetuplePass();
  registerRetuplePassPass();
  registerTuplesPasses();
  EXPECT(isRegistered("assay-flatten-tuples") && isRegistered("assay-retuple"));
}

static void runTuplesProgram() {
  useFlatten();
  useTuplePasses();
}

static const Main mainOfTuples(runTuplesProgram);

} // namespace released
