#include "assay/Transforms/Lowering/BodyLowering.h"

#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

const Rules &Rules::get() {
  static const Rules rules = [] {
    Rules all;
    addAccessRules(all);
    addAllocationRules(all);
    addControlRules(all);
    addRegionRules(all);
    addScalarRules(all);
    addViewRules(all);
    return all;
  }();
  return rules;
}

/// Visits the offset, sizes and strides of `memref` that `convention` passes.
template <typename DescriptorT, typename Visit>
static void forEachIndexField(DescriptorT &memref, const Descriptor &fixed,
                              Convention convention, Visit visit) {
  auto visitIfPassed = [&](auto &field, IndexValue fixedField) {
    if (convention == Convention::Call || fixedField.is(ShapedType::kDynamic))
      visit(field);
  };
  visitIfPassed(memref.offset, fixed.offset);
  for (size_t dim : llvm::seq(fixed.sizes.size()))
    visitIfPassed(memref.sizes[dim], fixed.sizes[dim]);
  for (size_t dim : llvm::seq(fixed.sizes.size()))
    visitIfPassed(memref.strides[dim], fixed.strides[dim]);
}

IndexValue BodyLowering::getIndex(Value value) const {
  // The results of LLVM ops that were kept stand for themselves.
  return scalars.lookup_or(value, IndexValue(value));
}

IndexValues BodyLowering::getIndices(ValueRange values) const {
  IndexValues indices;
  for (Value value : values)
    indices.push_back(getIndex(value));
  return indices;
}

IndexValues BodyLowering::getIndices(ArrayRef<OpFoldResult> mixed) const {
  IndexValues indices;
  for (OpFoldResult item : mixed) {
    if (auto value = dyn_cast<Value>(item))
      indices.push_back(getIndex(value));
    else
      indices.push_back(cast<IntegerAttr>(cast<Attribute>(item)).getInt());
  }
  return indices;
}

const MemRefValue &BodyLowering::getMemRef(Value value) const {
  return *memrefs.at(value);
}

const Descriptor &BodyLowering::getRanked(Value value) const {
  return getMemRef(value).ranked;
}

UnrankedDescriptor BodyLowering::getUnranked(Value value) {
  const MemRefValue &memref = getMemRef(value);
  if (!memref.rankedType)
    return memref.unranked;
  return emitter.storeOnStack(memref.rankedType, memref.ranked);
}

Descriptor BodyLowering::getPoisonDescriptor(MemRefType type) {
  Value pointer = emitter.getPoison(emitter.getElementPointerType(type));
  IndexValues zeros(type.getRank());
  return {pointer, pointer, 0, zeros, zeros};
}

Descriptor BodyLowering::getAsRanked(Value value, MemRefType type) {
  const MemRefValue &memref = getMemRef(value);
  if (memref.rankedType)
    return memref.rankedType.getRank() == type.getRank()
               ? memref.ranked
               : getPoisonDescriptor(type);
  // A cast to the wrong rank is harmless until its result is used, so it must
  // not read beyond the descriptor.
  Type packed = emitter.convertType(type);
  Value rank = emitter.materialize(memref.unranked.rank);
  Value matches = emitter.create<LLVM::ICmpOp>(
      LLVM::ICmpPredicate::eq, rank, emitter.materialize(type.getRank()));
  Value pointer = emitter.create<LLVM::SelectOp>(
      matches, memref.unranked.pointer, emitter.allocateSlot(packed));
  return emitter.unpack(type, emitter.create<LLVM::LoadOp>(packed, pointer));
}

static Value loadPointer(LLVMEmitter &emitter, Value memref, Value descriptor,
                         int64_t position) {
  Type type =
      emitter.getElementPointerType(cast<BaseMemRefType>(memref.getType()));
  return emitter.create<LLVM::LoadOp>(
      type, emitter.advance(descriptor, type, {position}));
}

Value BodyLowering::getAllocated(Value value) {
  const MemRefValue &memref = getMemRef(value);
  return memref.rankedType
             ? memref.ranked.allocated
             : loadPointer(emitter, value, memref.unranked.pointer, 0);
}

Value BodyLowering::getAligned(Value value) {
  const MemRefValue &memref = getMemRef(value);
  return memref.rankedType
             ? memref.ranked.aligned
             : loadPointer(emitter, value, memref.unranked.pointer, 1);
}

Value BodyLowering::getValue(Value value) {
  if (auto type = dyn_cast<MemRefType>(value.getType()))
    return emitter.pack(type, getRanked(value));
  if (auto type = dyn_cast<UnrankedMemRefType>(value.getType()))
    return emitter.pack(type, getUnranked(value));
  return emitter.materialize(getIndex(value));
}

