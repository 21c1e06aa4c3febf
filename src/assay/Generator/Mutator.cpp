// Each edit is tried on a copy and kept only if the copy verifies, because an
// unknown dialect's rules cannot be known in any other way.

#include "assay/Generator/Mutator.h"

#include "assay/Check/Facts.h"
#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Mutation.h"
#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Repair.h"
#include "assay/Generator/Mutation/Tidy.h"
#include "assay/Support/Crashes.h"
#include "assay/Support/Source.h"
#include "assay/Support/Validity.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace assay::mutation;

namespace assay {
namespace {

enum Property : unsigned {
  /// It leaves signatures alone, so `mutate` has it too.
  Basic = 1,
  Grows = 2,
  Shrinks = 4,
  /// It is for scripts as well as for programs.
  ForScripts = 8,
};

struct Edit {
  bool (*apply)(Operation *, Editor &);
  bool (*applies)(Operation *);
  unsigned weight;
  unsigned properties = 0;
};

class Mutator {
public:
  /// Without `facts`, it makes only the basic edits.
  Mutator(ModuleOp module, Choices &choices, const Facts *facts, ModuleOp donor)
      : original(module), choices(choices), facts(facts), donor(donor) {}

  bool run();

private:
  /// An op that may be edited, and its position in pre-order.
  struct Site {
    Operation *op;
    unsigned position;
    bool isInScript;
  };

  ModuleOp current() const { return edited ? *edited : original; }
  void survey();
  unsigned weightOf(const Edit &edit) const;
  const Edit &drawEdit();
  bool editOnce();
  bool apply(const Edit &edit, const Site &site, ModuleOp copy);
  bool commit();

  ModuleOp original;
  Choices &choices;
  const Facts *facts;
  ModuleOp donor;
  OwningOpRef<ModuleOp> edited;
  std::vector<Site> sites;
  Extent extent;
};

} // namespace

static bool always(Operation *) { return true; }

static bool hasOperands(Operation *op) { return op->getNumOperands() > 0; }

static bool isComputation(Operation *op) {
  return hasOperands(op) && isMovable(op);
}

static bool isConstant(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>();
}

static bool hasSettings(Operation *op) {
  return !isConstant(op) && !attributesOf(op).empty();
}

static bool mayHaveSettings(Operation *op) {
  return !isConstant(op) && !op->getName().getAttributeNames().empty();
}

static bool hasIndexingMaps(Operation *op) {
  return IndexingMaps::of(op).has_value();
}

static bool isAffineLoop(Operation *op) { return isa<affine::AffineForOp>(op); }

static constexpr Edit edits[] = {
    {rewireOperand, hasOperands, 6, Basic},
    {swapOperands, isComputation, 4, Basic},
    {varyAttribute, isConstant, 9, Basic},
    {varyAttribute, hasSettings, 18, Basic | ForScripts},
    {swapOp, isComputation, 8, Basic},
    {narrowLoop, isAffineLoop, 4, Basic},
    {duplicate, isMovable, 2, Basic | Grows},
    {erase, isMovable, 4, Basic | Shrinks},
    {move, isMovable, 3, Basic},
    {wrap, isMovable, 2, Basic | Grows},
    {toggleAttribute, mayHaveSettings, 6, ForScripts},
    {varyIndexing, hasIndexingMaps, 12},
    {makeEntryDynamic, hasSettings, 4},
    {changeSize, always, 8},
    {changeElementType, always, 5},
    {changeRank, always, 2},
    {makeSizeDynamic, always, 3},
    {changeArgument, always, 4},
    {makeOperandConstant, isComputation, 8},
    {makeOperandArgument, isComputation, 4, Shrinks},
    {insertOp, hasOperands, 5, Grows},
    {splice, hasOperands, 12, Grows},
    {useView, isComputation, 4, Grows},
    {accessThroughAlias, always, 5, Grows},
    {insertCall, always, 2, Grows},
    {interpose, sharesBufferWithEarlier, 16, Grows},
    {carryValue, isComputation, 3, Grows},
    {useAgain, isComputation, 2},
};

void Mutator::survey() {
  extent = Extent::of(current());
  sites.clear();
  unsigned position = 0;
  // Pre-order visits an op's regions right after it.
  uint64_t hiddenUntil = 0, scriptUntil = 0;
  current()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (position >= hiddenUntil && op->getParentOfType<FunctionOpInterface>())
      sites.push_back({op, position, position < scriptUntil});
    ++position;
    if (hidesRegions(op))
      hiddenUntil = position + countOps(op);
    if (facts && facts->hasRole(op, OpRole::Script))
      scriptUntil = std::max(scriptUntil, position + countOps(op));
  });
}

