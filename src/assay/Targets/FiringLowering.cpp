#include "assay/Support/Walk.h"
#include "assay/Targets/Firing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::firing {

static bool isMachineScalar(Type type) {
  if (type.isSignlessInteger())
    return !type.isInteger(0) && type.getIntOrFloatBitWidth() <= 128;
  return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
      type);
}

/// A machine scalar, a vector of a fixed number of them, or a complex number.
static bool isMachineValue(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && isMachineScalar(vector.getElementType());
  if (auto complex = dyn_cast<ComplexType>(type))
    return isa<Float32Type, Float64Type>(complex.getElementType());
  return isMachineScalar(type);
}

static bool isPlainlyLowerable(Type type) {
  if (auto function = dyn_cast<FunctionType>(type))
    return llvm::all_of(function.getInputs(), isPlainlyLowerable) &&
           llvm::all_of(function.getResults(), isPlainlyLowerable);
  auto memref = dyn_cast<MemRefType>(type);
  if (isa<UnrankedMemRefType>(type))
    memref = cast<BaseMemRefType>(type).clone(ArrayRef<int64_t>());
  if (!memref)
    return isMachineValue(type);
  bool isStrided = memref.getLayout().isIdentity() ||
                   isa<StridedLayoutAttr>(memref.getLayout());
  return isStrided && !memref.getMemorySpace() &&
         isMachineValue(memref.getElementType());
}

static bool dividesBadly(Attribute attribute) {
  bool isBad = false;
  auto visit = [&](ArrayRef<AffineExpr> results) {
    for (AffineExpr result : results)
      result.walk([&](AffineExpr expr) {
        auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
        if (!binary || expr.getKind() == AffineExprKind::Add ||
            expr.getKind() == AffineExprKind::Mul)
          return;
        auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
        isBad |= !divisor || divisor.getValue() < 1;
      });
  };
  attribute.walk(
      [&](AffineMapAttr map) { visit(map.getValue().getResults()); },
      [&](IntegerSetAttr set) { visit(set.getValue().getConstraints()); });
  return isBad;
}

/// Whether lowered code, or LLVM, may need the name of a symbol.
static bool mayBeReserved(StringRef name) {
  return llvm::any_of(
             std::array{"llvm.", "_mlir_ciface_", "print", "mem"},
             [&](StringRef start) { return name.starts_with(start); }) ||
         llvm::is_contained(
             {"malloc", "aligned_alloc", "free", "abort", "puts"}, name);
}

/// Whether `op` may become a call of libm, and the module has a symbol with a
/// name such as that function's.
static bool mayNeedItsNamesake(Operation *op) {
  if (op->getName().getDialectNamespace() != "math")
    return false;
  std::string name = op->getName().stripDialect().str();
  auto module = op->getParentOfType<ModuleOp>();
  return module.lookupSymbol(name) || module.lookupSymbol(name + "f");
}

static bool hasPlainAttributes(Operation *op) {
  auto isPlain = [](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    if (auto number = dyn_cast<IntegerAttr>(attribute.getValue());
        number && name == "alignment")
      return number.getValue().isPowerOf2() && number.getValue().isIntN(16);
    if (auto symbol = dyn_cast<StringAttr>(attribute.getValue());
        symbol && name == "sym_name")
      return !mayBeReserved(symbol);
    return !dividesBadly(attribute.getValue());
  };
  auto isInert = [](NamedAttribute attribute) {
    return attribute.getName().strref().contains('.') &&
           !attribute.getNameDialect();
  };
  auto function = dyn_cast<FunctionOpInterface>(op);
  for (unsigned i = 0; function && i < function.getNumArguments(); ++i)
    if (!llvm::all_of(attrsAt(function.getArgAttrsAttr(), i), isInert))
      return false;
  return llvm::all_of(op->getRawDictionaryAttrs(), isInert) &&
         llvm::all_of(op->getAttrDictionary(), isPlain);
}

