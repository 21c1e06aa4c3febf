#include "assay/Transforms/Lowering/Obstacles.h"

#include "assay/Transforms/Common/Divisors.h"
#include "assay/Transforms/Common/Rewriting.h"
#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/Names.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay::lowering {

Obstacle ObstacleFinder::checkMemRef(BaseMemRefType type) {
  if (auto ranked = dyn_cast<MemRefType>(type)) {
    if (!ranked.getLayout().isIdentity() && !ranked.isStrided())
      return "a layout is not strided; run --assay-normalize-memrefs first";
    maxRank = std::max(maxRank, ranked.getRank());
  }
  // LLVM has 24 bits for an address space.
  auto number = dyn_cast_if_present<IntegerAttr>(type.getMemorySpace());
  if ((number && !number.getValue().isIntN(24)) ||
      converter.getMemRefAddressSpace(type).value_or(-1U) >> 24)
    return "a memory space is not the number of an address space, and nothing "
           "maps it to one";
  if (isa<UnrankedMemRefType>(type.getElementType()))
    return "nothing would own the descriptors in a memref of unranked memrefs";
  if (Obstacle obstacle = checkTypes(type.getElementType()); !obstacle.empty())
    return obstacle;
  if (isExtended &&
      !isa_and_present<LLVM::LLVMStructType>(converter.convertType(type)))
    return "a type conversion gives a memref something but a descriptor";
  return {};
}

Obstacle ObstacleFinder::checkNewType(Type type) {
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
  if (isExtended && type.isIntOrFloat() && LLVM::isCompatibleType(type) &&
      converter.convertType(type) != type)
    return "a type conversion changes a type that LLVM has";
  return {};
}

