#include "assay/Campaign/ToolProbe.h"

#include "assay/Execute/CaseSource.h"
#include "assay/Execute/Tool.h"
#include "assay/Generator/Kernel.h"
#include "assay/Generator/Selection.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;

namespace assay {

namespace {
struct Sample {
  std::string text;
  uint64_t fingerprint;
  OpSet ops;
  bool survives = false;
};
} // namespace

/// `command` without its passes: the words before the first flag, and the flags
/// that say how to read and print.
static std::string readerOf(StringRef command) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  std::string reader;
  bool hasSeenFlag = false;
  for (StringRef word : words) {
    hasSeenFlag |= word.starts_with("-");
    StringRef flag = word.ltrim('-');
    if (!hasSeenFlag || flag.starts_with("mlir-print-op-generic") ||
        flag.starts_with("allow-unregistered") ||
        (flag.starts_with("load-") && flag.contains('=')))
      reader += shellQuote(word) + " ";
  }
  return reader;
}

static std::optional<uint64_t> fingerprintOf(const std::string &text,
                                             MLIRContext &context) {
  auto module = llvm::expectedToOptional(parseChunk({.text = text}, context));
  return module ? std::optional(fingerprint(**module)) : std::nullopt;
}

static std::vector<Sample> drawSamples(const Profile &profile,
                                       MLIRContext &context,
                                       const Environment &environment) {
  constexpr uint64_t kernelsPerOp = 6, programs = 96;
  std::vector<CaseSource> sources;
  for (const std::string &op :
       kernelOpsOf(environment.tables->grammar(), profile))
    for (uint64_t turn = 0; turn < kernelsPerOp; ++turn)
      sources.emplace_back(KernelSource{{0, sources.size()}, profile, op});
  for (uint64_t index = 0; index < programs; ++index)
    sources.emplace_back(ProgramSource{{0, index}, profile});
  std::vector<Sample> samples;
  for (const CaseSource &source : sources) {
    auto made =
        llvm::expectedToOptional(makeCase(source, context, environment));
    if (!made)
      continue;
    std::string text = printIR(*made->module);
    Sample &sample = samples.emplace_back(
        Sample{text, fingerprintOf(text, context).value_or(0)});
    made->module->walk([&](Operation *op) {
      sample.ops.insert(op->getName().getStringRef().str());
    });
  }
  return samples;
}

/// The op that is likeliest to have spoilt the samples that it is in, if any
/// has spoilt a sixth of them.
static std::string findWorstOp(ArrayRef<Sample> samples) {
  struct Record {
    uint64_t spoilt = 0, all = 0;
    /// One that is in few samples has to be in more of the spoilt ones.
    double guilt() const { return static_cast<double>(spoilt) / (all + 1); }
  };
  std::map<std::string, Record> records;
  for (const Sample &sample : samples)
    for (const std::string &op : sample.ops) {
      ++records[op].all;
      records[op].spoilt += !sample.survives;
    }
  auto worst = std::ranges::max_element(
      records, {}, [](const auto &entry) { return entry.second.guilt(); });
  return worst != records.end() && worst->second.guilt() >= 1.0 / 7
             ? worst->first
             : "";
}

OpSet fitProfileToTool(CampaignOptions &options,
                       const Environment &environment) {
  constexpr double seconds = 30;
  Tool tool;
  if (!options.subject.isTool() || !options.seeds.empty() ||
      !tool.isOfOtherRevision(options.subject.command, seconds))
    return {};
  auto context = environment.makeContext();
  std::vector<Sample> samples =
      drawSamples(options.profile, *context, environment);
  tool.prefetch(readerOf(options.subject.command),
                llvm::map_to_vector(samples, std::mem_fn(&Sample::text)),
                seconds);
  for (Sample &sample : samples)
    if (std::optional<std::string> output = tool.prefetched(sample.text))
      sample.survives = fingerprintOf(*output, *context) == sample.fingerprint;
  // The command is not of a form that can be run without its passes.
  if (llvm::none_of(samples, std::mem_fn(&Sample::survives)))
    return {};

  OpSet leftOut;
  for (std::string op = findWorstOp(samples); !op.empty();
       op = findWorstOp(samples)) {
    std::erase_if(
        samples, [&](const Sample &sample) { return sample.ops.contains(op); });
    leftOut.insert(op);
  }
  std::vector<std::string> disabled = options.profile.disabled;
  llvm::append_range(disabled, leftOut);
  options.profile =
      withSelection(environment.tables->grammar(), options.profile,
                    std::vector(options.profile.enabled), disabled);
  return leftOut;
}

} // namespace assay
