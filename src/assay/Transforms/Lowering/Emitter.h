// The helpers of memref lowering. They work from any builder, so conversion
// patterns can use them, and they emit nothing for what is known statically.

#ifndef ASSAY_TRANSFORMS_LOWERING_EMITTER_H
#define ASSAY_TRANSFORMS_LOWERING_EMITTER_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <functional>
#include <memory>
#include <optional>

namespace assay {

namespace lowering {
class Build;
} // namespace lowering

/// A constant that has no op yet, or a value of the lowered index type.
class IndexValue {
public:
  IndexValue(int64_t constant = 0) : constant(constant) {}
  IndexValue(mlir::Value value) : value(value) {}

  bool isConstant() const { return !value; }
  bool is(int64_t expected) const { return !value && constant == expected; }
  /// Zero unless this is a constant.
  int64_t getConstant() const { return constant; }
  /// Null if this is a constant; `LLVMEmitter::materialize` takes either kind.
  mlir::Value getValue() const { return value; }
  bool operator==(const IndexValue &) const = default;

private:
  mlir::Value value;
  int64_t constant = 0;
};

using IndexValues = llvm::SmallVector<IndexValue, 4>;

/// The fields of a ranked memref. Offset and strides count elements.
struct Descriptor {
  mlir::Value allocated, aligned;
  IndexValue offset;
  IndexValues sizes, strides;
};

/// The fields of an unranked memref; `pointer` leads to a ranked descriptor.
struct UnrankedDescriptor {
  IndexValue rank;
  mlir::Value pointer;
};

/// The elements that a memref reaches, counted from its aligned pointer: they
/// lie in [-before, after). Neither number is negative.
struct Footprint {
  IndexValue before, after;
};

/// Emits LLVM dialect ops at a builder's insertion point. Types are the
/// original ones and must be convertible; values are lowered ones.
class LLVMEmitter {
public:
  /// `builder` and `converter` must outlive the emitter.
  LLVMEmitter(mlir::OpBuilder &builder,
              const mlir::LLVMTypeConverter &converter, mlir::Location loc)
      : builder(builder), converter(converter), loc(loc),
        indexType(builder.getIntegerType(converter.getIndexTypeBitwidth())) {}

  mlir::OpBuilder &getBuilder() const { return builder; }
  const mlir::LLVMTypeConverter &getConverter() const { return converter; }
  mlir::Location getLoc() const { return loc; }
  void setLoc(mlir::Location newLoc) { loc = newLoc; }

  template <typename OpTy, typename... Args>
  OpTy create(Args &&...args) {
    return OpTy::create(builder, loc, std::forward<Args>(args)...);
  }

  /// From now on, puts constants and stack slots at the top of a function's
  /// `entry` block and emits no address or index computation twice in a block.
  /// The caller must fill `entry` first and each block from top to bottom, and
  /// erase nothing that was emitted. Null turns reuse off, as it is at first.
  void reuseValuesIn(mlir::Block *entry);

  // Types.

  mlir::IntegerType getIndexType() const { return indexType; }
  /// The integer that is as wide as a pointer into `addressSpace`.
  mlir::IntegerType getIntPtrType(unsigned addressSpace = 0) const;
  mlir::Type getPointerType() const;
  /// The type of pointers to the elements of `type`; null if its memory space
  /// has no address space.
  mlir::Type getElementPointerType(mlir::BaseMemRefType type) const;
  /// The converter's result, remembered.
  mlir::Type convertType(mlir::Type type);
  /// Whether elements and memory space convert, and the layout is the identity.
  bool isConvertibleWithIdentityLayout(mlir::MemRefType type);

  // Constants and index arithmetic, which wraps at the index width.

  mlir::Value getConstant(mlir::TypedAttr value);
  mlir::Value getPoison(mlir::Type loweredType);
  mlir::Value materialize(IndexValue index);
  /// With `noWrap` the caller promises that there is no signed overflow.
  IndexValue add(IndexValue lhs, IndexValue rhs, bool noWrap = false);
  IndexValue mul(IndexValue lhs, IndexValue rhs, bool noWrap = false);
  IndexValue sub(IndexValue lhs, IndexValue rhs);
  /// The signed minimum and maximum.
  IndexValue min(IndexValue lhs, IndexValue rhs);
  IndexValue max(IndexValue lhs, IndexValue rhs);
  /// Rounds up to a multiple of `alignment`, a power of two.
  IndexValue alignUp(IndexValue index, int64_t alignment);
  /// `lhs == rhs ? ifEqual : otherwise`.
  IndexValue selectIfEqual(IndexValue lhs, IndexValue rhs, IndexValue ifEqual,
                           IndexValue otherwise);
  /// Extends or truncates an integer, or a vector of them, to `type`.
  mlir::Value castInteger(mlir::Value value, mlir::Type type, bool isSigned);

