#include "assay/Dialect/TupleDialects.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

/// The result's type alone or, where the operands' differ, a function's.
static ParseResult parseTupleType(OpAsmParser &parser,
                                  SmallVectorImpl<Type> &elements,
                                  Type &result) {
  SMLoc place = parser.getCurrentLocation();
  if (parser.parseType(result))
    return failure();
  if (auto tuple = dyn_cast<TupleType>(result)) {
    llvm::append_range(elements, tuple.getTypes());
    return success();
  }
  auto function = dyn_cast<FunctionType>(result);
  if (!function || function.getNumResults() != 1)
    return parser.emitError(place, "expected a tuple type");
  llvm::append_range(elements, function.getInputs());
  result = function.getResult(0);
  return success();
}

static void printTupleType(OpAsmPrinter &printer, Operation *op,
                           TypeRange elements, Type result) {
  if (llvm::equal(cast<TupleType>(result).getTypes(), elements))
    printer << result;
  else
    printer.printFunctionalType(op);
}

/// StableHLO lets two types differ in what one of them leaves open, in their
/// encodings, and in the parameters of a quantization.
static bool areCompatible(Type one, Type other) {
  if (one == other)
    return true;
  if (isa<TupleType>(one) && isa<TupleType>(other))
    return llvm::equal(cast<TupleType>(one).getTypes(),
                       cast<TupleType>(other).getTypes(), areCompatible);
  if (isa<TensorType>(one) && isa<TensorType>(other))
    return succeeded(verifyCompatibleShape(one, other)) &&
           areCompatible(getElementTypeOrSelf(one),
                         getElementTypeOrSelf(other));
  auto first = dyn_cast<quant::QuantizedType>(one);
  auto second = dyn_cast<quant::QuantizedType>(other);
  return first && second && first.getStorageType() == second.getStorageType() &&
         first.getExpressedType() == second.getExpressedType();
}

static LogicalResult verifyMake(Operation *op) {
  auto tuple = cast<TupleType>(op->getResult(0).getType());
  if (!llvm::equal(tuple.getTypes(), op->getOperandTypes(), areCompatible))
    return op->emitOpError("has operands that do not make up ") << tuple;
  return success();
}

static LogicalResult verifyGet(Operation *op, uint32_t index) {
  auto tuple = cast<TupleType>(op->getOperand(0).getType());
  if (index >= tuple.size())
    return op->emitOpError("index ")
           << static_cast<int32_t>(index) << " is outside " << tuple;
  if (!areCompatible(tuple.getType(index), op->getResult(0).getType()))
    return op->emitOpError("must give the element's type, ")
           << tuple.getType(index);
  return success();
}

static Attribute parseOpaqueAttribute(const Dialect &dialect,
                                      DialectAsmParser &parser, Type type) {
  MLIRContext *context = dialect.getContext();
  return OpaqueAttr::get(StringAttr::get(context, dialect.getNamespace()),
                         parser.getFullSymbolSpec(),
                         type ? type : NoneType::get(context));
}

#include "assay/Dialect/MhloDialect.h.inc"
#include "assay/Dialect/StablehloDialect.h.inc"
#define GET_OP_CLASSES
#include "assay/Dialect/TupleOps.h.inc"

#include "assay/Dialect/MhloDialect.cpp.inc"
#include "assay/Dialect/StablehloDialect.cpp.inc"
#define GET_OP_CLASSES
#include "assay/Dialect/TupleOps.cpp.inc"

namespace assay {

void stablehlo::StablehloDialect::initialize() {
  addOperations<TupleOp, GetTupleElementOp>();
  allowUnknownOperations();
  allowUnknownTypes();
}

Attribute stablehlo::StablehloDialect::parseAttribute(DialectAsmParser &parser,
                                                      Type type) const {
  return parseOpaqueAttribute(*this, parser, type);
}

void mhlo::MhloDialect::initialize() {
  addOperations<TupleOp, GetTupleElementOp>();
  allowUnknownOperations();
  allowUnknownTypes();
}

Attribute mhlo::MhloDialect::parseAttribute(DialectAsmParser &parser,
                                            Type type) const {
  return parseOpaqueAttribute(*this, parser, type);
}

void registerTupleDialects(DialectRegistry &registry) {
  if (!registry.getDialectAllocator("stablehlo"))
    registry.insert<stablehlo::StablehloDialect>();
  if (!registry.getDialectAllocator("mhlo"))
    registry.insert<mhlo::MhloDialect>();
}

} // namespace assay
