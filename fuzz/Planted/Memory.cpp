// Wrong optimisations of buffers and tensors.

#include "Fault.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace assay::planted {

static bool isLoad(Operation *op) {
  return isa<memref::LoadOp, affine::AffineLoadOp>(op);
}

static bool isStore(Operation *op) {
  return isa<memref::StoreOp, affine::AffineStoreOp>(op);
}

static bool isAccess(Operation *op) { return isLoad(op) || isStore(op); }

/// The buffer of an access, and then its indices.
static OperandRange addressOf(Operation *access) {
  return access->getOperands().drop_front(isStore(access));
}

static bool isSameValue(Value a, Value b) {
  return isEqualConstantIntOrValue(a, b);
}

static bool haveSameAddress(Operation *a, Operation *b) {
  return a->getAttr("map") == b->getAttr("map") &&
         llvm::equal(addressOf(a), addressOf(b), isSameValue);
}

/// Whether a pass wrongly believes that `other` cannot disturb `access`.
using Blindness = bool (*)(Operation *other, Operation *access);

static bool isOnOtherValue(Operation *other, Operation *access) {
  return isAccess(other) && addressOf(other)[0] != addressOf(access)[0];
}

static bool isAtOtherIndices(Operation *other, Operation *access) {
  return isAccess(other) && addressOf(other)[0] == addressOf(access)[0];
}

static bool isCall(Operation *other, Operation *) {
  return isa<CallOpInterface>(other);
}

static bool hasRegions(Operation *other, Operation *) {
  return other->getNumRegions() > 0;
}

static bool isCopy(Operation *other, Operation *) {
  return isa<memref::CopyOp>(other);
}

template <Blindness overlooks>
static void forwardToLoad(Editor &editor, Operation *load) {
  if (!isLoad(load))
    return;
  for (Operation *at = load->getPrevNode(); at; at = at->getPrevNode()) {
    if (isAccess(at) && haveSameAddress(at, load))
      return editor.replaceOp(load, isStore(at) ? at->getOperand(0)
                                                : Value(at->getResult(0)));
    if (hasEffects(at) && !isLoad(at) && !(editor.slips && overlooks(at, load)))
      return;
  }
}

template <Blindness overlooks>
static void eraseOverwritten(Editor &editor, Operation *store) {
  if (!isStore(store))
    return;
  for (Operation *at = store->getNextNode(); at; at = at->getNextNode()) {
    if (isAccess(at) && haveSameAddress(at, store))
      return isStore(at) ? editor.eraseOp(store) : void();
    if (hasEffects(at) && !isStore(at) &&
        !(editor.slips && overlooks(at, store)))
      return;
  }
}

static void eraseUnreadStore(Editor &editor, Operation *store) {
  if (!isStore(store))
    return;
  auto buffer = addressOf(store)[0].getDefiningOp<memref::AllocOp>();
  if (buffer && llvm::all_of(buffer->getUsers(), [&](Operation *user) {
        auto view = dyn_cast<ViewLikeOpInterface>(user);
        return isStore(user) || isa<memref::DeallocOp>(user) ||
               (editor.slips && view && view.getViewSource() == buffer);
      }))
    editor.eraseOp(store);
}

static void readCopySource(Editor &editor, memref::CopyOp copy) {
  for (Operation *at = copy->getNextNode(); at; at = at->getNextNode()) {
    auto load = dyn_cast<memref::LoadOp>(at);
    if (load && load.getMemRef() == copy.getTarget() &&
        isa<MemRefType>(copy.getSource().getType()))
      load.getMemrefMutable().assign(copy.getSource());
    bool sparesTarget = isStore(at) && addressOf(at)[0] != copy.getTarget();
    if (hasEffects(at) && !isLoad(at) && !(editor.slips && sparesTarget))
      return;
  }
}

static void foldGlobalLoad(Editor &editor, memref::LoadOp load) {
  auto address = load.getMemRef().getDefiningOp<memref::GetGlobalOp>();
  if (!address)
    return;
  auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
      load, address.getNameAttr());
  auto contents =
      dyn_cast_if_present<DenseElementsAttr>(global.getInitialValueAttr());
  auto indices = getConstantIntValues(getAsOpFoldResult(load.getIndices()));
  if (!contents || !indices ||
      !(global.getConstant() || (editor.slips && global.isPrivate())))
    return;
  SmallVector<uint64_t> position(indices->begin(), indices->end());
  if (ElementsAttr::isValidIndex(contents.getType(), position))
    editor.replaceOpWithNewOp<arith::ConstantOp>(
        load, cast<TypedAttr>(contents.getValues<Attribute>()[position]));
}

