// The ops that read and write elements.

#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

template <typename AccessOp>
static Value getAddress(BodyLowering &body, AccessOp op, bool inBounds = true) {
  Value memref = op.getMemref();
  IndexValues indices = body.getIndices(op.getIndices());
  if constexpr (requires { op.getMap(); })
    indices = evaluate(body.emitter, op.getMap(), indices);
  return body.emitter.getElementAddress(cast<MemRefType>(memref.getType()),
                                        body.getRanked(memref), indices,
                                        inBounds);
}

template <typename From, typename To>
static void copyAccessAttributes(BodyLowering &body, From from, To to) {
  if constexpr (requires { from.getNontemporal(); }) {
    if (from.getNontemporal())
      to.setNontemporal(true);
    to.setAlignmentAttr(from.getAlignmentAttr());
  }
  body.applyHints(from.getMemref(), to);
  copyDiscardableAttributes(from, to);
}

template <typename LoadOp>
static void lowerLoad(BodyLowering &body, LoadOp op) {
  LLVM::LoadOp load = body.build.load(body.emitter.convertType(op.getType()),
                                      getAddress(body, op));
  copyAccessAttributes(body, op, load);
  body.define(op, load);
}

template <typename StoreOp>
static void lowerStore(BodyLowering &body, StoreOp op) {
  Value address = getAddress(body, op);
  copyAccessAttributes(body, op,
                       body.build.store(body.getValue(op.getValue()), address));
}

template <typename PrefetchOp>
static void lowerPrefetch(BodyLowering &body, PrefetchOp op) {
  body.emitter.create<LLVM::Prefetch>(getAddress(body, op, /*inBounds=*/false),
                                      op.getIsWrite(), op.getLocalityHint(),
                                      op.getIsDataCache());
}

/// Updates `address` by compare-and-swap, and returns the value it replaced.
/// `update` is given the current value, and calls its second argument with the
/// new one.
static Value emitCompareAndSwap(
    BodyLowering &body, Value address, Type type,
    function_ref<void(Value, function_ref<void(Value)>)> update) {
  LLVMEmitter &emitter = body.emitter;
  // `cmpxchg` takes no floats.
  Type bits = emitter.getBuilder().getIntegerType(type.getIntOrFloatBitWidth());
  auto reinterpret = [&](Value value, Type to) -> Value {
    return type == bits ? value : emitter.create<LLVM::BitcastOp>(to, value);
  };
  Block *done = body.addBlock(), *retry = body.addBlock(bits);
  Value first = emitter.create<LLVM::LoadOp>(bits, address);
  emitter.create<LLVM::BrOp>(first, retry);

  body.continueIn(retry);
  // The element may be poison, and the loop must not branch on that.
  Value expected = body.build.same<LLVM::FreezeOp>(retry->getArgument(0));
  Value current = reinterpret(expected, type);
  update(current, [&](Value updated) {
    Value outcome = emitter.create<LLVM::AtomicCmpXchgOp>(
        address, expected, reinterpret(updated, bits),
        LLVM::AtomicOrdering::acq_rel, LLVM::AtomicOrdering::monotonic);
    Value seen = emitter.create<LLVM::ExtractValueOp>(outcome, int64_t{0});
    Value swapped = emitter.create<LLVM::ExtractValueOp>(outcome, int64_t{1});
    emitter.create<LLVM::CondBrOp>(swapped, done, retry, seen);
  });
  body.continueIn(done);
  return current;
}

/// Nothing for the products, which LLVM does not have.
static std::optional<LLVM::AtomicBinOp> convertKind(arith::AtomicRMWKind kind) {
  using From = arith::AtomicRMWKind;
  using To = LLVM::AtomicBinOp;
  static constexpr std::pair<From, To> kinds[] = {
      {From::addf, To::fadd},         {From::addi, To::add},
      {From::andi, To::_and},         {From::assign, To::xchg},
      {From::maximumf, To::fmaximum}, {From::maxnumf, To::fmax},
      {From::maxs, To::max},          {From::maxu, To::umax},
      {From::minimumf, To::fminimum}, {From::minnumf, To::fmin},
      {From::mins, To::min},          {From::minu, To::umin},
      {From::ori, To::_or},           {From::xori, To::_xor}};
  for (auto [from, to] : kinds)
    if (from == kind)
      return to;
  return std::nullopt;
}

static void lowerAtomic(BodyLowering &body, memref::AtomicRMWOp op) {
  LLVMEmitter &emitter = body.emitter;
  Value address = getAddress(body, op), operand = body.getValue(op.getValue());
  if (std::optional<LLVM::AtomicBinOp> kind = convertKind(op.getKind()))
    return body.define(
        op, emitter.create<LLVM::AtomicRMWOp>(*kind, address, operand,
                                              LLVM::AtomicOrdering::acq_rel));
  auto multiply = [&](Value current, function_ref<void(Value)> yield) {
    if (op.getKind() == arith::AtomicRMWKind::mulf)
      yield(emitter.create<LLVM::FMulOp>(current, operand));
    else
      yield(emitter.create<LLVM::MulOp>(current, operand));
  };
  body.define(op,
              emitCompareAndSwap(body, address, operand.getType(), multiply));
}

