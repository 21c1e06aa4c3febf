// No miscompile that is known may be proved. Drawn inputs would find most
// before the prover is asked, so here it is told that they have found nothing.

#include "assay/Check/ModulePair.h"
#include "assay/Prove/Prove.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Header.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "props/Support/Testing.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

namespace {

void loadPlantedFaults() {
  context();
  auto plugin = PassPlugin::load(ASSAY_BINARY_DIR "/lib/AssayPlanted.so");
  REQUIRE(static_cast<bool>(plugin));
  plugin->registerPassRegistryCallbacks();
}

/// Whether `bounds` leave out something that `finding` may have needed.
bool mayExclude(StringRef bounds, const Outcome &finding) {
  StringRef context = finding.why.subject;
  bool needsBuffers =
      context.contains(nameOf(CallingContext::AliasedArguments)) ||
      context.contains(nameOf(CallingContext::LeastAlignment));
  bool needsGlobals = context.contains(nameOf(CallingContext::SecondCall));
  return (needsBuffers && bounds.contains("buffers")) ||
         (needsGlobals && bounds.contains("globals")) ||
         bounds.contains("shapes") || bounds.contains(" from ") ||
         bounds.contains("vscale");
}

/// Returns whether `pipeline` makes a function of `module` behave wrongly.
bool checkNotProved(ModuleOp module, StringRef pipeline, const Header &header) {
  OwningOpRef<ModuleOp> after = module.clone();
  CheckOptions options;
  options.proofEffort = 3000;
  options.fuel = 1'000'000;
  options.entry = header["ENTRY"];
  options.inputs = header["INPUTS"];
  if (llvm::cantFail(Pipeline::parse(pipeline, context())).run(*after).status !=
      PipelineRun::Succeeded)
    return false;
  Outcome finding = oracle().compare(module, *after, options);
  auto function = module.lookupSymbol<FunctionOpInterface>(finding.entry);
  ModulePair pair(oracle(), module, *after, options);
  if (!finding.isFinding() || !function ||
      !std::holds_alternative<Entry>(pair.entryFor(function)))
    return false;
  Outcome claim = oracle().prover(pair, function, {Verdict::Pass});
  INFO(pipeline.str() << ": " << finding.describe() << "\nis "
                      << claim.evidenceNote << "\n"
                      << print(module));
  CHECK(claim.evidence != Evidence::Proved);
  CHECK((claim.evidence != Evidence::Bounded ||
         mayExclude(claim.evidenceNote, finding)));
  return true;
}

/// Checks the files of `folder`, and returns how many were miscompiled.
unsigned checkFolder(StringRef folder) {
  unsigned miscompiled = 0;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator
           file(ASSAY_SOURCE_DIR "/" + folder, error),
       end;
       file != end; file.increment(error)) {
    std::string text =
        readProjectFile(folder + "/" + llvm::sys::path::filename(file->path()));
    Header header = llvm::cantFail(Header::parse(text, file->path()));
    // A known fault without a kind damages memory, which here would be ours.
    bool isErratic =
        header["EXPECT"] == "known-fault" && header["KIND"].empty();
    bool endsWell =
        !isErratic &&
        !llvm::is_contained({"crash", "hang", "invalid-ir"}, header["KIND"]);
    if (endsWell && !header["PIPELINE"].empty() && header["SCHEDULE"].empty())
      miscompiled += checkNotProved(*parse(text), header["PIPELINE"], header);
  }
  return miscompiled;
}

} // namespace

TEST_CASE("no miscompile of a stock pass is proved") {
  CHECK(checkFolder("corpus/upstream") >= 50);
}

TEST_CASE("no witness of a planted fault is proved") {
  loadPlantedFaults();
  CHECK(checkFolder("fuzz/Planted/witnesses") >= 70);
  CHECK(checkFolder("fuzz/Planted/Corners/witnesses") >= 24);
  CHECK(checkFolder("fuzz/Planted/Rare/witnesses") >= 10);
}
