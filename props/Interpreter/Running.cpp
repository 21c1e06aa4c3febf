#include "props/Interpreter/Running.h"

#include "assay/Check/Leaves.h"
#include "assay/Dialects/Dialects.h"

#include <csignal>
#include <iostream>
#include <sys/wait.h>
#include <unistd.h>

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

static void flushOutput() {
  std::cout.flush();
  std::fflush(stdout);
}

[[noreturn]] static void runAsChild(int output, function_ref<bool()> body) {
  constexpr unsigned mostSeconds = 60;
  for (int signal : {SIGSEGV, SIGABRT, SIGILL, SIGFPE, SIGBUS})
    std::signal(signal, [](int) { _exit(1); });
  alarm(mostSeconds);
  dup2(output, STDOUT_FILENO);
  close(STDERR_FILENO);
  bool succeeded = body();
  flushOutput();
  _exit(succeeded ? 0 : 1);
}

std::optional<std::string> outputOfChild(function_ref<bool()> body) {
  flushOutput();
  std::FILE *file = std::tmpfile();
  REQUIRE(file);
  pid_t child = fork();
  if (child == 0)
    runAsChild(fileno(file), body);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  std::string text(lseek(fileno(file), 0, SEEK_END), ' ');
  CHECK(pread(fileno(file), text.data(), text.size(), 0) == std::ssize(text));
  std::fclose(file);
  return status == 0 ? std::optional(text) : std::nullopt;
}

} // namespace assay::test
