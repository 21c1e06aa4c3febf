#include "assay/Dialects/Common/Runtime.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/MathKernels.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace assay::dialects {
namespace {
struct LibraryCall {
  Machine &machine;
  FunctionOpInterface function;
  /// Without the prefix of a C interface.
  StringRef name;
  ArrayRef<Datum> arguments;
  Data &results;
  Operation *site;

  Type type(unsigned i) { return function.getArgumentTypes()[i]; }
  /// Whether the declaration has the shape that the built-in function needs.
  bool takes(size_t count, size_t resultCount) {
    return arguments.size() == count && function.getNumResults() == resultCount;
  }
};
} // namespace

static bool allocateHeap(LibraryCall &call, uint64_t alignment) {
  const Datum &size = call.arguments.back();
  notice(call.arguments.front());
  if (!call.machine.steer(size, "a size"))
    return false;
  auto address =
      call.machine.allocate(size.bits, alignment, Allocation::Heap, call.site);
  if (address)
    call.results.push_back(Datum::ofIndex(*address));
  return address.has_value();
}

static bool freeHeap(LibraryCall &call) {
  const Datum &pointer = call.arguments[0];
  return call.machine.steer(pointer, "an address") &&
         (!pointer.bits || call.machine.free(pointer.bits, call.site));
}

/// The memref whose unranked descriptor is at `pointer`.
static std::optional<Datum> loadUnranked(Machine &machine, const Datum &pointer,
                                         unsigned indexWidth) {
  Data fields(2);
  Format rank{Format::Scalar, {indexWidth}, indexWidth / 8};
  if (!machine.steer(pointer, "an address") ||
      !machine.load(pointer.bits, rank, fields[0]) ||
      !machine.load(pointer.bits + 8, Format(), fields[1]))
    return std::nullopt;
  return fromDescriptor(machine, fields, false, indexWidth);
}

static bool isUsable(Machine &machine, const std::optional<Datum> &memref) {
  return memref && machine.steer(*memref, "a memref");
}

static bool memrefCopy(LibraryCall &call) {
  Machine &machine = call.machine;
  unsigned width = ScalarType::of(call.type(0)).width;
  notice(call.arguments[0]);
  auto from = loadUnranked(machine, call.arguments[1], width);
  auto to = loadUnranked(machine, call.arguments[2], width);
  return isUsable(machine, from) && isUsable(machine, to) &&
         copyBuffer(machine, to->view(), from->view(), call.arguments[0].bits);
}

static bool printString(Machine &machine, const Datum &pointer) {
  notice(pointer);
  std::string text;
  Format byte{Format::Scalar, {8}, 1};
  for (Datum next; machine.load(pointer.bits + text.size(), byte, next);) {
    notice(next);
    if (!next.bits) {
      machine.trace.print(text);
      return true;
    }
    text += static_cast<char>(next.bits);
  }
  return false;
}

/// Prints an element of a memref as C++ does: an `i8` as a character, and an
/// `index` without a sign.
static void printElement(Trace &trace, const Datum &value, Type element) {
  ScalarType type = ScalarType::of(element);
  if (!element.isInteger(8))
    return trace.print(value, type, !element.isIndex());
  trace.decorate(std::string(1, static_cast<char>(value.bits)));
  trace.record(value, type);
}

/// Prints `elements` nested as the runner's `printMemref` does.
static void printNested(Trace &trace, ArrayRef<int64_t> shape, size_t dim,
                        ArrayRef<Datum> &elements, Type element) {
  if (dim == shape.size())
    return printElement(trace, elements.consume_front(), element);
  trace.print("[");
  for (int64_t i = 0; i < shape[dim]; ++i) {
    if (i > 0) {
      trace.print(", ");
      trace.decorate(dim + 1 == shape.size() ? "" : "\n");
      trace.decorate(std::string(dim + 1, ' '));
    }
    printNested(trace, shape, dim + 1, elements, element);
  }
  trace.print("]");
}

