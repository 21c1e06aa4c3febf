// The elementwise ops, reductions, control flow and models.

#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Tosa/KernelTensors.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;

namespace assay::gen {

Value pickTosa(KernelWriter &k, unsigned elements, unsigned minRank,
               unsigned maxRank) {
  return k.pick(Want{holder::tensor, elements, minRank, maxRank});
}

static std::optional<Shape> inferShape(Operation *op) {
  SmallVector<ShapedTypeComponents> shapes;
  auto inferrer = dyn_cast<InferShapedTypeOpInterface>(op);
  if (!inferrer ||
      failed(inferrer.inferReturnTypeComponents(
          op->getContext(), std::nullopt, op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), shapes)) ||
      shapes.empty() || !shapes[0].hasRank())
    return std::nullopt;
  return Shape(shapes[0].getDims());
}

Value giveInferred(KernelWriter &k, OpDraft &draft, Type element,
                   unsigned results) {
  Operation *op =
      draft.make(SmallVector<Type>(results, UnrankedTensorType::get(element)));
  // TOSA has no empty tensors, and inference divides by their sizes.
  for (Value operand : op->getOperands()) {
    if (llvm::is_contained(k.extentsOf(operand), 0)) {
      k.reject();
      return op->getResult(0);
    }
  }
  std::optional<Shape> shape = inferShape(op);
  // The extents are what it infers from those of its operands.
  SmallVector<Type> types(op->getOperandTypes());
  for (Value operand : op->getOperands())
    if (auto tensor = dyn_cast<RankedTensorType>(operand.getType()))
      operand.setType(tensor.clone(k.extentsOf(operand)));
  std::optional<Shape> extents = inferShape(op);
  for (auto [operand, type] : llvm::zip(op->getOperands(), types))
    operand.setType(type);
  if (!shape || !extents ||
      llvm::any_of(*extents, [](int64_t size) { return size <= 0; })) {
    k.reject();
    shape = extents = Shape{1};
  }
  for (Value result : op->getResults()) {
    result.setType(
        RankedTensorType::get(k.chance(15) ? *extents : *shape, element));
    k.setExtents(result, *extents);
  }
  return op->getResult(0);
}

static Value makeConstant(KernelWriter &k, Attribute value, Type type) {
  if (!isa<TensorType>(type))
    return nullptr;
  return k.op("tosa.const").set("values", value).give(type);
}

Value constantList(KernelWriter &k, ArrayRef<int64_t> numbers, unsigned width,
                   ArrayRef<int64_t> shape) {
  auto type = RankedTensorType::get(shape.empty() ? Shape{std::ssize(numbers)}
                                                  : Shape(shape),
                                    k.builder().getIntegerType(width));
  SmallVector<APInt> bits;
  for (int64_t number : numbers)
    bits.push_back(APInt(64, number).sextOrTrunc(width));
  Value list = makeConstant(k, DenseElementsAttr::get(type, bits), type);
  k.forget(list);
  return list;
}

Value drawZeroPoint(KernelWriter &k, Type element) {
  auto type = RankedTensorType::get(1, element);
  Value point;
  if (!element.isInteger(8) || !k.chance(65))
    point = makeConstant(k, k.builder().getZeroAttr(type), type);
  else
    point = k.chance(10) ? k.argument(type) : k.drawConstant(type);
  k.forget(point);
  return point;
}

Attribute drawEnum(KernelWriter &k, StringRef kind,
                   ArrayRef<StringRef> values) {
  return parseAttribute(
      ("#tosa." + kind + "<" + k.choices().among(values) + ">").str(),
      k.context());
}

static Attribute drawNanMode(KernelWriter &k) {
  return k.chance(35) ? drawEnum(k, "nan_mode", {"IGNORE"}) : nullptr;
}

/// A cast that hides sizes, for a type that no argument can have.
static Value supplyCast(KernelWriter &k, Type type, ArrayRef<int64_t> extents) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.hasStaticShape())
    return nullptr;
  return k.op("tosa.cast")
      .with(k.pick(tensor.clone(extents)))
      .give(type, extents);
}

