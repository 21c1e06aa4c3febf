// The direct walk. It writes a new body from top to bottom while the old one
// stays intact, so no op is ever ill-typed, no cast is needed, and a rule that
// wants control flow just goes on in a new block.

#ifndef ASSAY_TRANSFORMS_LOWERING_BODYLOWERING_H
#define ASSAY_TRANSFORMS_LOWERING_BODYLOWERING_H

#include "assay/Transforms/Lowering/Build.h"
#include "assay/Transforms/Lowering/Emitter.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Survey.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "assay/Transforms/Lowering/Vectors.h"
#include "llvm/Support/Allocator.h"

#include <optional>

namespace assay::lowering {

/// A lowered memref. An unranked one keeps the ranked descriptor that it was
/// cast from, and is only written to memory where it crosses a boundary.
///
/// A descriptor in memory is in space that belongs to the place that wrote it.
/// Coming by that place again overwrites it, which by SSA dominance only the
/// argument of a block in a cycle could observe. Those take a copy.
struct MemRefValue {
  /// The type of `ranked`; null if there is only `unranked`.
  mlir::MemRefType rankedType;
  Descriptor ranked;
  UnrankedDescriptor unranked;
};

/// What may be taken for granted at an access through a memref.
struct Hints {
  /// A pointer that has `alignment`; null if none is known.
  mlir::Value aligned;
  int64_t alignment = 1;
  /// The last block that was told so.
  mlir::Block *assumedIn = nullptr;
  /// Its alias scope, and those that it shares no element with.
  mlir::ArrayAttr scopes, otherScopes;
};

using Fields = llvm::SmallVector<mlir::Value, 8>;

class BodyLowering {
public:
  BodyLowering(LLVMEmitter &emitter, Symbols &symbols, const Survey &survey,
               const LoweringOptions &options)
      : emitter(emitter), build(emitter), symbols(symbols), survey(survey),
        options(options) {}

  /// Fills the empty `target` from `source`, which is then fit only for
  /// erasing.
  void lowerBody(mlir::Region &source, mlir::Region &target,
                 Convention convention);
  /// Lowers what is in the regions of a child of the module that itself stays.
  void lowerInside(mlir::Operation *child);
  /// Lowers a nested region, going on from the insertion point. The arguments
  /// of its entry block must be defined. `leave` lowers each terminator that
  /// returns to the region's parent, whose rule calls `leaveRegion`.
  void lowerRegion(mlir::Region &source,
                   llvm::function_ref<void(mlir::Operation *)> leave);
  void leaveRegion(mlir::Operation *terminator);

  // What a value of the old body has become.

  IndexValue getIndex(mlir::Value value);
  IndexValues getIndices(mlir::ValueRange values);
  IndexValues getIndices(llvm::ArrayRef<mlir::OpFoldResult> mixed);
  const MemRefValue &getMemRef(mlir::Value value);
  const Descriptor &getRanked(mlir::Value value);
  /// An unranked memref, with its descriptor in memory.
  UnrankedDescriptor getUnranked(mlir::Value value);
  /// Any memref as one of `type`; poison if it has another rank.
  Descriptor getAsRanked(mlir::Value value, mlir::MemRefType type);
  /// The pointers of any memref.
  mlir::Value getAllocated(mlir::Value value);
  mlir::Value getAligned(mlir::Value value);
  /// Any value as one of its converted type.
  mlir::Value getValue(mlir::Value value);
  /// A row of a vector. A scalar stands for itself in each row.
  mlir::Value getRow(mlir::Value value, int64_t number);
  Rows getRows(mlir::Value vector);
  Lanes getLanes(mlir::Value vector);
  Fields getFields(mlir::ValueRange values, Convention convention);
  mlir::Block *getBlock(mlir::Block *block) const {
    return blocks.lookup(block);
  }

  // Giving values of the old body their meaning.

  void defineIndex(mlir::Value value, IndexValue index) {
    scalars[value] = index;
  }
  /// Defines any value by one of its converted type.
  void define(mlir::Value value, mlir::Value lowered);
  void defineRows(mlir::Value vector, llvm::ArrayRef<mlir::Value> lowered);
  void defineRanked(mlir::Value value, Descriptor memref);
  void defineMemRef(mlir::Value value, MemRefValue memref);
  /// Defines `value` by the first of `fields`, and drops those.
  void defineByFields(mlir::Value value, mlir::ValueRange &fields,
                      Convention convention);
  /// Defines `values` by all the `fields` that a branch has brought.
  void receive(mlir::ValueRange values, mlir::ValueRange fields,
               Convention convention = Convention::Branch);

