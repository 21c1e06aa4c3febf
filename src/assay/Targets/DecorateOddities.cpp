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
static constexpr char oddPositions[] =
#include "assay/Targets/signature.inc"
    ;
static constexpr char oddTuples[] =
#include "assay/Targets/tuples.inc"
    ;
static constexpr char oddBuffers[] =
#include "assay/Targets/memref-uses.inc"
    ;
static constexpr char oddLoops[] =
#include "assay/Targets/scratch.inc"
    ;
static constexpr char oddLowerables[] =
#include "assay/Targets/lowerable.inc"
    ;
static constexpr char oddVectors[] =
#include "assay/Targets/vectors.inc"
    ;
static constexpr char oddIndirects[] =
#include "assay/Targets/indirect.inc"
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

/// Adds up to `most` of the chunks of `file`, at times in place of the program:
/// several invariants promise something only of a module that is plain all
/// over.
static void addChunks(ModuleOp module, StringRef file, unsigned most,
                      Choices &choices) {
  auto chunks = llvm::to_vector(llvm::split(file, "// -----"));
  bool replacesProgram = choices.chance(30);
  MLIRContext *context = module.getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  for (int64_t left = choices.between(1, most); left > 0; --left) {
    StringRef text = choices.among(chunks);
    auto odd = parseSourceString<ModuleOp>(text, context);
    if (!odd && !context->allowsUnregisteredDialects())
      continue;
    if (!odd)
      llvm::reportFatalInternalError("an oddity does not parse: " + text);
    if (std::exchange(replacesProgram, false))
      module.getBody()->clear();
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
  addChunks(module, oddFunctions, 3, choices);
}

void addOddResults(ModuleOp module, Choices &choices) {
  addChunks(module, oddResults, 3, choices);
}

void addOddPositions(ModuleOp module, Choices &choices) {
  addChunks(module, oddPositions, 1, choices);
}

void addOddTuples(ModuleOp module, Choices &choices) {
  addChunks(module, oddTuples, 3, choices);
}

void addOddBuffers(ModuleOp module, Choices &choices) {
  addChunks(module, oddBuffers, 2, choices);
}

void addOddLoops(ModuleOp module, Choices &choices) {
  addChunks(module, oddLoops, 3, choices);
}

void addOddLowerables(ModuleOp module, Choices &choices) {
  addChunks(module,
            choices.oneOf<StringRef>(
                {oddLowerables, oddLowerables, oddVectors, oddIndirects}),
            4, choices);
}

void addOddUnlowerable(ModuleOp module, Choices &choices) {
  addChunks(module, oddUnlowerables, 1, choices);
}

} // namespace assay::decoration
