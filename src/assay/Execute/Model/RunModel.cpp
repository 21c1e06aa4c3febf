#include "assay/Execute/Model/RunModel.h"

#include "assay/Check/EntryCall.h"
#include "assay/Check/Inputs.h"
#include "assay/Check/ModelOptions.h"
#include "assay/Execute/Engine.h"
#include "assay/Execute/Model/GivenInputs.h"
#include "assay/Execute/Model/NativeFunction.h"
#include "assay/Execute/Model/Npy.h"
#include "assay/Execute/Model/Weights.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay {

namespace {
/// An output, as its engine has it.
struct Output {
  std::optional<Array> array = {};
  Datum leaf = {};
};
using Outputs = std::vector<Output>;
} // namespace

static llvm::Error fail(RunError::Cause cause, const Twine &message) {
  return llvm::make_error<RunError>(cause, message);
}

static llvm::Expected<Outputs> interpret(FunctionOpInterface entry,
                                         const Arrays &inputs,
                                         const RunOptions &options,
                                         const Semantics &semantics,
                                         raw_ostream &output) {
  Program program(semantics);
  Machine machine(program, {options.fuel, options.memoryBytes}, &output);
  machine.externalCall = answerExternalCalls();
  std::string problem;
  std::optional<Bridge> bridge = Bridge::derive(entry, entry, nullptr, problem);
  std::optional<Data> leaves =
      parseInputs(machine, entry, printArrays(inputs, entry));
  if (!machine.fault && (!bridge || !leaves))
    return fail(RunError::Engine,
                "only --engine jit can be given inputs of these types");
  std::vector<Observation::Item> items;
  if (leaves && bridge && machine.runConstructors(entry->getParentOp())) {
    RunSetup setup{.inputs = *leaves};
    if (EntryCall call(machine, *bridge, setup, nullptr); call.call())
      call.read(items);
  }
  if (machine.fault)
    return describeRunFault(*machine.fault);
  Outputs outputs;
  for (const Observation::Item &item : items)
    outputs.push_back({.leaf = item.type ? item.value : Datum::poison()});
  return outputs;
}

static llvm::Expected<Outputs> runCompiled(FunctionOpInterface entry,
                                           const Arrays &inputs,
                                           const Environment &environment,
                                           raw_ostream &output) {
  NativeCompiler compiler(environment.tables->facts(), environment.options);
  announce("compiling @" + entry.getName());
  auto function = compiler.compile(entry, topModuleOf(entry));
  if (!function)
    return fail(RunError::Engine, llvm::toString(function.takeError()));
  announce("running @" + entry.getName());
  NativeRun run = (*function)->run(inputs, {.seconds = 1e8});
  output << run.printed;
  if (run.failure)
    return fail(RunError::Program,
                "the program crashes: " + run.failure->reason);
  Outputs outputs;
  for (Array &array : run.outputs)
    outputs.push_back({std::move(array)});
  return outputs;
}

static std::string textOf(const Output &output, Type type) {
  if (!output.array)
    return formatLeaf(output.leaf, type);
  return formatLeaf(output.array->toDatum(), output.array->element);
}

static llvm::Error save(const Output &output, Type type,
                        const std::string &file) {
  if (output.array)
    return writeFileAtomically(file, printNpy(*output.array, type));
  if (isShaped(type) && !output.leaf.object)
    return makeError(file + ": its output is poison, or has been freed");
  bool hasPoison = false;
  forEachScalar(output.leaf,
                [&](const Datum &scalar) { hasPoison |= scalar.isPoison(); });
  if (hasPoison)
    tellUser(file + ": warning: elements that are poison are written as 0");
  return writeFileAtomically(
      file, printNpy(arrayOf(output.leaf, *ArrayType::of(type)), type));
}

static Types outputTypesOf(FunctionOpInterface entry) {
  Types types = leavesOf(entry.getResultTypes());
  llvm::copy_if(leavesOf(entry.getArgumentTypes()), std::back_inserter(types),
                llvm::IsaPred<BaseMemRefType>);
  return types;
}

static llvm::Error checkFiles(ArrayRef<std::string> files,
                              FunctionOpInterface entry) {
  Types types = outputTypesOf(entry);
  if (files.size() > types.size())
    return fail(RunError::Usage,
                llvm::formatv("there is no output {0} of @{1} for {2}",
                              types.size(), entry.getName(),
                              files[types.size()]));
  for (auto [file, type] : llvm::zip(files, types))
    if (!ArrayType::of(type))
      return fail(RunError::Usage,
                  llvm::formatv("{0} cannot hold a {1}", file, type));
  return llvm::Error::success();
}

llvm::Expected<std::vector<std::string>>
runModel(ModuleOp module, const RunOptions &options,
         ArrayRef<std::string> files, const Environment &environment,
         raw_ostream &output) {
  const ModelOptions &model = modelOf(environment.options);
  auto entry = findFunctionToRun(module, options.entry);
  if (!entry)
    return entry.takeError();
  auto inputs = readGivenInputs(model.inputs, *entry, options.memoryBytes);
  if (!inputs)
    return fail(RunError::Usage, llvm::toString(inputs.takeError()));
  if (auto error = checkFiles(files, *entry))
    return error;
  if (model.drawsWeights)
    drawWeights(module, environment.tables->facts(), environment.options.seed);
  auto outputs = options.engine == RunOptions::Jit
                     ? runCompiled(*entry, *inputs, environment, output)
                     : interpret(*entry, *inputs, options,
                                 environment.tables->semantics(), output);
  if (!outputs)
    return outputs.takeError();
  std::vector<std::string> lines;
  for (auto [value, type] : llvm::zip(*outputs, outputTypesOf(*entry))) {
    if (files.empty())
      lines.push_back(textOf(value, type));
    else if (auto error = save(value, type, files.consume_front()))
      return fail(RunError::Usage, llvm::toString(std::move(error)));
  }
  return lines;
}

} // namespace assay
