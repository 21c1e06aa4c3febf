#include "assay/Execute/Run.h"
#include "assay/Driver/Commands.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/thread.h"

using namespace llvm;

namespace assay {

static int runChunk(Invocation &call, const Chunk &chunk,
                    const RunOptions &options) {
  auto context = call.environment.makeContext();
  auto module = parseChunk(chunk, *context, call.environment.limits);
  if (!module)
    return call.fail(module.takeError());
  auto results = runFunction(call.registry, **module, options, outs());
  int status = Clean;
  if (results)
    for (const std::string &line : *results)
      outs() << line << "\n";
  outs().flush();
  handleAllErrors(results.takeError(), [&](const RunError &error) {
    errs() << chunk.file << ": error: " << error.text << "\n";
    status = error.cause == RunError::Usage     ? BadUsage
             : error.cause == RunError::Program ? Found
                                                : NothingCompared;
  });
  return status;
}

static int run(Invocation &call) {
  RunOptions options;
  std::string engine = "interpreter";
  call.flag("entry", "NAME", "The function to run (main)", options.entry);
  call.flag("engine", "interpreter|jit",
            "The JIT is faster, and checks nothing", engine);
  call.flag("fuel", "N", "Stop after this many steps (no limit)", options.fuel);
  call.readsIR();
  if (auto status = call.parse(1, 1))
    return *status;
  if (engine != "interpreter" && engine != "jit")
    return call.fail("--engine takes interpreter or jit");
  options.engine = engine == "jit" ? RunOptions::Jit : RunOptions::Interpreter;
  options.memoryBytes = call.environment.options.memoryBytes;
  auto source = readSource(call.paths[0], call.environment.limits);
  if (!source)
    return call.fail(source.takeError());

  // Room for some hundred thousand interpreted calls.
  constexpr std::optional<unsigned> stackBytes = 512 << 20;
  int status = Clean;
  llvm::thread(stackBytes, [&] {
    for (const Chunk &chunk : validChunksOf(*source))
      if (status == Clean)
        status = runChunk(call, chunk, options);
  }).join();
  return status;
}

const Command runCommand = {
    "run", "FILE [--entry main] [--engine interpreter|jit] [--fuel N]",
    R"(Runs a function.
Prints what the program prints, then each result on a line. Exits 1 if the
program is undefined, and 3 at an unsupported op or a limit.)",
    R"(assay run program.mlir
assay run program.mlir --entry test --engine jit)",
    run};

} // namespace assay