/// One of the rank of `model`, in which some sizes may be 1.
static Value pickBroadcast(KernelWriter &k, Value model, Type element) {
  Shape extents = k.extentsOf(model);
  if (k.chance(40))
    for (int64_t &extent : extents)
      if (k.chance(50))
        extent = extent == 1 ? k.drawSize() : 1;
  return k.pickShaped(holder::tensor, extents, element);
}

static Values pickPair(KernelWriter &k, unsigned elements) {
  Values pair = {pickTosa(k, elements)};
  pair.push_back(pickBroadcast(k, pair[0], getElementTypeOrSelf(pair[0])));
  if (k.chance(35))
    std::swap(pair[0], pair[1]);
  return pair;
}

static auto binary(unsigned elements, bool isTest = false) {
  return [=](KernelWriter &k) {
    Values pair = pickPair(k, elements);
    giveInferred(k, k.op().with(pair),
                 isTest ? k.builder().getI1Type()
                        : getElementTypeOrSelf(pair[0]));
  };
}

static auto unary(unsigned elements) {
  return [=](KernelWriter &k) {
    Value input = pickTosa(k, elements);
    k.op().with(input).giveLike(input);
  };
}

static void emitShift(KernelWriter &k) {
  Value input = pickTosa(k, tosaIntegers);
  Type element = getElementTypeOrSelf(input);
  Value amount =
      k.chance(50)
          ? pickBroadcast(k, input, element)
          : constantList(
                k, k.below(widthOf(element)), widthOf(element),
                Shape(std::max<size_t>(k.extentsOf(input).size(), 1), 1));
  OpDraft draft = k.op();
  if (k.name() == "tosa.arithmetic_right_shift")
    draft.boolean("round", 50);
  giveInferred(k, draft.with({input, amount}), element);
}

static void emitMul(KernelWriter &k) {
  Values pair = pickPair(k, tosaNumbers);
  Type element = getElementTypeOrSelf(pair[0]);
  Value shift =
      element.isInteger(32) && k.chance(6)
          ? k.argument(RankedTensorType::get(1, k.builder().getI8Type()))
          : constantList(
                k, element.isInteger(32) ? k.oneOf({0, 0, 1, 2, 8, 31}) : 0, 8);
  giveInferred(k, k.op().with(pair).with(shift),
               isFloat(element) ? element : k.builder().getI32Type());
}

static void emitNegate(KernelWriter &k) {
  Value input = pickTosa(k, tosaNumbers);
  Type element = getElementTypeOrSelf(input);
  k.op()
      .with({input, drawZeroPoint(k, element), drawZeroPoint(k, element)})
      .giveLike(input);
}

static void emitClamp(KernelWriter &k) {
  Value input = pickTosa(k, tosaNumbers);
  Type element = getElementTypeOrSelf(input);
  Attribute low = drawEdgeLiteral(k.choices(), element),
            high = drawEdgeLiteral(k.choices(), element);
  bool isReversed =
      isFloat(element)
          ? cast<FloatAttr>(low).getValue() > cast<FloatAttr>(high).getValue()
          : cast<IntegerAttr>(low).getInt() > cast<IntegerAttr>(high).getInt();
  if (isReversed)
    std::swap(low, high);
  if (k.chance(15) && isFloat(element)) {
    low = FloatAttr::get(element, -INFINITY);
    high = k.chance(70) ? FloatAttr::get(element, INFINITY) : high;
  }
  k.op().with(input).set("min_val", low).set("max_val", high).giveLike(input);
}

static void emitSelect(KernelWriter &k) {
  Values arms = pickPair(k, tosaNumbers | element::i1);
  Value condition = pickBroadcast(k, arms[0], k.builder().getI1Type());
  giveInferred(k, k.op().with(condition).with(arms),
               getElementTypeOrSelf(arms[0]));
}

static void emitTable(KernelWriter &k) {
  Value input = pickTosa(k, element::i8 | element::i16);
  Type element = getElementTypeOrSelf(input);
  bool isWide = element.isInteger(16);
  Shape entries;
  int64_t step = k.oneOf({37, -5, 1});
  for (int64_t entry = 0; entry < (isWide ? 513 : 256); ++entry)
    entries.push_back((entry - 200) * step + entry % 3);
  giveAs(k, k.op().with({input, constantList(k, entries, widthOf(element))}),
         input, isWide ? k.builder().getI32Type() : element);
}

