#include "assay/Targets/Targets.h"
#include "Expect.h"
#include "assay/Targets/Invariants.h"
#include "assay/Transforms/Passes.h"
#include "mlir/InitAllPasses.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useSharedInvariants() {
  Module before = parse(subtraction), after = runOnCopy(*before, "cse");
  EXPECT(countNamed(*before, "arith.muli") == 2 &&
         countNamed(*after, "arith.muli") == 1);
  std::string errors;
  EXPECT(!runOnCopy(*before, "refuse-subi", &errors) && !errors.empty());

  RefinementOptions options;
  PipelineRun succeeded, refused{PipelineRun::Failed, "cse", "why"};
  Transformation right{*before, *after, "cse", succeeded, true, options};
  Transformation swapped{*before,   *after, "swap-subi",
                         succeeded, true,   options};
  Transformation spoilt{*before, *after, "cse", refused, true, options};
  Problem problem = refusalKeepsIR().check(spoilt);
  EXPECT(problem && !refusalKeepsIR().check(right));
  EXPECT(secondRunChangesNothing().check(swapped));
  EXPECT(!secondRunChangesNothing().check(right));
  EXPECT(!locationsSurvive().check(right));
  EXPECT(!onlyFor("cse", secondRunChangesNothing()).check(swapped));
  EXPECT(onlyFor("swap-subi", secondRunChangesNothing()).check(swapped));
  EXPECT(passOf(right).name == "cse");
  PassText pass("p{on off=false}");
  EXPECT(isSet(pass, "on", false) && !isSet(pass, "off", true) &&
         isSet(pass, "absent", true));
}

static void useInvariantTools() {
  Module module = parse(R"(
    func.func @f(%a: i8 {mine.x}) { return }
    module @inner { func.func private @g() })");
  func::FuncOp plain = function(module, "f");
  Functions functions = functionsOf(*module);
  EXPECT(functions.size() == 2 && functions.back().first == "inner::g");
  EXPECT(findPlainFunctions(*module).size() == 1 &&
         findPlainFunctions(*module).contains(plain));
  EXPECT(exitsOf(plain).size() == 1);
  ArrayRef<NamedAttribute> attrs = attrsAt(plain.getArgAttrsAttr(), 0);
  EXPECT(attrs.size() == 1 && attrsAt(nullptr, 0).empty());
  EXPECT(inherits(attrs, attrs) && !inherits({}, attrs));
  plain->setLoc(module->getLoc());
  Module numbered = withDistinctLocations(*module);
  EXPECT(function(numbered, "f").getLoc() != numbered->getLoc());
}

static void useTargets() {
  registerTargets();
  size_t registered = targets().size();
  registerTargets();
  EXPECT(registered >= 5 && targets().size() == registered);
  std::string names;
  for (const Target &target : {dpsTarget(), signatureTarget(), tuplesTarget(),
                               memRefUsesTarget(), loweringTarget()}) {
    names += target.name + " ";
    EXPECT(findTargetOf(target.passes.at(0)) == findTarget(target.name));
    EXPECT(findTarget(target.name) && !target.invariants.empty());
    unsigned passed = 0;
    for (uint64_t index = 0; index < 5; ++index)
      passed +=
          checkCase(drawCase(context(), target, Choices::fromSeed(0, index)))
              .verdict == Verdict::Pass;
    EXPECT(passed > 0);
  }
  EXPECT(names == "dps signature tuples memref-uses lowering ");
}

static void runTargetsProgram() {
  registerAllPasses();
  registerSamplePasses();
  registerTransformPasses();
  useSharedInvariants();
  useInvariantTools();
  useTargets();
}

static const Main mainOfTargets(runTargetsProgram);

} // namespace released
