#include "assay/Execute/Model/GivenInputs.h"

#include "assay/Check/Leaves.h"
#include "assay/Execute/Model/Npy.h"
#include "assay/Support/Files.h"
#include "assay/Support/Limits.h"
#include "assay/Support/Source.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

/// Null, and perhaps `problem`, if `text` is none. `type` is that of one that
/// names none.
static Attribute parseQuietly(StringRef text, MLIRContext *context,
                              Type type = {}, std::string *problem = nullptr) {
  ScopedDiagnosticHandler quiet(context, [&](Diagnostic &diagnostic) {
    if (problem && problem->empty())
      *problem = abbreviate(diagnostic.str(), 200);
  });
  if (llvm::errorToBool(checkLimits(text, "", 1, Limits())))
    return nullptr;
  return parseAttribute(text, context, type);
}

static llvm::Expected<Array> readNpyFile(StringRef path, Type type) {
  auto bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  auto array = parseNpy(*bytes, type);
  if (!array)
    return makeError(path + ": " + llvm::toString(array.takeError()));
  return array;
}

static std::optional<uint64_t> parseScalar(StringRef word, ScalarType type) {
  if (type.semantics) {
    APFloat value(*type.semantics);
    if (llvm::errorToBool(
            value.convertFromString(word, APFloat::rmNearestTiesToEven)
                .takeError()))
      return std::nullopt;
    return value.bitcastToAPInt().getZExtValue();
  }
  if (type.width == 1 && (word == "true" || word == "false"))
    return word == "true";
  unsigned radix = word.contains("0x") ? 0 : 10;
  if (uint64_t value = 0;
      !word.getAsInteger(radix, value) && llvm::isUIntN(type.width, value))
    return value;
  if (int64_t value = 0;
      !word.getAsInteger(radix, value) && llvm::isIntN(type.width, value))
    return value;
  return std::nullopt;
}

static llvm::Error checkSize(ArrayRef<int64_t> shape, Type element,
                             uint64_t mostBytes) {
  uint64_t count = elementCount(shape).value_or(INT64_MAX);
  if (count > mostBytes / Array(element, {}).stride)
    return makeError("it is larger than --max-memory-bytes");
  return llvm::Error::success();
}

/// `2x3xf32=1`, or with a number for each element.
static llvm::Expected<Array>
parseShorthand(StringRef text, MLIRContext *context, uint64_t mostBytes) {
  auto [name, numbers] = text.split('=');
  auto attribute = dyn_cast_if_present<TypeAttr>(
      parseQuietly(("tensor<" + name + ">").str(), context));
  auto type = attribute ? ArrayType::of(attribute.getValue()) : std::nullopt;
  if (!type || !type->outer || ShapedType::isDynamicShape(*type->outer))
    return makeError("'" + abbreviate(name, 80) +
                     "' is no shape and type, such as 2x3xf32");
  if (auto error = checkSize(*type->outer, type->element, mostBytes))
    return error;
  Array array = type->make(*type->outer);
  SmallVector<StringRef> words;
  llvm::SplitString(numbers, words, " \t\n,[]");
  if (words.size() != 1 && words.size() != array.size())
    return makeError(llvm::formatv("it has {0} numbers for {1} elements",
                                   words.size(), array.size()));
  SmallVector<uint64_t> values;
  for (StringRef word : words) {
    std::optional<uint64_t> value = parseScalar(word, array.scalar);
    if (!value)
      return makeError("'" + abbreviate(word, 40) + "' is no " +
                       llvm::to_string(array.element));
    values.push_back(*value);
  }
  for (size_t position = 0; position < array.size(); ++position)
    array.setBits(position, values[position % values.size()]);
  return array;
}

/// An attribute, which takes the argument's type if it names none.
static llvm::Expected<Array> parseConstant(StringRef text, Type type,
                                           uint64_t mostBytes) {
  if (Array scalar(ArrayType::of(type)->element, {}); scalar.element == type)
    if (std::optional<uint64_t> value = parseScalar(text, scalar.scalar)) {
      scalar.setBits(0, *value);
      return scalar;
    }
  if (auto buffer = dyn_cast<MemRefType>(type))
    type = RankedTensorType::get(buffer.getShape(), buffer.getElementType());
  std::string problem;
  Attribute parsed = parseQuietly(text, type.getContext(),
                                  text.contains(':') ? Type() : type, &problem);
  if (auto dense = dyn_cast_if_present<DenseElementsAttr>(parsed))
    if (auto error = checkSize(dense.getType().getShape(),
                               ArrayType::of(type)->element, mostBytes))
      return error;
  if (std::optional<Array> array = arrayOf(parsed))
    return std::move(*array);
  return makeError("'" + abbreviate(text, 60) +
                   "' is not @file.npy, 2x3xf32=1 or an attribute of numbers" +
                   (problem.empty() ? "" : ": " + problem));
}

static llvm::Expected<Array> readInput(StringRef text, Type type,
                                       uint64_t mostBytes) {
  std::optional<ArrayType> wanted = ArrayType::of(type);
  if (!wanted)
    return makeError("no value of that type can be given");
  auto read = [&] {
    if (text.consume_front("@"))
      return readNpyFile(text, type);
    if (text.contains('='))
      return parseShorthand(text, type.getContext(), mostBytes);
    return parseConstant(text.trim(), type, mostBytes);
  };
  auto array = read();
  if (array &&
      (array->element != wanted->element || !wanted->admitsShape(array->shape)))
    return makeError("it is given " + array->typeName());
  return array;
}

