#include "assay/Transforms/Lowering/Survey.h"

#include "assay/Transforms/Common/Rewriting.h"
#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/Names.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay::lowering {

static bool isLLVM(Operation *op) {
  return isa_and_present<LLVM::LLVMDialect>(op->getDialect());
}

bool isDirect(Operation *op) { return Rules::get().covers(op) || isLLVM(op); }

static bool isForUpstream(Operation *op) {
  static constexpr StringLiteral dialects[] = {
      "affine", "arith", "complex", "index", "math", "ub", "vector"};
  if (!op->isRegistered() ||
      isa<affine::AffineDmaStartOp, affine::AffineDmaWaitOp>(op))
    return false;
  return llvm::is_contained(dialects, op->getName().getDialectNamespace());
}

namespace {

/// Why something cannot be lowered; empty if it can. It never quotes a type,
/// since one built from aliases can take for ever to print.
using Obstacle = StringRef;

class Surveyor {
public:
  Surveyor(const LLVMTypeConverter &converter, bool directOnly)
      : converter(converter), directOnly(directOnly) {}

  LogicalResult visitChild(Operation *op);
  Survey result;

private:
  LogicalResult visitRegions(Operation *parent);
  Obstacle checkChild(Operation *op);
  Obstacle checkBodyOp(Operation *op);
  Obstacle checkOperation(Operation *op);
  Obstacle checkFunction(func::FuncOp function);
  Obstacle checkCast(UnrealizedConversionCastOp op);
  Obstacle checkByValue(Operation *op);
  Obstacle checkTypes(TypeRange types);
  Obstacle checkNewType(Type type);
  Obstacle checkMemRef(BaseMemRefType type);

  const LLVMTypeConverter &converter;
  bool directOnly;
  DenseSet<Type> convertible;
};

} // namespace

static LogicalResult report(Operation *op, Obstacle obstacle) {
  if (obstacle.empty())
    return success();
  return emitError(op->getLoc())
         << "cannot lower '" << op->getName() << "' to LLVM: " << obstacle;
}

Obstacle Surveyor::checkMemRef(BaseMemRefType type) {
  if (auto ranked = dyn_cast<MemRefType>(type)) {
    if (!ranked.isStrided())
      return "a layout is not strided; run --assay-normalize-memrefs first";
    result.maxRank = std::max(result.maxRank, ranked.getRank());
  }
  // LLVM has 24 bits for an address space.
  auto number = dyn_cast_if_present<IntegerAttr>(type.getMemorySpace());
  if (type.getMemorySpace() && !(number && number.getValue().isIntN(24)))
    return "a memory space is not the number of an address space";
  if (isa<UnrankedMemRefType>(type.getElementType()))
    return "nothing would own the descriptors in a memref of unranked memrefs";
  return checkTypes(type.getElementType());
}

Obstacle Surveyor::checkNewType(Type type) {
  if (isa<TensorType>(type))
    return "it uses a tensor; bufferize first";
  if (isa<TupleType>(type))
    return "it uses a tuple; run --assay-flatten-tuples first";
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    return checkMemRef(memref);
  if (auto function = dyn_cast<FunctionType>(type)) {
    Obstacle obstacle = checkTypes(function.getInputs());
    return obstacle.empty() ? checkTypes(function.getResults()) : obstacle;
  }
  Type element;
  if (auto vector = dyn_cast<VectorType>(type))
    element = vector.getElementType();
  else if (auto complex = dyn_cast<ComplexType>(type))
    element = complex.getElementType();
  if (type.isInteger(0) || (element && !checkTypes(element).empty()) ||
      !converter.convertType(type))
    return "it uses a type that LLVM does not have";
  return {};
}

Obstacle Surveyor::checkTypes(TypeRange types) {
  for (Type type : types) {
    if (convertible.contains(type))
      continue;
    if (Obstacle obstacle = checkNewType(type); !obstacle.empty())
      return obstacle;
    convertible.insert(type);
  }
  return {};
}

static Obstacle checkAlignment(std::optional<uint64_t> alignment) {
  uint64_t bytes = alignment.value_or(0);
  if (bytes != 0 && !(llvm::isPowerOf2_64(bytes) && llvm::isUInt<32>(bytes)))
    return "its alignment is not a power of two below 2^32";
  return {};
}

static Obstacle checkSymbolicLayout(MemRefType type) {
  return hasPlainDivisors(type.getLayout().getAffineMap().getResults())
             ? ""
             : "its layout divides by something but a positive constant";
}

