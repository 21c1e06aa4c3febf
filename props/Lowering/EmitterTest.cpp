// Each helper against plain arithmetic. What it emits is run under the JIT,
// with every input drawn either as a constant or as a value that it cannot see.

#include "assay/Transforms/Lowering/Emitter.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Verifier.h"
#include "props/Lowering/Jit.h"
#include "props/Support/Testing.h"

#include <numeric>

using namespace mlir;
using namespace assay;
using namespace assay::test;

namespace {

using Numbers = std::vector<int64_t>;

int64_t draw(int64_t least, int64_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

bool drawFlag() { return draw(0, 1) != 0; }

Numbers drawNumbers(size_t count, int64_t least, int64_t most) {
  Numbers numbers(count);
  for (int64_t &number : numbers)
    number = draw(least, most);
  return numbers;
}

int64_t product(ArrayRef<int64_t> numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), int64_t{1},
                         std::multiplies<>());
}

/// Some of `numbers`, as a type would give them.
Numbers hideSome(Numbers numbers) {
  for (int64_t &number : numbers)
    if (drawFlag())
      number = ShapedType::kDynamic;
  return numbers;
}

LowerToLLVMOptions withIndexWidth(unsigned width) {
  context().loadDialect<LLVM::LLVMDialect>();
  LowerToLLVMOptions options(&context());
  options.overrideIndexBitwidth(width);
  return options;
}

/// A function under construction that reads inputs from one array and writes
/// what was observed to another.
class Probe {
public:
  explicit Probe(unsigned width = drawFlag() ? 32 : 64,
                 bool reuses = drawFlag())
      : width(width), converter(&context(), withIndexWidth(width)),
        builder(&context()),
        emitter(builder, converter, builder.getUnknownLoc()),
        module(ModuleOp::create(emitter.getLoc())) {
    builder.setInsertionPointToEnd(module->getBody());
    Type pointer = emitter.getPointerType();
    entry = emitter
                .create<LLVM::LLVMFuncOp>(
                    "probe", LLVM::LLVMFunctionType::get(
                                 builder.getType<LLVM::LLVMVoidType>(),
                                 {pointer, pointer}))
                .addEntryBlock(builder);
    builder.setInsertionPointToEnd(entry);
    if (reuses)
      emitter.reuseValuesIn(entry);
  }

  Value opaque(int64_t number) {
    inputs.push_back(number);
    Value loaded = emitter.create<LLVM::LoadOp>(builder.getI64Type(),
                                                slot(0, inputs.size() - 1));
    return emitter.castInteger(loaded, emitter.getIndexType(), true);
  }

  IndexValue input(int64_t number) {
    return drawFlag() ? IndexValue(opaque(number)) : IndexValue(number);
  }

  IndexValues input(const Numbers &numbers) {
    IndexValues values;
    for (int64_t number : numbers)
      values.push_back(input(number));
    return values;
  }

  Value pointerAt(int64_t address) {
    return emitter.create<LLVM::IntToPtrOp>(emitter.getPointerType(),
                                            opaque(address));
  }

  void expect(IndexValue index, int64_t number) {
    Value value = emitter.materialize(index);
    if (isa<LLVM::LLVMPointerType>(value.getType()))
      value = emitter.create<LLVM::PtrToIntOp>(builder.getI64Type(), value);
    emitter.create<LLVM::StoreOp>(
        emitter.castInteger(value, builder.getI64Type(), true),
        slot(1, expected.size()));
    expected.push_back(llvm::SignExtend64(number, width));
  }

  void expect(const IndexValues &indices, const Numbers &numbers) {
    RC_ASSERT(indices.size() == numbers.size());
    for (auto [index, number] : llvm::zip(indices, numbers))
      expect(index, number);
  }

  HeapUse run() {
    emitter.create<LLVM::ReturnOp>(ValueRange());
    RC_ASSERT(succeeded(verify(*module)));
    Numbers observed(expected.size());
    void *in = inputs.data(), *out = observed.data();
    void *arguments[] = {static_cast<void *>(&in), static_cast<void *>(&out)};
    HeapUse heap = invoke(*module, "probe", arguments);
    RC_ASSERT(observed == expected);
    return heap;
  }

  unsigned width;
  LLVMTypeConverter converter;
  OpBuilder builder;
  LLVMEmitter emitter;

private:
  Value slot(unsigned array, int64_t position) {
    return emitter.advance(entry->getArgument(array), builder.getI64Type(),
                           {position});
  }

  OwningOpRef<ModuleOp> module;
  Block *entry;
  Numbers inputs, expected;
};

