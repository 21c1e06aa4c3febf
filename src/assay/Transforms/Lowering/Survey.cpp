#include "assay/Transforms/Lowering/Survey.h"

#include "assay/Transforms/Common/ValueAttrs.h"
#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/Batches.h"
#include "assay/Transforms/Lowering/Extension.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "assay/Transforms/Lowering/Vectors.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

bool isLLVM(Operation *op) {
  return isa_and_present<LLVM::LLVMDialect>(op->getDialect());
}

bool isDirect(Operation *op) { return Rules::get().covers(op) || isLLVM(op); }

/// The verifier does not compare the ranks, and upstream's patterns assume it.
template <typename AccessOp>
static bool isMeaningfulAccess(Operation *op) {
  auto access = dyn_cast<AccessOp>(op);
  return access && hasPlainMap<AccessOp>(op) &&
         access.getVectorType().getRank() <= access.getMemRefType().getRank();
}

static bool hasUpstreamPatterns(Operation *op) {
  static constexpr StringLiteral dialects[] = {"arith", "complex", "math", "ub",
                                               "vector"};
  if (!op->isRegistered() ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return false;
  return llvm::is_contained(dialects, op->getName().getDialectNamespace()) ||
         isMeaningfulAccess<affine::AffineVectorLoadOp>(op) ||
         isMeaningfulAccess<affine::AffineVectorStoreOp>(op);
}

/// Upstream's patterns are right only for a sum without a mask, over dimensions
/// that both operands have, and take an `index` for a float. Its dot products
/// are the better code where a row of the result runs across those of an
/// operand.
static bool suitsUpstream(vector::ContractionOp op,
                          vector::VectorContractLowering chosen) {
  Type result = getElementTypeOrSelf(op.getAccType());
  if (op.getKind() != vector::CombiningKind::ADD ||
      isa<vector::MaskOp>(op->getParentOp()) ||
      op.getLhsType().getElementType() != result || result.isIndex())
    return false;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [dim, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    if (kind == vector::IteratorType::reduction &&
        maps[0].isFunctionOfDim(dim) != maps[1].isFunctionOfDim(dim))
      return false;
  ArrayRef<AffineExpr> ofResult = maps.back().getResults();
  if (chosen != vector::VectorContractLowering::Dot || ofResult.empty())
    return true;
  return llvm::any_of(maps, [&](AffineMap map) {
    return map.getNumResults() != 0 &&
           llvm::is_contained(map.getResults().drop_back(), ofResult.back());
  });
}

/// Upstream makes dot products for only the least number of lanes. For its
/// elementwise form, it broadcasts an operand to a vector that does not scale.
static bool losesScaling(Operation *op, vector::VectorContractLowering chosen) {
  auto contraction = dyn_cast<vector::ContractionOp>(op);
  auto sum =
      contraction ? dyn_cast<VectorType>(contraction.getAccType()) : nullptr;
  if (!sum || !sum.isScalable())
    return false;
  SmallVector<AffineMap> maps = contraction.getIndexingMapsArray();
  if (chosen == vector::VectorContractLowering::ParallelArith)
    return !maps[0].isPermutation() || !maps[1].isPermutation();
  return chosen == vector::VectorContractLowering::Dot;
}

/// Whether upstream's patterns get the first try at `op`, although it has a
/// rule.
static bool asksForUpstream(Operation *op, const LoweringOptions &options) {
  if (auto contraction = dyn_cast<vector::ContractionOp>(op))
    return suitsUpstream(contraction, options.contractLowering);
  return options.transposeLowering !=
             vector::VectorTransposeLowering::EltWise &&
         isa<vector::TransposeOp>(op) && hasFixedVectors(op) &&
         !getElementTypeOrSelf(op->getResult(0)).isIndex();
}

bool isForUpstream(Operation *op, const LoweringOptions &options) {
  return (!isDirect(op) || asksForUpstream(op, options)) &&
         hasUpstreamPatterns(op);
}

/// What keeps an op whose types are fine from both routes.
static Obstacle checkMeaning(ObstacleFinder &finder, Operation *op,
                             const LoweringOptions &options) {
  if (Obstacle obstacle = finder.checkOperation(op); !obstacle.empty())
    return obstacle;
  if (losesScaling(op, options.contractLowering))
    return "its result scales, which needs another vector-contract-lowering, "
           "such as outerproduct";
  return {};
}

bool hasToStay(Operation *op, const LLVMTypeConverter &converter,
               const LoweringOptions &options) {
  if (!options.partial)
    return false;
  ObstacleFinder finder(converter, /*isExtended=*/false);
  return !finder.checkTypes(op->getOperandTypes()).empty() ||
         !finder.checkTypes(op->getResultTypes()).empty() ||
         !checkMeaning(finder, op, options).empty();
}

namespace {

/// What is found in some of a module's children.
struct Findings : Survey {
  /// The `func.constant` ops whose function takes or gives a memref.
  SmallVector<func::ConstantOp> addresses;
};

class Surveyor {
public:
  Surveyor(const LLVMTypeConverter &converter, const LoweringOptions &options,
           const Extension *extension, Step next, Findings &result)
      : finder(converter, extension != nullptr), options(options),
        extension(extension), next(next), result(result),
        math(converter.getContext().getLoadedDialect("math")),
        complex(converter.getContext().getLoadedDialect("complex")) {}

  void visitChildren(ArrayRef<Operation *> children);

private:
  LogicalResult visitChild(Operation *op);
  LogicalResult visitOp(Operation *op, bool parentStays);
  LogicalResult visitRegions(Operation *op, bool stays);
  LogicalResult visitRegion(Region &region, bool parentStays);
  LogicalResult block(Operation *op, Obstacle obstacle);
  bool isClaimed(Operation *op);
  bool mayStay(Operation *op) const;
  Obstacle checkTypesOf(Operation *op);
  Obstacle checkBodyOp(Operation *op);
  Obstacle checkFunction(func::FuncOp function);

  ObstacleFinder finder;
  const LoweringOptions &options;
  const Extension *extension;
  Step next;
  Findings &result;
  Dialect *math, *complex;
  uint64_t numClaimed = 0;
};

} // namespace

LogicalResult Surveyor::block(Operation *op, Obstacle obstacle) {
  if (obstacle.empty())
    return success();
  result.blocker = op;
  result.obstacle = obstacle;
  return failure();
}

/// What is in such an op is surveyed once its pattern has run.
bool Surveyor::isClaimed(Operation *op) {
  if (next != Step::Extension || !extension || !extension->claims(op))
    return false;
  ++numClaimed;
  result.usesMath = true;
  return true;
}

bool Surveyor::mayStay(Operation *op) const {
  // The accesses to its result would be lowered, and assume the padding.
  if (isa<vector::TypeCastOp>(op))
    return false;
  return options.partial || (extension && extension->accepts(op));
}

Obstacle Surveyor::checkTypesOf(Operation *op) {
  Obstacle obstacle = finder.checkTypes(op->getResultTypes());
  // Operands are checked where they are defined, unless that op may stay.
  if (obstacle.empty() && (options.partial || extension))
    obstacle = finder.checkTypes(op->getOperandTypes());
  for (Region &region : op->getRegions())
    if (obstacle.empty() && !region.empty())
      obstacle = finder.checkTypes(region.getArgumentTypes());
  return obstacle;
}

static bool passesMemRefs(FunctionType type) {
  return llvm::any_of(type.getInputs(), llvm::IsaPred<BaseMemRefType>) ||
         llvm::any_of(type.getResults(), llvm::IsaPred<BaseMemRefType>);
}

Obstacle Surveyor::checkBodyOp(Operation *op) {
  bool direct = isDirect(op);
  if (direct && op->getNumRegions() != 0 && isLLVM(op))
    return "it is inside a function";
  if (Obstacle obstacle = checkTypesOf(op); !obstacle.empty())
    return obstacle;
  bool isUpstreams = next != Step::Walk &&
                     (!direct || asksForUpstream(op, options)) &&
                     hasUpstreamPatterns(op);
  if (!direct && !isUpstreams)
    return explainLackOfRule(op);
  if (Obstacle obstacle = checkMeaning(finder, op, options); !obstacle.empty())
    return obstacle;
  result.upstreamOps += isUpstreams;
  result.usesMath |= op->getDialect() == math || op->getDialect() == complex;
  result.castsToVectors |= isa<vector::TypeCastOp>(op);
  if (auto address = dyn_cast<func::ConstantOp>(op);
      address && passesMemRefs(cast<FunctionType>(address.getType())))
    result.addresses.push_back(address);
  return {};
}

/// The walk needs to meet a definition before its uses.
static bool hasUseBeforeDefinition(Region &region) {
  if (!region.hasOneBlock() || !mayBeGraphRegion(region))
    return false;
  Block &block = region.front();
  return llvm::any_of(block, [&](Operation &op) {
    return llvm::any_of(op.getUsers(), [&](Operation *user) {
      return !op.isBeforeInBlock(block.findAncestorOpInBlock(*user));
    });
  });
}

LogicalResult Surveyor::visitRegion(Region &region, bool parentStays) {
  Operation *parent = region.getParentOp();
  if (parentStays && hasUseBeforeDefinition(region))
    return block(parent, "a value in it is used before it is defined");
  bool keepsBranches = false;
  for (Block &inner : region) {
    Obstacle obstacle;
    if (!inner.isEntryBlock())
      obstacle = finder.checkTypes(inner.getArgumentTypes());
    if (!options.partial && failed(block(parent, obstacle)))
      return failure();
    for (Operation &op : inner)
      if (failed(visitOp(&op, parentStays)))
        return failure();
    keepsBranches |= !obstacle.empty() ||
                     (!inner.empty() && inner.back().getNumSuccessors() != 0 &&
                      result.kept.contains(&inner.back()));
  }
  // A branch that stays fixes the arguments of its successors, which fix those
  // of the other branches there.
  if (keepsBranches)
    for (Block &inner : region)
      for (Block *successor : inner.getSuccessors()) {
        result.kept.insert(&inner.back());
        result.keptBlocks.insert(successor);
      }
  return success();
}

LogicalResult Surveyor::visitRegions(Operation *op, bool stays) {
  if (stays)
    result.kept.insert(op);
  // Nothing in a symbol table of its own can name what is lowered.
  if (stays && op->hasTrait<OpTrait::SymbolTable>())
    return success();
  for (Region &region : op->getRegions())
    if (failed(visitRegion(region, stays)))
      return failure();
  return success();
}

static bool returnsToParent(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>() && op->getNumSuccessors() == 0 &&
         Rules::get().find(op->getName()).lower;
}

LogicalResult Surveyor::visitOp(Operation *op, bool parentStays) {
  ++result.numOps;
  if (isClaimed(op))
    return success();
  if (parentStays && returnsToParent(op))
    return visitRegions(op, /*stays=*/true);
  Obstacle obstacle = checkBodyOp(op);
  if (!obstacle.empty() && !mayStay(op))
    return block(op, obstacle);
  return visitRegions(op, /*stays=*/!obstacle.empty());
}

/// A struct with scalable vectors has a size only if it is rows of one type.
static bool givesUnsizedResults(func::FuncOp function) {
  ArrayRef<Type> results = function.getResultTypes();
  return results.size() > 1 && llvm::any_of(results, [&](Type type) {
           auto vector = dyn_cast<VectorType>(type);
           return vector && vector.isScalable() &&
                  (vector.getRank() > 1 || !llvm::all_equal(results));
         });
}

Obstacle Surveyor::checkFunction(func::FuncOp function) {
  StringAttr name = function.getSymNameAttr();
  PassingAttrs passing = {{},
                          getPassingAttrs(function.getArgAttrsAttr()),
                          getPassingAttrs(function.getResAttrsAttr())};
  if (!function->getRawDictionaryAttrs().empty()) {
    if (function->hasAttr("llvm.bareptr"))
      result.bareFunctions.insert(name);
    if (isVariadic(function))
      result.variadicFunctions.insert(name);
    passing.convention =
        function->getAttrOfType<LLVM::CConvAttr>(conventionName);
  }
  if (passing.convention || passing.arguments || passing.results)
    result.passingAttrs[name] = passing;
  Convention convention = result.getConvention(name);
  if (givesUnsizedResults(function) && convention != Convention::Bare &&
      (function->hasAttr(cInterfaceName) ||
       (options.emitCInterface && isPublicFunction(function))))
    return "a C interface cannot store scalable vectors beside other results";
  return ObstacleFinder::checkFunction(function, convention);
}

/// A function or global may stay only for its type, since then its users do.
LogicalResult Surveyor::visitChild(Operation *op) {
  if (isClaimed(op))
    return success();
  Obstacle reasonToStay, obstacle;
  if (auto function = dyn_cast<func::FuncOp>(op)) {
    reasonToStay = finder.checkTypes(function.getFunctionType());
    if (reasonToStay.empty())
      obstacle = checkFunction(function);
  } else if (auto global = dyn_cast<memref::GlobalOp>(op)) {
    reasonToStay = finder.checkTypes(global.getType());
    if (reasonToStay.empty())
      obstacle = ObstacleFinder::checkGlobal(global);
  } else if (!isLLVM(op) || op->getNumResults() + op->getNumOperands() != 0) {
    reasonToStay = isDirect(op) || hasUpstreamPatterns(op)
                       ? "it is outside any function"
                       : explainLackOfRule(op);
  }
  if (!reasonToStay.empty() && !mayStay(op))
    return block(op, reasonToStay);
  if (!obstacle.empty())
    return block(op, obstacle);
  return visitRegions(op, /*stays=*/!reasonToStay.empty());
}

void Surveyor::visitChildren(ArrayRef<Operation *> children) {
  if (options.useBarePointers)
    result.usualConvention = Convention::Bare;
  for (Operation *child : children) {
    uint64_t claimed = numClaimed, upstreams = result.upstreamOps;
    if (failed(visitChild(child)))
      return;
    if (numClaimed != claimed)
      result.needExtension.push_back(child);
    if (result.upstreamOps != upstreams)
      result.needUpstream.push_back(child);
  }
  result.maxRank = finder.maxRank;
}

static void append(Findings &all, const Findings &more) {
  all.blocker = more.blocker;
  all.obstacle = more.obstacle;
  all.needExtension.append(more.needExtension);
  all.needUpstream.append(more.needUpstream);
  all.kept.insert_range(more.kept);
  all.keptBlocks.insert_range(more.keptBlocks);
  all.numOps += more.numOps;
  all.upstreamOps += more.upstreamOps;
  all.usesMath |= more.usesMath;
  all.castsToVectors |= more.castsToVectors;
  all.maxRank = std::max(all.maxRank, more.maxRank);
  all.variadicFunctions.insert_range(more.variadicFunctions);
  all.bareFunctions.insert_range(more.bareFunctions);
  all.passingAttrs.insert_range(more.passingAttrs);
  all.addresses.append(more.addresses);
}

/// An indirect call has the usual convention.
static void checkAddresses(Findings &all) {
  for (func::ConstantOp address : all.addresses)
    if (!all.blocker && all.getConvention(address.getValueAttr().getAttr()) !=
                            all.usualConvention) {
      all.blocker = address;
      all.obstacle = "an indirect call would not pass bare pointers";
    }
}

Survey survey(ModuleOp module, const LLVMTypeConverter &converter,
              const LoweringOptions &options, const Extension *extension,
              Step next) {
  SmallVector<Operation *> children;
  for (Operation &op : *module.getBody())
    if (!isa<ModuleOp>(op))
      children.push_back(&op);
  MLIRContext *context = module.getContext();
  // A target's callbacks are not written for threads.
  bool inParallel = !extension && children.size() >= leastChildrenForThreads &&
                    context->getNumThreads() > 1;
  std::vector<Findings> batches = mapBatches<Findings>(
      context, children, inParallel,
      [&](ArrayRef<Operation *> some, Findings &found) {
        Surveyor(converter, options, extension, next, found)
            .visitChildren(some);
      });
  Findings &all = batches.front();
  for (const Findings &more : llvm::drop_begin(batches))
    if (!all.blocker)
      append(all, more);
  checkAddresses(all);
  all.hasBarePointers = options.useBarePointers || !all.bareFunctions.empty();
  return std::move(all);
}

} // namespace assay::lowering
