// The direct walk. It writes a new body from top to bottom while the old one
// stays intact, so no op is ever ill-typed, no cast is needed, and a rule that
// wants control flow just goes on in a new block.

#ifndef ASSAY_TRANSFORMS_LOWERING_BODYLOWERING_H
#define ASSAY_TRANSFORMS_LOWERING_BODYLOWERING_H

#include "assay/Transforms/Lowering/Emitter.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Survey.h"
#include "assay/Transforms/Lowering/Symbols.h"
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

/// How a memref is spread over several values.
enum class Convention {
  /// Every field, as upstream's ABI has it.
  Call,
  /// Only the fields that the type leaves open.
  Branch
};

using Fields = llvm::SmallVector<mlir::Value, 8>;

class BodyLowering {
public:
  BodyLowering(LLVMEmitter &emitter, Symbols &symbols, const Survey &survey,
               const LoweringOptions &options)
      : emitter(emitter), symbols(symbols), survey(survey), options(options) {}

  /// Fills the empty `target` from `source`, which is then fit only for
  /// erasing.
  void lowerBody(mlir::Region &source, mlir::Region &target);
  /// Lowers a nested region, going on from the insertion point. The arguments
  /// of its entry block must be defined. `leave` lowers each terminator that
  /// returns to the region's parent, whose rule calls `leaveRegion`.
  void lowerRegion(mlir::Region &source,
                   llvm::function_ref<void(mlir::Operation *)> leave);
  void leaveRegion(mlir::Operation *terminator);

  // What a value of the old body has become.

  IndexValue getIndex(mlir::Value value) const;
  IndexValues getIndices(mlir::ValueRange values) const;
  IndexValues getIndices(llvm::ArrayRef<mlir::OpFoldResult> mixed) const;
  const MemRefValue &getMemRef(mlir::Value value) const;
  const Descriptor &getRanked(mlir::Value value) const;
  /// An unranked memref, with its descriptor in memory.
  UnrankedDescriptor getUnranked(mlir::Value value);
  /// Any memref as one of `type`; poison if it has another rank.
  Descriptor getAsRanked(mlir::Value value, mlir::MemRefType type);
  /// The pointers of any memref.
  mlir::Value getAllocated(mlir::Value value);
  mlir::Value getAligned(mlir::Value value);
  /// Any value as one of its converted type.
  mlir::Value getValue(mlir::Value value);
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
  void defineRanked(mlir::Value value, Descriptor memref);
  void defineMemRef(mlir::Value value, MemRefValue memref);
  /// Defines `value` by the first of `fields`, and drops those.
  void defineByFields(mlir::Value value, mlir::ValueRange &fields,
                      Convention convention);
  /// Defines `values` by all the `fields` that a branch has brought.
  void receive(mlir::ValueRange values, mlir::ValueRange fields,
               Convention convention = Convention::Branch);

  /// The `slotRank` for descriptors that the current block writes.
  std::optional<int64_t> getSlotRank() const;
  Descriptor getPoisonDescriptor(mlir::MemRefType type);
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

  LLVMEmitter &emitter;
  Symbols &symbols;
  const Survey &survey;
  const LoweringOptions &options;
  uint64_t numLowered = 0;
  /// Whether what is emitted now may run more than once in a call.
  bool inLoop = false;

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
  void keep(mlir::Operation *op);

  llvm::DenseMap<mlir::Value, IndexValue> scalars;
  llvm::DenseMap<mlir::Value, const MemRefValue *> memrefs;
  llvm::SpecificBumpPtrAllocator<MemRefValue> memrefStorage;
  llvm::DenseMap<mlir::Block *, mlir::Block *> blocks;
  /// The `leave` of the innermost region that is being lowered.
  llvm::function_ref<void(mlir::Operation *)> leaveCurrent;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_BODYLOWERING_H