/// A random strided memref, at a made-up address.
struct Strided {
  explicit Strided(Probe &probe)
      : sizes(drawNumbers(draw(0, 4), 0, 4)),
        strides(drawNumbers(sizes.size(), -9, 9)), offset(draw(-9, 9)) {
    // Strides that nest are addressed as arrays of arrays.
    if (drawFlag())
      for (size_t dim = sizes.size(); dim-- > 0;)
        strides[dim] =
            dim + 1 == sizes.size() ? 1 : strides[dim + 1] * draw(1, 4);
    type = MemRefType::get(
        hideSome(sizes), probe.builder.getIntegerType(24),
        StridedLayoutAttr::get(&context(), hideSome({offset})[0],
                               drawFlag() ? strides : hideSome(strides)));
    fields = {probe.pointerAt(allocated), probe.pointerAt(aligned),
              probe.input(offset), probe.input(sizes), probe.input(strides)};
  }

  void expectIn(Probe &probe, const Descriptor &found) const {
    probe.expect(found.allocated, allocated);
    probe.expect(found.aligned, aligned);
    probe.expect(found.offset, offset);
    probe.expect(found.sizes, sizes);
    probe.expect(found.strides, strides);
  }

  int64_t position(ArrayRef<int64_t> indices) const {
    return std::inner_product(indices.begin(), indices.end(), strides.begin(),
                              offset);
  }

  static constexpr int64_t allocated = 0x10000, aligned = 0x10040;
  static constexpr int64_t elementBytes = 4;
  Numbers sizes, strides;
  int64_t offset;
  MemRefType type;
  Descriptor fields;
};

} // namespace

TEST_CASE("types follow the converter") {
  checkProperty("index width, address space and layout", [] {
    Probe probe;
    unsigned space = draw(0, 5);
    Type element = probe.builder.getF32Type();
    auto type = MemRefType::get({2, 3}, element, AffineMap(),
                                probe.builder.getI64IntegerAttr(space));
    LLVMEmitter &emitter = probe.emitter;
    RC_ASSERT(emitter.getIndexType().getWidth() == probe.width);
    RC_ASSERT(emitter.getIntPtrType(space).getWidth() == 64U);
    RC_ASSERT(emitter.getElementPointerType(type) ==
              LLVM::LLVMPointerType::get(&context(), space));
    RC_ASSERT(emitter.isConvertibleWithIdentityLayout(type));
    for (MemRefType other :
         {MemRefType(MemRefType::Builder(type).setLayout(
              StridedLayoutAttr::get(&context(), 0, {draw(4, 9), 1}))),
          MemRefType(MemRefType::Builder(type).setMemorySpace(
              probe.builder.getStringAttr("far")))})
      RC_ASSERT(!emitter.isConvertibleWithIdentityLayout(other));
  });
}

TEST_CASE("index arithmetic wraps at the index width") {
  checkProperty("constants, folded or not, agree with the machine", [] {
    Probe probe;
    auto drawIndex = [&] {
      return drawFlag() ? draw(-2, 2)
                        : llvm::SignExtend64(*rc::gen::arbitrary<uint64_t>(),
                                             probe.width);
    };
    int64_t a = drawIndex(), b = drawIndex();
    uint64_t bits = a, alignment = uint64_t{1} << draw(0, 8);
    IndexValue x = probe.input(a), y = probe.input(b);
    LLVMEmitter &emitter = probe.emitter;
    probe.expect(emitter.getConstant(probe.builder.getIndexAttr(a)), a);
    probe.expect(emitter.add(x, y), bits + b);
    probe.expect(emitter.sub(x, y), bits - b);
    probe.expect(emitter.mul(x, y), bits * b);
    probe.expect(emitter.min(x, y), std::min(a, b));
    probe.expect(emitter.max(x, y), std::max(a, b));
    probe.expect(emitter.alignUp(x, alignment),
                 (bits + alignment - 1) / alignment * alignment);
    probe.expect(emitter.selectIfEqual(x, y, 7, 9), a == b ? 7 : 9);
    probe.run();
  });
}

TEST_CASE("an address is offset + sum of index * stride") {
  checkProperty("from fields and from a struct", [] {
    Probe probe;
    Strided memref(probe);
    Numbers indices = drawNumbers(memref.sizes.size(), 0, 5);
    int64_t address =
        Strided::aligned + Strided::elementBytes * memref.position(indices);
    LLVMEmitter &emitter = probe.emitter;
    probe.expect(emitter.getElementAddress(memref.type, memref.fields,
                                           probe.input(indices)),
                 address);
    SmallVector<Value> values;
    for (int64_t index : indices)
      values.push_back(probe.opaque(index));
    probe.expect(
        emitter.getElementAddress(
            memref.type, emitter.pack(memref.type, memref.fields), values),
        address);
    probe.run();
  });
}