static void lowerGenericAtomic(BodyLowering &body,
                               memref::GenericAtomicRMWOp op) {
  auto lowerRegion = [&](Value current, function_ref<void(Value)> yield) {
    body.define(op.getCurrentValue(), current);
    llvm::SaveAndRestore repeats(body.inLoop, true);
    body.lowerRegion(op.getAtomicBody(), [&](Operation *terminator) {
      yield(body.getValue(terminator->getOperand(0)));
    });
  };
  Type type = body.emitter.convertType(op.getResult().getType());
  body.define(op.getResult(), emitCompareAndSwap(body, getAddress(body, op),
                                                 type, lowerRegion));
}

/// How many of the last dimensions are known to form one run of elements.
static size_t countContiguousDims(MemRefType type, const Descriptor &memref) {
  if (type.getLayout().isIdentity())
    return type.getRank();
  size_t count = 0;
  uint64_t run = 1;
  for (auto [size, stride] :
       llvm::reverse(llvm::zip_equal(memref.sizes, memref.strides))) {
    if (!size.is(1) && !stride.is(run))
      break;
    ++count;
    if (!size.isConstant())
      break;
    run *= size.getConstant();
  }
  return count;
}

static void copyElement(BodyLowering &body, memref::CopyOp op, Type element,
                        Value from, Value to) {
  LLVM::LoadOp load = body.build.load(element, from);
  body.applyHints(op.getSource(), load);
  body.applyHints(op.getTarget(), body.build.store(load, to));
}

/// Loops over the outer dimensions, and moves a run of elements in each turn.
static void copyRanked(BodyLowering &body, memref::CopyOp op,
                       MemRefType sourceType, const Descriptor &source,
                       MemRefType targetType, const Descriptor &target) {
  LLVMEmitter &emitter = body.emitter;
  Type element = emitter.convertType(sourceType.getElementType());
  size_t inner = std::min(countContiguousDims(sourceType, source),
                          countContiguousDims(targetType, target));
  size_t outer = source.sizes.size() - inner;
  IndexValue runBytes;
  if (inner != 0)
    runBytes = emitter.getSizeInBytes(sourceType.getElementType(),
                                      ArrayRef(source.sizes).take_back(inner));
  auto copyFrom = [&](auto &self, size_t dim, Value from, Value to) -> void {
    if (dim < outer)
      body.emitLoop(source.sizes[dim], {}, [&](Value i, auto) {
        Value nextFrom =
            emitter.advance(from, element, emitter.mul(i, source.strides[dim]));
        self(self, dim + 1, nextFrom,
             emitter.advance(to, element, emitter.mul(i, target.strides[dim])));
      });
    else if (inner == 0)
      copyElement(body, op, element, from, to);
    else
      emitter.create<LLVM::MemmoveOp>(to, from, emitter.materialize(runBytes),
                                      /*isVolatile=*/false);
  };
  Value from = emitter.getFirstElementAddress(sourceType, source);
  copyFrom(copyFrom, 0, from,
           emitter.getFirstElementAddress(targetType, target));
}

static void copyUnranked(BodyLowering &body, memref::CopyOp op) {
  LLVMEmitter &emitter = body.emitter;
  SmallVector<Value, 3> arguments{emitter.materialize(
      emitter.getSizeInBytes(op.getSource().getType().getElementType()))};
  for (Value operand : op->getOperands()) {
    Value packed = body.getValue(operand);
    arguments.push_back(emitter.allocateSlot(packed.getType()));
    emitter.create<LLVM::StoreOp>(packed, arguments.back());
  }
  emitter.callRuntime("memrefCopy", {}, arguments);
}

static void lowerCopy(BodyLowering &body, memref::CopyOp op) {
  // The ranks are equal, so knowing either is enough.
  MemRefType known = body.getMemRef(op.getSource()).rankedType;
  if (!known)
    known = body.getMemRef(op.getTarget()).rankedType;
  if (!known)
    return copyUnranked(body, op);
  auto getType = [&](Value value) {
    MemRefType own = body.getMemRef(value).rankedType;
    if (own && own.getRank() == known.getRank())
      return own;
    SmallVector<int64_t> open(known.getRank(), ShapedType::kDynamic);
    return MemRefType::get(
        open, known.getElementType(),
        StridedLayoutAttr::get(op.getContext(), ShapedType::kDynamic, open),
        cast<BaseMemRefType>(value.getType()).getMemorySpace());
  };
  MemRefType sourceType = getType(op.getSource());
  MemRefType targetType = getType(op.getTarget());
  Descriptor source = body.getAsRanked(op.getSource(), sourceType);
  copyRanked(body, op, sourceType, source, targetType,
             body.getAsRanked(op.getTarget(), targetType));
}

void addAccessRules(Rules &rules) {
  using namespace affine;
  rules.add<lowerLoad<memref::LoadOp>>();
  rules.add<lowerStore<memref::StoreOp>>();
  rules.add<lowerPrefetch<memref::PrefetchOp>>();
  rules.add<lowerLoad<AffineLoadOp>>(hasPlainMap<AffineLoadOp>);
  rules.add<lowerStore<AffineStoreOp>>(hasPlainMap<AffineStoreOp>);
  rules.add<lowerPrefetch<AffinePrefetchOp>>(hasPlainMap<AffinePrefetchOp>);
  rules.addBranching<lowerAtomic>();
  rules.add<lowerGenericAtomic>();
  rules.addBranching<lowerCopy>();
}

} // namespace assay::lowering