static void emitApplyScale(KernelWriter &k) {
  Value value = k.pick(Want{holder::value, element::i32});
  Type shiftType = withElement(value.getType(), k.builder().getI8Type());
  Attribute amount =
      k.builder().getI8IntegerAttr(k.oneOf({31, 32, 8, 2, 40, 62}));
  if (auto shaped = dyn_cast<ShapedType>(shiftType))
    amount = shaped.hasStaticShape() ? DenseElementsAttr::get(shaped, amount)
                                     : nullptr;
  k.op()
      .with({value, k.like(value),
             amount ? k.constant(amount, shiftType) : k.pick(shiftType)})
      .set("rounding_mode",
           drawEnum(k, "rounding_mode",
                    {"SINGLE_ROUND", "DOUBLE_ROUND", "INEXACT_ROUND"}))
      .giveLike(value);
}

static auto reduction(unsigned elements) {
  return [=](KernelWriter &k) {
    Value input = pickTosa(k, elements, 1);
    Type element = k.name() == "tosa.argmax" ? k.builder().getI32Type()
                                             : getElementTypeOrSelf(input);
    giveInferred(k,
                 k.op().with(input).integer(
                     "axis", k.below(k.extentsOf(input).size()), 32),
                 element);
  };
}

/// A tensor like `value`, from an op or two on it.
static Value drawNext(KernelWriter &k, Value value) {
  Value next = k.update(value, {"tosa.add", "tosa.sub", "tosa.maximum",
                                "tosa.abs", "tosa.reverse", "tosa.mul"});
  return next ? next : value;
}

static void emitIf(KernelWriter &k) {
  Values inputs =
      pickAlike(k, {holder::tensor, element::i32 | tosaFloats}, 1 + k.below(2));
  Value condition = k.pick(
      RankedTensorType::get(Shape(k.below(2), 1), k.builder().getI1Type()));
  Operation *op =
      k.op().with(condition).with(inputs).regions(2).makeLike(inputs[0]);
  for (Region &region : op->getRegions())
    k.body(
        region, {},
        [&](ValueRange own) {
          k.op("tosa.yield").with(drawNext(k, k.choices().among(own))).make();
        },
        inputs);
}

static void emitWhile(KernelWriter &k) {
  Values inits = {constantList(k, 0, 32),
                  pickTosa(k, element::i32 | tosaFloats)};
  Operation *op = k.op().with(inits).regions(2).makeLike(inits);
  k.body(
      op->getRegion(0), {},
      [&](ValueRange own) {
        Value goesOn =
            giveAs(k,
                   k.op("tosa.greater")
                       .with({constantList(k, k.below(4), 32), own[0]}),
                   own[0], k.builder().getI1Type());
        k.op("tosa.yield").with(goesOn).make();
      },
      inits);
  k.body(
      op->getRegion(1), {},
      [&](ValueRange own) {
        Value count = k.op("tosa.add")
                          .with({own[0], constantList(k, 1, 32)})
                          .giveLike(own[0]);
        k.op("tosa.yield").with({count, drawNext(k, own[1])}).make();
      },
      inits);
}

static void emitVariable(KernelWriter &k) {
  Value value =
      k.pick(Want{holder::tensor, tosaNumbers, 0, 3, /*isStatic=*/true});
  Block *symbols = k.module().getBody();
  StringAttr name = k.builder().getStringAttr(
      "variable" + Twine(symbols->getOperations().size()));
  Operation *variable =
      k.op("tosa.variable")
          .set("sym_name", name)
          .set("var_shape", k.builder().getIndexTensorAttr(k.extentsOf(value)))
          .set("type", TypeAttr::get(getElementTypeOrSelf(value)))
          .set("initial_value", drawEdgeLiteral(k.choices(), value.getType()))
          .make();
  variable->moveBefore(&symbols->front());
  if (k.chance(50))
    k.op("tosa.variable_read").set("name", name).giveLike(value);
  k.op("tosa.variable_write").with(value).set("name", name).make();
  k.op("tosa.variable_read").set("name", name).giveLike(value);
}

