#include "props/Interpreter/Running.h"

#include "assay/Check/Leaves.h"
#include "assay/Dialects/Dialects.h"

using namespace mlir;

namespace assay::test {

const Semantics &builtInSemantics() {
  static const Registry registry = [] {
    Registry made;
    dialects::addAll(made);
    return made;
  }();
  return registry.semantics();
}

MainRun runMain(const std::string &text, function_ref<void(Machine &)> setUp,
                const Semantics &semantics) {
  OwningOpRef<ModuleOp> module = parse(text);
  auto main = module->lookupSymbol<FunctionOpInterface>("main");
  Program program(semantics);
  Machine machine(program, {1'000'000});
  if (setUp)
    setUp(machine);
  MainRun run;
  if (machine.runConstructors(*module) && machine.call(main, {}, run.results))
    for (auto [value, type] : llvm::zip(run.results, main.getResultTypes()))
      run.text += (run.text.empty() ? "" : " ") + formatLeaf(value, type);
  run.fault = machine.fault;
  if (run.fault)
    run.text = (run.fault->kind == Fault::Undefined ? "undefined: " : "") +
               run.fault->message;
  return run;
}

std::string mainOf(const std::string &type, const std::string &body) {
  return "func.func @main() -> " + type + " {\n" + body +
         "\nreturn %r : " + type + "\n}";
}

} // namespace assay::test