void BodyLowering::appendFieldTypes(Type type, Convention convention,
                                    SmallVectorImpl<Type> &types) {
  if (auto ranked = dyn_cast<MemRefType>(type)) {
    types.append(2, emitter.getElementPointerType(ranked));
    const Descriptor &fixed = emitter.getStaticFields(ranked);
    forEachIndexField(fixed, fixed, convention, [&](IndexValue) {
      types.push_back(emitter.getIndexType());
    });
  } else if (isa<UnrankedMemRefType>(type)) {
    types.append({emitter.getIndexType(), emitter.getPointerType()});
  } else {
    types.push_back(emitter.convertType(type));
  }
}

void BodyLowering::appendFields(Value value, Convention convention,
                                SmallVectorImpl<Value> &fields) {
  if (auto type = dyn_cast<MemRefType>(value.getType())) {
    const Descriptor &memref = getRanked(value);
    fields.append({memref.allocated, memref.aligned});
    forEachIndexField(memref, emitter.getStaticFields(type), convention,
                      [&](IndexValue field) {
                        fields.push_back(emitter.materialize(field));
                      });
  } else if (isa<UnrankedMemRefType>(value.getType())) {
    UnrankedDescriptor memref = getUnranked(value);
    fields.append({emitter.materialize(memref.rank), memref.pointer});
  } else {
    fields.push_back(getValue(value));
  }
}

Fields BodyLowering::getFields(ValueRange values, Convention convention) {
  Fields fields;
  for (Value value : values)
    appendFields(value, convention, fields);
  return fields;
}

void BodyLowering::defineMemRef(Value value, MemRefValue memref) {
  memrefs[value] =
      new (memrefStorage.Allocate()) MemRefValue(std::move(memref));
}

void BodyLowering::defineRanked(Value value, Descriptor memref) {
  auto type = cast<MemRefType>(value.getType());
  emitter.applyStaticFields(type, memref);
  defineMemRef(value, {type, std::move(memref)});
}

void BodyLowering::define(Value value, Value lowered) {
  if (auto type = dyn_cast<MemRefType>(value.getType()))
    defineRanked(value, emitter.unpack(type, lowered));
  else if (isa<UnrankedMemRefType>(value.getType()))
    defineMemRef(value, {.unranked = emitter.unpackUnranked(lowered)});
  else
    scalars[value] = lowered;
}

void BodyLowering::defineByFields(Value value, ValueRange &fields,
                                  Convention convention) {
  size_t used = 0;
  auto next = [&]() -> Value { return fields[used++]; };
  if (auto type = dyn_cast<MemRefType>(value.getType())) {
    const Descriptor &fixed = emitter.getStaticFields(type);
    Descriptor memref{next(), next(), fixed.offset, fixed.sizes, fixed.strides};
    forEachIndexField(memref, fixed, convention,
                      [&](IndexValue &field) { field = next(); });
    defineRanked(value, std::move(memref));
  } else if (isa<UnrankedMemRefType>(value.getType())) {
    defineMemRef(value, {.unranked = {next(), next()}});
  } else {
    scalars[value] = next();
  }
  fields = fields.drop_front(used);
}

void BodyLowering::receive(ValueRange values, ValueRange fields,
                           Convention convention) {
  for (Value value : values)
    defineByFields(value, fields, convention);
  if (!inLoop)
    return;
  // In two rounds: one descriptor may arrive in the space of another.
  for (int round = 0; round < 2; ++round)
    for (Value value : values)
      if (auto type = dyn_cast<UnrankedMemRefType>(value.getType())) {
        emitter.setLoc(value.getLoc());
        defineMemRef(value, {.unranked = emitter.copyToStack(
                                 type, getUnranked(value), getSlotRank())});
      }
}

std::optional<int64_t> BodyLowering::getSlotRank() const {
  // Only code outside the module can make a rank above the module's highest.
  // Leaving room for 8 dimensions costs 152 bytes a slot.
  constexpr int64_t leastSlotRank = 8;
  if (!inLoop)
    return std::nullopt;
  return std::max(survey.maxRank, leastSlotRank);
}

Block *BodyLowering::addBlock(TypeRange argumentTypes) {
  OpBuilder &builder = emitter.getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  Block *current = builder.getInsertionBlock();
  return builder.createBlock(
      current->getParent(), std::next(current->getIterator()), argumentTypes,
      SmallVector<Location>(argumentTypes.size(), emitter.getLoc()));
}

void BodyLowering::continueIn(Block *block) {
  emitter.getBuilder().setInsertionPointToEnd(block);
}

