#include "assay/Driver/Commands.h"
#include "assay/Execute/Channel.h"
#include "assay/Execute/Child.h"
#include "assay/Report/Commands.h"
#include "assay/Support/Files.h"
#include "assay/Support/Modules.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;

namespace assay {

static report::Workload copiesOf(std::string name,
                                 mlir::OwningOpRef<mlir::ModuleOp> module) {
  auto shared =
      std::make_shared<mlir::OwningOpRef<mlir::ModuleOp>>(std::move(module));
  return {std::move(name),
          [shared](int64_t size) { return report::replicate(**shared, size); }};
}

static Error addWorkloads(const std::string &file, const Limits &limits,
                          mlir::MLIRContext &context,
                          std::vector<report::Workload> &workloads) {
  auto source = readSource(file, limits);
  if (!source)
    return source.takeError();
  bool isSplit = source->chunks.size() > 1;
  for (const Chunk &chunk : validChunksOf(*source)) {
    auto module = parseChunk(chunk, context, limits);
    if (!module)
      return module.takeError();
    workloads.push_back(
        copiesOf(isSplit ? file + ":" + utostr(chunk.firstLine) : file,
                 std::move(*module)));
  }
  return Error::success();
}

namespace {
/// What the child that times a pipeline sends; the first byte of a message.
enum Channel : char { Output = 'o', Progress = 'e', Status = 's' };

class MessageStream : public raw_ostream {
public:
  MessageStream(int socket, Channel channel)
      : raw_ostream(/*unbuffered=*/true), socket(socket), channel(channel) {}

private:
  void write_impl(const char *data, size_t size) override {
    sendMessage(socket, char(channel) + std::string(data, size));
  }
  uint64_t current_pos() const override { return 0; }

  int socket;
  Channel channel;
};
} // namespace

/// In a child, a pass that crashes is named, and one that prints cannot spoil
/// the JSON.
static int benchInChild(report::BenchOptions &options,
                        mlir::MLIRContext &context) {
  constexpr uint64_t anyMemory = uint64_t(1) << 46;
  Child child(anyMemory, [&](int socket, Stage &stage) {
    // Slow passes are what this is for, so none counts as hung.
    stage.deadline = INFINITY;
    options.beforePass = [&](StringRef pass) {
      stage.kind = Stage::InPass;
      *copy(pass.take_front(sizeof stage.pass - 1), stage.pass) = 0;
    };
    std::string json;
    raw_string_ostream out(json);
    MessageStream err(socket, Progress);
    int status = report::bench(options, context, out, err);
    sendMessage(socket, char(Output) + json);
    sendMessage(socket, char(Status) + itostr(status));
  });
  for (std::string message; receiveMessage(child.socket(), message);) {
    if (message[0] == Status)
      return message[1] - '0';
    (message[0] == Output ? outs() : errs()) << StringRef(message).drop_front();
  }
  Outcome outcome = child.postMortem();
  errs() << outcome.describe() << "\n";
  return outcome.isFinding() ? Found : NothingCompared;
}

static int bench(Invocation &call) {
  report::BenchOptions options;
  std::string sizes;
  uint64_t seed = 0;
  call.flag("pipeline", "P", "builtin.module(...), or a bare list of passes",
            call.subject.pipeline);
  call.flag("sizes", "N,N,...", "Numbers of copies (doubling from 1)", sizes);
  call.flag("max-seconds", "S", "Stop doubling at a run this long (0.5)",
            options.maxSeconds);
  call.flag("repetitions", "N", "Timings of each size (3)",
            options.repetitions);
  call.flag("seed", "N", "Which program to generate, without a PATH (0)", seed);
  call.flag("fail-on-superlinear", "", "Exit with 1 instead of only warning",
            options.failOnSuperlinear);
  call.readsIR();
  if (auto status = call.parse(0))
    return *status;
  if (!call.isGiven("pipeline"))
    return call.fail("give the --pipeline to time");
  if (call.isGiven("sizes"))
    for (StringRef size : split(sizes, ','))
      if (!to_integer(size.trim(), options.sizes.emplace_back(), 10))
        return call.fail("--sizes takes numbers with commas between them");

  auto context = call.environment.makeContext();
  auto pipeline = Pipeline::parse(call.subject.pipeline, *context);
  if (!pipeline)
    return call.fail(pipeline.takeError());
  // Declared after the context, which its modules must not outlive.
  report::BenchOptions loaded = options;
  loaded.pipeline = pipeline->stockText();
  for (const std::string &file : findMlirFiles(call.paths))
    if (auto error = addWorkloads(file, call.environment.limits, *context,
                                  loaded.workloads))
      return call.fail(std::move(error));
  if (call.paths.empty()) {
    std::vector<uint8_t> bytes = Choices::fromSeed(seed);
    Choices choices(bytes);
    loaded.workloads.push_back(
        copiesOf("generated", generate(call.registry.grammar(), *context,
                                       choices, Profile::general())
                                  .module));
  }
  if (loaded.workloads.empty())
    return call.fail("the paths hold no module to time");
  return benchInChild(loaded, *context);
}

const Command benchCommand = {
    "bench", "--pipeline P [PATH...]",
    R"(Times each pass of a pipeline at growing sizes.
Prints Google Benchmark JSON, and warns of growth that is worse than linear.)",
    R"(assay bench --pipeline canonicalize,cse model.mlir > run.json
assay bench --pipeline inline --sizes 10,100,1000 --fail-on-superlinear)",
    bench};

} // namespace assay
