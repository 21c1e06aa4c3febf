#include "assay/Transforms/Lowering/Slices.h"

#include "assay/Transforms/Lowering/TargetLayout.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

static const llvm::DataLayout &getLayout(BodyLowering &body) {
  return body.emitter.getConverter().getDataLayout();
}

static Type getElementType(BodyLowering &body, const Slice &slice) {
  return body.emitter.convertType(getElementTypeOrSelf(slice.memref));
}

static Value getAddress(BodyLowering &body, const Slice &slice,
                        ArrayRef<IndexValue> indices) {
  // Not in bounds: a row whose lanes are off may start anywhere.
  return body.emitter.getElementAddress(
      cast<MemRefType>(slice.memref.getType()), body.getRanked(slice.memref),
      indices);
}

Value getStart(BodyLowering &body, const Slice &slice) {
  return getAddress(body, slice, slice.origin);
}

/// The elements from one lane of a row to the next.
static IndexValue getStride(BodyLowering &body, const Slice &slice) {
  if (slice.dims.empty())
    return 1;
  return body.getRanked(slice.memref).strides[slice.dims.back().number];
}

bool isContiguous(BodyLowering &body, const Slice &slice) {
  bool hasOneLane = slice.dims.empty() || (slice.type.getShape().back() == 1 &&
                                           !slice.type.isScalable());
  return (hasOneLane || getStride(body, slice).is(1)) &&
         hasNoPadding(getLayout(body), getElementType(body, slice));
}

static uint64_t atMostStated(const Slice &slice, uint64_t usual) {
  return slice.alignment == 0 ? usual : std::min(usual, slice.alignment);
}

uint64_t getAlignmentOfLanes(BodyLowering &body, const Slice &slice) {
  return atMostStated(
      slice, getLaneAlignment(getLayout(body), getElementType(body, slice)));
}

static Value spread(Build &build, Value start, Type element, Value offsets,
                    IndexValue stride) {
  LLVMEmitter &emitter = build.emitter;
  auto type = cast<VectorType>(offsets.getType());
  if (!stride.is(1)) {
    VectorType wide = type.clone(emitter.getIndexType());
    offsets = build.same<LLVM::MulOp>(
        {emitter.castInteger(offsets, wide, /*isSigned=*/true),
         build.splat(emitter.materialize(stride), wide)});
  }
  return build.elementPointer(type.clone(start.getType()), element,
                              {start, offsets}, LLVM::GEPOp::kDynamicIndex,
                              /*inBounds=*/false);
}

Value getLaneAddresses(BodyLowering &body, const Slice &slice, Value offsets) {
  Value start = getStart(body, slice);
  return spread(body.build, start, getElementType(body, slice), offsets,
                body.getRanked(slice.memref).strides.back());
}

Value getFlattenedAddresses(BodyLowering &body, const Slice &slice,
                            Value offsets) {
  auto memref = cast<MemRefType>(slice.memref.getType());
  // A last dimension of size 1 counts as contiguous whatever its stride.
  if (memref.getRank() == 1 ||
      (memref.isLastDimUnitStride() &&
       memref.areTrailingDimsContiguous(memref.getRank())))
    return getLaneAddresses(body, slice, offsets);

  Build &build = body.build;
  LLVMEmitter &emitter = body.emitter;
  Descriptor fields = body.getRanked(slice.memref);
  auto wide = cast<VectorType>(offsets.getType()).clone(emitter.getIndexType());
  auto splat = [&](IndexValue value) {
    return build.splat(emitter.materialize(value), wide);
  };
  IndexValue origin = 0;
  for (auto [index, size] : llvm::zip(slice.origin, fields.sizes))
    origin = emitter.add(emitter.mul(origin, size), index);
  Value rest = build.same<LLVM::AddOp>(
      {splat(origin), emitter.castInteger(offsets, wide, /*isSigned=*/true)});
  Value distance = build.integer(wide, 0);
  for (int64_t dim : llvm::reverse(llvm::seq(memref.getRank()))) {
    Value index = rest;
    if (dim > 0) {
      // A memref may be empty while all lanes are off.
      Value size = build.same<LLVM::UMaxOp>(
          {splat(fields.sizes[dim]), build.integer(wide, 1)});
      index = build.same<LLVM::URemOp>({rest, size});
      rest = build.same<LLVM::UDivOp>({rest, size});
    }
    distance = build.same<LLVM::AddOp>(
        {distance,
         build.same<LLVM::MulOp>({index, splat(fields.strides[dim])})});
  }
  return spread(build, getAddress(body, slice, IndexValues(memref.getRank())),
                getElementType(body, slice), distance, 1);
}

/// The addresses of the lanes of a `row`, which are `stride` elements apart.
static Value spreadEvenly(Build &build, Value start, VectorType row,
                          IndexValue stride) {
  return spread(build, start, row.getElementType(),
                build.steps(row.clone(build.emitter.getIndexType())), stride);
}

