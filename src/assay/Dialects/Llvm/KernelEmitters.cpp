// The ops on scalars and vectors.

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay::gen {

constexpr unsigned numbers = element::integer | element::real;

static Want lanesOf(unsigned elements,
                    unsigned holders = holder::scalar | holder::vector) {
  return {holders, elements, 1, 1};
}

static Value pickLanes(KernelWriter &k, unsigned elements = numbers) {
  return k.pick(Want{holder::vector, elements, 1, 1, /*isStatic=*/true});
}

static Value makeConstant(KernelWriter &k, Attribute value, Type type) {
  if (!LLVM::isCompatibleType(type))
    return nullptr;
  return k.op("llvm.mlir.constant").set("value", value).give(type);
}

static Attribute drawFastMath(KernelWriter &k) {
  if (!k.has("fast-math") || k.name() == "llvm.call")
    return nullptr;
  unsigned all = unsigned(LLVM::FastmathFlags::fast);
  return LLVM::FastmathFlagsAttr::get(
      k.context(), LLVM::FastmathFlags(k.chance(50) ? k.below(all) : all));
}

static Attribute drawPoisonFlag(KernelWriter &k) {
  return k.has("poison-flags") && k.chance(60) ? k.builder().getUnitAttr()
                                               : nullptr;
}

/// These flags are a property, and no attribute.
static void drawOverflow(KernelWriter &k, Value result) {
  if (k.has("poison-flags"))
    cast<LLVM::IntegerOverflowFlagsInterface>(result.getDefiningOp())
        .setOverflowFlags(LLVM::IntegerOverflowFlags(k.below(4)));
}

static void emitWrapping(KernelWriter &k) {
  Values operands = pickAlike(k, lanesOf(element::integer), 2);
  drawOverflow(k, k.op().with(operands).giveLike(operands[0]));
}

static void emitTruncate(KernelWriter &k) {
  Value source = k.pick(lanesOf(element::i32 | element::i64 | element::i16));
  drawOverflow(k, giveAs(k, k.op().with(source), source,
                         k.builder().getIntegerType(k.oneOf({8, 1, 16}))));
}

static void emitCompare(KernelWriter &k) {
  bool onFloats = k.name() == "llvm.fcmp";
  Values operands =
      pickAlike(k, lanesOf(onFloats ? element::real : element::integer), 2);
  unsigned last = onFloats ? LLVM::getMaxEnumValForFCmpPredicate()
                           : LLVM::getMaxEnumValForICmpPredicate();
  giveAs(k, k.op().with(operands).integer("predicate", k.below(last + 1)),
         operands[0], k.builder().getI1Type());
}

static void emitSelect(KernelWriter &k) {
  Values arms = pickAlike(k, lanesOf(numbers), 2);
  k.op()
      .with(k.like(arms[0], k.builder().getI1Type()))
      .with(arms)
      .giveLike(arms[0]);
}

/// An op of one operand, whose attribute `name` is a number below `bound`.
static auto withImmediate(unsigned elements, StringRef name, unsigned bound) {
  return [=](KernelWriter &k) {
    Value source = k.pick(lanesOf(elements));
    bool isTest = elements == element::real;
    giveAs(k,
           k.op().with(source).integer(name, k.below(bound), isTest ? 32 : 1),
           source,
           isTest ? k.builder().getI1Type() : getElementTypeOrSelf(source));
  };
}

static void emitPower(KernelWriter &k) {
  Value base = k.pick(lanesOf(element::real, holder::scalar));
  k.op().with({base, k.pick(k.builder().getI32Type())}).giveLike(base);
}

static Type structOf(KernelWriter &k, ArrayRef<Type> fields) {
  return LLVM::LLVMStructType::getLiteral(k.context(), fields);
}

static void emitWithOverflow(KernelWriter &k) {
  Values operands = pickAlike(k, lanesOf(element::integer), 2);
  Type type = operands[0].getType();
  k.op().with(operands).give(
      structOf(k, {type, withElement(type, k.builder().getI1Type())}));
}

static void emitSineAndCosine(KernelWriter &k) {
  Value angle = k.pick(lanesOf(element::real));
  k.op().with(angle).give(structOf(k, {angle.getType(), angle.getType()}));
}

static void emitThreeWay(KernelWriter &k) {
  Values operands = pickAlike(k, lanesOf(element::integer), 2);
  giveAs(k, k.op().with(operands), operands[0], k.builder().getI8Type());
}

static void emitExpect(KernelWriter &k) {
  Values operands = pickAlike(k, {holder::scalar, element::integer}, 2);
  bool isWeighted = k.name().ends_with("probability");
  k.op()
      .with(operands)
      .set("prob", isWeighted ? k.builder().getF64FloatAttr(0.25) : nullptr)
      .giveLike(operands[0]);
}

static void emitConstrainedExtend(KernelWriter &k) {
  Value source = k.pick(lanesOf(element::half | element::f32));
  giveAs(k, k.op().with(source).integer("fpExceptionBehavior", k.below(3)),
         source, k.builder().getF64Type());
}

static void emitConstrainedTruncate(KernelWriter &k) {
  Value source = k.pick(lanesOf(element::f64 | element::f32));
  giveAs(k,
         k.op()
             .with(source)
             .integer("roundingmode", k.oneOf({1, 0, 2, 3, 4, 7}))
             .integer("fpExceptionBehavior", k.below(3)),
         source, k.builder().getF16Type());
}

/// A value that means nothing, and an op that may discard it.
static void emitFiller(KernelWriter &k) {
  Value filler = k.op().give(k.drawElement(element::integer));
  k.add(k.choices().oneOf<StringRef>(
            {"llvm.select", "llvm.select", "llvm.and", "llvm.freeze"}),
        filler);
}

static void emitLane(KernelWriter &k) {
  Value vector = pickLanes(k);
  Type element = getElementTypeOrSelf(vector), i32 = k.builder().getI32Type();
  Value lane = k.chance(25) ? k.pick(i32)
                            : k.constant(k.builder().getI32IntegerAttr(
                                             k.below(k.extentsOf(vector)[0])),
                                         i32);
  if (k.name() == "llvm.extractelement")
    k.op().with({vector, lane}).give(element);
  else
    k.op().with({vector, k.pick(element), lane}).giveLike(vector);
}

static void emitShuffle(KernelWriter &k) {
  Value first = pickLanes(k), second = k.like(first);
  SmallVector<int32_t> mask(k.drawSize());
  for (int32_t &lane : mask)
    lane = k.below(2 * k.extentsOf(first)[0]);
  k.make<LLVM::ShuffleVectorOp>(first, second, mask);
}

static auto reduction(unsigned elements, bool hasStart) {
  return [=](KernelWriter &k) {
    Value vector = k.pick(lanesOf(elements, holder::vector));
    Type element = getElementTypeOrSelf(vector);
    OpDraft draft = k.op();
    draft.with(hasStart ? k.pick(element) : nullptr).with(vector);
    if (k.name().contains(".vp."))
      draft.with(k.like(vector, k.builder().getI1Type()))
          .with(numberOf(k, k.builder().getI32Type(),
                         k.below(k.extentsOf(vector)[0] + 1)));
    draft.give(element);
  };
}

/// The ops between a vector and one of twice its length.
static void emitHalves(KernelWriter &k) {
  Value half = pickLanes(k);
  int64_t length = k.extentsOf(half)[0];
  Type type = half.getType(),
       whole = VectorType::get(2 * length, getElementTypeOrSelf(half));
  if (k.name().ends_with(".interleave2"))
    k.op().with({half, k.like(half)}).give(whole);
  else if (k.name().ends_with(".deinterleave2"))
    k.op().with(k.pick(whole)).give(structOf(k, {type, type}));
  else if (k.name().ends_with(".insert"))
    k.op()
        .with({k.pick(whole), half})
        .integer("pos", length * k.below(2))
        .give(whole);
  else
    k.op().with(k.pick(whole)).integer("pos", length * k.below(2)).give(type);
}

static void emitMatrix(KernelWriter &k) {
  Shape sizes = {k.oneOf({2, 1, 3}), k.oneOf({3, 2, 1}), k.oneOf({2, 3})};
  Type element = k.drawElement(element::i32 | element::real);
  Value left = k.pick(VectorType::get(sizes[0] * sizes[1], element));
  if (k.name().ends_with("transpose"))
    k.op()
        .with(left)
        .integer("rows", sizes[0], 32)
        .integer("columns", sizes[1], 32)
        .giveLike(left);
  else
    k.op()
        .with({left, k.pick(VectorType::get(sizes[1] * sizes[2], element))})
        .integer("lhs_rows", sizes[0], 32)
        .integer("lhs_columns", sizes[1], 32)
        .integer("rhs_columns", sizes[2], 32)
        .give(VectorType::get(sizes[0] * sizes[2], element));
}

/// Adds the intrinsics whose names are `stem` and each of `endings`.
static void addIntrinsics(KernelRules &rules, StringRef stem, StringRef endings,
                          const std::function<void(KernelWriter &)> &emit) {
  for (StringRef ending : llvm::split(endings, ' '))
    rules.add("llvm", ("llvm.intr." + stem + ending).str(), emit);
}

static void addPlainIntrinsics(KernelRules &rules) {
  auto add = [&](StringRef names, unsigned arity, unsigned elements) {
    addIntrinsics(rules, "", names, [=](KernelWriter &k) {
      Values operands = pickAlike(k, lanesOf(elements), arity);
      k.op().with(operands).giveLike(operands[0]);
    });
  };
  add("acos asin atan ceil cos cosh exp exp2 exp10 fabs floor log log10 log2 "
      "nearbyint rint round roundeven "
      "sin sinh sqrt tan tanh trunc",
      1, element::real);
  add("atan2 copysign maximum maxnum minimum minnum pow", 2, element::real);
  add("fma fmuladd", 3, element::real);
  add("ctpop bitreverse ssa.copy", 1, element::integer);
  add("bswap", 1, element::i16 | element::i32 | element::i64);
  add("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat "
      "ushl.sat",
      2, element::integer);
  add("fshl fshr", 3, element::integer);
}

static void addOtherIntrinsics(KernelRules &rules) {
  const char *onIntegers = "add mul and or xor smax smin umax umin";
  addIntrinsics(rules, "vector.reduce.", onIntegers,
                reduction(element::integer, false));
  addIntrinsics(rules, "vector.reduce.", "fmax fmin fmaximum fminimum",
                reduction(element::real, false));
  addIntrinsics(rules, "vector.reduce.", "fadd fmul",
                reduction(element::real, true));
  addIntrinsics(rules, "vp.reduce.", onIntegers,
                reduction(element::integer, true));
  addIntrinsics(rules, "vp.reduce.", "fadd fmul fmax fmin",
                reduction(element::real, true));
  addIntrinsics(rules, "vector.", "insert extract interleave2 deinterleave2",
                emitHalves);
  addIntrinsics(rules, "matrix.", "multiply transpose", emitMatrix);
  addIntrinsics(rules, "", "ctlz cttz",
                withImmediate(element::integer, "is_zero_poison", 2));
  addIntrinsics(rules, "", "abs",
                withImmediate(element::integer, "is_int_min_poison", 2));
  addIntrinsics(rules, "", "is.fpclass",
                withImmediate(element::real, "bit", 1024));
  addIntrinsics(rules, "", "powi ldexp", emitPower);
  addIntrinsics(rules, "", "experimental.constrained.fpext",
                emitConstrainedExtend);
  addIntrinsics(rules, "", "sincos", emitSineAndCosine);
  addIntrinsics(rules, "", "scmp ucmp", emitThreeWay);
  addIntrinsics(rules, "", "expect expect.with.probability", emitExpect);
  addIntrinsics(rules, "", "experimental.constrained.fptrunc",
                emitConstrainedTruncate);
  for (StringRef stem : {"sadd", "uadd", "ssub", "usub", "smul", "umul"})
    addIntrinsics(rules, stem, ".with.overflow", emitWithOverflow);
  addIntrinsics(rules, "", "vscale",
                [](KernelWriter &k) { k.op().give(k.builder().getI64Type()); });
  addIntrinsics(rules, "", "stepvector", [](KernelWriter &k) {
    k.op().give(VectorType::get(k.drawSize(), k.builder().getI32Type()));
  });
  addIntrinsics(rules, "", "get.active.lane.mask", [](KernelWriter &k) {
    Values ends =
        pickAlike(k, {holder::scalar, element::i32 | element::i64}, 2);
    k.op().with(ends).give(
        VectorType::get(k.drawSize(), k.builder().getI1Type()));
  });
  addIntrinsics(rules, "", "assume", [](KernelWriter &k) {
    k.make<LLVM::AssumeOp>(k.pick(k.builder().getI1Type()));
  });
}

void addLlvmKernels(KernelRules &rules) {
  rules.addConstant("llvm", makeConstant);
  rules.addAttribute("llvm", "fastmathFlags", drawFastMath);
  for (StringRef flag : {"isExact", "isDisjoint", "nonNeg"})
    rules.addAttribute("llvm", flag, drawPoisonFlag);
  addElementwise(
      rules, "llvm", lanesOf(0),
      {{"and or xor lshr ashr sdiv udiv srem urem", 2, element::integer},
       {"fadd fsub fmul fdiv frem", 2, element::real},
       {"fneg", 1, element::real},
       {"freeze", 1, numbers}});
  addConversions(
      rules, "llvm", lanesOf(0),
      {{"sext zext", element::integer & ~element::i64, element::integer,
        Conversion::Wider},
       {"fpext", element::f32 | element::half, element::real,
        Conversion::Wider},
       {"fptrunc", element::f32 | element::f64, element::real,
        Conversion::Narrower},
       {"sitofp uitofp", element::integer, element::real},
       {"fptosi fptoui", element::real, element::integer},
       {"bitcast", numbers, numbers, Conversion::Same},
       {"llvm.intr.lround llvm.intr.llround llvm.intr.lrint llvm.intr.llrint",
        element::real, element::i64}});
  rules.add("llvm", "add sub mul shl", emitWrapping);
  rules.add("llvm", "trunc", emitTruncate);
  rules.add("llvm", "icmp fcmp", emitCompare);
  rules.add("llvm", "select", emitSelect);
  rules.add("llvm", "extractelement insertelement", emitLane);
  rules.add("llvm", "shufflevector", emitShuffle);
  rules.add("llvm", "llvm.mlir.zero llvm.mlir.undef llvm.mlir.poison",
            emitFiller);
  addPlainIntrinsics(rules);
  addOtherIntrinsics(rules);
}

} // namespace assay::gen