void BodyLowering::emitLoop(
    IndexValue count, ArrayRef<Value> initial,
    function_ref<void(Value, MutableArrayRef<Value>)> emitBody) {
  SmallVector<Value> state{emitter.materialize(0)};
  llvm::append_range(state, initial);
  Block *exit = addBlock(), *body = addBlock();
  Block *header = addBlock(ValueRange(state).getTypes());
  emitter.create<LLVM::BrOp>(state, header);

  continueIn(header);
  state.assign(header->args_begin(), header->args_end());
  Value more = emitter.create<LLVM::ICmpOp>(LLVM::ICmpPredicate::slt, state[0],
                                            emitter.materialize(count));
  emitter.create<LLVM::CondBrOp>(more, body, exit);

  continueIn(body);
  emitBody(state[0], MutableArrayRef(state).drop_front());
  state[0] = emitter.add(state[0], 1, /*noWrap=*/true).getValue();
  emitter.create<LLVM::BrOp>(state, header);
  continueIn(exit);
}

Block *BodyLowering::createBlockFor(ValueRange values, Convention convention,
                                    Region &target, Region::iterator before) {
  SmallVector<Type, 16> types;
  SmallVector<Location, 16> locations;
  for (Value value : values) {
    appendFieldTypes(value.getType(), convention, types);
    locations.resize(types.size(), value.getLoc());
  }
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  return emitter.getBuilder().createBlock(&target, before, types, locations);
}

Block *BodyLowering::addBlockFor(ValueRange values) {
  Block *current = emitter.getBuilder().getInsertionBlock();
  return createBlockFor(values, Convention::Branch, *current->getParent(),
                        std::next(current->getIterator()));
}

/// Moves an op of the LLVM dialect to the new body.
void BodyLowering::keep(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    operand.set(getValue(operand.get()));
  for (BlockOperand &successor : op->getBlockOperands())
    successor.set(getBlock(successor.get()));
  op->remove();
  emitter.getBuilder().insert(op);
}

void BodyLowering::lowerOps(Block &source) {
  const Rules &rules = Rules::get();
  for (Operation &op : llvm::make_early_inc_range(source)) {
    emitter.setLoc(op.getLoc());
    if (Rules::Lower lower = rules.find(&op)) {
      Block *block = emitter.getBuilder().getInsertionBlock();
      Operation *before = block->empty() ? nullptr : &block->back();
      lower(*this, &op);
      ++numLowered;
      if (!op.getRawDictionaryAttrs().empty() && op.getNumRegions() == 0)
        copyRemainingAttributes(
            &op, {before ? std::next(before->getIterator()) : block->begin(),
                  block->end()});
    } else {
      keep(&op);
    }
  }
}

void BodyLowering::lowerBlocks(Region &source) {
  if (source.hasOneBlock())
    return lowerOps(source.front());

  // This order sees definitions before uses, and skips unreachable blocks.
  llvm::ReversePostOrderTraversal<Block *> order(&source.front());
  DenseMap<Block *, bool> isInCycle;
  for (auto scc = llvm::scc_begin(&source.front()); !scc.isAtEnd(); ++scc) {
    bool hasCycle = scc.hasCycle();
    for (Block *block : *scc)
      isInCycle[block] = hasCycle;
  }
  for (Block &block : llvm::reverse(llvm::drop_begin(source)))
    if (isInCycle.contains(&block))
      blocks[&block] = addBlockFor(block.getArguments());
  for (Block *block : order) {
    llvm::SaveAndRestore repeats(inLoop, inLoop || isInCycle.at(block));
    if (Block *lowered = getBlock(block)) {
      continueIn(lowered);
      receive(block->getArguments(), lowered->getArguments());
    }
    lowerOps(*block);
  }
}

void BodyLowering::lowerRegion(Region &source,
                               function_ref<void(Operation *)> leave) {
  llvm::SaveAndRestore innermost(leaveCurrent, leave);
  lowerBlocks(source);
}

void BodyLowering::leaveRegion(Operation *terminator) {
  leaveCurrent(terminator);
}

void BodyLowering::lowerBody(Region &source, Region &target) {
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  Block *entry = createBlockFor(source.getArguments(), Convention::Call, target,
                                target.end());
  emitter.reuseValuesIn(entry);
  continueIn(entry);
  receive(source.getArguments(), entry->getArguments(), Convention::Call);
  lowerBlocks(source);

  emitter.reuseValuesIn(nullptr);
  scalars.clear();
  memrefs.clear();
  memrefStorage.DestroyAll();
  blocks.clear();
}

} // namespace assay::lowering