TEST_CASE("sizes, strides, element counts and byte sizes of a shape") {
  checkProperty("rank 0, size 0 and odd element widths too", [] {
    static constexpr std::pair<unsigned, int64_t> bytesOfWidth[] = {
        {1, 1}, {7, 1}, {9, 2}, {24, 4}, {33, 8}, {64, 8}, {65, 16}, {128, 16}};
    Probe probe;
    auto [width, bytes] = bytesOfWidth[draw(0, 7)];
    Numbers shape = drawNumbers(draw(0, 4), 0, 6), strides;
    auto type =
        MemRefType::get(hideSome(shape), probe.builder.getIntegerType(width));
    IndexValues dynamicSizes;
    for (auto [dim, size] : llvm::enumerate(shape)) {
      strides.push_back(product(ArrayRef(shape).drop_front(dim + 1)));
      if (type.isDynamicDim(dim))
        dynamicSizes.push_back(probe.input(size));
    }
    LLVMEmitter &emitter = probe.emitter;
    IndexValues sizes = LLVMEmitter::getSizes(type, dynamicSizes);
    Descriptor memref = emitter.makeContiguous({}, {}, sizes);
    probe.expect(memref.strides, strides);
    emitter.applyStaticFields(type, memref);
    probe.expect(memref.sizes, shape);
    probe.expect(memref.strides, strides);
    probe.expect(emitter.getNumElements(sizes), product(shape));
    probe.expect(emitter.getSizeInBytes(type.getElementType(), sizes),
                 product(shape) * bytes);
    probe.run();
  });
}

TEST_CASE("a footprint ends at the farthest corners") {
  checkProperty("negative strides and offsets too", [] {
    Probe probe;
    Strided memref(probe);
    RC_PRE(product(memref.sizes) != 0);
    int64_t before = 0, after = 0;
    for (unsigned corner = 0; corner < 1U << memref.sizes.size(); ++corner) {
      Numbers indices;
      for (auto [dim, size] : llvm::enumerate(memref.sizes))
        indices.push_back((corner >> dim & 1) != 0 ? size - 1 : 0);
      before = std::max(before, -memref.position(indices));
      after = std::max(after, memref.position(indices) + 1);
    }
    Footprint footprint = probe.emitter.getFootprint(memref.fields);
    probe.expect(footprint.before, before);
    probe.expect(footprint.after, after);
    probe.run();
  });
}

TEST_CASE("a packed descriptor is upstream's") {
  checkProperty("both read back every field", [] {
    Probe probe;
    Strided memref(probe);
    Value packed = probe.emitter.pack(memref.type, memref.fields);
    memref.expectIn(probe, probe.emitter.unpack(memref.type, packed));
    SmallVector<Value> fields;
    MemRefDescriptor::unpack(probe.builder, probe.emitter.getLoc(), packed,
                             memref.type, fields);
    auto *strides = fields.end() - memref.sizes.size();
    memref.expectIn(probe, {fields[0], fields[1], fields[2],
                            IndexValues(fields.begin() + 3, strides),
                            IndexValues(strides, fields.end())});
    probe.run();
  });
}

TEST_CASE("an unranked descriptor survives the trip to the heap and back") {
  checkProperty("with one malloc and one free", [] {
    Probe probe;
    Strided memref(probe);
    LLVMEmitter &emitter = probe.emitter;
    auto type = UnrankedMemRefType::get(memref.type.getElementType(), 0);
    UnrankedDescriptor onHeap =
        drawFlag() ? emitter.storeOnHeap(memref.type, memref.fields)
                   : emitter.copyToHeap(type, emitter.storeOnStack(
                                                  memref.type, memref.fields));
    onHeap = emitter.unpackUnranked(emitter.pack(type, onHeap));
    std::optional<int64_t> slotRank;
    if (drawFlag())
      slotRank = draw(0, 4);
    UnrankedDescriptor back = emitter.moveToStack(type, onHeap, slotRank);
    int64_t rank = memref.type.getRank();
    probe.expect(back.rank, rank);
    probe.expect(emitter.getDescriptorBytes(type, back.rank),
                 16 + (1 + 2 * rank) * probe.width / 8);
    Value packed = emitter.create<LLVM::LoadOp>(
        emitter.convertType(memref.type), back.pointer);
    memref.expectIn(probe, emitter.unpack(memref.type, packed));
    HeapUse heap = probe.run();
    RC_ASSERT(heap.allocations == 1 && heap.leaks == 0 && heap.badFrees == 0);
  });
}