  /// Gives `view` the hints of `source`, within which it must lie.
  void inheritHints(mlir::Value view, mlir::Value source);
  /// Tells LLVM the hints of `memref`, at a load or store through it.
  void applyHints(mlir::Value memref, mlir::Operation *access);

  /// The `slotRank` for descriptors that the current block writes.
  std::optional<int64_t> getSlotRank() const;
  Descriptor getPoisonDescriptor(mlir::MemRefType type);
  /// Whether a rule that can do without control flow is free to use it here.
  bool mayAddBlocks();
  /// An empty block after the current one. The insertion point stays.
  mlir::Block *addBlock(mlir::TypeRange argumentTypes = {});
  /// The same, with the fields of `values` as its arguments.
  mlir::Block *addBlockFor(mlir::ValueRange values);
  void continueIn(mlir::Block *block);
  /// Emits a loop from 0 to `count`. `emitBody` takes the counter and the
  /// carried values, and updates the latter.
  void emitLoop(
      IndexValue count, llvm::ArrayRef<mlir::Value> initial,
      llvm::function_ref<void(mlir::Value, llvm::MutableArrayRef<mlir::Value>)>
          emitBody);
  /// Emits what `emitThen` does under a condition. Gives its result, or else
  /// `otherwise`. Both may be null.
  mlir::Value emitIf(mlir::Value condition,
                     llvm::function_ref<mlir::Value()> emitThen,
                     mlir::Value otherwise = {});

  LLVMEmitter &emitter;
  Build build;
  Symbols &symbols;
  const Survey &survey;
  const LoweringOptions &options;
  uint64_t numLowered = 0;
  /// Whether what is emitted now may run more than once in a call.
  bool inLoop = false;
  llvm::DenseMap<mlir::Value, Hints> hints;

private:
  void appendFieldTypes(mlir::Type type, Convention convention,
                        llvm::SmallVectorImpl<mlir::Type> &types);
  void appendFields(mlir::Value value, Convention convention,
                    llvm::SmallVectorImpl<mlir::Value> &fields);
  mlir::Block *createBlockFor(mlir::ValueRange values, Convention convention,
                              mlir::Region &target,
                              mlir::Region::iterator before);
  void lowerBlocks(mlir::Region &source);
  void lowerOps(mlir::Block &source);
  void lowerOp(mlir::Operation *op);
  void forgetValues();

  // Ops that stay as they are, with casts between them and all else.

  void keep(mlir::Operation *op);
  void lowerKeptRegion(mlir::Region &region);
  mlir::Block *addKeptBlock(mlir::Block &source);
  void keepArguments(mlir::Block &source, mlir::Block *target);
  void lowerWithinBlock(mlir::Operation *op);
  mlir::Value castTo(mlir::Type type, mlir::Value value);
  mlir::Value castFromKept(mlir::Value value);
  void castForKept(mlir::ValueRange values);

  llvm::DenseMap<mlir::Value, IndexValue> scalars;
  llvm::DenseMap<mlir::Value, const MemRefValue *> memrefs;
  llvm::SpecificBumpPtrAllocator<MemRefValue> memrefStorage;
  llvm::DenseMap<mlir::Block *, mlir::Block *> blocks;
  /// Vectors of several rows that have not been packed into an array.
  llvm::DenseMap<mlir::Value, llvm::ArrayRef<mlir::Value>> rows;
  llvm::BumpPtrAllocator rowStorage;
  /// What stands for a value in the new body with the type that it had.
  llvm::DenseMap<mlir::Value, mlir::Value> unlowered;
  /// The block that holds constants and stack slots.
  mlir::Block *scope = nullptr;
  /// Whether the next region with a terminator gets a `scope` of its own.
  bool opensScope = false;
  /// The old block whose ops must again make up one block.
  mlir::Block *confined = nullptr;
  /// The `leave` of the innermost region that is being lowered.
  llvm::function_ref<void(mlir::Operation *)> leaveCurrent;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_BODYLOWERING_H