/// The memref that a printer was given, in any calling convention.
static std::optional<Datum> printedMemRef(LibraryCall &call) {
  if (isa<BaseMemRefType>(call.type(0)))
    return call.arguments[0];
  if (call.arguments.size() == 1)
    return loadUnranked(call.machine, call.arguments[0], 64);
  return fromDescriptor(call.machine, call.arguments, false,
                        ScalarType::of(call.type(0)).width);
}

static bool printMemRef(LibraryCall &call, Type element) {
  Machine &machine = call.machine;
  View view;
  std::optional<Datum> contents = call.arguments[0];
  if (isa<TensorType>(call.type(0))) {
    if (!machine.steer(*contents, "a tensor"))
      return false;
    view.sizes = contents->aggregate().shape;
    view.strides = rowMajorStrides(view.sizes);
  } else {
    auto memref = printedMemRef(call);
    if (!isUsable(machine, memref))
      return false;
    const View &given = memref->view();
    std::tie(view.aligned, view.offset, view.sizes, view.strides) =
        std::tie(given.aligned, given.offset, given.sizes, given.strides);
    contents = readBuffer(machine, given, machine.program.formats[element]);
    if (!contents)
      return false;
  }
  // An empty memref prints brackets for the dimensions before the empty one.
  ArrayRef<int64_t> printed =
      ArrayRef(view.sizes).take_while([](int64_t size) { return size != 0; });
  if (!machine.spend(elementCount(printed).value_or(INT64_MAX)))
    return false;
  Trace &trace = machine.trace;
  trace.decorate("Unranked Memref base@ = 0x" +
                 llvm::utohexstr(view.aligned, true) +
                 " rank = " + std::to_string(view.sizes.size()) +
                 " offset = " + std::to_string(view.offset) + " ");
  trace.print("sizes = " + formatIndices(view.sizes));
  trace.decorate(" strides = " + formatIndices(view.strides));
  trace.print(" data = \n");
  ArrayRef<Datum> elements = contents->aggregate().elements;
  Shape shape = view.sizes.empty() ? Shape{1} : view.sizes;
  printNested(trace, shape, 0, elements, element);
  trace.print("\n");
  return true;
}

/// The type that a printer's name ends in, or null.
static Type typeNamed(StringRef suffix, MLIRContext *context) {
  Builder builder(context);
  unsigned width = 0;
  if (suffix == "Ind")
    return builder.getIndexType();
  if ((suffix.consume_front("I") || suffix.consume_front("U")) &&
      !suffix.getAsInteger(10, width) && width >= 8 && width <= 64)
    return builder.getIntegerType(width);
  return llvm::StringSwitch<Type>(suffix)
      .Case("F16", builder.getF16Type())
      .Case("BF16", builder.getBF16Type())
      .Case("F32", builder.getF32Type())
      .Case("F64", builder.getF64Type())
      .Default(nullptr);
}

static std::optional<bool> callPrinter(LibraryCall &call, StringRef what) {
  MLIRContext *context = call.function.getContext();
  Trace &trace = call.machine.trace;
  StringRef text = llvm::StringSwitch<StringRef>(what)
                       .Case("Open", "( ")
                       .Case("Close", " )")
                       .Case("Comma", ", ")
                       .Case("Newline", "\n")
                       .Default("");
  if (!text.empty() && call.takes(0, 0)) {
    trace.print(text);
    return true;
  }
  if (what == "String" && call.takes(1, 0))
    return printString(call.machine, call.arguments[0]);
  if (what.consume_front("Memref")) {
    Type element = typeNamed(what, context);
    bool isDescriptor = call.takes(2, 0) && isa<IntegerType>(call.type(0));
    if (element && (call.takes(1, 0) || isDescriptor))
      return printMemRef(call, element);
  } else if (Type type = typeNamed(what, context);
             type && call.takes(1, 0) && call.type(0).isIntOrIndexOrFloat()) {
    trace.print(call.arguments[0], ScalarType::of(type), what[0] != 'U');
    return true;
  }
  return std::nullopt;
}

