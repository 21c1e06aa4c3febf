#include "assay/Targets/LoweringOrigins.h"

#include "assay/Support/Source.h"
#include "assay/Support/Walk.h"
#include "assay/Targets/Firing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay {

/// What is wrong with `heirs`, the ops that `origin` has become.
using Inspector =
    function_ref<Problem(Operation *origin, ArrayRef<Operation *> heirs)>;

static constexpr StringLiteral probeName = "probe.origin";

/// Lowers a copy in which each op has a location of its own and `probeName`.
/// The page promises nothing of upstream's patterns, which may touch any op of
/// a function.
static Problem inspectHeirs(const Transformation &done, Inspector inspect) {
  constexpr uint64_t mostOps = 400;
  PassText pass = passOf(done);
  if (countOps(done.before) > mostOps ||
      pass.option("vector-contract-lowering") ||
      pass.option("vector-transpose-lowering"))
    return std::nullopt;
  OwningOpRef<ModuleOp> before = withDistinctLocations(done.before);
  SmallVector<Operation *> origins;
  for (auto function : before->getOps<FunctionOpInterface>())
    if (!findOp(function, std::not_fn(firing::mustBeDirect)))
      function->walk([&](Operation *op) { origins.push_back(op); });
  for (Operation *op : origins)
    op->setDiscardableAttr(probeName, UnitAttr::get(op->getContext()));
  OwningOpRef<ModuleOp> after = runOnCopy(*before, done.pipeline);
  if (!after)
    return "the pass fails once each op has an unknown attribute";
  DenseMap<Location, SmallVector<Operation *, 2>> heirs;
  after->walk([&](Operation *op) { heirs[op->getLoc()].push_back(op); });
  for (Operation *op : origins)
    if (Problem problem = inspect(op, heirs[op->getLoc()]))
      return ("'" + op->getName().getStringRef() + "' " + *problem).str();
  return std::nullopt;
}

static bool isSaid(Attribute property) {
  auto flag = dyn_cast_if_present<BoolAttr>(property);
  return flag ? flag.getValue() : bool(property);
}

/// Whether the `heirs` of kind `OpTypes` have the property `name` just if
/// `origin` has.
template <typename... OpTypes>
static bool agreeOn(StringRef name, Operation *origin,
                    ArrayRef<Operation *> heirs) {
  std::optional<Attribute> given = origin->getInherentAttr(name);
  return !given || llvm::all_of(heirs, [&](Operation *heir) {
    return !isa<OpTypes...>(heir) || heir->getAttr(probeName) == nullptr ||
           isSaid(heir->getAttr(name)) == isSaid(*given);
  });
}

static bool isCInterface(Operation *op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  return function && function.getName().starts_with("_mlir_ciface_");
}

static uint64_t alignmentOf(Operation *access) {
  auto bytes = access->getAttrOfType<IntegerAttr>("alignment");
  return bytes ? bytes.getValue().getLimitedValue(1U << 30) : 0;
}

/// If `origin` states an alignment, none of its accesses may claim more. One
/// claims just that, unless lanes that lie apart are gathered.
static Problem findWrongAlignment(Operation *origin,
                                  ArrayRef<Operation *> heirs) {
  if (!origin->getInherentAttr("alignment").value_or(nullptr) ||
      llvm::any_of(origin->getResultTypes(), llvm::IsaPred<MemRefType>))
    return std::nullopt;
  bool isByLane = origin->getName().stripDialect() == "gather" ||
                  origin->getName().stripDialect() == "scatter";
  bool isOwed = false;
  uint64_t most = 0;
  for (Operation *heir : heirs) {
    bool isWhole = isa<LLVM::LoadOp, LLVM::StoreOp, LLVM::MaskedLoadOp,
                       LLVM::MaskedStoreOp>(heir);
    if (!isWhole && !isa<LLVM::masked_gather, LLVM::masked_scatter>(heir))
      continue;
    isOwed |= isWhole || isByLane;
    most = std::max(most, alignmentOf(heir));
  }
  if (most > alignmentOf(origin))
    return "claims more alignment than it has";
  return isOwed && most < alignmentOf(origin) ? "has lost its alignment"
                                              : Problem();
}

/// An op that is shared has the location of the first that needed it.
static bool isHoisted(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() || isa<LLVM::AllocaOp>(op) ||
         isa<ModuleOp>(op->getParentOp());
}