/// The masked intrinsics have 32 bits for it.
static IntegerAttr getAlignmentAttr(BodyLowering &body, Type row,
                                    uint64_t alignment) {
  if (alignment == 0)
    alignment = getLaneAlignment(getLayout(body), getElementTypeOrSelf(row));
  return body.build.integerAttr(body.emitter.getBuilder().getI32Type(),
                                std::min<uint64_t>(alignment, 1U << 30));
}

static Value orAllOn(Build &build, Value mask, Value row) {
  if (mask)
    return mask;
  Type i1 = build.emitter.getBuilder().getI1Type();
  return build.integer(Build::withElement(row.getType(), i1), 1);
}

Value gather(BodyLowering &body, Value addresses, Value mask, Value passThru,
             uint64_t alignment) {
  Type type = passThru.getType();
  return body.build.op<LLVM::masked_gather>(
      type, {addresses, orAllOn(body.build, mask, passThru), passThru},
      {getAlignmentAttr(body, type, alignment)});
}

void scatter(BodyLowering &body, Value addresses, Value mask, Value row,
             uint64_t alignment) {
  body.build.op<LLVM::masked_scatter>(
      {}, {row, addresses, orAllOn(body.build, mask, row)},
      {getAlignmentAttr(body, row.getType(), alignment)});
}

void writeToArray(BodyLowering &body, Value row, Value address) {
  auto type = cast<VectorType>(row.getType());
  Type element = type.getElementType();
  if (hasNoPadding(getLayout(body), element))
    body.build.store(row, address, getLaneAlignment(getLayout(body), element));
  else
    scatter(body, spreadEvenly(body.build, address, type, 1), {}, row);
}

/// For an access that is sure to touch memory.
template <typename Access>
static Access describe(BodyLowering &body, const Slice &slice, Access access) {
  if (slice.isNontemporal)
    access.setNontemporal(true);
  body.applyHints(slice.memref, access);
  return access;
}

Value readElement(BodyLowering &body, const Slice &slice) {
  return describe(body, slice,
                  body.build.load(getElementType(body, slice),
                                  getStart(body, slice), slice.alignment));
}

void writeElement(BodyLowering &body, const Slice &slice, Value vector) {
  describe(body, slice,
           body.build.store(vector, getStart(body, slice), slice.alignment));
}

/// The elements from the origin to the end of `dim`.
static IndexValue getRoom(BodyLowering &body, const Slice &slice,
                          Slice::Dim dim) {
  return body.emitter.sub(body.getRanked(slice.memref).sizes[dim.number],
                          slice.origin[dim.number]);
}

namespace {

/// Goes through the rows of a slice.
class RowAccess {
public:
  RowAccess(BodyLowering &body, const Slice &slice);

  Value read(int64_t number, Value passThru);
  void write(int64_t number, Value row);

private:
  /// Calls `access` with the address and mask of a row, where that row is
  /// within the memref. Gives its result, or else `otherwise`.
  Value visit(int64_t number, Value otherwise,
              function_ref<Value(Value, Value)> access);
  Value getMask(int64_t number);
  uint64_t getAlignment(int64_t number) const;

  BodyLowering &body;
  Build &build;
  const Slice &slice;
  VectorType rowType;
  bool contiguous;
  /// For each dimension that may overhang, how much of it is left.
  SmallVector<std::optional<IndexValue>, 2> room;
  /// The lanes of each row that do not overhang; null for all.
  Value lanesWithin;
};

} // namespace

RowAccess::RowAccess(BodyLowering &body, const Slice &slice)
    : body(body), build(body.build), slice(slice),
      rowType(getRowType(body.emitter, slice.type)),
      contiguous(isContiguous(body, slice)), room(slice.dims.size()) {
  for (auto [dim, left] : llvm::zip_equal(slice.dims, room))
    if (dim.mayOverhang)
      left = getRoom(body, slice, dim);
  int64_t length = rowType.getDimSize(0);
  if (room.empty() || !room.back())
    return;
  if (rowType.isScalable()) {
    VectorType type = rowType.clone(body.emitter.getIndexType());
    Value bounds = build.splat(body.emitter.materialize(*room.back()), type);
    lanesWithin =
        build.compare(LLVM::ICmpPredicate::slt, build.steps(type), bounds);
  } else if (room.back()->getConstant() < length) {
    lanesWithin = getMaskBelow(build, *room.back(), length);
  }
}

Value RowAccess::getMask(int64_t number) {
  if (slice.mask.empty())
    return lanesWithin;
  if (!lanesWithin)
    return slice.mask[number];
  return build.same<LLVM::AndOp>({slice.mask[number], lanesWithin});
}

/// That of a row, or of each of its lanes if they lie apart.
uint64_t RowAccess::getAlignment(int64_t number) const {
  if (contiguous && number == 0 && slice.alignment != 0)
    return slice.alignment;
  if (contiguous && body.options.useVectorAlignment)
    return atMostStated(slice, getElementAlignment(getLayout(body), rowType));
  return getAlignmentOfLanes(body, slice);
}