  // Shapes.

  /// Every size of `type`, given the dynamic ones.
  static IndexValues getSizes(mlir::MemRefType type,
                              llvm::ArrayRef<IndexValue> dynamicSizes);
  /// The strides of the identity layout.
  IndexValues getContiguousStrides(llvm::ArrayRef<IndexValue> sizes);
  IndexValue getNumElements(llvm::ArrayRef<IndexValue> sizes);
  /// The bytes that an array of `elementType` with these sizes takes, padding
  /// included. The element size is left to LLVM where targets differ on it.
  IndexValue getSizeInBytes(mlir::Type elementType,
                            llvm::ArrayRef<IndexValue> sizes = {});
  /// Exact for a memref that has elements, and an upper bound otherwise.
  Footprint getFootprint(const Descriptor &memref);

  // Addresses.

  /// `getelementptr` on a lowered type.
  mlir::Value advance(mlir::Value pointer, mlir::Type loweredType,
                      llvm::ArrayRef<IndexValue> indices,
                      bool inBounds = false);
  /// The aligned pointer plus the offset.
  mlir::Value getFirstElementAddress(mlir::MemRefType type,
                                     const Descriptor &memref);
  /// The address of element offset + Σ index × stride. With `inBounds` the
  /// caller promises that the element exists. Strides may be negative.
  mlir::Value getElementAddress(mlir::MemRefType type, const Descriptor &memref,
                                llvm::ArrayRef<IndexValue> indices,
                                bool inBounds = false);
  /// The same from a descriptor struct, of which it reads only what it needs.
  mlir::Value getElementAddress(mlir::MemRefType type, mlir::Value packed,
                                mlir::ValueRange indices,
                                bool inBounds = false);

  // Descriptors.

  /// What `type` says of a descriptor: no pointers, and `ShapedType::kDynamic`
  /// for each field that it leaves open.
  const Descriptor &getStaticFields(mlir::MemRefType type);
  /// Replaces the fields that `type` fixes by constants.
  void applyStaticFields(mlir::MemRefType type, Descriptor &memref);
  /// A descriptor with offset zero and the identity layout.
  Descriptor makeContiguous(mlir::Value allocated, mlir::Value aligned,
                            llvm::ArrayRef<IndexValue> sizes);
  /// Builds upstream's descriptor struct.
  mlir::Value pack(mlir::MemRefType type, const Descriptor &memref);
  mlir::Value pack(mlir::UnrankedMemRefType type, UnrankedDescriptor memref);
  /// Reads the fields of a struct, except for those that `type` fixes.
  Descriptor unpack(mlir::MemRefType type, mlir::Value packed);
  UnrankedDescriptor unpackUnranked(mlir::Value packed);

  // Unranked descriptors. A function returns one on the heap, and its caller
  // moves that to the stack.

  /// The bytes from the first field of a ranked descriptor to the end of its
  /// last one.
  IndexValue getDescriptorBytes(mlir::BaseMemRefType type, IndexValue rank);
  /// Stack space for a ranked descriptor. If `slotRank` is given and values are
  /// reused, then ranks up to it get the same space each time this place is
  /// reached, so that a loop does not grow the stack.
  mlir::Value allocateDescriptor(mlir::BaseMemRefType type, IndexValue rank,
                                 std::optional<int64_t> slotRank = {});
  UnrankedDescriptor copyToHeap(mlir::UnrankedMemRefType type,
                                UnrankedDescriptor memref);
  UnrankedDescriptor copyToStack(mlir::UnrankedMemRefType type,
                                 UnrankedDescriptor memref,
                                 std::optional<int64_t> slotRank = {});
  /// Copies a descriptor from the heap to the stack, and frees the original.
  UnrankedDescriptor moveToStack(mlir::UnrankedMemRefType type,
                                 UnrankedDescriptor memref,
                                 std::optional<int64_t> slotRank = {});
  /// Erases the rank of `memref`, by writing it to the stack or the heap.
  UnrankedDescriptor storeOnStack(mlir::MemRefType type,
                                  const Descriptor &memref);
  UnrankedDescriptor storeOnHeap(mlir::MemRefType type,
                                 const Descriptor &memref);

