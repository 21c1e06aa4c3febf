#include "Expect.h"
#include "assay/Transforms/Lowering/Emitter.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Passes.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useIndexArithmetic(LLVMEmitter &emit, Value number) {
  IndexValue known = 6, open = number;
  EXPECT(known.isConstant() && known.is(6) && known.getConstant() == 6 &&
         !known.getValue() && IndexValue() == IndexValue(0));
  EXPECT(!open.isConstant() && open.getValue() == number);
  EXPECT(emit.add(known, 1).is(7) && emit.add(open, 0, true) == open);
  EXPECT(emit.mul(known, 2).is(12) && emit.mul(open, 1, true) == open);
  EXPECT(emit.sub(known, 2).is(4) && emit.alignUp(known, 4).is(8));
  EXPECT(emit.min(known, -1).is(-1) && emit.max(known, -1).is(6));
  EXPECT(emit.selectIfEqual(known, 6, 1, 2).is(1));
  EXPECT(emit.materialize(open) == number);
  EXPECT(emit.materialize(known).getType() == emit.getIndexType());
  Type i32 = emit.getBuilder().getI32Type();
  EXPECT(emit.castInteger(number, i32, true).getType() == i32);
  EXPECT(emit.getConstant(IntegerAttr::get(i32, 3)).getType() == i32);
  EXPECT(emit.getPoison(i32).getType() == i32);
}

static void useShapes(LLVMEmitter &emit, MemRefType type) {
  EXPECT(emit.getIndexType().getWidth() == 64);
  EXPECT(emit.getIntPtrType() == emit.getIntPtrType(0));
  EXPECT(emit.getElementPointerType(type) == emit.getPointerType());
  EXPECT(emit.convertType(type) == emit.getConverter().convertType(type));
  EXPECT(emit.isConvertibleWithIdentityLayout(type));
  IndexValues sizes = LLVMEmitter::getSizes(type, {IndexValue(3)});
  EXPECT(sizes == IndexValues{3, 4});
  EXPECT(emit.getContiguousStrides(sizes) == IndexValues{4, 1});
  EXPECT(emit.getNumElements(sizes).is(12));
  EXPECT(emit.getSizeInBytes(type.getElementType(), sizes).is(48));
  EXPECT(emit.getSizeInBytes(type.getElementType()).is(4));
  EXPECT(emit.getStaticFields(type).sizes[1].is(4));
  Footprint listed{1, 2};
  EXPECT(listed.before.is(1) && listed.after.is(2));
}

static void useDescriptors(LLVMEmitter &emit, MemRefType type, Value pointer,
                           Value number) {
  Descriptor memref{nullptr, pointer, 2, {3, 4}, {-4, 1}};
  EXPECT(!memref.allocated && memref.aligned == pointer &&
         memref.offset.is(2) && memref.sizes[0].is(3) &&
         memref.strides[0].is(-4));
  EXPECT(emit.getFootprint(memref).before.is(6));
  emit.applyStaticFields(type, memref);
  EXPECT(memref.offset.is(0) && memref.strides[0].is(4));
  memref = emit.makeContiguous(pointer, pointer, {number, 4});
  Value packed = emit.pack(type, memref);
  EXPECT(packed.getType() == emit.convertType(type));
  EXPECT(emit.unpack(type, packed).strides[1].is(1));
  EXPECT(emit.getFirstElementAddress(type, memref) == pointer);
  IndexValues indices{number, 1};
  for (Value address :
       {emit.advance(pointer, type.getElementType(), {number}),
        emit.advance(pointer, type.getElementType(), {number}, true),
        emit.getElementAddress(type, memref, indices),
        emit.getElementAddress(type, memref, indices, true),
        emit.getElementAddress(type, packed, {number, number}),
        emit.getElementAddress(type, packed, {number, number}, true)})
    EXPECT(address.getDefiningOp<LLVM::GEPOp>());
}