static void emitModel(KernelWriter &k) {
  if (k.depth() > 0)
    return k.reject();
  Shape extents = k.chance(40) ? k.drawExtents(3)
                               : Shape{k.oneOf({1, 2}), k.oneOf({4, 5, 6}),
                                       k.oneOf({4, 3, 6}), k.oneOf({2, 1, 3})};
  Type element =
      k.chance(30) ? Type(k.builder().getI8Type()) : k.builder().getF32Type();
  writeChain(k, k.argument(RankedTensorType::get(extents, element)),
             {"tosa.conv2d",     "tosa.depthwise_conv2d",
              "tosa.matmul",     "tosa.rescale",
              "tosa.rescale",    "tosa.add",
              "tosa.mul",        "tosa.clamp",
              "tosa.clamp",      "tosa.max_pool2d",
              "tosa.avg_pool2d", "tosa.pad",
              "tosa.reshape",    "tosa.transpose",
              "tosa.transpose",  "tosa.concat",
              "tosa.slice",      "tosa.sigmoid",
              "tosa.tanh",       "tosa.reduce_sum",
              "tosa.reduce_max", "tosa.sub",
              "tosa.conv2d"});
}

void addTosaKernels(KernelRules &rules) {
  constexpr unsigned wide = element::i32 | tosaFloats,
                     all = tosaNumbers | element::i1;
  rules.require(Feature::Tensors, "tosa");
  rules.addConstant("tosa", makeConstant);
  rules.addSuppliers("tosa", supplyCast);
  rules.addAttribute("tosa", "nan_mode", drawNanMode);
  rules.add("tosa", "add sub maximum minimum", binary(wide));
  rules.add("tosa", "bitwise_and bitwise_or bitwise_xor", binary(tosaIntegers));
  rules.add("tosa", "logical_and logical_or logical_xor", binary(element::i1));
  rules.add("tosa", "intdiv", binary(element::i32));
  rules.add("tosa", "pow", binary(tosaFloats));
  rules.add("tosa", "equal greater greater_equal",
            binary(wide, /*isTest=*/true));
  rules.add("tosa",
            "arithmetic_right_shift logical_left_shift logical_right_shift",
            emitShift);
  rules.add("tosa",
            "ceil cos erf exp floor log reciprocal rsqrt sigmoid sin tanh",
            unary(tosaFloats));
  rules.add("tosa", "abs", unary(wide));
  rules.add("tosa", "bitwise_not", unary(tosaIntegers));
  rules.add("tosa", "clz", unary(element::i32));
  rules.add("tosa", "logical_not", unary(element::i1));
  rules.add("tosa", "identity", unary(all));
  addConversions(rules, "tosa", {holder::tensor}, {{"cast", all, all}});
  rules.add("tosa", "const", [](KernelWriter &k) {
    Shape extents = k.drawExtents(k.below(4));
    k.drawConstant(RankedTensorType::get(extents, k.drawElement(tosaNumbers)));
  });
  rules.add("tosa", "mul", emitMul);
  rules.add("tosa", "negate", emitNegate);
  rules.add("tosa", "clamp", emitClamp);
  rules.add("tosa", "select", emitSelect);
  rules.add("tosa", "table", emitTable);
  rules.add("tosa", "apply_scale", emitApplyScale);
  rules.add("tosa", "reduce_all reduce_any", reduction(element::i1));
  rules.add("tosa", "reduce_max reduce_min argmax", reduction(tosaNumbers));
  rules.add("tosa", "reduce_sum reduce_product", reduction(wide));
  rules.add("tosa", "cond_if", emitIf);
  rules.add("tosa", "while_loop", emitWhile);
  rules.add("tosa", "variable_read variable_write", emitVariable);
  rules.add("tosa", "model", emitModel);
  for (const char *family : {"exp log reciprocal", "negate abs add sub mul",
                             "clamp maximum minimum cast",
                             "select logical_not equal greater greater_equal",
                             "transpose add mul clamp reshape"})
    rules.addFamily("tosa", family);
}

} // namespace assay::gen