unsigned Mutator::weightOf(const Edit &edit) const {
  if (!facts)
    return edit.properties & Basic ? edit.weight : 0;
  // Past the size of a kernel, a lineage drifts back towards it.
  constexpr uint64_t kernelOps = 24;
  if (extent.ops > kernelOps && (edit.properties & Shrinks))
    return 4 * edit.weight;
  if (extent.ops > kernelOps && (edit.properties & Grows))
    return llvm::divideCeil(edit.weight, 2);
  return edit.weight;
}

const Edit &Mutator::drawEdit() {
  unsigned total = 0;
  for (const Edit &edit : edits)
    total += weightOf(edit);
  const Edit *edit = edits;
  for (unsigned rest = choices.below(total); rest >= weightOf(*edit); ++edit)
    rest -= weightOf(*edit);
  return *edit;
}

static Operation *opAt(ModuleOp module, unsigned position) {
  Operation *found = nullptr;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    found = op;
    return position-- == 0 ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

static SmallVector<Type> signaturesOf(ModuleOp module) {
  SmallVector<Type> types;
  module.walk(
      [&](FunctionOpInterface op) { types.push_back(op.getFunctionType()); });
  return types;
}

/// How many ops say that they have no effects, and hold one that has. The
/// verifier takes a call in the body of a `tensor.pad`, but it has no meaning.
static unsigned countHiddenEffects(ModuleOp module) {
  unsigned count = 0;
  module.walk([&](Operation *op) {
    Operation *parent = op->getParentOp();
    count += parent &&
             !parent->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
             isMemoryEffectFree(parent) && !isMemoryEffectFree(op) &&
             !op->hasTrait<OpTrait::IsTerminator>();
  });
  return count;
}

// An edit may take away what a builder or a verifier takes for granted.
bool Mutator::apply(const Edit &edit, const Site &site, ModuleOp copy) {
  Operation *op = opAt(copy, site.position);
  Editor editor{choices, copy, donor ? donor : original, !facts};
  Tidier tidier(op->getParentOfType<FunctionOpInterface>());
  GrowthLimit limit;
  bool isApplied = false, isValid = false;
  survives([&] { isApplied = edit.apply(op, editor); });
  if (!isApplied || (facts && !repair(copy)))
    return false;
  survives([&] {
    if (facts && !site.isInScript)
      tidier.tidy(/*keepsOrphans=*/!(edit.properties & Shrinks));
    isValid = succeeded(verifyWithScopes(copy));
  });
  if (!facts)
    return isValid && signaturesOf(copy) == signaturesOf(original);
  if (!isValid || !Extent::of(copy).isWithinBounds(extent))
    return false;
  unsigned hidden = countHiddenEffects(copy);
  return hidden == 0 || hidden <= countHiddenEffects(current());
}

bool Mutator::editOnce() {
  const Edit &edit = drawEdit();
  auto targets = llvm::filter_to_vector(sites, [&](const Site &site) {
    bool isAllowed = !site.isInScript || (edit.properties & ForScripts);
    return isAllowed && edit.applies(site.op);
  });
  if (targets.empty())
    return false;
  OwningOpRef<ModuleOp> copy = current().clone();
  if (!apply(edit, choices.among(targets), *copy) ||
      OperationEquivalence::isRegionEquivalentTo(
          &copy->getBodyRegion(), &current().getBodyRegion(),
          OperationEquivalence::IgnoreLocations))
    return false;
  edited = std::move(copy);
  return true;
}

// A mutant is what its text says. Parsing rebuilds the regions that follow from
// an op's name, and refuses what no file could hold.
bool Mutator::commit() {
  Chunk chunk;
  if (!survives([&] { chunk.text = printIR(*edited); }))
    return false;
  auto parsed = parseChunk(chunk, *original.getContext());
  if (llvm::errorToBool(parsed.takeError()))
    return false;
  original.getBodyRegion().takeBody((*parsed)->getBodyRegion());
  return true;
}

bool Mutator::run() {
  MLIRContext *context = original.getContext();
  context
      ->loadDialect<affine::AffineDialect, arith::ArithDialect,
                    func::FuncDialect, math::MathDialect, memref::MemRefDialect,
                    scf::SCFDialect, tensor::TensorDialect>();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  // The best input for a pass is one edit away from one on which it fires.
  unsigned wanted = choices.oneOf({1, 1, 1, 1, 2, 2, 3, 4});
  constexpr unsigned attempts = 24;
  survey();
  for (unsigned attempt = 0; attempt < attempts && wanted > 0; ++attempt)
    if (editOnce() && --wanted > 0)
      survey();
  return edited && commit();
}

bool mutate(ModuleOp module, Choices &choices) {
  return Mutator(module, choices, nullptr, nullptr).run();
}

bool mutateFreely(ModuleOp module, Choices &choices, const Facts &facts,
                  ModuleOp donor) {
  return Mutator(module, choices, &facts, donor).run();
}

} // namespace assay
