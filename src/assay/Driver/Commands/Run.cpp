#include "assay/Execute/Run.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/ModelFlags.h"
#include "assay/Execute/Model/RunModel.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/thread.h"

using namespace llvm;

namespace assay {

static int runChunk(Invocation &call, const Chunk &chunk,
                    const RunOptions &options, ArrayRef<std::string> files) {
  auto context = call.environment.makeContext();
  auto module = parseChunk(chunk, *context, call.environment.limits);
  if (!module)
    return call.fail(module.takeError());
  const ModelOptions &model = modelOf(call.environment.options);
  bool isModel = !model.inputs.empty() || model.drawsWeights || !files.empty();
  announce("running @" + options.entry);
  auto results =
      isModel ? runModel(**module, options, files, call.environment, outs())
              : runFunction(call.registry, **module, options, outs());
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
  std::vector<std::string> files;
  ModelFlags flags(call, "The function to run (main)");
  call.flag("output", "@FILE", "Write the next result, or else buffer, as .npy",
            files);
  call.flag("seed", "N", "Draw other weights", call.environment.options.seed);
  call.flag("fuel", "N", "Stop after this many steps (no limit)", options.fuel);
  call.readsIR();
  if (auto status = call.parse(1, 1))
    return *status;
  if (auto error = flags.apply())
    return call.fail(std::move(error));
  for (std::string &file : files) {
    if (!file.starts_with('@') || file.size() == 1)
      return call.fail("--output takes @file.npy");
    file.erase(0, 1);
  }
  const ModelOptions &model = modelOf(call.environment.options);
  if (call.isGiven("entry"))
    options.entry = model.entry;
  options.engine = model.isNative ? RunOptions::Jit : RunOptions::Interpreter;
  options.memoryBytes = call.environment.options.memoryBytes;
  auto source = readSource(call.paths[0], call.environment.limits);
  if (!source)
    return call.fail(source.takeError());

  // Room for some hundred thousand interpreted calls.
  constexpr std::optional<unsigned> stackBytes = 512 << 20;
  int status = Clean;
  ActivityReporter reporter;
  llvm::thread(stackBytes, [&] {
    for (const Chunk &chunk : validChunksOf(*source))
      if (status == Clean)
        status = runChunk(call, chunk, options, files);
  }).join();
  return status;
}

const Command runCommand = {
    "run", "FILE [--entry main] [--input VALUE]... [--engine interpreter|jit]",
    R"(Runs a function.
Prints what the program prints, then each result on a line. Exits 1 if the
program is undefined, and 3 at an unsupported op or a limit.)",
    R"(assay run program.mlir
assay run program.mlir --entry test --engine jit
assay run model.mlir --entry predict --input @image.npy --output @scores.npy)",
    run};

} // namespace assay
