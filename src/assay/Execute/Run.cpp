#include "assay/Execute/Run.h"

#include "assay/Check/Inputs.h"
#include "assay/Execute/Jit.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

char RunError::ID = 0;

/// Answers an external call as a check would.
static bool answer(Machine &machine, FunctionOpInterface callee,
                   uint64_t ordinal, Data &results) {
  Data leaves;
  for (auto [i, type] : llvm::enumerate(leavesOf(callee.getResultTypes()))) {
    auto leaf = drawAnswer(machine, callee.getName(), ordinal, type, i);
    auto buffer = dyn_cast<BaseMemRefType>(type);
    if (leaf && buffer) {
      auto view = allocateAnyBuffer(machine, buffer, leaf->aggregate().shape,
                                    Allocation::Heap, nullptr);
      if (!view ||
          !writeBuffer(machine, *view,
                       machine.program.formats[buffer.getElementType()], *leaf))
        return false;
      leaf = Datum::ofView(*view);
    }
    if (!leaf)
      return false;
    leaves.push_back(*leaf);
  }
  results = fromLeaves(callee.getResultTypes(), leaves);
  return true;
}

static llvm::Expected<std::vector<std::string>>
interpret(FunctionOpInterface entry, const RunOptions &options,
          raw_ostream &output) {
  Program program;
  Machine machine(program, {options.fuel, options.memoryBytes}, &output);
  DenseMap<Operation *, uint64_t> calls;
  machine.externalCall = [&](Machine &, FunctionOpInterface callee,
                             ArrayRef<Datum>, Data &results) {
    return answer(machine, callee, calls[callee]++, results);
  };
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
