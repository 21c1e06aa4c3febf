// Wrong variants of Dps, Tuples, MemRefUses and Lowering.

#include "Fault.h"
#include "assay/Transforms/Dps/Dps.h"
#include "assay/Transforms/Dps/Passes.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Passes.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay::planted {

static void wrapOnStack(Editor &editor, ModuleOp module) {
  DpsOptions options;
  options.allocate = [&](OpBuilder &builder, Location loc, MemRefType type,
                         ValueRange sizes, IntegerAttr alignment) -> Value {
    if (editor.slips && type.getRank() == 0)
      return memref::AllocaOp::create(builder, loc, type, sizes, alignment);
    return memref::AllocOp::create(builder, loc, type, sizes, alignment);
  };
  wrapInDps(editor, module, options);
}

static void wrapSharingBuffers(Editor &editor, ModuleOp module) {
  DpsOptions options;
  DenseMap<std::pair<Block *, Type>, Value> made;
  options.allocate = [&](OpBuilder &builder, Location loc, MemRefType type,
                         ValueRange sizes, IntegerAttr alignment) {
    Value &buffer = made[{builder.getBlock(), type}];
    if (!buffer || !sizes.empty() || !editor.slips)
      buffer = memref::AllocOp::create(builder, loc, type, sizes, alignment);
    return buffer;
  };
  wrapInDps(editor, module, options);
}

static void wrapReversingSizes(Editor &editor, ModuleOp module) {
  DpsOptions options;
  options.allocate = [&](OpBuilder &builder, Location loc, MemRefType type,
                         ValueRange given, IntegerAttr alignment) -> Value {
    SmallVector<Value> sizes = given;
    if (editor.slips)
      std::ranges::reverse(sizes);
    return memref::AllocOp::create(builder, loc, type, sizes, alignment);
  };
  wrapInDps(editor, module, options);
}

static void wrapSkippingArguments(Editor &editor, ModuleOp module) {
  wrapInDps(editor, module);
  module.walk([&](bufferization::MaterializeInDestinationOp copy) {
    if (editor.slips && copy->getNumResults() == 0 &&
        isa<BlockArgument>(copy.getSource()))
      editor.eraseOp(copy);
  });
}

static bool isNamed(Operation *op, StringRef name) {
  return op && op->getName().stripDialect() == name;
}

static int64_t indexOf(Operation *get) {
  return get->getAttrOfType<IntegerAttr>("index").getInt();
}

static void flattenByType(Editor &editor, ModuleOp module) {
  module.walk([&](Operation *get) {
    if (!editor.slips || !isNamed(get, "get_tuple_element"))
      return;
    auto types = cast<TupleType>(get->getOperand(0).getType()).getTypes();
    const Type *first = llvm::find(types, get->getResult(0).getType());
    get->setAttr("index", editor.getI32IntegerAttr(first - types.begin()));
  });
  flattenTuples(editor, module);
}

static void flattenCancellingRepacks(Editor &editor, ModuleOp module) {
  module.walk([&](Operation *make) {
    if (!isNamed(make, "tuple") || make->getNumOperands() == 0)
      return;
    Value source;
    for (auto [i, element] : llvm::enumerate(make->getOperands())) {
      Operation *get = element.getDefiningOp();
      if (!isNamed(get, "get_tuple_element") ||
          (source && source != get->getOperand(0)) ||
          !(editor.slips || std::cmp_equal(indexOf(get), i)))
        return;
      source = get->getOperand(0);
    }
    if (source.getType() == make->getResult(0).getType())
      editor.replaceOp(make, source);
  });
  flattenTuples(editor, module);
}

static void flattenSelectingFirstLeaf(Editor &editor, ModuleOp module) {
  flattenTuples(editor, module);
  module.walk([&](arith::SelectOp select) {
    auto previous = dyn_cast_if_present<arith::SelectOp>(select->getPrevNode());
    if (editor.slips && previous && previous.getType() == select.getType() &&
        previous.getCondition() == select.getCondition())
      select.getFalseValueMutable().assign(previous.getFalseValue());
  });
}

static bool isPlain(memref::AllocOp buffer) {
  return buffer.getType().hasStaticShape() &&
         buffer.getType().getLayout().isIdentity();
}

/// Moves the uses of `buffer`, if they can move, to a new one of `shape`.
static void reshape(Editor &editor, memref::AllocOp buffer,
                    ArrayRef<int64_t> shape, const IndexRemap &remap) {
  MemRefType type = MemRefType::Builder(buffer.getType()).setShape(shape);
  auto fresh = memref::AllocOp::create(editor, buffer.getLoc(), type);
  DominanceInfo dominance;
  bool moved = succeeded(replaceAllMemRefUses(editor, buffer, fresh, remap,
                                              dominance, Deallocs::Replace));
  editor.eraseOp(moved ? buffer : fresh);
}

static void tile(Editor &editor, memref::AllocOp buffer) {
  if (!isPlain(buffer) || buffer.getType().getRank() != 1)
    return;
  int64_t size = buffer.getType().getDimSize(0);
  AffineExpr index = editor.getAffineDimExpr(0);
  auto map =
      AffineMap::get(1, 0, {index.floorDiv(2), index % 2}, editor.getContext());
  reshape(editor, buffer, {(editor.slips ? size : size + 1) / 2, 2}, {{}, map});
}

