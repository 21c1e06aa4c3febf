#include "assay/Dialect/TupleDialects.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

static ParseResult parseTupleType(OpAsmParser &parser,
                                  SmallVectorImpl<Type> &elements,
                                  Type &result) {
  TupleType tuple;
  if (parser.parseType(tuple))
    return failure();
  llvm::append_range(elements, tuple.getTypes());
  result = tuple;
  return success();
}

static void printTupleType(OpAsmPrinter &printer, Operation *, TypeRange,
                           Type result) {
  printer << result;
}

static LogicalResult verifyMake(Operation *op) {
  auto tuple = cast<TupleType>(op->getResult(0).getType());
  if (!llvm::equal(tuple.getTypes(), op->getOperandTypes()))
    return op->emitOpError("has operands that do not make up ") << tuple;
  return success();
}

static LogicalResult verifyGet(Operation *op, uint32_t index) {
  auto tuple = cast<TupleType>(op->getOperand(0).getType());
  if (index >= tuple.size())
    return op->emitOpError("index ")
           << static_cast<int32_t>(index) << " is outside " << tuple;
  if (tuple.getType(index) != op->getResult(0).getType())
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
