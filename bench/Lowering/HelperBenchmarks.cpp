// Each helper beside the same one of upstream's ConvertToLLVMPattern. Both run
// inside a conversion pattern, and ours gets a new emitter for every call, as
// in a pattern: it gains nothing from what it remembers.

#include "assay/Transforms/Lowering/Emitter.h"
#include "bench/Harness.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace assay::bench {
namespace {

/// What the helpers work on.
struct Operands {
  ConversionPatternRewriter &rewriter;
  Location loc;
  MemRefType type;
  UnrankedMemRefType unrankedType;
  Value index, pointer, ranked, unranked;
  /// An op with two results.
  Operation *op;
};

/// Makes upstream's helpers public.
struct Upstream : ConvertToLLVMPattern {
  using ConvertToLLVMPattern::ConvertToLLVMPattern;

  using ConvertToLLVMPattern::copyUnrankedDescriptor;
  using ConvertToLLVMPattern::createIndexAttrConstant;
  using ConvertToLLVMPattern::createMemRefDescriptor;
  using ConvertToLLVMPattern::getElementPtrType;
  using ConvertToLLVMPattern::getIndexType;
  using ConvertToLLVMPattern::getIntPtrType;
  using ConvertToLLVMPattern::getMemRefDescriptorSizes;
  using ConvertToLLVMPattern::getNumElements;
  using ConvertToLLVMPattern::getSizeInBytes;
  using ConvertToLLVMPattern::getStridedElementPtr;
  using ConvertToLLVMPattern::getTypeConverter;
  using ConvertToLLVMPattern::isConvertibleAndHasIdentityMaps;
};

struct Helper {
  const char *name;
  void (*ours)(LLVMEmitter &, Operands &);
  void (*theirs)(const Upstream &, Operands &);
};

using benchmark::DoNotOptimize;
constexpr StringLiteral addWithCarry = "llvm.intr.uadd.with.overflow";

const Helper helpers[] = {
    {"types",
     [](LLVMEmitter &e, Operands &o) {
       DoNotOptimize(e.getIndexType());
       DoNotOptimize(e.getIntPtrType());
       DoNotOptimize(e.getElementPointerType(o.type));
     },
     [](const Upstream &u, Operands &o) {
       DoNotOptimize(u.getIndexType());
       DoNotOptimize(u.getIntPtrType());
       DoNotOptimize(u.getElementPtrType(o.type));
     }},
    {"convertible",
     [](LLVMEmitter &e, Operands &o) {
       DoNotOptimize(e.isConvertibleWithIdentityLayout(o.type));
     },
     [](const Upstream &u, Operands &o) {
       DoNotOptimize(u.isConvertibleAndHasIdentityMaps(o.type));
     }},
    {"constant", [](LLVMEmitter &e, Operands &) { e.materialize(42); },
     [](const Upstream &u, Operands &o) {
       Upstream::createIndexAttrConstant(o.rewriter, o.loc, u.getIndexType(),
                                         42);
     }},
    {"address",
     [](LLVMEmitter &e, Operands &o) {
       e.getElementAddress(o.type, o.ranked, {o.index, o.index, o.index});
     },
     [](const Upstream &u, Operands &o) {
       u.getStridedElementPtr(o.rewriter, o.loc, o.type, o.ranked,
                              {o.index, o.index, o.index});
     }},
    {"sizes-and-strides",
     [](LLVMEmitter &e, Operands &o) {
       IndexValues sizes = LLVMEmitter::getSizes(o.type, {o.index});
       DoNotOptimize(e.getContiguousStrides(sizes));
       e.materialize(e.getSizeInBytes(o.type.getElementType(), sizes));
     },
     [](const Upstream &u, Operands &o) {
       SmallVector<Value> sizes, strides;
       Value bytes;
       u.getMemRefDescriptorSizes(o.loc, o.type, o.index, o.rewriter, sizes,
                                  strides, bytes);
     }},
    {"element-count",
     [](LLVMEmitter &e, Operands &o) {
       e.materialize(
           e.getNumElements(LLVMEmitter::getSizes(o.type, {o.index})));
     },
     [](const Upstream &u, Operands &o) {
       u.getNumElements(o.loc, o.type, o.index, o.rewriter);
     }},
    {"byte-size",
     [](LLVMEmitter &e, Operands &o) {
       e.materialize(e.getSizeInBytes(o.type.getElementType()));
     },
     [](const Upstream &u, Operands &o) {
       u.getSizeInBytes(o.loc, o.type.getElementType(), o.rewriter);
     }},
    {"descriptor",
     [](LLVMEmitter &e, Operands &o) {
       IndexValues fields(3, o.index);
       e.pack(o.type, {o.pointer, o.pointer, 0, fields, fields});
     },
     [](const Upstream &u, Operands &o) {
       SmallVector<Value> fields(3, o.index);
       u.createMemRefDescriptor(o.loc, o.type, o.pointer, o.pointer, fields,
                                fields, o.rewriter);
     }},
    {"unranked-to-heap",
     [](LLVMEmitter &e, Operands &o) {
       e.pack(o.unrankedType,
              e.copyToHeap(o.unrankedType, e.unpackUnranked(o.unranked)));
     },
     [](const Upstream &u, Operands &o) {
       u.copyUnrankedDescriptor(o.rewriter, o.loc, o.unrankedType, o.unranked,
                                /*toDynamic=*/true);
     }},
    {"unranked-to-stack",
     [](LLVMEmitter &e, Operands &o) {
       e.pack(o.unrankedType,
              e.moveToStack(o.unrankedType, e.unpackUnranked(o.unranked)));
     },
     [](const Upstream &u, Operands &o) {
       u.copyUnrankedDescriptor(o.rewriter, o.loc, o.unrankedType, o.unranked,
                                /*toDynamic=*/false);
     }},
    {"one-to-one",
     [](LLVMEmitter &e, Operands &o) {
       SmallVector<Value, 2> results;
       e.createOneToOne(OperationName(addWithCarry, o.op->getContext()),
                        o.op->getResultTypes(), {o.index, o.index}, results);
       o.rewriter.replaceOp(o.op, results);
     },
     [](const Upstream &u, Operands &o) {
       (void)LLVM::detail::oneToOneRewrite(o.op, addWithCarry,
                                           {o.index, o.index}, {}, {},
                                           *u.getTypeConverter(), o.rewriter);
     }},
};

/// Calls a helper at each `arith.addui_extended` of the function it matches.
struct Driver : Upstream {
  Driver(const LLVMTypeConverter &converter, const Helper &helper, bool ours,
         Meter &meter, const bool &warmingUp)
      : Upstream(func::ReturnOp::getOperationName(), &converter.getContext(),
                 converter),
        helper(helper), ours(ours), meter(meter), warmingUp(warmingUp) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value>,
                  ConversionPatternRewriter &rewriter) const override {
    Block *block = op->getBlock();
    auto sites =
        llvm::to_vector(llvm::make_pointer_range(block->without_terminator()));
    Operands operands{rewriter,
                      op->getLoc(),
                      cast<MemRefType>(block->getArgument(0).getType()),
                      cast<UnrankedMemRefType>(block->getArgument(1).getType()),
                      block->getArgument(2),
                      block->getArgument(3),
                      block->getArgument(4),
                      block->getArgument(5)};
    auto callAll = [&] {
      for (Operation *site : sites) {
        operands.op = site;
        if (ours) {
          LLVMEmitter emitter(rewriter, *getTypeConverter(), operands.loc);
          helper.ours(emitter, operands);
        } else {
          helper.theirs(*this, operands);
        }
      }
    };
    if (warmingUp)
      meter.weigh(callAll);
    else
      meter.time(callAll);
    rewriter.replaceOpWithNewOp<LLVM::ReturnOp>(op, ValueRange());
    return success();
  }