static bool isListedMemRefOp(Operation *op) {
  if (isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op)) {
    Type type = op->getResult(0).getType();
    auto kind = op->getAttrOfType<arith::AtomicRMWKindAttr>("kind");
    bool isWellFormed =
        kind ? isa<FloatType>(type) ||
                   !stringifyEnum(kind.getValue()).ends_with("f")
             : op->getNumOperands() ==
                   1 + cast<MemRefType>(op->getOperand(0).getType()).getRank();
    return isWellFormed && type.isIntOrFloat() &&
           llvm::is_contained({8U, 16U, 32U, 64U},
                              type.getIntOrFloatBitWidth());
  }
  return !isa<memref::DmaStartOp, memref::DmaWaitOp, memref::GlobalOp>(op);
}

static bool isListedAffineOp(Operation *op) {
  if (auto nest = dyn_cast<affine::AffineParallelOp>(op))
    return !llvm::is_contained(
        nest.getReductions(),
        arith::AtomicRMWKindAttr::get(op->getContext(),
                                      arith::AtomicRMWKind::assign));
  return !isa<affine::AffineDmaStartOp, affine::AffineDmaWaitOp>(op);
}

/// Whether the memrefs of `op` hold numbers, and have no fewer dimensions than
/// its vectors.
static bool movesNumbers(Operation *op) {
  auto types = llvm::to_vector(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  int64_t vectorRank = 0;
  for (Type type : types)
    if (auto vector = dyn_cast<VectorType>(type))
      vectorRank = std::max(vectorRank, vector.getRank());
  bool hasAnyRank =
      isa<vector::TransferReadOp, vector::GatherOp, vector::ScatterOp>(op);
  return llvm::all_of(types, [&](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return !memref || (isMachineScalar(memref.getElementType()) &&
                       memref.getRank() >= (hasAnyRank ? 1 : vectorRank));
  });
}

/// Whether `op` has the meaning that its verifier does not ask of it.
static bool isWellFormed(Operation *op) {
  if (auto insert = dyn_cast<vector::InsertOp>(op)) {
    auto part = dyn_cast<VectorType>(insert.getValueToStoreType());
    return !part || part.getShape() ==
                        insert.getType().getShape().take_back(part.getRank());
  }
  if (auto mask = dyn_cast<vector::MaskOp>(op))
    return mask.getMaskBlock()->back().getOperandTypes() ==
           mask.getResultTypes();
  if (auto sum = dyn_cast<vector::MultiDimReductionOp>(op))
    for (int64_t dim : sum.getReductionDims())
      if (dim < 0 || dim >= sum.getSourceVectorType().getRank())
        return false;
  if (auto scan = dyn_cast<vector::ScanOp>(op);
      scan && getElementTypeOrSelf(scan.getInitialValue()) !=
                  getElementTypeOrSelf(scan.getSource()))
    return false;
  auto isFloat = [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type));
  };
  if (auto product = dyn_cast<vector::ContractionOp>(op)) {
    Type lane = product.getLhsType().getElementType(),
         sum = getElementTypeOrSelf(product.getAccType());
    if (lane != sum &&
        !(lane.isIntOrFloat() && sum.isIntOrFloat() &&
          isFloat(lane) == isFloat(sum) &&
          lane.getIntOrFloatBitWidth() < sum.getIntOrFloatBitWidth()))
      return false;
  }
  auto kind = op->getAttrOfType<vector::CombiningKindAttr>("kind");
  if (!kind || llvm::is_contained(
                   {vector::CombiningKind::ADD, vector::CombiningKind::MUL},
                   kind.getValue()))
    return true;
  return stringifyCombiningKind(kind.getValue()).ends_with("f") ==
         isFloat(op->getResult(0).getType());
}

static bool isListedVectorOp(Operation *op) {
  if (!isWellFormed(op))
    return false;
  if (isa<vector::ExpandLoadOp, vector::CompressStoreOp>(op))
    return llvm::all_of(op->getOperands().take_back(2).getTypes(),
                        [](Type type) {
                          return cast<VectorType>(type).getRank() == 1;
                        }) &&
           movesNumbers(op);
  if (auto mask = dyn_cast<vector::MaskOp>(op); mask && mask.getPassthru())
    return isa_and_present<vector::GatherOp>(mask.getMaskableOp());
  if (auto product = dyn_cast<vector::ContractionOp>(op))
    return llvm::all_of(
        llvm::enumerate(product.getIteratorTypesArray()), [&](auto loop) {
          return product.getIndexingMapsArray().back().isFunctionOfDim(
                     loop.index()) ==
                 (loop.value() == vector::IteratorType::parallel);
        });
  if (auto print = dyn_cast<vector::PrintOp>(op); print && print.getSource()) {
    Type lane = getElementTypeOrSelf(print.getSource());
    return lane.isIndex() ||
           (lane.isIntOrFloat() && lane.getIntOrFloatBitWidth() <= 64);
  }
  return !isa<vector::TypeCastOp>(op) && movesNumbers(op);
}

