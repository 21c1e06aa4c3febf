// `vector.print`, as calls of the runner library.

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "assay/Transforms/Lowering/Slices.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

/// The function that prints an `element`; empty if there is none.
static StringRef findPrinter(Type element) {
  if (element.isIndex())
    return "printU64";
  if (element.isInteger() && element.getIntOrFloatBitWidth() <= 64)
    return element.isUnsignedInteger() ? "printU64" : "printI64";
  if (element.isF64())
    return "printF64";
  if (element.isF32())
    return "printF32";
  if (element.isF16())
    return "printF16";
  return element.isBF16() ? "printBF16" : "";
}

/// A scalar or a row of `element`, in the type that its printer takes.
static Value makePrintable(Build &build, Value value, Type element) {
  OpBuilder &types = build.emitter.getBuilder();
  if (element.isF32() || element.isF64())
    return value;
  if (isa<FloatType>(element))
    return build.convert<LLVM::BitcastOp>(
        value, Build::withElement(value.getType(), types.getI16Type()));
  bool isSigned = element.isInteger() && !element.isUnsignedInteger() &&
                  !element.isInteger(1);
  return build.emitter.castInteger(
      value, Build::withElement(value.getType(), types.getI64Type()), isSigned);
}

static void printPunctuation(BodyLowering &body,
                             vector::PrintPunctuation punctuation) {
  using enum vector::PrintPunctuation;
  static constexpr std::pair<vector::PrintPunctuation, StringLiteral> names[] =
      {{Close, "printClose"},
       {Comma, "printComma"},
       {NewLine, "printNewline"},
       {Open, "printOpen"}};
  for (auto [known, name] : names)
    if (known == punctuation)
      body.emitter.callRuntime(name, {}, {});
}

/// Prints the array of `shape` whose first element is number `first`.
static void printNested(BodyLowering &body, ArrayRef<int64_t> shape,
                        IndexValue first,
                        function_ref<void(IndexValue)> printElement) {
  using enum vector::PrintPunctuation;
  LLVMEmitter &emitter = body.emitter;
  if (shape.empty())
    return printElement(first);
  int64_t stride = ShapedType::getNumElements(shape.drop_front());
  printPunctuation(body, Open);
  body.emitLoop(shape.front(), {}, [&](Value index, MutableArrayRef<Value>) {
    Value isLater = body.build.compare(LLVM::ICmpPredicate::ne, index,
                                       emitter.materialize(0));
    body.emitIf(isLater, [&] {
      printPunctuation(body, Comma);
      return Value();
    });
    printNested(body, shape.drop_front(),
                emitter.add(first, emitter.mul(index, stride)), printElement);
  });
  printPunctuation(body, Close);
}

/// By way of the stack, since only memory can be indexed in a loop.
static void printVector(BodyLowering &body, Value vector) {
  LLVMEmitter &emitter = body.emitter;
  auto type = cast<VectorType>(vector.getType());
  Rows rows = body.getRows(vector);
  for (Value &row : rows)
    row = makePrintable(body.build, row, type.getElementType());
  Type printed = getElementTypeOrSelf(rows.front());
  Value slot = emitter.allocateSlot(
      LLVM::LLVMArrayType::get(printed, type.getNumElements()));
  int64_t length = type.getNumElements() / std::ssize(rows), offset = 0;
  for (Value row : rows) {
    writeToArray(body, row, emitter.advance(slot, printed, {offset}));
    offset += length;
  }
  Position shape(type.getShape());
  if (shape.empty())
    shape.push_back(1);
  printNested(body, shape, 0, [&](IndexValue number) {
    Value element =
        body.build.load(printed, emitter.advance(slot, printed, number));
    emitter.callRuntime(findPrinter(type.getElementType()), {}, element);
  });
}

static void lowerPrint(BodyLowering &body, vector::PrintOp op) {
  if (StringAttr text = op.getStringLiteralAttr()) {
    body.emitter.callRuntime(
        "printString", {},
        body.symbols.createString("vector_print_str_", text));
    return;
  }
  Value source = op.getSource();
  if (source && isa<VectorType>(source.getType()))
    printVector(body, source);
  else if (source)
    body.emitter.callRuntime(
        findPrinter(source.getType()), {},
        makePrintable(body.build, body.getValue(source), source.getType()));
  printPunctuation(body, op.getPunctuation());
}

static bool isPrintable(Operation *op) {
  Value source = cast<vector::PrintOp>(op).getSource();
  return !source || (hasFixedVectors(op) &&
                     !findPrinter(getElementTypeOrSelf(source)).empty());
}

void addPrintRules(Rules &rules) {
  rules.addBranching<lowerPrint>(isPrintable);
}

} // namespace assay::lowering
