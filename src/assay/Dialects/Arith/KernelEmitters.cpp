#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

constexpr unsigned integers = element::integer | element::index;
constexpr unsigned floats = element::real | element::tiny;

static Value makeConstant(KernelWriter &k, Attribute value, Type type) {
  if (!isa<TypedAttr>(value))
    return nullptr;
  return k.op("arith.constant").set("value", value).give(type);
}

static void emitConstant(KernelWriter &k) {
  Type type = k.drawElement(element::number);
  if (k.chance(40))
    type = VectorType::get(k.drawExtents(k.below(3)), type);
  k.drawConstant(type);
}

static Attribute drawFastMath(KernelWriter &k) {
  if (!k.has("fast-math") || !k.chance(85))
    return nullptr;
  unsigned all = unsigned(arith::FastMathFlags::fast);
  unsigned one = 1 << k.below(llvm::popcount(all));
  unsigned flags = k.choices().oneOf({all, one, k.below(all), all, all - one});
  return arith::FastMathFlagsAttr::get(k.context(),
                                       arith::FastMathFlags(flags));
}

static Attribute drawOverflow(KernelWriter &k) {
  if (!k.has("poison-flags"))
    return nullptr;
  return arith::IntegerOverflowFlagsAttr::get(
      k.context(), arith::IntegerOverflowFlags(k.below(4)));
}

static Attribute drawExact(KernelWriter &k) {
  if (!k.has("poison-flags") || !k.chance(60))
    return nullptr;
  return k.builder().getUnitAttr();
}

static Attribute drawRounding(KernelWriter &k) {
  if (!k.name().ends_with("truncf") ||
      !k.chance(k.name() == "arith.truncf" ? 25 : 8))
    return nullptr;
  return k.builder().getI32IntegerAttr(
      k.below(arith::getMaxEnumValForRoundingMode() + 1));
}

static Value compare(KernelWriter &k, Value left, Value right) {
  bool onFloats = isFloat(getElementTypeOrSelf(left));
  unsigned last = onFloats ? arith::getMaxEnumValForCmpFPredicate()
                           : arith::getMaxEnumValForCmpIPredicate();
  return giveAs(k,
                k.op(onFloats ? "arith.cmpf" : "arith.cmpi")
                    .with({left, right})
                    .integer("predicate", k.below(last + 1)),
                left, k.builder().getI1Type());
}

static void emitCompare(KernelWriter &k) {
  unsigned elements = k.name() == "arith.cmpf" ? element::real : integers;
  Values operands = pickAlike(k, {holder::value, elements}, 2);
  compare(k, operands[0], operands[1]);
}

static void emitSelect(KernelWriter &k) {
  Type boolean = k.builder().getI1Type();
  Value condition = k.chance(40) ? k.pick(boolean) : nullptr;
  unsigned elements = k.chance(20) ? element::i1 : element::number;
  Values arms = pickAlike(k, {holder::value | holder::buffer, elements}, 2);
  if (holderOf(arms[0].getType()) == holder::buffer && !condition)
    condition = k.pick(boolean);
  if (!condition)
    condition =
        k.chance(45) ? compare(k, arms[0], arms[1]) : k.like(arms[0], boolean);
  if (k.chance(40))
    std::swap(arms[0], arms[1]);
  k.op().with(condition).with(arms).giveLike(arms[0]);
}

/// Rewrites ask which of the two results are used.
static void emitExtended(KernelWriter &k) {
  Values operands = pickAlike(k, {holder::value, integers}, 2);
  Type type = operands[0].getType(), second = type;
  if (k.name() == "arith.addui_extended")
    second = withElement(type, k.builder().getI1Type());
  Operation *op = k.op().with(operands).make({type, second});
  for (Value result : op->getResults())
    k.setExtents(result, k.extentsOf(operands[0]));
  if (k.chance(40))
    k.forget(op->getResult(k.below(2)));
}

static void emitScaling(KernelWriter &k) {
  bool extends = k.name() == "arith.scaling_extf";
  Value source =
      k.pick(Want{holder::value, extends ? element::tiny : element::real});
  Type scaleType = k.builder().getType<Float8E8M0FNUType>();
  Value scale =
      k.like(source, k.chance(25) ? k.builder().getF32Type() : scaleType);
  Type to = k.drawElement(extends ? element::real : element::tiny);
  giveAs(k, k.op().with({source, scale}), source, to);
}

static void addFamilies(KernelRules &rules) {
  for (const char *family :
       {"addi subi", "addi subi muli shli", "andi ori xori",
        "muli divsi divui remsi remui ceildivsi ceildivui floordivsi addi",
        "shli shrsi shrui trunci", "maxsi minsi maxui minui cmpi",
        "xori cmpi cmpf select", "select cmpi andi ori", "cmpi addi subi",
        "extsi extui trunci index_cast index_castui",
        "extsi extui cmpi andi ori xori addi muli",
        "trunci shrui muli extsi extui mulsi_extended mului_extended",
        "addui_extended addi extui", "sitofp uitofp cmpf fptosi fptoui",
        "sitofp uitofp truncf extsi extui",
        "extf truncf bitcast scaling_extf scaling_truncf", "negf mulf divf",
        "addf subf mulf divf negf remf",
        "maximumf minimumf maxnumf minnumf cmpf select negf"})
    rules.addFamily("arith", family);
}

void addArithKernels(KernelRules &rules) {
  rules.addFeature({"fast-math", 15, "Kernels: fast-math flags"});
  rules.addFeature(
      {"poison-flags", 20, "Kernels: `nsw`, `nuw`, `exact` and the like"});
  rules.addConstant("", makeConstant);
  for (StringRef dialect : {"arith", "math", "complex", "vector"})
    rules.addAttribute(dialect, "fastmath", drawFastMath);
  rules.addAttribute("arith", "overflowFlags", drawOverflow);
  rules.addAttribute("arith", "isExact", drawExact);
  rules.addAttribute("arith", "roundingmode", drawRounding);

  const char *divisions =
      "divsi divui remsi remui ceildivsi ceildivui floordivsi shli shrsi shrui";
  rules.require(Feature::Division, "arith", divisions);
  addElementwise(
      rules, "arith", {holder::value},
      {{"addi subi muli andi ori xori maxsi maxui minsi minui", 2, integers},
       {divisions, 2, integers},
       {"addf subf mulf divf remf maximumf minimumf maxnumf minnumf", 2,
        floats},
       {"negf", 1, floats}});
  addConversions(rules, "arith", {holder::value},
                 {{"extsi extui", element::integer & ~element::i64,
                   element::integer, Conversion::Wider},
                  {"trunci", element::integer & ~element::i1, element::integer,
                   Conversion::Narrower},
                  {"extf", floats & ~element::f64, floats, Conversion::Wider},
                  {"truncf", element::real, floats, Conversion::Narrower},
                  {"sitofp uitofp", element::integer, element::real},
                  {"fptosi fptoui", element::real, element::integer},
                  {"index_cast index_castui", integers, integers},
                  {"bitcast", element::integer | floats,
                   element::integer | floats, Conversion::Same}});
  rules.add("arith", "constant", emitConstant);
  rules.add("arith", "cmpi cmpf", emitCompare);
  rules.add("arith", "select", emitSelect);
  rules.add("arith", "addui_extended mulsi_extended mului_extended",
            emitExtended);
  rules.add("arith", "scaling_extf scaling_truncf", emitScaling);
  addFamilies(rules);
}

} // namespace assay::gen