TEST_CASE("a one-to-one rewrite splits several results") {
  checkProperty("a sum and its carry", [] {
    Probe probe;
    int64_t a = draw(-9, 9), b = draw(-9, 9);
    OperationName add(LLVM::UAddWithOverflowOp::getOperationName(), &context());
    Builder &types = probe.builder;
    SmallVector<Value> results, operands{probe.opaque(a), probe.opaque(b)};
    RC_ASSERT(!probe.emitter.createOneToOne(add, types.getTupleType({}),
                                            operands, results));
    probe.emitter.createOneToOne(add, {types.getIndexType(), types.getI1Type()},
                                 operands, results);
    RC_ASSERT(results.size() == 2U);
    probe.expect(results[0], a + b);
    probe.expect(results[1], uint64_t(a + b) < uint64_t(a) ? -1 : 0);
    probe.run();
  });
}

TEST_CASE("a one-to-one op takes its attributes") {
  checkProperty("inherent and discardable", [] {
    Probe probe;
    Builder &builder = probe.builder;
    int64_t a = draw(-9, 9), b = draw(-9, 9);
    auto less =
        LLVM::ICmpPredicateAttr::get(&context(), LLVM::ICmpPredicate::slt);
    SmallVector<Value> results;
    Operation *made = probe.emitter.createOneToOne(
        OperationName(LLVM::ICmpOp::getOperationName(), &context()),
        builder.getI1Type(), {probe.opaque(a), probe.opaque(b)},
        {{"predicate", less}, {"mine", builder.getUnitAttr()}}, results);
    RC_ASSERT(made->hasAttr("mine"));
    probe.expect(results[0], a < b ? -1 : 0);
    probe.run();
  });
}

namespace {

struct LoadPattern : ConvertOpToLLVMPattern<memref::LoadOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(memref::LoadOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    LLVMEmitter emitter(rewriter, *getTypeConverter(), op.getLoc());
    Value address =
        emitter.getElementAddress(op.getMemRefType(), adaptor.getMemref(),
                                  adaptor.getIndices(), /*inBounds=*/true);
    rewriter.replaceOpWithNewOp<LLVM::LoadOp>(
        op, emitter.convertType(op.getType()), address);
    return success();
  }
};

} // namespace

TEST_CASE("an ordinary conversion pattern can use the helpers") {
  auto module =
      parse(readProjectFile("corpus/lowering/llvm-negative-stride.mlir"));
  LLVMTypeConverter converter(&context(), withIndexWidth(64));
  RewritePatternSet patterns(&context());
  patterns.add<LoadPattern>(converter);
  ConversionTarget target(context());
  target.addLegalDialect<LLVM::LLVMDialect>();
  target.addIllegalOp<memref::LoadOp>();
  FrozenRewritePatternSet frozen(std::move(patterns));
  REQUIRE(succeeded(applyPartialConversion(*module, target, frozen)));
  std::string rest = GENERATE("convert-to-llvm,reconcile-unrealized-casts",
                              "assay-lower-to-llvm");
  REQUIRE(transform(*module, rest).succeeded);
  CHECK(runMain(*module) == 4);
}

TEST_CASE("what is known without an op gets none") {
  Probe probe(64, /*reuses=*/false);
  LLVMEmitter &emitter = probe.emitter;
  IndexValue x = probe.opaque(5), y = probe.opaque(6);
  CHECK(emitter.mul(x, 0).is(0));
  CHECK(emitter.min(2, 3).is(2));
  CHECK(emitter.max(2, 3).is(3));
  CHECK(emitter.alignUp(x, 1) == x);
  CHECK(emitter.selectIfEqual(x, x, y, 7) == y);
  CHECK(emitter.selectIfEqual(x, 1, y, y) == y);
  CHECK(emitter.selectIfEqual(1, 2, x, y) == y);
}

TEST_CASE("a runtime function is declared once in each module") {
  auto root = parse(R"(
    module { llvm.func @first() { llvm.return } }
    module { llvm.func @second() { llvm.return } })");
  LLVMTypeConverter converter(&context());
  OpBuilder builder(&context());
  LLVMEmitter emitter(builder, converter, root->getLoc());
  for (ModuleOp module : root->getOps<ModuleOp>()) {
    builder.setInsertionPointToStart(
        &cast<LLVM::LLVMFuncOp>(module.getBody()->back()).front());
    emitter.callRuntime("rand", builder.getI32Type(), {});
    emitter.callRuntime("rand", builder.getI32Type(), {});
    CHECK(llvm::range_size(module.getOps()) == 2);
  }
  CHECK(succeeded(verify(*root)));
}
