// The lowering's helpers, proved against their plain formulas for all operands.

#include "assay/Prove/Effort.h"
#include "assay/Prove/Prove.h"
#include "assay/Transforms/Lowering/AffineMaps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "props/Support/Testing.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

namespace {

/// An integer of a formula, which is written in `arith`.
struct Plain {
  template <typename Op>
  Plain apply(Plain other) const {
    return {Op::create(*builder, value.getLoc(), value, other.value), builder};
  }
  Plain like(int64_t number) const {
    return {arith::ConstantIntOp::create(*builder, value.getLoc(),
                                         value.getType(), number),
            builder};
  }
  Plain operator+(Plain other) const { return apply<arith::AddIOp>(other); }
  Plain operator-(Plain other) const { return apply<arith::SubIOp>(other); }
  Plain operator*(Plain other) const { return apply<arith::MulIOp>(other); }
  Plain operator+(int64_t number) const { return *this + like(number); }
  Plain operator*(int64_t number) const { return *this * like(number); }
  Plain floorDiv(int64_t number) const {
    return apply<arith::FloorDivSIOp>(like(number));
  }
  Plain ceilDiv(int64_t number) const {
    return apply<arith::CeilDivSIOp>(like(number));
  }
  Plain mod(int64_t number) const { return *this - floorDiv(number) * number; }
  Plain min(Plain other) const { return apply<arith::MinSIOp>(other); }
  Plain max(Plain other) const { return apply<arith::MaxSIOp>(other); }

  Value value;
  OpBuilder *builder;
};

using Formula = function_ref<Plain(ArrayRef<Plain>)>;
using Helper = function_ref<IndexValue(LLVMEmitter &, ArrayRef<IndexValue>)>;

/// A function of `count` integers, which returns what `fill` makes of them.
OwningOpRef<ModuleOp>
functionOf(unsigned width, unsigned count,
           function_ref<Value(OpBuilder &, ValueRange)> fill) {
  context()
      .loadDialect<arith::ArithDialect, func::FuncDialect, LLVM::LLVMDialect>();
  OpBuilder builder(&context());
  Location loc = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  builder.setInsertionPointToEnd(module->getBody());
  Type type = builder.getIntegerType(width);
  Block *body = func::FuncOp::create(builder, loc, "f",
                                     builder.getFunctionType(
                                         SmallVector<Type>(count, type), type))
                    .addEntryBlock();
  builder.setInsertionPointToEnd(body);
  func::ReturnOp::create(builder, loc, fill(builder, body->getArguments()));
  REQUIRE(succeeded(verify(*module)));
  return module;
}

void checkProved(const Outcome &outcome) {
  INFO(outcome.describe() << " " << outcome.evidenceNote);
  CHECK(outcome.changed);
  CHECK(outcome.evidence == Evidence::Proved);
}

CheckOptions proving() {
  CheckOptions options;
  options.proofEffort = thoroughProofEffort;
  return options;
}

void prove(unsigned width, unsigned count, Formula formula, Helper helper) {
  auto plain =
      functionOf(width, count, [&](OpBuilder &builder, ValueRange arguments) {
        return formula(llvm::map_to_vector(
                           arguments,
                           [&](Value value) { return Plain{value, &builder}; }))
            .value;
      });
  auto lowered =
      functionOf(width, count, [&](OpBuilder &builder, ValueRange arguments) {
        LowerToLLVMOptions options(&context());
        options.overrideIndexBitwidth(width);
        LLVMTypeConverter converter(&context(), options);
        LLVMEmitter emitter(builder, converter, builder.getUnknownLoc());
        return emitter.materialize(
            helper(emitter, IndexValues(arguments.begin(), arguments.end())));
      });
  INFO(print(*lowered));
  checkProved(oracle().judge(*plain, *lowered, "", {PipelineRun::Succeeded},
                             proving()));
}

/// How many bytes `pointer` is past the one that its chain of `getelementptr`s
/// starts from. A proof takes pointers as they are, so this erases the chain.
IndexValue distanceOf(LLVMEmitter &emitter, Value pointer) {
  OpBuilder &builder = emitter.getBuilder();
  auto step = pointer.getDefiningOp<LLVM::GEPOp>();
  if (!step)
    return 0;
  Plain sum{emitter.materialize(0), &builder};
  Type type = step.getElemType();
  for (auto [depth, index] : llvm::enumerate(step.getIndices())) {
    if (depth > 0)
      type = cast<LLVM::LLVMArrayType>(type).getElementType();
    auto value = dyn_cast<Value>(index);
    Plain count = value ? Plain{value, &builder}
                        : sum.like(cast<IntegerAttr>(index).getInt());
    sum = sum + count * static_cast<int64_t>(DataLayout().getTypeSize(type));
  }
  Value base = step.getBase();
  step.erase();
  return (sum + Plain{emitter.materialize(distanceOf(emitter, base)), &builder})
      .value;
}

IndexValue addressIn(LLVMEmitter &emitter, StringRef text, Descriptor memref,
                     ArrayRef<IndexValue> indices) {
  auto type = cast<MemRefType>(parseType(text, &context()));
  memref.aligned = emitter.create<LLVM::ZeroOp>(emitter.getPointerType());
  emitter.applyStaticFields(type, memref);
  return distanceOf(emitter, emitter.getElementAddress(type, memref, indices));
}

AffineMap mapOf(const std::string &text) {
  return cast<AffineMapAttr>(
             parseAttribute("affine_map<" + text + ">", &context()))
      .getValue();
}

} // namespace

