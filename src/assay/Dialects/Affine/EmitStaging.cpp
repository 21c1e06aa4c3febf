// Buffers that hold data on its way somewhere else, filled by stores or by DMA:
// what double buffering, pipelining and the removal of copies look for.

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/Common/EmitElements.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay::gen {

/// These idioms bring loops of their own, so the site must not run often.
static bool canStage(Writer &w) {
  return w.budget().trips() <= 3 && w.canNest();
}

namespace {
/// Either every iteration rewrites the whole buffer before it reads, or it
/// nearly does, and some contents come from the iteration before.
enum class ScratchUse {
  Rewritten,
  Partly,
  Conditionally,
  FirstTripOnly,
  ReadFirst,
  ReadAfter
};
} // namespace

/// What one iteration writes. The loop's counter starts at `first`.
static void rewriteScratch(Writer &w, Value scratch, ScratchUse use,
                           Value counter, int64_t first) {
  auto rewrite = [&] {
    initialise(w, scratch);
    return Values();
  };
  if (use == ScratchUse::Partly) {
    writeElement(w, w.pick(memRefTypeOf(scratch).getElementType()), scratch);
  } else if (use == ScratchUse::Conditionally) {
    ifElse(w, pickCondition(w), {}, rewrite, nullptr);
  } else if (use == ScratchUse::FirstTripOnly) {
    Value isFirst = w.make<arith::CmpIOp>(arith::CmpIPredicate::eq, counter,
                                          constantIndex(w, first));
    ifElse(w, isFirst, {}, rewrite, nullptr);
  } else {
    rewrite();
  }
}

static void emitScratch(Writer &w) {
  using enum ScratchUse;
  if (!canStage(w))
    return;
  Shape shape = w.types().drawShape();
  auto type = MemRefType::get(shape, w.types().drawElement());
  Value scratch = allocate(w, type, drawSizes(w, type));
  ScratchUse use = Rewritten;
  if (w.chance(45))
    use = w.choices().oneOf(
        {Partly, Conditionally, FirstTripOnly, ReadFirst, ReadAfter});
  if (use != Rewritten && use != FirstTripOnly)
    initialise(w, scratch);
  LoopRange range = drawRange(w);
  Ports ports{{w.builder().getI64Type()}};
  auto body = [&](Value counter, ValueRange carried) {
    w.offer(convert(w, counter, type.getElementType()));
    if (use == ReadFirst)
      w.offer(readElement(w, scratch));
    rewriteScratch(w, scratch, use, counter, range.low);
    w.statements(w.below(2));
    Value read = w.chance(35) ? checksum(w, scratch) : readElement(w, scratch);
    w.offer(mix(w, carried[0], read));
    return leave(w, ports);
  };
  Values inits = supply(w, ports);
  receive(w, countedLoop(w, w.maybe(Feature::Affine, 75), range, inits, body),
          ports);
  if (use == ReadAfter)
    w.offer(readElement(w, scratch));
  release(w, scratch);
}

/// Computes a buffer's new contents in a temporary, and copies them back. The
/// temporary is needed only if that reads other elements of the buffer.
static void emitWriteBack(Writer &w) {
  auto target = findBuffer(w, /*forWriting=*/true, [](MemRefType type) {
    return type.hasStaticShape() && type.getNumElements() > 1;
  });
  if (!target || !canStage(w))
    return;
  auto to = memRefTypeOf(target->value);
  auto type = MemRefType::get(to.getShape(), to.getElementType());
  bool isOnStack = w.maybe(Feature::Allocas, 50);
  Value temporary =
      isOnStack ? w.make<memref::AllocaOp>(type) : allocate(w, type, {});
  sweep(w, temporary, {}, [&](ValueRange indices, ValueRange) {
    Value value = elementFor(w, type.getElementType(), indices);
    if (w.chance(70))
      value = mix(w,
                  w.chance(30) ? loadAt(w, target->value, indices)
                               : readElement(w, target->value),
                  value);
    storeAt(w, value, temporary, indices);
    return Values();
  });
  if (w.chance(30))
    w.offer(readElement(w, target->value));
  w.make<memref::CopyOp>(temporary, target->value);
  if (!isOnStack)
    release(w, temporary);
}

namespace {
/// Moves `count` elements at a time between a buffer, where they are `stride`
/// apart, and a staging area.
struct Transfer {
  Value buffer, stage, tag;
  int64_t count, stride, tagIndex;
  bool affine;

  void run(Writer &w, Value counter, bool inwards) const {
    Value size = constantIndex(w, count), apart, perStride;
    if (stride > 1) {
      apart = constantIndex(w, stride);
      perStride = constantIndex(w, 1);
    }
    Value from = inwards ? buffer : stage, to = inwards ? stage : buffer;
    if (affine) {
      AffineMap chunk = AffineMap::get(
          1, 0, w.builder().getAffineDimExpr(0) * count * stride);
      AffineMap zero = w.builder().getConstantAffineMap(0);
      AffineMap tagMap = w.builder().getConstantAffineMap(tagIndex);
      ValueRange moving = counter, none;
      w.make<affine::AffineDmaStartOp>(
          from, inwards ? chunk : zero, inwards ? moving : none, to,
          inwards ? zero : chunk, inwards ? none : moving, tag, tagMap, none,
          size, apart, perStride);
      w.make<affine::AffineDmaWaitOp>(tag, tagMap, none, size);
      return;
    }
    Value chunk =
        w.make<arith::MulIOp>(counter, constantIndex(w, count * stride));
    Value zero = constantIndex(w, 0), at = constantIndex(w, tagIndex);
    w.make<memref::DmaStartOp>(from, inwards ? chunk : zero, to,
                               inwards ? zero : chunk, size, tag, at, apart,
                               perStride);
    w.make<memref::DmaWaitOp>(tag, at, size);
  }
};
} // namespace

static Transfer prepareTransfer(Writer &w) {
  auto found = findBuffer(w, /*forWriting=*/true, [](MemRefType type) {
    return type.getRank() == 1 && type.hasStaticShape() &&
           type.getDimSize(0) >= 4 && type.getLayout().isIdentity() &&
           !type.getMemorySpace();
  });
  Transfer transfer;
  transfer.buffer =
      (found ? *found
             : newBuffer(w, MemRefType::get(8, w.types().drawElement())))
          .value;
  Type element = memRefTypeOf(transfer.buffer).getElementType();
  transfer.count = w.choices().oneOf({2, 1, 2, 4});
  transfer.stride = w.chance(20) ? 2 : 1;
  transfer.affine = w.maybe(Feature::Affine, 90);
  // The staging area may hold the tag too, after the data.
  bool holdsTag = w.chance(20);
  transfer.tagIndex = holdsTag ? transfer.count : 0;
  transfer.stage = allocate(w,
                            MemRefType::get(transfer.count + holdsTag, element,
                                            MemRefLayoutAttrInterface(),
                                            w.builder().getI64IntegerAttr(1)),
                            {});
  transfer.tag =
      holdsTag ? transfer.stage
               : allocate(w, MemRefType::get(1, w.builder().getI32Type()), {});
  return transfer;
}

static void emitDmaLoop(Writer &w) {
  if (!canStage(w))
    return;
  Transfer transfer = prepareTransfer(w);
  auto type = memRefTypeOf(transfer.buffer);
  int64_t most = type.getDimSize(0) / (transfer.count * transfer.stride);
  LoopRange range{w.chance(15), w.chance(40) ? w.below(most + 1) : most,
                  w.chance(15) ? 2 : 1};
  // Pipelining wants a loop that carries nothing, so the sum is in memory.
  Value sum = newBuffer(w, MemRefType::get({}, type.getElementType())).value;
  auto body = [&](Value counter, ValueRange) {
    transfer.run(w, counter, /*inwards=*/true);
    Values at;
    AffineMap map = w.builder().getConstantAffineMap(w.below(transfer.count));
    if (!transfer.affine)
      at.push_back(constantIndex(w, map.getSingleConstantResult()));
    Value value = transfer.affine
                      ? w.make<affine::AffineLoadOp>(transfer.stage, map, at)
                      : loadAt(w, transfer.stage, at);
    value = mix(w, loadAt(w, sum, {}), value);
    storeAt(w, value, sum, {});
    if (!w.chance(30))
      return Values();
    if (transfer.affine)
      w.make<affine::AffineStoreOp>(value, transfer.stage, map, at);
    else
      storeAt(w, value, transfer.stage, at);
    transfer.run(w, counter, /*inwards=*/false);
    return Values();
  };
  countedLoop(w, transfer.affine, range, {}, body);
  if (transfer.tag != transfer.stage)
    release(w, transfer.tag);
  release(w, transfer.stage);
}

void addStagingEmitters(Grammar &grammar) {
  grammar.addEmitters({
      {"memref", "scratch", Feature::ScratchBuffers, 7, emitScratch},
      {"memref", "write-back", Feature::Copies, 3, emitWriteBack},
      {"memref", "dma-loop", Feature::Dma, 9, emitDmaLoop},
  });
}

} // namespace assay::gen