static Obstacle checkAtomic(Operation *op) {
  Type type = op->getResult(0).getType();
  if (isa<memref::AtomicRMWOp>(op) && type.isInteger() &&
      type.getIntOrFloatBitWidth() > 64)
    return "llvm.atomicrmw takes no integer of more than 64 bits";
  if (type.isIndex() ||
      (type.isIntOrFloat() && type.getIntOrFloatBitWidth() >= 8 &&
       llvm::isPowerOf2_32(type.getIntOrFloatBitWidth()) &&
       LLVM::isCompatibleType(type)))
    return {};
  return "LLVM has no atomic access to its element type";
}

/// Upstream's pattern, which takes the bounds that we do not, crashes on these.
static Obstacle checkBounds(affine::AffineForOp loop) {
  bool isBad = false;
  for (AffineMap map : {loop.getLowerBoundMap(), loop.getUpperBoundMap()})
    for (AffineExpr result : map.getResults())
      result.walk([&](AffineExpr expr) {
        if (!llvm::is_contained({AffineExprKind::Mod, AffineExprKind::FloorDiv,
                                 AffineExprKind::CeilDiv},
                                expr.getKind()))
          return;
        auto divisor = dyn_cast<AffineConstantExpr>(
            cast<AffineBinaryOpExpr>(expr).getRHS());
        isBad |= divisor && divisor.getValue() <= 0;
      });
  return isBad ? "a bound divides by a non-positive constant" : "";
}

static Obstacle checkReductions(affine::AffineParallelOp loop) {
  for (auto kind : loop.getReductions().getAsRange<arith::AtomicRMWKindAttr>())
    if (kind.getValue() == arith::AtomicRMWKind::assign)
      return "the reduction \"assign\" has no neutral element";
  return {};
}

