#include "assay/Export/Close.h"

#include "assay/Check/Inputs.h"
#include "assay/Check/Side.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Machine.h"
#include "assay/Support/Files.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace assay {
namespace {
/// Writes ops that make and print values. What it gets wrong for an unusual
/// type is left to the verifier.
class Closer {
public:
  Closer(Program &program, ModuleOp module, Questions questions)
      : program(program), questions(std::move(questions)), module(module),
        symbols(module), builder(module.getContext()) {}

  llvm::Error stub(func::FuncOp function, unsigned answers);
  llvm::Error addMain(func::FuncOp entry, ArrayRef<TypedAttr> inputs);

private:
  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(builder, builder.getUnknownLoc(),
                      std::forward<Args>(args)...);
  }
  Value index(int64_t value) { return make<arith::ConstantIndexOp>(value); }
  void say(const Twine &line) {
    make<vector::PrintOp>(StringRef((line + "\n").str()));
  }

  Value global(StringRef name, ElementsAttr contents, bool isConstant);
  Value allocate(ArrayRef<int64_t> shape, BaseMemRefType type);
  Value buffer(ElementsAttr contents, BaseMemRefType type);
  Value constant(TypedAttr value, Type type);
  SmallVector<Value> answer(func::FuncOp function, unsigned ordinal);
  void printFloat(Value value);
  void printRanked(Value value);
  void printUnranked(Value value);
  void print(Value value);

  Program &program;
  /// What the check has asked each external function.
  Questions questions;
  ModuleOp module;
  SymbolTable symbols;
  OpBuilder builder;
};
} // namespace

Value Closer::global(StringRef name, ElementsAttr contents, bool isConstant) {
  auto type = MemRefType::get(contents.getShapedType().getShape(),
                              contents.getElementType());
  OpBuilder detached(module.getContext());
  StringAttr unique = symbols.insert(
      memref::GlobalOp::create(detached, builder.getUnknownLoc(), name,
                               builder.getStringAttr("private"), type, contents,
                               isConstant, IntegerAttr()),
      module.getBody()->begin());
  return make<memref::GetGlobalOp>(type, unique.getValue());
}

/// A buffer of `shape` that can be cast to `type`.
Value Closer::allocate(ArrayRef<int64_t> shape, BaseMemRefType type) {
  auto with = [&](ArrayRef<int64_t> sizes, MemRefLayoutAttrInterface layout) {
    return MemRefType::get(sizes, type.getElementType(), layout,
                           type.getMemorySpace());
  };
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked || memref::CastOp::areCastCompatible(with(shape, {}), ranked))
    return make<memref::AllocOp>(with(shape, {}));

  // Upstream lowers no allocation that has strides, so view a flat one.
  Machine machine(program);
  auto view =
      allocateAnyBuffer(machine, type, shape, Allocation::Heap, nullptr);
  if (!view || !ranked.isStrided())
    return make<memref::AllocOp>(with(shape, ranked.getLayout()));
  int64_t footprint = view->offset + 1;
  for (auto [size, stride] : llvm::zip(shape, view->strides))
    footprint += std::max<int64_t>(0, (size - 1) * stride);
  return make<memref::ReinterpretCastOp>(
      with(shape, StridedLayoutAttr::get(type.getContext(), view->offset,
                                         view->strides)),
      make<memref::AllocOp>(with(footprint, {})), view->offset, shape,
      ArrayRef(view->strides));
}

Value Closer::buffer(ElementsAttr contents, BaseMemRefType type) {
  Value fresh = allocate(contents.getShapedType().getShape(), type);
  if (!contents.empty())
    make<memref::CopyOp>(global("input", contents, true), fresh);
  return fresh.getType() == type ? fresh : make<memref::CastOp>(type, fresh);
}

Value Closer::constant(TypedAttr value, Type type) {
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    return buffer(cast<ElementsAttr>(value), memref);
  if (isa<ComplexType>(type))
    return make<complex::ConstantOp>(
        type, cast<DenseElementsAttr>(value).getSplatValue<ArrayAttr>());
  Value made = make<arith::ConstantOp>(value);
  if (made.getType() == type)
    return made;
  return make<tensor::CastOp>(type, made)->getResult(0);
}

/// The value and then its bits, which the printed digits do not determine. All
/// NaNs print alike, as their payloads are open.
void Closer::printFloat(Value value) {
  auto real = cast<FloatType>(getElementTypeOrSelf(value));
  Type bits = builder.getIntegerType(real.getWidth());
  TypedAttr nan =
      FloatAttr::get(real, APFloat::getQNaN(real.getFloatSemantics()));
  if (auto vector = dyn_cast<VectorType>(value.getType())) {
    bits = vector.clone(bits);
    nan = DenseElementsAttr::get(vector, Attribute(nan));
  }
  Value isNaN = make<arith::CmpFOp>(arith::CmpFPredicate::UNO, value, value);
  value = make<arith::SelectOp>(isNaN, make<arith::ConstantOp>(nan), value);
  make<vector::PrintOp>(value, vector::PrintPunctuation::Comma);
  make<vector::PrintOp>(make<arith::BitcastOp>(bits, value).getResult());
}