Obstacle ObstacleFinder::checkTypes(TypeRange types) {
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

/// The verifier does not know that `maxnumf` and `minnumf` are for floats.
static Obstacle checkKind(arith::AtomicRMWKind kind, Type type) {
  bool isFine = kind == arith::AtomicRMWKind::assign ||
                stringifyEnum(kind).ends_with("f") == isa<FloatType>(type);
  return isFine ? "" : "its kind is not one for its type";
}

static Obstacle checkAtomic(Operation *op) {
  Type type = op->getResult(0).getType();
  if (auto update = dyn_cast<memref::GenericAtomicRMWOp>(op);
      update &&
      std::ssize(update.getIndices()) != update.getMemRefType().getRank())
    return "it does not have an index for each dimension";
  if (auto update = dyn_cast<memref::AtomicRMWOp>(op))
    if (Obstacle obstacle = checkKind(update.getKind(), type);
        !obstacle.empty())
      return obstacle;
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

Obstacle explainLackOfRule(Operation *op) {
  if (isa<affine::AffineDmaStartOp, affine::AffineDmaWaitOp>(op) ||
      !isa_and_present<affine::AffineDialect>(op->getDialect()))
    return "there is no lowering for it";
  bool dividesWell = true;
  op->getAttrDictionary().walk(
      [&](AffineMapAttr map) {
        dividesWell &= canEvaluate(map.getValue().getResults());
      },
      [&](IntegerSetAttr set) {
        dividesWell &= canEvaluate(set.getValue().getConstraints());
      });
  if (!dividesWell)
    return "it divides by a non-positive constant";
  if (isa<affine::AffineParallelOp>(op))
    return "LLVM cannot compute with the type of a result";
  return "its vector has more dimensions than its memref";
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

/// A bare pointer is also the one to free, so no element may lie before it.
static Obstacle checkBare(FunctionType signature) {
  for (Type type : llvm::concat<const Type>(signature.getInputs(),
                                            signature.getResults())) {
    auto memref = dyn_cast<MemRefType>(type);
    if (isa<BaseMemRefType>(type) &&
        !(memref && memref.hasStaticShape() && getStaticSpan(memref)))
      return "a bare pointer needs a static shape, and a static layout that "
             "does not reach before its start";
  }
  return {};
}

/// The fields of a memref move the arguments after it.
static Obstacle checkFieldAttrs(TypeRange arguments, ArrayAttr attrs) {
  if (!attrs)
    return {};
  Origins origins;
  for (auto [position, type] : llvm::enumerate(arguments))
    origins.append(countFields(type),
                   isa<BaseMemRefType>(type) ? noOrigin : int64_t(position));
  return findMisplacedAttr(gatherAttrs(attrs, origins));
}

Obstacle ObstacleFinder::checkCall(CallOpInterface call) {
  if (Obstacle obstacle = checkMustTail(call); !obstacle.empty())
    return obstacle;
  auto indirect = dyn_cast<func::CallIndirectOp>(*call);
  if (converter.getOptions().useBarePtrCallConv)
    return indirect ? checkBare(indirect.getCallee().getType()) : "";
  Obstacle obstacle =
      checkFieldAttrs(call.getArgOperands().getTypes(), call.getArgAttrsAttr());
  // The search for the callee is slow, so it comes last.
  Operation *callee =
      obstacle.empty() || indirect ? nullptr : call.resolveCallable();
  return callee && callee->hasAttr("llvm.bareptr") ? "" : obstacle;
}

/// Some `arith` ops accept memrefs, but have no buffer to put new elements in.
Obstacle ObstacleFinder::checkByValue(Operation *op) {
  auto getElement = [&](Value memref) {
    return converter.convertType(getElementTypeOrSelf(memref));
  };
  if (!isa<BaseMemRefType>(op->getResult(0).getType()) ||
      (op->getNumOperands() == 1 &&
       getElement(op->getOperand(0)) == getElement(op->getResult(0))))
    return {};
  return "its result is a memref that no buffer holds";
}

Obstacle ObstacleFinder::checkCast(UnrealizedConversionCastOp op) {
  if (op->getNumOperands() == 1 && op->getNumResults() == 1 &&
      converter.convertType(op->getOperand(0).getType()) ==
          converter.convertType(op->getResult(0).getType()))
    return {};
  return "its two sides do not lower to the same type";
}

Obstacle ObstacleFinder::checkOperation(Operation *op) {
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
      .Case<func::CallOp, func::CallIndirectOp>(
          [&](auto call) { return checkCall(call); })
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
      .Default([&](Operation *) { return checkVectorOp(op, converter); });
}

Obstacle ObstacleFinder::checkFunction(func::FuncOp function,
                                       Convention convention) {
  if (function.getSymName().starts_with(intrinsicPrefix) &&
      !function.isExternal() && !isRenamable(function))
    return "LLVM keeps such names for its intrinsics";
  if (Obstacle obstacle = convention == Convention::Bare
                              ? checkBare(function.getFunctionType())
                              : checkFieldAttrs(function.getArgumentTypes(),
                                                function.getArgAttrsAttr());
      !obstacle.empty())
    return obstacle;
  if (function->getRawDictionaryAttrs().empty())
    return {};
  if (Attribute attribute = findLinkage(function)) {
    auto linkage = dyn_cast<LLVM::LinkageAttr>(attribute);
    if (!linkage || linkage.getLinkage() == LLVM::Linkage::Common ||
        (function.isExternal() &&
         linkage.getLinkage() != LLVM::Linkage::External &&
         linkage.getLinkage() != LLVM::Linkage::ExternWeak))
      return "its llvm.linkage is not one that it can have";
  }
  if (isVariadic(function) && function->hasAttr(cInterfaceName))
    return "a variadic function cannot have a C interface";
  return {};
}

Obstacle ObstacleFinder::checkGlobal(memref::GlobalOp global) {
  if (!hasLowerableLayout(global))
    return "its layout or initial value cannot be laid out statically";
  return checkAlignment(global.getAlignment());
}

} // namespace assay::lowering