/// The functions of libm on `double`, with their numbers of arguments.
static constexpr std::tuple<const char *, Kernel, size_t> libm[] = {
    {"fabs", kernels::absf, 1},
    {"ceil", kernels::ceil, 1},
    {"floor", kernels::floor, 1},
    {"round", kernels::round, 1},
    {"roundeven", kernels::roundeven, 1},
    {"trunc", kernels::trunc, 1},
    {"sqrt", kernels::sqrt, 1},
    {"cbrt", kernels::cbrt, 1},
    {"exp", kernels::exp, 1},
    {"log", kernels::log, 1},
    {"log2", kernels::log2, 1},
    {"log10", kernels::log10, 1},
    {"asin", kernels::asin, 1},
    {"atan", kernels::atan, 1},
    {"cosh", kernels::cosh, 1},
    {"acos", kernels::acos, 1},
    {"sinh", kernels::sinh, 1},
    {"tanh", kernels::tanh, 1},
    {"asinh", kernels::asinh, 1},
    {"acosh", kernels::acosh, 1},
    {"atanh", kernels::atanh, 1},
    {"erf", kernels::erf, 1},
    {"erfc", kernels::erfc, 1},
    {"rsqrt", kernels::rsqrt, 1},
    {"exp2", kernels::exp2, 1},
    {"expm1", kernels::expm1, 1},
    {"log1p", kernels::log1p, 1},
    {"sin", kernels::sin, 1},
    {"cos", kernels::cos, 1},
    {"tan", kernels::tan, 1},
    {"pow", kernels::powf, 2},
    {"fmod", kernels::remf, 2},
    {"fmax", kernels::maxnumf, 2},
    {"fmin", kernels::minnumf, 2},
    {"atan2", kernels::atan2, 2},
    {"copysign", kernels::copysign, 2},
    {"fma", kernels::fma, 3}};

static std::optional<bool> callLibm(LibraryCall &call) {
  size_t count = call.arguments.size();
  if (count == 0 || count > 3 || !call.takes(count, 1))
    return std::nullopt;
  Type type = call.function.getResultTypes()[0];
  StringRef name = call.name;
  if (llvm::count(call.function.getArgumentTypes(), type) != ptrdiff_t(count) ||
      !(type.isF64() || (type.isF32() && name.consume_back("f"))))
    return std::nullopt;
  for (auto [known, kernel, arity] : libm)
    if (name == known && arity == count) {
      call.results.push_back(applyKernel(call.machine, kernel,
                                         ScalarType::of(type), call.arguments));
      return true;
    }
  return std::nullopt;
}

static std::optional<bool> callLibc(LibraryCall &call) {
  if (call.name == "malloc" && call.takes(1, 1))
    return allocateHeap(call, 16);
  if (call.name == "aligned_alloc" && call.takes(2, 1))
    return allocateHeap(call, call.arguments[0].bits);
  if (call.name == "free" && call.takes(1, 0))
    return freeHeap(call);
  if (call.name == "memrefCopy" && call.takes(3, 0))
    return memrefCopy(call);
  if (call.name == "puts" && call.takes(1, 0))
    return true; // The message of a failed assertion, which `abort` follows.
  if (call.name == "abort" && call.takes(0, 0))
    return call.machine.stop(Fault::Aborted, "abort was called");
  if (call.name == "rtclock" && call.takes(0, 1)) {
    call.results.emplace_back(); // Time stands still, so that runs repeat.
    return true;
  }
  return std::nullopt;
}

std::optional<bool> callRuntime(Machine &machine, FunctionOpInterface function,
                                ArrayRef<Datum> arguments, Data &results,
                                Operation *site) {
  StringRef name = function.getName();
  name.consume_front("_mlir_ciface_");
  if (name.consume_front("_mlir_memref_to_llvm_") && name == "alloc")
    name = "malloc";
  LibraryCall call{machine, function, name, arguments, results, site};
  if (name.consume_front("print"))
    return callPrinter(call, name);
  auto isScalar = [&](Type type) {
    return machine.program.formats[type].kind == Format::Scalar;
  };
  if (!llvm::all_of(function.getArgumentTypes(), isScalar) ||
      !llvm::all_of(function.getResultTypes(), isScalar))
    return std::nullopt;
  if (auto done = callLibc(call))
    return done;
  return callLibm(call);
}

} // namespace assay::dialects
