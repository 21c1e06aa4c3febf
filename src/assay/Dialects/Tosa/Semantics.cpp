// The constants, shapes, control flow and variables of TOSA.

#include "assay/Dialects/Tosa/Semantics.h"

#include "assay/Dialects/Common/ValueSteps.h"
#include "assay/Dialects/Common/Variables.h"
#include "assay/Dialects/Tosa/Operators.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace assay::dialects::operators;

namespace assay::dialects {

static Step decodeConst(tosa::ConstOp op, Decoder &code) {
  return guard(op, Signs::Any, decodeAttribute(op, code, op.getValues()));
}

/// A `!tosa.shape` is held as a tensor of its numbers.
static bool giveShape(Operation *op, Frame &frame, ArrayRef<int64_t> numbers) {
  Value result = op->getResult(0);
  std::vector<Datum> fields;
  for (int64_t number : numbers)
    fields.push_back(Datum::ofIndex(number));
  return expect(frame.machine,
                cast<tosa::shapeType>(result.getType()).getRank() ==
                    std::ssize(numbers),
                "a shape has the length of its type") &&
         frame.set(result, Datum::ofFields(std::move(fields)));
}

static bool runConstShape(tosa::ConstShapeOp op, Frame &frame) {
  // The shape of rank 0 may be written with one number.
  return giveShape(
      op, frame,
      ArrayRef(llvm::to_vector(op.getValues().getValues<int64_t>()))
          .take_front(cast<tosa::shapeType>(op.getType()).getRank()));
}

static bool runDim(tosa::DimOp op, Frame &frame) {
  const Shape &shape = frame[op.getInput1()].aggregate().shape;
  return expect(frame.machine, op.getAxis() < shape.size(),
                "the axis exists") &&
         giveShape(op, frame, shape[op.getAxis()]);
}

static bool runConcatShape(tosa::ConcatShapeOp op, Frame &frame) {
  Shape all;
  for (Value part : op.getInput())
    all.append(shapeIn(frame, part));
  return giveShape(op, frame, all);
}

static bool runSliceShape(tosa::SliceShapeOp op, Frame &frame) {
  Shape all = shapeIn(frame, op.getInput());
  const Datum &start = frame[op.getStart()].aggregate().elements[0];
  const Datum &size = frame[op.getSize()].aggregate().elements[0];
  return frame.machine.steer(start, "an index") &&
         frame.machine.steer(size, "a size") &&
         expect(frame.machine,
                size.bits > 0 && start.bits + size.bits <= all.size(),
                "a slice is within its shape") &&
         giveShape(op, frame, ArrayRef(all).slice(start.bits, size.bits));
}

using Size = std::optional<int64_t>;

/// `Compute` gives nothing outside its domain. If the op has one operand, it is
/// given that twice.
template <typename Op, Size (*Compute)(int64_t, int64_t)>
static bool runOnShapes(Op op, Frame &frame) {
  Shape result = shapeIn(frame, op->getOperands().front());
  Shape other = shapeIn(frame, op->getOperands().back());
  for (auto [lhs, rhs] : llvm::zip(result, other)) {
    Size size = Compute(lhs, rhs);
    if (!expect(frame.machine, size.has_value(),
                "the operands of a shape operator are in its domain"))
      return false;
    lhs = *size;
  }
  return giveShape(op, frame, result);
}

static Size addSizes(int64_t a, int64_t b) { return llvm::checkedAdd(a, b); }
static Size subSizes(int64_t a, int64_t b) { return llvm::checkedSub(a, b); }
static Size mulSizes(int64_t a, int64_t b) { return llvm::checkedMul(a, b); }
static Size maxSize(int64_t a, int64_t b) { return std::max(a, b); }
static Size minSize(int64_t a, int64_t b) { return std::min(a, b); }

static Size divFloor(int64_t a, int64_t b) {
  return a >= 0 && b > 0 ? Size(a / b) : std::nullopt;
}
static Size divCeil(int64_t a, int64_t b) {
  return a >= 0 && b > 0 ? Size(llvm::divideCeilSigned(a, b)) : std::nullopt;
}
static Size modSize(int64_t a, int64_t b) {
  return a >= 0 && b > 0 ? Size(a % b) : std::nullopt;
}
static Size exp2Size(int64_t a, int64_t) {
  return a >= 0 && a < 63 ? Size(int64_t(1) << a) : std::nullopt;
}
static Size log2Floor(int64_t a, int64_t) {
  return a > 0 ? Size(llvm::Log2_64(a)) : std::nullopt;
}
static Size log2Ceil(int64_t a, int64_t) {
  return a > 0 ? Size(llvm::Log2_64_Ceil(a)) : std::nullopt;
}

/// What a tensor of one `i1` says; nothing if the run ends.
static std::optional<bool> isTrue(Frame &frame, const Datum &condition) {
  Machine &machine = frame.machine;
  if (!machine.steer(condition, "a branch condition") ||
      !expect(machine, condition.aggregate().elements.size() == 1,
              "a condition has one element"))
    return std::nullopt;
  const Datum &bit = condition.aggregate().elements[0];
  if (!machine.steer(bit, "a branch condition"))
    return std::nullopt;
  return bit.bits != 0;
}

/// Runs `graph` on `arguments`, and gives what it yields.
static std::optional<Data> runGraph(Frame &frame, Region &graph,
                                    ArrayRef<Datum> arguments) {
  const DecodedBlock &body = frame.code.body(graph);
  frame.assign(body.arguments, arguments);
  if (!frame.run(body))
    return std::nullopt;
  return llvm::map_to_vector<4>(body.yielded,
                                [&](Slot slot) { return frame[slot]; });
}

static Data valuesOf(Frame &frame, ValueRange operands) {
  return llvm::map_to_vector<4>(operands,
                                [&](Value operand) { return frame[operand]; });
}

static bool giveAll(Operation *op, Frame &frame, ArrayRef<Datum> tensors) {
  return llvm::all_of(op->getResults(), [&](OpResult result) {
    return give(frame, result, tensors[result.getResultNumber()]);
  });
}

static bool runIf(tosa::IfOp op, Frame &frame) {
  std::optional<bool> holds = isTrue(frame, frame[op.getCondition()]);
  if (!holds)
    return false;
  auto results = runGraph(frame, *holds ? op.getThenGraph() : op.getElseGraph(),
                          valuesOf(frame, op.getInputList()));
  return results && giveAll(op, frame, *results);
}

static bool runWhile(tosa::WhileOp op, Frame &frame) {
  std::optional<Data> carried = valuesOf(frame, op.getInputList());
  for (; carried; carried = runGraph(frame, op.getBodyGraph(), *carried)) {
    auto condition = runGraph(frame, op.getCondGraph(), *carried);
    if (!condition)
      return false;
    std::optional<bool> goesOn = isTrue(frame, condition->front());
    if (goesOn != true)
      return goesOn.has_value() && giveAll(op, frame, *carried);
  }
  return false;
}

static std::optional<uint64_t> setUpTosaVariable(tosa::VariableOp op,
                                                 Machine &machine) {
  return setUpVariable(machine, {op, tosa::getVariableType(op)},
                       op.getInitialValueAttr());
}

static std::optional<Variable> findVariable(Operation *user, Frame &frame,
                                            StringAttr name) {
  auto found =
      frame.machine.program.symbols.lookupNearestSymbolFrom<tosa::VariableOp>(
          user, name);
  if (!expect(frame.machine, found, "a variable is declared"))
    return std::nullopt;
  return Variable{found, tosa::getVariableType(found)};
}

static bool runVariableRead(tosa::VariableReadOp op, Frame &frame) {
  auto variable = findVariable(op, frame, op.getNameAttr());
  return variable &&
         frame.set(op.getOutput1(), readVariable(frame.machine, *variable));
}

static bool runVariableWrite(tosa::VariableWriteOp op, Frame &frame) {
  auto variable = findVariable(op, frame, op.getNameAttr());
  return variable &&
         writeVariable(frame.machine, *variable, frame[op.getInput1()]);
}

static void addShapeRows(Semantics &table) {
  using namespace tosa;
  addOperator(table, runConstShape, {.modelled = "values"});
  addOperator(table, runDim, {.modelled = "axis"}, Signs::Any);
  addOperator(table, runConcatShape);
  addOperator(table, runSliceShape);
  addOperator(table, runOnShapes<AddShapeOp, addSizes>);
  addOperator(table, runOnShapes<SubShapeOp, subSizes>);
  addOperator(table, runOnShapes<MulShapeOp, mulSizes>);
  addOperator(table, runOnShapes<MaxShapeOp, maxSize>);
  addOperator(table, runOnShapes<MinShapeOp, minSize>);
  addOperator(table, runOnShapes<DivFloorShapeOp, divFloor>);
  addOperator(table, runOnShapes<DivCeilShapeOp, divCeil>);
  addOperator(table, runOnShapes<ModShapeOp, modSize>);
  addOperator(table, runOnShapes<Exp2ShapeOp, exp2Size>);
  addOperator(table, runOnShapes<Log2FloorShapeOp, log2Floor>);
  addOperator(table, runOnShapes<Log2CeilShapeOp, log2Ceil>);
}

void addTosaSemantics(Semantics &table) {
  table.add(decodeConst, {.modelled = "values"});
  addShapeRows(table);
  table.add(runIf);
  table.add(runWhile);
  table.addGlobal(setUpTosaVariable,
                  {.modelled = "sym_name var_shape type initial_value"});
  addOperator(table, runVariableRead, {.modelled = "name"}, Signs::Any);
  addOperator(table, runVariableWrite, {.modelled = "name"}, Signs::Any);
}

} // namespace assay::dialects