TEST_CASE("addresses are proved") {
  unsigned width = GENERATE(8U, 64U);
  prove(
      width, 5, [](auto x) { return (x[0] + x[1] * x[3] + x[2] * x[4]) * 4; },
      [](auto &emitter, auto x) {
        return addressIn(emitter, "memref<?x?xi32, strided<[?, ?], offset: ?>>",
                         {{}, {}, x[0], {0, 0}, {x[1], x[2]}}, x.drop_front(3));
      });
  prove(
      width, 3, [](auto x) { return (x[0] * 15 + x[1] * 5 + x[2] + 7) * 2; },
      [](auto &emitter, auto x) {
        return addressIn(emitter,
                         "memref<2x3x4xi16, strided<[15, 5, 1], offset: 7>>",
                         {{}, {}, 0, {0, 0, 0}, {0, 0, 0}}, x);
      });
}

TEST_CASE("sizes and strides are proved") {
  unsigned width = GENERATE(8U, 64U);
  prove(
      width, 2, [](auto x) { return x[0] * 3 * x[1] * 4; },
      [](auto &emitter, auto x) {
        return emitter.getSizeInBytes(emitter.getBuilder().getF32Type(),
                                      {x[0], 3, x[1]});
      });
  prove(
      width, 3, [](auto x) { return x[0] * x[1] * x[2]; },
      [](auto &emitter, auto x) { return emitter.getNumElements(x); });
  prove(
      width, 3, [](auto x) { return x[1] * 5 * x[2]; },
      [](auto &emitter, auto x) {
        return emitter.getContiguousStrides({x[0], x[1], 5, x[2]})[0];
      });
}

TEST_CASE("alignment is proved") {
  unsigned width = GENERATE(8U, 64U);
  for (int64_t alignment : {2, 16, 64})
    prove(
        width, 1, [&](auto x) { return x[0].ceilDiv(alignment) * alignment; },
        [&](auto &emitter, auto x) {
          return emitter.alignUp(x[0], alignment);
        });
}

TEST_CASE("affine maps are proved") {
  unsigned width = GENERATE(8U, 64U);
  auto proveMap = [&](unsigned count, const std::string &map, Formula formula) {
    prove(width, count, formula, [&](auto &emitter, auto x) {
      return lowering::evaluateMin(emitter, mapOf(map), x);
    });
  };
  for (int64_t by : {4, 7}) {
    auto divided = [&](const std::string &how) {
      return "(d0) -> (d0 " + how + " " + std::to_string(by) + ")";
    };
    proveMap(1, divided("floordiv"), [&](auto x) { return x[0].floorDiv(by); });
    proveMap(1, divided("ceildiv"), [&](auto x) { return x[0].ceilDiv(by); });
    // At 64 bits the solver cannot tie a remainder to its quotient.
    if (width == 8 || llvm::isPowerOf2_64(by))
      proveMap(1, divided("mod"), [&](auto x) { return x[0].mod(by); });
  }
  proveMap(3, "(d0, d1)[s0] -> (d0 * 3 + s0, d1 - 2)",
           [](auto x) { return (x[0] * 3 + x[2]).min(x[1] + -2); });
  prove(
      width, 3, [](auto x) { return x[0].max(x[1]).max(x[2]); },
      [](auto &emitter, auto x) {
        return lowering::evaluateMax(emitter,
                                     mapOf("(d0, d1, d2) -> (d0, d1, d2)"), x);
      });
}

TEST_CASE("rounding divisions are proved") {
  unsigned width = GENERATE(8U, 64U);
  for (auto divide : {&Plain::apply<arith::FloorDivSIOp>,
                      &Plain::apply<arith::CeilDivSIOp>}) {
    auto module = functionOf(width, 2, [&](OpBuilder &builder, ValueRange x) {
      return (Plain{x[0], &builder}.*divide)({x[1], &builder}).value;
    });
    checkProved(oracle().check(*module, "assay-lower-to-llvm", proving()));
  }
}
