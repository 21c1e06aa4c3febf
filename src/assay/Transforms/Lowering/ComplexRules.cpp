// The ops of `complex`. Upstream's expansions of the functions overflow on the
// way to finite results, and put the op's fast-math flags on such steps.

#include "assay/Transforms/Lowering/Complex.h"
#include "assay/Transforms/Lowering/Elementwise.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay::lowering {

using Predicate = LLVM::FCmpPredicate;

static Complex split(Row &row, unsigned operand) {
  return {{&row.build, row.build.extract(row.operands[operand], 0)},
          {&row.build, row.build.extract(row.operands[operand], 1)}};
}

static Value join(Row &row, Value real, Value imaginary) {
  Build &build = row.build;
  Value half = build.insert(build.emitter.getPoison(row.type), real, 0);
  return build.insert(half, imaginary, 1);
}

static Value join(Row &row, Complex z) {
  return join(row, z.real.value, z.imaginary.value);
}

static Value emitCreate(Row &row) {
  return join(row, row.operands[0], row.operands[1]);
}

static Value emitConstant(Row &row) {
  ArrayAttr parts = complex::ConstantOp(row.op).getValue();
  LLVMEmitter &emitter = row.build.emitter;
  Value real = emitter.getConstant(cast<TypedAttr>(parts[0]));
  return join(row, real, emitter.getConstant(cast<TypedAttr>(parts[1])));
}

template <int64_t Position>
static Value emitPart(Row &row) {
  return row.build.extract(row.operands[0], Position);
}

template <typename Target>
static Value emitPartByPart(Row &row) {
  Complex x = split(row, 0), y = split(row, 1);
  return join(row, {x.real.apply<Target>(y.real),
                    x.imaginary.apply<Target>(y.imaginary)});
}

static Value emitProduct(Row &row) {
  Complex x = split(row, 0), y = split(row, 1);
  return join(row, formulas::multiply(x, y));
}

static Value emitNegation(Row &row) {
  Complex z = split(row, 0);
  return join(row, {-z.real, -z.imaginary});
}

static Value emitConjugate(Row &row) {
  Complex z = split(row, 0);
  return join(row, {z.real, -z.imaginary});
}

template <Predicate Holds, typename Combine>
static Value emitComparison(Row &row) {
  Build &build = row.build;
  Complex x = split(row, 0), y = split(row, 1);
  return build.same<Combine>(
      {build.compare(Holds, x.real.value, y.real.value),
       build.compare(Holds, x.imaginary.value, y.imaginary.value)});
}

static Type getPartType(Type lowered) {
  auto pair = dyn_cast<LLVM::LLVMStructType>(lowered);
  return pair ? pair.getBody()[0] : lowered;
}

/// By way of a vector of the two parts, whose bits lie as theirs do in memory.
static Value emitBitcast(Row &row) {
  Build &build = row.build;
  Value value = row.operands[0];
  if (value.getType() == row.type)
    return value;
  if (isa<LLVM::LLVMStructType>(value.getType())) {
    Complex z = split(row, 0);
    value = build.emitter.getPoison(
        VectorType::get(2, getPartType(value.getType())));
    value = build.insertLane(build.insertLane(value, z.real.value, 0),
                             z.imaginary.value, 1);
  }
  if (!isa<LLVM::LLVMStructType>(row.type))
    return build.convert<LLVM::BitcastOp>(value, row.type);
  value = build.convert<LLVM::BitcastOp>(
      value, VectorType::get(2, getPartType(row.type)));
  Value real = build.extractLane(value, 0);
  return join(row, real, build.extractLane(value, 1));
}

/// An operand with parts of `f64`. An integer is a real number.
static Complex widen(Row &row, unsigned operand) {
  Build &build = row.build;
  Type f64 = build.emitter.getBuilder().getF64Type();
  if (Value given = row.operands[operand]; given.getType().isInteger()) {
    Real real{&build, build.convert<LLVM::SIToFPOp>(given, f64)};
    return {real, real.like(0)};
  }
  Complex z = split(row, operand);
  for (Real *part : {&z.real, &z.imaginary})
    if (part->value.getType() != f64)
      part->value = build.convert<LLVM::FPExtOp>(part->value, f64);
  return z;
}