static void linearize(Editor &editor, memref::AllocOp buffer) {
  if (!isPlain(buffer) || buffer.getType().getRank() != 2)
    return;
  ArrayRef<int64_t> shape = buffer.getType().getShape();
  int64_t pitch = editor.slips ? std::min(shape[0], shape[1]) : shape[1];
  auto map = AffineMap::get(
      2, 0, editor.getAffineDimExpr(0) * pitch + editor.getAffineDimExpr(1));
  reshape(editor, buffer, {shape[0] * shape[1]}, {{}, map});
}

/// The one loop that holds every use of `buffer` but its deallocation.
static scf::ForOp onlyLoopOf(memref::AllocOp buffer) {
  llvm::SmallPtrSet<Operation *, 2> holders;
  for (Operation *user : buffer->getUsers())
    if (!isa<memref::DeallocOp>(user))
      holders.insert(buffer->getBlock()->findAncestorOpInBlock(*user));
  return holders.size() == 1 ? dyn_cast_if_present<scf::ForOp>(*holders.begin())
                             : nullptr;
}

static void doubleCarried(Editor &editor, memref::AllocOp buffer) {
  scf::ForOp loop = isPlain(buffer) ? onlyLoopOf(buffer) : nullptr;
  if (!loop || !loop.getStep().getType().isIndex())
    return;
  editor.setInsertionPointToStart(loop.getBody());
  Value mask = arith::ConstantIndexOp::create(editor, loop.getLoc(),
                                              editor.slips ? 1 : 0);
  Value half = arith::AndIOp::create(editor, loop.getLoc(),
                                     loop.getInductionVar(), mask);
  SmallVector<int64_t> shape = {2};
  llvm::append_range(shape, buffer.getType().getShape());
  editor.setInsertionPoint(buffer);
  reshape(editor, buffer, shape, {{half}});
}

/// Lowers, and then makes `slip` at each op of its type.
template <typename Op>
static Rewrite lowerThen(void (*slip)(Editor &, Op)) {
  return [slip](Editor &editor, ModuleOp module) {
    editor.declined = failed(lowerToLLVM(editor, module));
    if (!editor.declined && editor.slips)
      each(slip)(editor, module);
  };
}

static void extendWithZeros(Editor &editor, LLVM::SExtOp op) {
  if (op.getType().isInteger(64))
    editor.replaceOpWithNewOp<LLVM::ZExtOp>(op, op.getType(), op.getArg());
}

static void dropNestedFree(Editor &editor, LLVM::CallOp call) {
  if (call.getCallee() == "free" && !call->getBlock()->isEntryBlock())
    editor.eraseOp(call);
}

static void dropDescriptorOffset(Editor &editor, LLVM::InsertValueOp insert) {
  constexpr int64_t offsetField = 2;
  auto descriptor = dyn_cast<LLVM::LLVMStructType>(insert.getType());
  if (descriptor && insert.getPosition() == ArrayRef(offsetField) &&
      isa<LLVM::LLVMPointerType>(descriptor.getBody()[1]))
    insert.getValueMutable().assign(LLVM::ZeroOp::create(
        editor, insert.getLoc(), insert.getValue().getType()));
}

static void narrowWideElements(Editor &editor, LLVM::GEPOp address) {
  if (address.getElemType().isF64())
    address.setElemType(editor.getF32Type());
}

std::vector<Fault> transformFaults() {
  return {
      {"dps-stack", "Puts a result of rank 0 on the stack", wrapOnStack,
       createDpsWrapPass},
      {"dps-shared", "Gives results of one type one buffer", wrapSharingBuffers,
       createDpsWrapPass},
      {"dps-sizes", "Reverses the dynamic sizes of a result",
       wrapReversingSizes, createDpsWrapPass},
      {"dps-argument", "Does not copy a result that is a block argument",
       wrapSkippingArguments, createDpsWrapPass},
      {"tuples-by-type", "Finds an element by its type", flattenByType},
      {"tuples-repack", "Cancels a repacking that permutes",
       flattenCancellingRepacks},
      {"tuples-select", "Does not advance through a select's false leaves",
       flattenSelectingFirstLeaf},
      {"memref-tile", "Rounds the number of tiles down", each(tile)},
      {"memref-pitch", "Linearises with the shorter side as the pitch",
       each(linearize)},
      {"memref-carried", "Doubles a buffer that iterations pass on",
       each(doubleCarried)},
      {"lowering-extension", "Extends to 64 bits with zeros",
       lowerThen(extendWithZeros), createLowerToLLVMPass},
      {"lowering-free", "Frees in entry blocks only", lowerThen(dropNestedFree),
       createLowerToLLVMPass},
      {"lowering-offset", "Leaves the offset out of a descriptor",
       lowerThen(dropDescriptorOffset), createLowerToLLVMPass},
      {"lowering-element", "Takes every float for four bytes",
       lowerThen(narrowWideElements), createLowerToLLVMPass},
  };
}

} // namespace assay::planted