static void moveToStack(Editor &editor, memref::AllocOp buffer) {
  if (isa<func::FuncOp>(buffer->getParentOp()) &&
      llvm::all_of(buffer->getUsers(), [&](Operation *user) {
        return isAccess(user) || (editor.slips && isa<func::ReturnOp>(user));
      }))
    editor.replaceOpWithNewOp<memref::AllocaOp>(
        buffer, buffer.getType(), buffer.getDynamicSizes(),
        buffer.getSymbolOperands(), buffer.getAlignmentAttr());
}

static void freeEarly(Editor &editor, memref::DeallocOp dealloc) {
  auto buffer = dealloc.getMemref().getDefiningOp<memref::AllocOp>();
  if (!buffer || buffer->getBlock() != dealloc->getBlock())
    return;
  Operation *last = buffer;
  for (Operation *user : buffer->getUsers()) {
    Operation *at = buffer->getBlock()->findAncestorOpInBlock(*user);
    if (user == dealloc)
      continue;
    if (!at ||
        !(isAccess(user) || (editor.slips && isa<ViewLikeOpInterface>(user))))
      return;
    if (last->isBeforeInBlock(at))
      last = at;
  }
  editor.moveOpAfter(dealloc, last);
}

static void foldSubView(Editor &editor, memref::LoadOp load) {
  auto view = load.getMemRef().getDefiningOp<memref::SubViewOp>();
  if (!view || view.getSourceType().getRank() != view.getType().getRank())
    return;
  Location loc = load.getLoc();
  auto valueOf = [&](OpFoldResult given) -> Value {
    if (auto value = dyn_cast<Value>(given))
      return value;
    return arith::ConstantIndexOp::create(editor, loc,
                                          *getConstantIntValue(given));
  };
  SmallVector<Value> indices = load.getIndices();
  for (auto [index, offset, stride] :
       llvm::zip(indices, view.getMixedOffsets(), view.getMixedStrides())) {
    if (!editor.slips)
      index = arith::MulIOp::create(editor, loc, index, valueOf(stride));
    index = arith::AddIOp::create(editor, loc, index, valueOf(offset));
  }
  editor.replaceOpWithNewOp<memref::LoadOp>(load, view.getSource(), indices);
}

static void foldDim(Editor &editor, memref::DimOp dim) {
  auto buffer = dim.getSource().getDefiningOp<memref::AllocOp>();
  auto axis = dim.getConstantIndex();
  if (!buffer || !axis || *axis < 0 || *axis >= buffer.getType().getRank() ||
      !buffer.getType().isDynamicDim(*axis))
    return;
  unsigned position =
      editor.slips ? 0 : buffer.getType().getDynamicDimIndex(*axis);
  editor.replaceOp(dim, buffer.getDynamicSizes()[position]);
}

static void extractPastInsert(Editor &editor, tensor::ExtractOp extract) {
  auto insert = extract.getTensor().getDefiningOp<tensor::InsertOp>();
  if (!insert)
    return;
  if (llvm::equal(insert.getIndices(), extract.getIndices(), isSameValue))
    editor.replaceOp(extract, insert.getScalar());
  else if (editor.slips)
    extract.getTensorMutable().assign(insert.getDest());
}

std::vector<Fault> memoryFaults() {
  return {
      {"forward-alias", "Forwards to a load past a store through an alias",
       each(forwardToLoad<isOnOtherValue>)},
      {"forward-index", "Takes different index values for different elements",
       each(forwardToLoad<isAtOtherIndices>)},
      {"forward-call", "Forwards to a load past a call",
       each(forwardToLoad<isCall>)},
      {"forward-region", "Forwards to a load past writes in a region",
       each(forwardToLoad<hasRegions>)},
      {"forward-copy", "Forwards to a load past a copy",
       each(forwardToLoad<isCopy>)},
      {"dead-store-alias", "Erases a store that an alias reads",
       each(eraseOverwritten<isOnOtherValue>)},
      {"dead-store-region", "Erases a store that a region reads",
       each(eraseOverwritten<hasRegions>)},
      {"unread-buffer", "Erases stores to a buffer that only views read",
       each(eraseUnreadStore)},
      {"copy-source", "Reads the source of a copy after it has changed",
       each(readCopySource)},
      {"global-constant", "Takes a private global for a constant",
       each(foldGlobalLoad)},
      {"stack-escape", "Moves a returned buffer to the stack",
       each(moveToStack)},
      {"free-early", "Frees a buffer while its views are in use",
       each(freeEarly)},
      {"subview-stride", "Folds a subview without its strides",
       each(foldSubView)},
      {"dim-operand", "Takes any dynamic size for the first", each(foldDim)},
      {"extract-insert", "Extracts past an insertion that may be at its index",
       each(extractPastInsert)},
  };
}

} // namespace assay::planted