/// The dynamic sizes, and then the elements in row-major order.
void Closer::printRanked(Value value) {
  OpBuilder::InsertionGuard guard(builder);
  auto type = cast<ShapedType>(value.getType());
  bool isTensor = isa<TensorType>(type);
  SmallVector<Value> sizes, indices;
  for (auto [i, size] : llvm::enumerate(type.getShape())) {
    if (ShapedType::isStatic(size))
      sizes.push_back(index(size));
    else
      print(sizes.emplace_back(isTensor
                                   ? Value(make<tensor::DimOp>(value, i))
                                   : Value(make<memref::DimOp>(value, i))));
  }
  for (Value size : sizes) {
    Value zero = index(0), one = index(1);
    auto loop = make<scf::ForOp>(zero, size, one);
    indices.push_back(loop.getInductionVar());
    builder.setInsertionPointToStart(loop.getBody());
  }
  print(isTensor ? Value(make<tensor::ExtractOp>(value, indices))
                 : Value(make<memref::LoadOp>(value, indices)));
}

void Closer::printUnranked(Value value) {
  constexpr int64_t highestRank = 4;
  auto type = cast<ShapedType>(value.getType());
  bool isTensor = isa<TensorType>(type);
  Value rank = isTensor ? Value(make<tensor::RankOp>(value))
                        : Value(make<memref::RankOp>(value));
  print(rank);
  for (int64_t tried = 0; tried <= highestRank; ++tried) {
    OpBuilder::InsertionGuard guard(builder);
    Value fits =
        make<arith::CmpIOp>(arith::CmpIPredicate::eq, rank, index(tried));
    builder.setInsertionPointToStart(make<scf::IfOp>(fits, false).thenBlock());
    Shape open(tried, ShapedType::kDynamic);
    if (isTensor) {
      printRanked(make<tensor::CastOp>(type.clone(open), value));
      continue;
    }
    auto layout =
        StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic, open);
    printRanked(make<memref::CastOp>(
        MemRefType::get(open, type.getElementType(), layout,
                        cast<BaseMemRefType>(type).getMemorySpace()),
        value));
  }
}

void Closer::print(Value value) {
  // The shape of an input is known, whatever it was cast to.
  if (auto input = value.getDefiningOp<memref::CastOp>())
    value = input.getSource();
  Type type = value.getType();
  if (!isObservable(type))
    return;
  if (isShaped(type)) {
    cast<ShapedType>(type).hasRank() ? printRanked(value)
                                     : printUnranked(value);
  } else if (isa<ComplexType>(type)) {
    print(make<complex::ReOp>(value));
    print(make<complex::ImOp>(value));
  } else if (isa<FloatType>(getElementTypeOrSelf(type))) {
    printFloat(value);
  } else {
    make<vector::PrintOp>(value);
  }
}

/// The results of one call; too few if one has no form as a constant.
SmallVector<Value> Closer::answer(func::FuncOp function, unsigned ordinal) {
  Machine machine(program);
  const std::vector<Question> &asked = questions[function.getName()];
  Question question = ordinal < asked.size() ? asked[ordinal] : Question();
  SmallVector<Value> results;
  for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
    if (auto leaf = drawAnswer(machine, function.getName(), question, type, i))
      if (TypedAttr value = toAttribute(*leaf, type))
        results.push_back(constant(value, type));
  return results;
}

llvm::Error Closer::stub(func::FuncOp function, unsigned answers) {
  // No pass may change the signature of a declaration, nor so of its stub.
  function.setPublic();
  builder.setInsertionPointToStart(function.addEntryBlock());
  say("call @" + function.getName());
  for (Value argument : function.getArguments())
    print(argument);

  Value ordinal;
  if (answers > 1 && function.getNumResults() > 0) {
    auto type = RankedTensorType::get({}, builder.getIndexType());
    Value calls =
        global("calls", cast<ElementsAttr>(builder.getZeroAttr(type)), false);
    ordinal = make<memref::LoadOp>(calls, ValueRange());
    make<memref::StoreOp>(make<arith::AddIOp>(ordinal, index(1)), calls,
                          ValueRange());
  }
  SmallVector<Value> results = answer(function, 0);
  if (results.size() != function.getNumResults())
    return makeError("a result of the external function @" +
                     function.getName() + " has no form as a constant");
  for (unsigned call = 1; ordinal && call < answers; ++call) {
    Value isNow =
        make<arith::CmpIOp>(arith::CmpIPredicate::eq, ordinal, index(call));
    SmallVector<Value> later = answer(function, call);
    for (auto [result, value] : llvm::zip(results, later))
      result = make<arith::SelectOp>(isNow, value, result);
  }
  make<func::ReturnOp>(results);
  return llvm::Error::success();
}