static bool isListedInBody(Operation *op) {
  if (!op->isRegistered())
    return false;
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "arith")
    return (isa<arith::SelectOp>(op) ||
            llvm::all_of(op->getResultTypes(), isMachineValue)) &&
           !op->getName().stripDialect().starts_with("scaling");
  if (dialect == "memref")
    return isListedMemRefOp(op);
  if (dialect == "vector" ||
      isa<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(op))
    return isListedVectorOp(op);
  if (dialect == "affine")
    return isListedAffineOp(op);
  return !isa<func::FuncOp>(op) &&
         llvm::is_contained(
             {"cf", "complex", "func", "index", "math", "scf", "ub"}, dialect);
}

/// Whether the page lists `op` as one that is lowered, whatever its operands.
static bool isListedOp(Operation *op) {
  if (isa<ModuleOp>(op))
    return true;
  if (isa<ModuleOp>(op->getParentOp())) {
    auto global = dyn_cast<memref::GlobalOp>(op);
    if (!global)
      return isa<func::FuncOp>(op);
    return isPlainlyLowerable(global.getType()) &&
           global.getType().getLayout().isIdentity() &&
           isa_and_present<DenseIntOrFPElementsAttr>(
               global.getInitialValueAttr());
  }
  return isListedInBody(op);
}

static bool hasPlainTypes(Operation *op) {
  if (auto function = dyn_cast<func::FuncOp>(op);
      function && !isPlainlyLowerable(function.getFunctionType()))
    return false;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!llvm::all_of(block.getArgumentTypes(), isPlainlyLowerable))
        return false;
  return llvm::all_of(op->getOperandTypes(), isPlainlyLowerable) &&
         llvm::all_of(op->getResultTypes(), isPlainlyLowerable);
}

/// Whether `op` is one of those listed that upstream's patterns may take.
static bool isLeftToUpstream(Operation *op) {
  auto isOfIndices = [](Type type) {
    return getElementTypeOrSelf(type).isIndex();
  };
  if (isa<vector::BitCastOp>(op))
    return isOfIndices(op->getOperand(0).getType()) ||
           isOfIndices(op->getResult(0).getType());
  if (auto narrowing = dyn_cast<arith::TruncFOp>(op))
    return narrowing.getRoundingmode().has_value();
  if (auto contraction = dyn_cast<vector::ContractionOp>(op))
    return contraction.getKind() == vector::CombiningKind::ADD &&
           !isa<vector::MaskOp>(op->getParentOp());
  return isa<vector::ScanOp, vector::ScalableExtractOp,
             vector::ScalableInsertOp, ub::UnreachableOp>(op);
}

bool mustBeDirect(Operation *op) {
  if (isa<ModuleOp, FunctionOpInterface, memref::GlobalOp>(op))
    return true;
  // A mask goes the way of what it holds.
  if (isa<vector::MaskOp>(op->getParentOp()))
    op = op->getParentOp();
  auto isDirect = [](Operation *part) {
    return isListedInBody(part) && hasPlainTypes(part) &&
           !isLeftToUpstream(part) && !dividesBadly(part->getAttrDictionary());
  };
  return isa<vector::MaskOp>(op) ? !findOp(op, std::not_fn(isDirect))
                                 : isDirect(op);
}

bool mustBeLowered(ModuleOp module) {
  return !findOp(module, [](Operation *op) {
    if (mayNeedItsNamesake(op))
      return true;
    bool isInnerModule = isa<ModuleOp>(op) && op->getParentOp() &&
                         !isa<ModuleOp>(op->getParentOp());
    return isInnerModule || !isListedOp(op) || !hasPlainTypes(op) ||
           !hasPlainAttributes(op);
  });
}

} // namespace assay::firing