  // Whole ops.

  /// Stack space for one value: in the entry block if values are reused.
  mlir::Value allocateSlot(mlir::Type loweredType);
  /// Calls a C function, which it declares in the enclosing module unless that
  /// has an `llvm.func` of this name and type that is not `nobuiltin`. A null
  /// `resultType` is void.
  mlir::Value callRuntime(llvm::StringRef name, mlir::Type resultType,
                          mlir::ValueRange arguments);
  /// Creates a `target` op with the converted `resultTypes`, and appends a
  /// value for each to `results`: several are taken from the one struct that
  /// `target` returns. Returns the new op, or null if a type does not convert.
  mlir::Operation *createOneToOne(mlir::OperationName target,
                                  mlir::TypeRange resultTypes,
                                  mlir::ValueRange operands,
                                  llvm::SmallVectorImpl<mlir::Value> &results);
  /// The same with `attributes`, inherent or not, for the new op.
  mlir::Operation *
  createOneToOne(mlir::OperationName target, mlir::TypeRange resultTypes,
                 mlir::ValueRange operands,
                 llvm::ArrayRef<mlir::NamedAttribute> attributes,
                 llvm::SmallVectorImpl<mlir::Value> &results);

private:
  friend class lowering::Build;
  using Declare =
      std::function<void(mlir::StringAttr, mlir::LLVM::LLVMFunctionType)>;
  using Key = llvm::ArrayRef<int64_t>;
  /// What is worked out once for each memref type.
  struct Layout {
    Descriptor fields;
    /// Nested arrays whose indexing gives the strides, if there are such.
    mlir::Type rowType;
  };

  struct Callee {
    mlir::FlatSymbolRefAttr name;
    mlir::LLVM::LLVMFunctionType type;
    /// Null if `declare` has seen to it.
    mlir::LLVM::LLVMFuncOp declaration;
  };

  struct Tables {
    llvm::SmallDenseMap<mlir::Type, mlir::Type, 8> convertedTypes;
    llvm::SmallDenseMap<mlir::Type, std::unique_ptr<Layout>, 4> layouts;
    llvm::SmallVector<Callee, 4> runtimeFunctions;
    llvm::SmallDenseMap<std::pair<const void *, int64_t>, mlir::Attribute, 16>
        attributes;
    /// By the hash of the key.
    llvm::DenseMap<uint64_t, std::pair<Key, mlir::Value>> emitted;
    llvm::BumpPtrAllocator keys;
    Tables() {} // NOLINT(modernize-use-equals-default): that would zero it all.
  };

  Tables &getTables() { return tables ? *tables : tables.emplace(); }
  const Layout &getLayout(mlir::MemRefType type);
  Callee declareRuntime(llvm::StringRef name, mlir::LLVM::LLVMFunctionType type,
                        mlir::Operation *module);
  IndexValue wrap(uint64_t constant) const;
  IndexValue getPaddedDescriptorBytes(mlir::BaseMemRefType type,
                                      IndexValue rank);
  template <typename OpTy, typename... Flags>
  mlir::Value createBinary(IndexValue lhs, IndexValue rhs, Flags... flags);
  /// Calls `emit`, unless its result for the same `key` is in reach.
  mlir::Value reuse(Key key, llvm::function_ref<mlir::Value()> emit);
  /// Calls `emit` at the top of the entry block, if values are reused.
  mlir::Value hoist(llvm::function_ref<mlir::Value()> emit);
  template <typename Handle>
  static int64_t keyOf(Handle handle) {
    return reinterpret_cast<intptr_t>(handle.getAsOpaquePointer());
  }

  mlir::OpBuilder &builder;
  const mlir::LLVMTypeConverter &converter;
  mlir::Location loc;
  mlir::IntegerType indexType;
  // Made on first use: a pattern builds an emitter for each op that it matches.
  mutable mlir::Type pointerType;
  std::optional<Tables> tables;

  Declare declare;
  mlir::Block *entryBlock = nullptr;
  mlir::Operation *lastHoisted = nullptr;
};

} // namespace assay

#endif // ASSAY_TRANSFORMS_LOWERING_EMITTER_H
