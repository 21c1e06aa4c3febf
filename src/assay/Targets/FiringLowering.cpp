#include "assay/Support/Walk.h"
#include "assay/Targets/Firing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay::firing {

static bool isMachineScalar(Type type) {
  return type.isSignlessIntOrIndex()
             ? !type.isInteger(0) &&
                   (type.isIndex() || type.getIntOrFloatBitWidth() <= 64)
             : type.isF32() || type.isF64();
}

static bool isPlainlyLowerable(Type type) {
  if (auto function = dyn_cast<FunctionType>(type))
    return llvm::all_of(function.getInputs(), isPlainlyLowerable) &&
           llvm::all_of(function.getResults(), isPlainlyLowerable);
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return isMachineScalar(type);
  bool isStrided = memref.getLayout().isIdentity() ||
                   isa<StridedLayoutAttr>(memref.getLayout());
  return isStrided && !memref.getMemorySpace() &&
         isMachineScalar(memref.getElementType());
}

static bool dividesBadly(Attribute attribute) {
  bool isBad = false;
  attribute.walk([&](AffineMapAttr map) {
    for (AffineExpr result : map.getValue().getResults())
      result.walk([&](AffineExpr expr) {
        auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
        if (!binary || expr.getKind() == AffineExprKind::Add ||
            expr.getKind() == AffineExprKind::Mul)
          return;
        auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
        isBad |= !divisor || divisor.getValue() < 1;
      });
  });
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
  if (!op->isRegistered())
    return false;
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "arith")
    return llvm::all_of(op->getResultTypes(), isMachineScalar) &&
           !op->getName().stripDialect().starts_with("scaling");
  if (dialect == "memref")
    return !isa<memref::DmaStartOp, memref::DmaWaitOp, memref::AtomicRMWOp,
                memref::GenericAtomicRMWOp, memref::GlobalOp>(op);
  if (dialect == "func")
    return !isa<func::FuncOp>(op);
  return dialect == "cf" || dialect == "scf" ||
         isa<affine::AffineForOp, affine::AffineYieldOp, affine::AffineApplyOp,
             affine::AffineMinOp, affine::AffineMaxOp, affine::AffineLoadOp,
             affine::AffineStoreOp>(op);
}

static bool hasPlainTypes(Operation *op) {
  if (auto function = dyn_cast<func::FuncOp>(op);
      function && !isPlainlyLowerable(function.getFunctionType()))
    return false;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!llvm::all_of(block.getArgumentTypes(), isPlainlyLowerable))
        return false;
  return llvm::all_of(op->getResultTypes(), isPlainlyLowerable);
}

bool mustBeLowered(ModuleOp module) {
  return !findOp(module, [](Operation *op) {
    bool isInnerModule = isa<ModuleOp>(op) && op->getParentOp() &&
                         !isa<ModuleOp>(op->getParentOp());
    return isInnerModule || !isListedOp(op) || !hasPlainTypes(op) ||
           !hasPlainAttributes(op);
  });
}

} // namespace assay::firing