llvm::Expected<Arrays> readGivenInputs(ArrayRef<std::string> values,
                                       FunctionOpInterface entry,
                                       uint64_t mostBytes) {
  Types types = leavesOf(entry.getArgumentTypes());
  auto nameOf = [&](size_t position) -> std::string {
    return llvm::formatv("argument {0} of @{1}, a {2}", position,
                         entry.getName(), types[position]);
  };
  if (values.size() < types.size())
    return makeError(llvm::formatv("there is no --input for {0}; it takes {1}",
                                   nameOf(values.size()), types.size()));
  if (values.size() > types.size())
    return makeError(llvm::formatv(
        "there is no argument {0} of @{1} for --input {2}; it takes {0}",
        types.size(), entry.getName(), abbreviate(values[types.size()], 60)));
  Arrays inputs(types.size());
  for (auto [position, value, type] : llvm::enumerate(values, types))
    if (auto error =
            readInput(value, type, mostBytes).moveInto(inputs[position]))
      return makeError(nameOf(position) + ": " +
                       llvm::toString(std::move(error)));
  return inputs;
}

std::string printArrays(const Arrays &inputs, FunctionOpInterface entry) {
  SmallVector<Attribute> attributes;
  for (auto [input, type] :
       llvm::zip(inputs, leavesOf(entry.getArgumentTypes())))
    if (!attributes.emplace_back(attributeOf(input, type)))
      return "";
  return llvm::to_string(ArrayAttr::get(entry.getContext(), attributes));
}

std::optional<Arrays> parseArrays(StringRef text, FunctionOpInterface entry) {
  auto stored =
      dyn_cast_if_present<ArrayAttr>(parseQuietly(text, entry.getContext()));
  Types types = leavesOf(entry.getArgumentTypes());
  if (!stored || stored.size() != types.size())
    return std::nullopt;
  Arrays inputs;
  for (auto [attribute, type] : llvm::zip(stored, types)) {
    std::optional<ArrayType> wanted = ArrayType::of(type);
    std::optional<Array> array = arrayOf(attribute);
    if (!wanted || !array || array->element != wanted->element ||
        !wanted->admitsShape(array->shape))
      return std::nullopt;
    inputs.push_back(std::move(*array));
  }
  return inputs;
}

/// `inputs`, each as `replace` leaves it. What is no array stays as it is.
static llvm::Expected<std::string>
replaceInputs(StringRef inputs,
              function_ref<llvm::Error(Attribute &)> replace) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  auto all = dyn_cast_if_present<ArrayAttr>(parseQuietly(inputs, &context));
  if (!all)
    return inputs.str();
  SmallVector<Attribute> replaced(all.getValue());
  for (Attribute &input : replaced)
    if (auto error = replace(input))
      return error;
  return llvm::to_string(ArrayAttr::get(&context, replaced));
}

std::string InputFiles::pathOf(StringRef name) const {
  SmallString<128> folder = llvm::sys::path::parent_path(finding), path = name;
  (void)llvm::sys::fs::make_absolute(folder);
  llvm::sys::path::make_absolute(folder, path);
  return std::string(path);
}

llvm::Expected<std::string> InputFiles::store(StringRef inputs,
                                              bool isRelative) {
  current.clear();
  if (inputs.size() < mostInlineScalars)
    return inputs.str();
  return replaceInputs(inputs, [&](Attribute &input) -> llvm::Error {
    auto dense = dyn_cast<DenseElementsAttr>(input);
    bool isLarge =
        dense && !dense.isSplat() && dense.size() > int64_t(mostInlineScalars);
    std::optional<Array> array = isLarge ? arrayOf(dense) : std::nullopt;
    if (!array)
      return llvm::Error::success();
    std::string bytes = printNpy(*array, dense.getType());
    // Named by its contents, so that a finding never has another's inputs.
    std::string name =
        llvm::formatv("{0}.{1:x-8}.npy", llvm::sys::path::stem(finding),
                      llvm::xxh3_64bits(bytes) >> 32);
    std::string path = pathOf(name);
    input = StringAttr::get(isRelative ? name : path, dense.getType());
    current.push_back(path);
    if (!llvm::sys::fs::exists(path))
      written.push_back(path);
    return writeFileAtomically(path, bytes);
  });
}

void InputFiles::removeOutdated() {
  std::erase_if(written, [&](const std::string &path) {
    return !llvm::is_contained(current, path) && !llvm::sys::fs::remove(path);
  });
}

llvm::Expected<std::string> InputFiles::load(StringRef inputs) const {
  if (!inputs.contains(".npy\""))
    return inputs.str();
  auto loaded = replaceInputs(inputs, [&](Attribute &input) -> llvm::Error {
    auto name = dyn_cast<StringAttr>(input);
    if (!name)
      return llvm::Error::success();
    auto array = readInput("@" + pathOf(name), name.getType(), UINT64_MAX);
    if (!array)
      return array.takeError();
    if (TypedAttr value = attributeOf(*array, name.getType()))
      input = value;
    return llvm::Error::success();
  });
  if (!loaded)
    return makeError(finding +
                     ": error: INPUTS: " + llvm::toString(loaded.takeError()));
  return loaded;
}

} // namespace assay