Value RowAccess::visit(int64_t number, Value otherwise,
                       function_ref<Value(Value, Value)> access) {
  Position position = locateRow(slice.type.getShape(), number);
  for (auto [index, left] : llvm::zip(position, room))
    if (left && left->isConstant() && index >= left->getConstant())
      return otherwise;
  IndexValues indices = slice.origin;
  Value isWithin;
  for (auto [index, left, dim] : llvm::zip(position, room, slice.dims)) {
    indices[dim.number] = body.emitter.add(indices[dim.number], index);
    if (!left || left->isConstant())
      continue;
    Value fits = build.compare(LLVM::ICmpPredicate::sgt, left->getValue(),
                               body.emitter.materialize(index));
    isWithin = isWithin ? build.same<LLVM::AndOp>({isWithin, fits}) : fits;
  }
  auto emit = [&] {
    Value address = getAddress(body, slice, indices);
    return access(address, getMask(number));
  };
  return isWithin ? body.emitIf(isWithin, emit, otherwise) : emit();
}

Value RowAccess::read(int64_t number, Value passThru) {
  return visit(number, passThru, [&](Value address, Value mask) -> Value {
    uint64_t alignment = getAlignment(number);
    if (!contiguous) {
      Value addresses =
          spreadEvenly(build, address, rowType, getStride(body, slice));
      return gather(body, addresses, mask,
                    passThru ? passThru : body.emitter.getPoison(rowType),
                    alignment);
    }
    if (!mask)
      return describe(body, slice, build.load(rowType, address, alignment));
    return build.op<LLVM::MaskedLoadOp>(
        rowType, {address, mask, passThru},
        {getAlignmentAttr(body, rowType, alignment)});
  });
}

void RowAccess::write(int64_t number, Value row) {
  visit(number, {}, [&](Value address, Value mask) {
    uint64_t alignment = getAlignment(number);
    if (!contiguous)
      scatter(body,
              spreadEvenly(build, address, rowType, getStride(body, slice)),
              mask, row, alignment);
    else if (!mask)
      describe(body, slice, build.store(row, address, alignment));
    else
      build.op<LLVM::MaskedStoreOp>(
          {}, {row, address, mask},
          {getAlignmentAttr(body, rowType, alignment)});
    return Value();
  });
}

/// Whether no lane of `slice` overhangs. Null unless a branch on that would
/// lead to plain loads or stores, which with AVX2 are three times as fast as
/// masked ones.
static Value askIfItFits(BodyLowering &body, const Slice &slice) {
  if (!slice.mask.empty() || slice.type.isScalable() ||
      !isContiguous(body, slice) || !body.mayAddBlocks())
    return nullptr;
  SmallVector<std::pair<Value, int64_t>, 2> doubtful;
  for (auto [dim, size] : llvm::zip(slice.dims, slice.type.getShape())) {
    if (!dim.mayOverhang)
      continue;
    IndexValue room = getRoom(body, slice, dim);
    if (!llvm::isIntN(body.emitter.getIndexType().getWidth(), size) ||
        (room.isConstant() && room.getConstant() < size))
      return nullptr;
    if (!room.isConstant())
      doubtful.emplace_back(room.getValue(), size);
  }
  Value allFit;
  for (auto [room, size] : doubtful) {
    Value fits = body.build.compare(LLVM::ICmpPredicate::sge, room,
                                    body.emitter.materialize(size));
    allFit = allFit ? body.build.same<LLVM::AndOp>({allFit, fits}) : fits;
  }
  return allFit;
}

/// Has `access` go through `slice`, and gives the rows that it gives.
static Rows accessRows(BodyLowering &body, const Slice &slice,
                       function_ref<Rows(RowAccess)> access) {
  Value fits = askIfItFits(body, slice);
  if (!fits)
    return access({body, slice});
  Block *exit = body.addBlock(), *edge = body.addBlock(),
        *inside = body.addBlock();
  body.build.branchIf(fits, inside, {}, edge, {});

  body.continueIn(inside);
  Slice whole = slice;
  for (Slice::Dim &dim : whole.dims)
    dim.mayOverhang = false;
  Rows rows = access({body, whole});
  for (Value row : rows)
    exit->addArgument(row.getType(), body.emitter.getLoc());
  body.build.branch(exit, rows);

  body.continueIn(edge);
  body.build.branch(exit, access({body, slice}));
  body.continueIn(exit);
  return Rows(exit->getArguments());
}

Rows readSlice(BodyLowering &body, const Slice &slice,
               ArrayRef<Value> passThru) {
  return accessRows(body, slice, [&](RowAccess access) {
    Rows rows(passThru);
    rows.resize(countRows(slice.type));
    for (auto [number, row] : llvm::enumerate(rows))
      row = access.read(number, row);
    return rows;
  });
}

void writeSlice(BodyLowering &body, const Slice &slice, ArrayRef<Value> rows) {
  accessRows(body, slice, [&](RowAccess access) {
    for (auto [number, row] : llvm::enumerate(rows))
      access.write(number, row);
    return Rows();
  });
}

} // namespace assay::lowering