static void useUnranked(LLVMEmitter &emit, MemRefType ranked, Value pointer) {
  auto type = UnrankedMemRefType::get(ranked.getElementType(), Attribute());
  UnrankedDescriptor listed{2, pointer};
  EXPECT(listed.rank.is(2) && listed.pointer == pointer);
  EXPECT(emit.getDescriptorBytes(type, 2).is(56));
  EXPECT(emit.allocateDescriptor(type, 2).getType() == pointer.getType());
  EXPECT(emit.allocateDescriptor(type, 2, 4).getType() == pointer.getType());
  EXPECT(emit.unpackUnranked(emit.pack(type, listed)).pointer);
  Descriptor memref = emit.makeContiguous(pointer, pointer, {3, 4});
  for (UnrankedDescriptor made :
       {emit.storeOnStack(ranked, memref), emit.storeOnHeap(ranked, memref),
        emit.copyToHeap(type, listed), emit.copyToStack(type, listed),
        emit.copyToStack(type, listed, 4), emit.moveToStack(type, listed),
        emit.moveToStack(type, listed, 4)})
    EXPECT(made.rank.is(2) && made.pointer != pointer);
}

static void useLLVMEmitter() {
  Module module = parse("llvm.func @f(%p: !llvm.ptr, %n: i64) { llvm.return }");
  Block &entry = module->getBody()->front().getRegion(0).front();
  Value pointer = entry.getArgument(0), number = entry.getArgument(1);
  OpBuilder builder = OpBuilder::atBlockBegin(&entry);
  LLVMTypeConverter converter(&context());
  LLVMEmitter emit(builder, converter, builder.getUnknownLoc());
  emit.setLoc(module->getLoc());
  EXPECT(emit.getLoc() == module->getLoc() && &emit.getBuilder() == &builder);
  emit.reuseValuesIn(&entry);
  EXPECT(emit.materialize(5) == emit.materialize(5));

  auto type = MemRefType::get({ShapedType::kDynamic, 4}, builder.getF32Type());
  useIndexArithmetic(emit, number);
  useShapes(emit, type);
  useDescriptors(emit, type, pointer, number);
  useUnranked(emit, type, pointer);
  EXPECT(emit.create<LLVM::AddOp>(number, number).getLhs() == number);
  EXPECT(emit.allocateSlot(number.getType()).getDefiningOp<LLVM::AllocaOp>());
  EXPECT(emit.callRuntime("labs", number.getType(), number));
  EXPECT(module->lookupSymbol("labs"));
  SmallVector<Value> results;
  EXPECT(emit.createOneToOne(OperationName("llvm.mul", &context()),
                             builder.getIndexType(), {number, number},
                             results));
  EXPECT(results.size() == 1 && results[0].getDefiningOp<LLVM::MulOp>());
  EXPECT(succeeded(verify(*module)));
}

static void useLowerToLLVM() {
  IRRewriter rewriter(&context());
  LoweringOptions options{32, false, true};
  EXPECT(options.indexBitwidth == 32 && !options.useAlignedAlloc &&
         options.emitCInterface);
  Module module = parse(subtraction);
  FailureOr<LoweringStatistics> done = lowerToLLVM(rewriter, *module, options);
  EXPECT(succeeded(done) && done->directOps > 0);
  EXPECT(module->lookupSymbol("_mlir_ciface_f"));
  EXPECT(failed(lowerToLLVM(rewriter, *parse(R"("my.op"() : () -> ())"))));
  LoweringStatistics listed{1, 2};
  EXPECT(listed.directOps == 1 && listed.upstreamOps == 2);

  LowerToLLVMPassOptions forPass{32, false, true};
  EXPECT(forPass.indexBitwidth == 32 && !forPass.useAlignedAlloc &&
         forPass.emitCInterface);
  Module byPass = parse(subtraction);
  EXPECT(runPass(createLowerToLLVMPass(forPass), byPass));
  EXPECT(print(*byPass) == print(*module));
  EXPECT(createLowerToLLVMPass()->getArgument() == "assay-lower-to-llvm");
  registerLowerToLLVMPass();
  registerLowerToLLVMPassPass();
  registerLoweringPasses();
  EXPECT(isRegistered("assay-lower-to-llvm"));
}

static void runLoweringProgram() {
  useLLVMEmitter();
  useLowerToLLVM();
}

static const Main mainOfLowering(runLoweringProgram);

} // namespace released
