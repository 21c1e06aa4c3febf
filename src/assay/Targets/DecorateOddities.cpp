// The decorations that are written out, in `oddities/`: forms that are too
// particular for an emitter. Mutation then finds their neighbours.

#include "assay/Targets/Decoration.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay::decoration {

static constexpr char oddFunctions[] =
#include "assay/Targets/functions.inc"
    ;
static constexpr char oddResults[] =
#include "assay/Targets/dps.inc"
    ;
static constexpr char oddTuples[] =
#include "assay/Targets/tuples.inc"
    ;
static constexpr char oddBuffers[] =
#include "assay/Targets/memref-uses.inc"
    ;
static constexpr char oddLowerables[] =
#include "assay/Targets/lowerable.inc"
    ;
static constexpr char oddUnlowerables[] =
#include "assay/Targets/unlowerable.inc"
    ;

static bool sharesSymbol(ModuleOp one, ModuleOp other) {
  return llvm::any_of(other.getOps(), [&](Operation &op) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    return name && one.lookupSymbol(name);
  });
}

/// Adds up to `most` of the chunks of `file`.
static void addChunks(ModuleOp module, StringRef file, unsigned most,
                      Choices &choices) {
  auto chunks = llvm::to_vector(llvm::split(file, "// -----"));
  for (int64_t left = choices.between(1, most); left > 0; --left) {
    StringRef text = choices.among(chunks);
    auto odd = parseSourceString<ModuleOp>(text, module.getContext());
    if (!odd)
      llvm::reportFatalInternalError("an oddity does not parse: " + text);
    if (choices.chance(40))
      mutateFreely(*odd, choices);
    if (sharesSymbol(module, *odd))
      continue;
    for (NamedAttribute attribute : (*odd)->getDiscardableAttrs())
      module->setAttr(attribute.getName(), attribute.getValue());
    addOps(module, *odd->getBody(), choices);
  }
}

void addOddFunctions(ModuleOp module, Choices &choices) {
  addChunks(module, oddFunctions, 2, choices);
}

void addOddResults(ModuleOp module, Choices &choices) {
  addChunks(module, oddResults, 2, choices);
}

void addOddTuples(ModuleOp module, Choices &choices) {
  addChunks(module, oddTuples, 2, choices);
}

void addOddBuffers(ModuleOp module, Choices &choices) {
  addChunks(module, oddBuffers, 2, choices);
}

void addOddLowerables(ModuleOp module, Choices &choices) {
  addChunks(module, oddLowerables, 3, choices);
}

void addOddUnlowerable(ModuleOp module, Choices &choices) {
  addChunks(module, oddUnlowerables, 1, choices);
}

} // namespace assay::decoration
