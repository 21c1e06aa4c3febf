#include "assay/Check/ExternalCalls.h"
#include "assay/Execute/Engine.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Registry/Registry.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

namespace {
class InterpreterEngine final : public Engine {
public:
  InterpreterEngine(const Semantics &semantics, Budget budget)
      : semantics(semantics), budget(budget) {}
  llvm::Expected<std::vector<std::string>> run(FunctionOpInterface entry,
                                               raw_ostream &output) override;

private:
  const Semantics &semantics;
  Budget budget;
};
} // namespace

Machine::ExternalCall answerExternalCalls() {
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
                                      {.key = callee.calls++}, results)
                         : machine.unsupported(problem);
  };
}

llvm::Expected<std::vector<std::string>>
InterpreterEngine::run(FunctionOpInterface entry, raw_ostream &output) {
  Program program(semantics);
  Machine machine(program, budget, &output);
  machine.externalCall = answerExternalCalls();
  Data results;
  std::vector<std::string> lines;
  Types types = leavesOf(entry.getResultTypes());
  if (machine.runConstructors(entry->getParentOp()) &&
      machine.call(entry, {}, results))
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
  return describeRunFault(*machine.fault);
}

llvm::Error describeRunFault(const Fault &fault) {
  bool isTooMuch =
      fault.kind == Fault::OutOfFuel || fault.limit == Fault::Limit::Memory;
  return llvm::make_error<RunError>(
      fault.kind <= Fault::Aborted ? RunError::Program : RunError::Engine,
      (fault.kind == Fault::Undefined ? "undefined behavior: " : "") +
          fault.describe() +
          (isTooMuch ? "\nnote: --engine jit runs it as compiled code" : ""));
}

std::unique_ptr<Engine> makeInterpreterEngine(const Registry &registry,
                                              const RunOptions &options) {
  return std::make_unique<InterpreterEngine>(
      registry.semantics(), Budget{options.fuel, options.memoryBytes});
}

} // namespace assay