static Value narrow(Row &row, Complex z) {
  Type type = getPartType(row.type);
  for (Real *part : {&z.real, &z.imaginary})
    if (part->value && !type.isF64())
      part->value = row.build.convert<LLVM::FPTruncOp>(part->value, type);
  return z.imaginary.value ? join(row, z) : z.real.value;
}

template <Complex (*Formula)(Complex)>
static Value emitUnary(Row &row) {
  llvm::SaveAndRestore strictly(row.build.fastmath, LLVM::FastmathFlags::none);
  return narrow(row, Formula(widen(row, 0)));
}

template <Complex (*Formula)(Complex, Complex)>
static Value emitBinary(Row &row) {
  llvm::SaveAndRestore strictly(row.build.fastmath, LLVM::FastmathFlags::none);
  Complex x = widen(row, 0), y = widen(row, 1);
  return narrow(row, Formula(x, y));
}

static bool hasNativeParts(Operation *op) {
  auto isPlain = [](Type type) {
    auto number = dyn_cast<ComplexType>(type);
    return isNative(number ? number.getElementType() : type);
  };
  return llvm::all_of(op->getOperandTypes(), isPlain) &&
         llvm::all_of(op->getResultTypes(), isPlain);
}

static bool fitsInDoubles(Operation *op) {
  Type part = cast<ComplexType>(op->getOperand(0).getType()).getElementType();
  return hasNativeParts(op) && part.getIntOrFloatBitWidth() <= 64;
}

static void addFunctionRows(Rules &rules) {
  using namespace complex;
  addKernel<AbsOp, emitUnary<formulas::abs>>(rules, fitsInDoubles);
  addKernel<AngleOp, emitUnary<formulas::angle>>(rules, fitsInDoubles);
  addKernel<Atan2Op, emitBinary<formulas::atan2>>(rules, fitsInDoubles);
  addKernel<CosOp, emitUnary<formulas::cos>>(rules, fitsInDoubles);
  addKernel<DivOp, emitBinary<formulas::divide>>(rules, fitsInDoubles);
  addKernel<Expm1Op, emitUnary<formulas::expm1>>(rules, fitsInDoubles);
  addKernel<ExpOp, emitUnary<formulas::exp>>(rules, fitsInDoubles);
  addKernel<Log1pOp, emitUnary<formulas::log1p>>(rules, fitsInDoubles);
  addKernel<LogOp, emitUnary<formulas::log>>(rules, fitsInDoubles);
  addKernel<PowiOp, emitBinary<formulas::pow>>(rules, fitsInDoubles);
  addKernel<PowOp, emitBinary<formulas::pow>>(rules, fitsInDoubles);
  addKernel<RsqrtOp, emitUnary<formulas::rsqrt>>(rules, fitsInDoubles);
  addKernel<SignOp, emitUnary<formulas::sign>>(rules, fitsInDoubles);
  addKernel<SinOp, emitUnary<formulas::sin>>(rules, fitsInDoubles);
  addKernel<SqrtOp, emitUnary<formulas::sqrt>>(rules, fitsInDoubles);
  addKernel<TanhOp, emitUnary<formulas::tanh>>(rules, fitsInDoubles);
  addKernel<TanOp, emitUnary<formulas::tan>>(rules, fitsInDoubles);
}

template <typename Source, Kernel Emit>
static void addRow(Rules &rules) {
  addKernel<Source, Emit>(rules, hasNativeParts);
}

void addComplexRules(Rules &rules) {
  using namespace complex;
  addFunctionRows(rules);
  addRow<AddOp, emitPartByPart<LLVM::FAddOp>>(rules);
  addRow<BitcastOp, emitBitcast>(rules);
  addRow<ConjOp, emitConjugate>(rules);
  addRow<ConstantOp, emitConstant>(rules);
  addRow<CreateOp, emitCreate>(rules);
  addRow<EqualOp, emitComparison<Predicate::oeq, LLVM::AndOp>>(rules);
  addRow<ImOp, emitPart<1>>(rules);
  addRow<MulOp, emitProduct>(rules);
  addRow<NegOp, emitNegation>(rules);
  addRow<NotEqualOp, emitComparison<Predicate::une, LLVM::OrOp>>(rules);
  addRow<ReOp, emitPart<0>>(rules);
  addRow<SubOp, emitPartByPart<LLVM::FSubOp>>(rules);
}

} // namespace assay::lowering
