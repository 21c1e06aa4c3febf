#include "assay/Execute/Run.h"

#include "assay/Check/ExternalCalls.h"
#include "assay/Execute/Jit.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

char RunError::ID = 0;

/// Answers external calls as a check would.
static Machine::ExternalCall answerExternalCalls() {
  struct Callee {
    std::optional<Bridge> bridge;
    uint64_t calls = 0;
  };
  return [callees = std::map<Operation *, Callee>()](
             Machine &machine, FunctionOpInterface function, ArrayRef<Datum>,
             Data &results) mutable {
    Callee &callee = callees[function];
    std::string problem;
    if (!callee.bridge)
      callee.bridge = Bridge::derive(function, function, nullptr, problem);
    return callee.bridge ? giveAnswer(machine, *callee.bridge, {},
                                      callee.calls++, results)
                         : machine.unsupported(problem);
  };
}

static llvm::Expected<std::vector<std::string>>
interpret(FunctionOpInterface entry, const RunOptions &options,
          raw_ostream &output) {
  Program program;
  Machine machine(program, {options.fuel, options.memoryBytes}, &output);
  machine.externalCall = answerExternalCalls();
  Data results;
  std::vector<std::string> lines;
  Types types = leavesOf(entry.getResultTypes());
  if (machine.call(entry, {}, results))
    for (auto [type, leaf] :
         llvm::zip(types, toLeaves(entry.getResultTypes(), results))) {
      std::optional<Datum> value = leaf;
      if (auto buffer = dyn_cast<BaseMemRefType>(type); buffer && leaf.object)
        value = readBuffer(machine, leaf.view(),
                           program.formats[buffer.getElementType()]);
      if (auto packed = dyn_cast<LLVM::LLVMStructType>(type))
        for (auto [inner, field] :
             llvm::zip(packed.getBody(), leaf.aggregate().elements))
          lines.push_back(formatLeaf(field, inner));
      else if (value)
        lines.push_back(formatLeaf(*value, type));
    }
  if (!machine.fault)
    return lines;
  const Fault &fault = *machine.fault;
  return llvm::make_error<RunError>(
      fault.kind <= Fault::Aborted ? RunError::Program : RunError::Engine,
      (fault.kind == Fault::Undefined ? "undefined behavior: " : "") +
          fault.describe());
}

/// The function of that name in `module`, or else in a module inside it.
static FunctionOpInterface findEntry(ModuleOp module, StringRef name) {
  if (auto function = module.lookupSymbol<FunctionOpInterface>(name))
    return function;
  for (ModuleOp inner : module.getOps<ModuleOp>())
    if (auto function = findEntry(inner, name))
      return function;
  return nullptr;
}

llvm::Expected<std::vector<std::string>>
runFunction(ModuleOp module, const RunOptions &options, raw_ostream &output) {
  FunctionOpInterface entry = findEntry(module, options.entry);
  if (!entry || entry.isExternal())
    return llvm::make_error<RunError>(
        RunError::Usage, "there is no function @" + options.entry +
                             " with a body; --entry names another");
  if (entry.getNumArguments() != 0)
    return llvm::make_error<RunError>(
        RunError::Usage, "@" + options.entry +
                             " takes arguments, so it cannot be run alone; "
                             "`assay check` draws inputs for it");
  return options.engine == RunOptions::Jit ? runCompiled(entry)
                                           : interpret(entry, options, output);
}

} // namespace assay