/// Nothing may come between such a call and the return, and it may be passed
/// nothing on its caller's stack.
static Obstacle checkMustTail(Operation *call) {
  if (!isMustTail(call))
    return {};
  bool repacks =
      call->getNumResults() > 1 ||
      llvm::any_of(call->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
  if (repacks ||
      llvm::any_of(call->getOperandTypes(), llvm::IsaPred<UnrankedMemRefType>))
    return "a musttail call cannot take an unranked memref, or give a memref "
           "or several results";
  return {};
}

/// Some `arith` ops accept memrefs, but have no buffer to put new elements in.
Obstacle Surveyor::checkByValue(Operation *op) {
  auto getElement = [&](Value memref) {
    return converter.convertType(getElementTypeOrSelf(memref));
  };
  if (!isa<BaseMemRefType>(op->getResult(0).getType()) ||
      (op->getNumOperands() == 1 &&
       getElement(op->getOperand(0)) == getElement(op->getResult(0))))
    return {};
  return "its result is a memref that no buffer holds";
}

Obstacle Surveyor::checkCast(UnrealizedConversionCastOp op) {
  if (op->getNumOperands() == 1 && op->getNumResults() == 1 &&
      converter.convertType(op->getOperand(0).getType()) ==
          converter.convertType(op->getResult(0).getType()))
    return {};
  return "its two sides do not lower to the same type";
}

Obstacle Surveyor::checkOperation(Operation *op) {
  return TypeSwitch<Operation *, Obstacle>(op)
      .Case<memref::AllocOp, memref::AllocaOp>([](auto alloc) {
        Obstacle obstacle = checkAlignment(alloc.getAlignment());
        return obstacle.empty() && !alloc.getSymbolOperands().empty()
                   ? checkSymbolicLayout(alloc.getType())
                   : obstacle;
      })
      .Case<memref::ReallocOp, memref::LoadOp, memref::StoreOp>(
          [](auto access) { return checkAlignment(access.getAlignment()); })
      .Case<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(checkAtomic)
      .Case<func::CallOp, func::CallIndirectOp>(checkMustTail)
      .Case<affine::AffineForOp>(checkBounds)
      .Case<affine::AffineParallelOp>(checkReductions)
      .Case<arith::ConstantOp, arith::IndexCastOp, arith::IndexCastUIOp>(
          [&](Operation *) { return checkByValue(op); })
      .Case([&](memref::CopyOp) -> Obstacle {
        if (converter.getIndexTypeBitwidth() != 64 &&
            llvm::all_of(op->getOperandTypes(),
                         llvm::IsaPred<UnrankedMemRefType>))
          return "memrefCopy, which copies unranked memrefs, needs 64-bit "
                 "indices";
        return {};
      })
      .Case([&](UnrealizedConversionCastOp cast) { return checkCast(cast); })
      .Default(Obstacle());
}

Obstacle Surveyor::checkBodyOp(Operation *op) {
  if (!isDirect(op)) {
    if (directOnly || !isForUpstream(op))
      return "there is no lowering for it";
    ++result.upstreamOps;
    result.usesMath |= llvm::is_contained({"complex", "math"},
                                          op->getName().getDialectNamespace());
  } else if (op->getNumRegions() != 0 && isLLVM(op)) {
    return "it is inside a function";
  }
  // Operands were checked where they are defined.
  Obstacle obstacle = checkTypes(op->getResultTypes());
  return obstacle.empty() ? checkOperation(op) : obstacle;
}

LogicalResult Surveyor::visitRegions(Operation *parent) {
  for (Region &region : parent->getRegions()) {
    for (Block &block : region) {
      if (failed(report(parent, checkTypes(block.getArgumentTypes()))))
        return failure();
      for (Operation &op : block)
        if (failed(report(&op, checkBodyOp(&op))) || failed(visitRegions(&op)))
          return failure();
    }
  }
  return success();
}

/// The fields of a memref move the arguments after it.
static Obstacle checkFieldAttrs(func::FuncOp function) {
  if (!function.getArgAttrsAttr())
    return {};
  Origins origins;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    origins.append(countFields(type),
                   isa<BaseMemRefType>(type) ? noOrigin : int64_t(position));
  return findMisplacedAttr(gatherAttrs(function.getArgAttrsAttr(), origins));
}

Obstacle Surveyor::checkFunction(func::FuncOp function) {
  if (function.getSymName().starts_with(intrinsicPrefix) &&
      !function.isExternal() && !isRenamable(function))
    return "LLVM keeps such names for its intrinsics";
  if (Obstacle obstacle = checkFieldAttrs(function); !obstacle.empty())
    return obstacle;
  if (function->getRawDictionaryAttrs().empty())
    return checkTypes(function.getFunctionType());
  if (function->hasAttr("llvm.bareptr"))
    return "the bare pointer calling convention is not supported";
  if (Attribute attribute = findLinkage(function)) {
    auto linkage = dyn_cast<LLVM::LinkageAttr>(attribute);
    if (!linkage || linkage.getLinkage() == LLVM::Linkage::Common ||
        (function.isExternal() &&
         linkage.getLinkage() != LLVM::Linkage::External &&
         linkage.getLinkage() != LLVM::Linkage::ExternWeak))
      return "its llvm.linkage is not one that it can have";
  }
  if (auto convention =
          function->getAttrOfType<LLVM::CConvAttr>(conventionName))
    result.conventions[function.getSymNameAttr()] = convention;
  if (isVariadic(function)) {
    if (function->hasAttr(cInterfaceName))
      return "a variadic function cannot have a C interface";
    result.variadicFunctions.insert(function.getSymNameAttr());
  }
  return checkTypes(function.getFunctionType());
}

Obstacle Surveyor::checkChild(Operation *op) {
  if (auto function = dyn_cast<func::FuncOp>(op))
    return checkFunction(function);
  if (auto global = dyn_cast<memref::GlobalOp>(op)) {
    if (Obstacle obstacle = checkTypes(global.getType()); !obstacle.empty())
      return obstacle;
    if (!hasLowerableLayout(global))
      return "its layout or initial value cannot be laid out statically";
    return checkAlignment(global.getAlignment());
  }
  if (isLLVM(op) && op->getNumResults() == 0 && op->getNumOperands() == 0)
    return {};
  return isDirect(op) || isForUpstream(op) ? "it is outside any function"
                                           : "there is no lowering for it";
}

LogicalResult Surveyor::visitChild(Operation *op) {
  uint64_t before = result.upstreamOps;
  if (failed(report(op, checkChild(op))) || failed(visitRegions(op)))
    return failure();
  if (result.upstreamOps != before)
    result.needUpstream.push_back(op);
  return success();
}

FailureOr<Survey> survey(ModuleOp module, const LLVMTypeConverter &converter,
                         bool directOnly) {
  Surveyor surveyor(converter, directOnly);
  for (Operation &op : *module.getBody())
    if (!isa<ModuleOp>(op) && failed(surveyor.visitChild(&op)))
      return failure();
  return std::move(surveyor.result);
}

} // namespace assay::lowering