static Problem findLostProperty(Operation *origin,
                                ArrayRef<Operation *> heirs) {
  if (!agreeOn<LLVM::LoadOp, LLVM::StoreOp>("nontemporal", origin, heirs))
    return "has lost or gained `nontemporal`";
  if (!agreeOn<LLVM::CallOp, LLVM::LLVMFuncOp>(
          "no_inline", origin,
          llvm::filter_to_vector(heirs, std::not_fn(isCInterface))))
    return "has lost or gained `no_inline`";
  if (Problem problem = findWrongAlignment(origin, heirs))
    return problem;
  if (!agreeOn<LLVM::CondBrOp>("branch_weights", origin, heirs))
    return "has lost its weights";
  auto isProbed = [](Operation *op) { return op->hasAttr(probeName); };
  bool standsAlone = origin->getNumRegions() == 0 &&
                     !isa<RegionBranchTerminatorOpInterface>(origin);
  if (standsAlone && !llvm::all_of(heirs, isHoisted) &&
      llvm::none_of(heirs, isProbed))
    return "has lost an unknown attribute";
  return std::nullopt;
}

Invariant propertiesArrive() {
  return {"properties-arrive", [](const Transformation &done) {
            return inspectHeirs(done, findLostProperty);
          }};
}

static bool isConstant(Value value) {
  return value.getDefiningOp<LLVM::ConstantOp>();
}

/// Whether `op` is index arithmetic whose result is known without it.
static bool isFoldable(Operation *op) {
  if (auto address = dyn_cast<LLVM::GEPOp>(op))
    return llvm::any_of(address.getDynamicIndices(), [](Value index) {
      APInt number;
      return matchPattern(index, m_ConstantInt(&number)) &&
             number.isSignedIntN(16);
    });
  if (!isa<LLVM::AddOp, LLVM::SubOp, LLVM::MulOp, LLVM::AndOp, LLVM::SMinOp,
           LLVM::SMaxOp, LLVM::AShrOp, LLVM::SDivOp, LLVM::SRemOp>(op))
    return false;
  Value right = op->getOperand(1);
  if (APInt divisor; isa<LLVM::SDivOp, LLVM::SRemOp>(op) &&
                     matchPattern(right, m_ConstantInt(&divisor)) &&
                     divisor.isNonPositive())
    return false;
  return llvm::all_of(op->getOperands(), isConstant) ||
         (isa<LLVM::AddOp, LLVM::MulOp>(op) && matchPattern(right, m_Zero())) ||
         (isa<LLVM::MulOp>(op) && matchPattern(right, m_One()));
}

static Problem findRepeatedConstant(LLVM::LLVMFuncOp function) {
  DenseSet<std::pair<Attribute, Type>> seen;
  bool isRepeated = findOp(function, [&](Operation *op) {
    auto constant = dyn_cast<LLVM::ConstantOp>(op);
    return constant &&
           !seen.insert({constant.getValue(), constant.getType()}).second;
  });
  return isRepeated ? "has a constant twice" : Problem();
}

/// Whether `op` is one of buffers or indices, and no other kind of op hides
/// what is static about its operands.
static bool computesIndices(Operation *op) {
  auto isPlain = [](Value value) {
    Operation *source = value.getDefiningOp();
    if (!isa<IndexType, BaseMemRefType>(value.getType()))
      return true;
    if (!source)
      return isa<FunctionOpInterface>(value.getParentBlock()->getParentOp());
    return source->hasTrait<OpTrait::ConstantLike>() || computesIndices(source);
  };
  return op->getNumRegions() == 0 && !op->hasTrait<OpTrait::IsTerminator>() &&
         !isa<memref::AtomicRMWOp, affine::AffineVectorLoadOp,
              affine::AffineVectorStoreOp>(op) &&
         llvm::is_contained({"affine", "memref"},
                            op->getName().getDialectNamespace()) &&
         llvm::all_of(op->getOperands(), isPlain);
}

static Problem findWaste(Operation *origin, ArrayRef<Operation *> heirs) {
  for (Operation *heir : heirs) {
    if (isFoldable(heir) && computesIndices(origin))
      return ("computes by '" + heir->getName().getStringRef() +
              "' what is static")
          .str();
    if (isa<LLVM::AllocaOp>(heir) && !isa<memref::AllocaOp>(origin) &&
        isConstant(heir->getOperand(0)) && !heir->getBlock()->isEntryBlock() &&
        origin->getParentOfType<LoopLikeOpInterface>())
      return "makes a stack slot on each trip of a loop";
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(heir);
        function && isa<FunctionOpInterface>(origin) &&
        !cast<FunctionOpInterface>(origin).isExternal() &&
        !function.getName().starts_with("_mlir_ciface_"))
      if (Problem problem = findRepeatedConstant(function))
        return problem;
  }
  return std::nullopt;
}

Invariant codeIsLean() {
  return {"code-is-lean", [](const Transformation &done) {
            // A narrower index may wrap a stride to 0 or 1.
            if (passOf(done).option("index-bitwidth").value_or("64") != "64")
              return Problem();
            return inspectHeirs(done, findWaste);
          }};
}

} // namespace assay