  const Helper &helper;
  bool ours;
  Meter &meter;
  const bool &warmingUp;
};

std::string makeSites(int64_t count) {
  std::string text = R"(
    func.func @f(%m: memref<?x4x8xf32>, %u: memref<*xf32>, %i: i64, %p: !llvm.ptr,
        %ranked: !llvm.struct<(ptr, ptr, i64, array<3 x i64>, array<3 x i64>)>,
        %unranked: !llvm.struct<(i64, ptr)>) {)";
  for (int64_t i = 0; i < count; ++i)
    text += "arith.addui_extended %i, %i : i64, i1\n";
  return text + "return }";
}

void timeHelper(Meter &meter, const Helper &helper, bool ours) {
  auto context = makeContext();
  auto input =
      parseSourceString<ModuleOp>(makeSites(meter.size), context.get());
  LLVMTypeConverter converter(context.get());
  RewritePatternSet patterns(context.get());
  bool warmingUp = true;
  patterns.add<Driver>(converter, helper, ours, meter, warmingUp);
  FrozenRewritePatternSet frozen(std::move(patterns));
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [](Operation *op) { return !isa<func::ReturnOp>(op); });
  auto convert = [&] {
    OwningOpRef<ModuleOp> module = input->clone();
    return applyPartialConversion(*module, target, frozen);
  };
  if (failed(convert()))
    return meter.state.SkipWithError("the conversion failed");
  warmingUp = false;
  for (auto iteration : meter.state)
    (void)convert();
  meter.countOps(meter.size);
}

const Registration registration([] {
  for (const Helper &helper : helpers)
    for (bool ours : {true, false}) {
      std::string name = std::string("lowering-") + helper.name +
                         (ours ? "/assay" : "/upstream");
      // A fixed count, since setting up takes longer than the cheap helpers do.
      add(name,
          [&helper, ours](Meter &meter) { timeHelper(meter, helper, ours); },
          {100, 300, 1000})
          ->Iterations(30)
          ->UseManualTime()
          ->Unit(benchmark::kMicrosecond);
    }
});

} // namespace
} // namespace assay::bench