llvm::Error Closer::addMain(func::FuncOp entry, ArrayRef<TypedAttr> inputs) {
  if (Operation *old = symbols.lookup("main")) {
    std::string name = "original_main";
    while (symbols.lookup(name))
      name += '_';
    if (failed(symbols.rename(old, name)))
      return makeError("@main cannot be renamed");
  }
  builder.setInsertionPointToEnd(module.getBody());
  auto main = make<func::FuncOp>("main", builder.getFunctionType({}, {}));
  builder.setInsertionPointToStart(main.addEntryBlock());
  say("begin");
  SmallVector<Value> arguments;
  for (auto [input, type] : llvm::zip(inputs, entry.getArgumentTypes()))
    arguments.push_back(constant(input, type));
  for (OpResult result : make<func::CallOp>(entry, arguments).getResults()) {
    say("result " + Twine(result.getResultNumber()));
    print(result);
  }
  for (auto [i, argument] : llvm::enumerate(arguments)) {
    if (!isa<BaseMemRefType>(argument.getType()))
      continue;
    say("argument " + Twine(i));
    print(argument);
  }
  for (auto variable : module.getOps<memref::GlobalOp>()) {
    if (!variable.isPublic() || variable.getConstant())
      continue;
    say("@" + variable.getName());
    print(make<memref::GetGlobalOp>(variable.getType(), variable.getName()));
  }
  say("end");
  make<func::ReturnOp>();
  return llvm::Error::success();
}

/// Whether C or the runner libraries define `function`.
static bool isBuiltIn(Program &program, FunctionOpInterface function) {
  Machine machine(program);
  Data arguments, results;
  for (Type type : function.getArgumentTypes())
    arguments.push_back(machine.poisonOf(type));
  return machine.callLibrary(function, arguments, results, function)
      .has_value();
}

static llvm::Expected<SmallVector<TypedAttr>> readInputs(func::FuncOp entry,
                                                         StringRef text) {
  auto stored = dyn_cast_if_present<ArrayAttr>(
      parseAttribute(text.empty() ? "[]" : text, entry.getContext()));
  if (!stored || stored.size() != entry.getNumArguments() ||
      !llvm::all_of(stored, llvm::IsaPred<TypedAttr>) ||
      llvm::any_of(entry.getArgumentTypes(), llvm::IsaPred<TupleType>))
    return makeError("the inputs are too large, or have no form as constants");
  return llvm::to_vector(stored.getAsRange<TypedAttr>());
}

static Questions questionsOf(const Semantics &semantics, func::FuncOp entry,
                             StringRef text) {
  RefinementOptions options;
  auto module = entry->getParentOfType<ModuleOp>();
  Side side(semantics, module, module, options);
  Machine machine(side.program);
  std::string problem;
  const Bridge *bridge = side.bridgeTo(entry, entry, problem);
  auto inputs = parseInputs(machine, entry, text.empty() ? "[]" : text);
  if (!bridge || !inputs)
    return {};
  return side.observe(*bridge, {*inputs, options.fuel}).questions;
}

llvm::Error closeModule(const Semantics &semantics, ModuleOp module,
                        const Outcome &outcome, unsigned answers) {
  MLIRContext *context = module.getContext();
  context->loadDialect<arith::ArithDialect, complex::ComplexDialect,
                       memref::MemRefDialect, scf::SCFDialect,
                       tensor::TensorDialect, vector::VectorDialect>();
  std::string problem;
  ScopedDiagnosticHandler handler(
      context, [&](Diagnostic &diagnostic) { problem = diagnostic.str(); });
  auto entry = module.lookupSymbol<func::FuncOp>(outcome.entry);
  if (!entry)
    return makeError("the entry point is not a func.func of the top module");
  auto inputs = readInputs(entry, outcome.inputs);
  if (!inputs)
    return inputs.takeError();

  Program program(semantics);
  SmallVector<FunctionOpInterface> externals;
  module.walk([&](FunctionOpInterface function) {
    if (function.isExternal() && !isBuiltIn(program, function))
      externals.push_back(function);
  });
  Closer closer(program, module, questionsOf(semantics, entry, outcome.inputs));
  for (FunctionOpInterface external : externals) {
    auto function = dyn_cast<func::FuncOp>(external.getOperation());
    if (!function || function->getParentOp() != module)
      return makeError("the external function @" + external.getName() +
                       " is not a func.func of the top module");
    if (auto error = closer.stub(function, answers))
      return error;
  }
  if (auto error = closer.addMain(entry, *inputs))
    return error;
  return failed(verify(module))
             ? makeError("no valid main can be written: " + problem)
             : llvm::Error::success();
}

} // namespace assay
