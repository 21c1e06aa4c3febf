#include "assay/Execute/VaryOptions.h"

#include "assay/Check/Pipeline.h"
#include "assay/Execute/Channel.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace mlir;

namespace assay {
namespace {
struct Option {
  std::string name;
  /// As the help spells it: `uint`, `value` for an enum, nothing for a boolean.
  std::string type;
  std::string description;
  std::vector<std::string> cases = {};
  bool isList = false;
};
} // namespace

/// MLIR tells a pass's options in no other way than on standard output.
static std::string helpOf(const PassRegistryEntry &entry) {
  llvm::outs().flush();
  int file = makeMemoryFile(), output = dup(STDOUT_FILENO);
  if (file >= 0 && output >= 0 && dup2(file, STDOUT_FILENO) >= 0) {
    constexpr size_t margin = 80;
    entry.printHelpStr(0, entry.getOptionWidth() +
                              entry.getPassArgument().size() + margin);
    llvm::outs().flush();
    dup2(output, STDOUT_FILENO);
  }
  std::string help = readMemoryFile(file);
  close(file);
  close(output);
  return help;
}

/// Reads lines `--name=<type> - description`, and `=case - description`.
static std::vector<Option> parseHelp(StringRef help) {
  std::vector<Option> options;
  for (StringRef line : llvm::split(help.split('\n').second, '\n')) {
    auto [head, description] = line.ltrim().split(' ');
    if (head.consume_front("--") && description.ltrim().starts_with("-"))
      options.push_back({head.split('=').first.str(),
                         head.split('=').second.trim("<>").str(),
                         description.lower()});
    else if (!options.empty() && head.consume_front("="))
      options.back().cases.push_back(head.str());
    else if (!options.empty())
      options.back().description += line.lower();
  }
  return options;
}

/// A pass prints each option with its value, but a list in braces or not at
/// all.
static void markLists(const PassInfo &pass, MutableArrayRef<Option> options) {
  OpPassManager manager;
  if (failed(pass.addToPipeline(manager, "",
                                [](const Twine &) { return failure(); })))
    return;
  std::string defaults;
  llvm::raw_string_ostream stream(defaults);
  manager.printAsTextualPipeline(stream);
  for (Option &option : options) {
    auto isShown = [&](StringRef before, StringRef after) {
      return StringRef(defaults).contains((before + option.name + after).str());
    };
    option.isList = !(isShown("{", "=") || isShown(" ", "=")) ||
                    isShown("{", "={") || isShown(" ", "={");
  }
}

static const std::vector<Option> &optionsOf(StringRef name) {
  static llvm::StringMap<std::vector<Option>> known;
  auto [entry, isNew] = known.try_emplace(name);
  std::vector<Option> &options = entry->second;
  if (!isNew)
    return options;
  if (const PassInfo *pass = PassInfo::lookup(name)) {
    options = parseHelp(helpOf(*pass));
    markLists(*pass, options);
  } else if (const PassPipelineInfo *passes = PassPipelineInfo::lookup(name)) {
    options = parseHelp(helpOf(*passes));
  }
  return options;
}

/// Whether its author says that it changes meaning, or is no real setting.
static bool hasWarning(const Option &option) {
  static constexpr StringLiteral warnings[] = {
      "unsafe",   "assum",     "reassociat", "approximat", "fast-math",
      "fastmath", "fast math", "test only",  "testing",    "debug"};
  return llvm::any_of(warnings, [&](StringRef word) {
    return StringRef(option.description).contains(word);
  });
}

/// Empty for a string and the like, of which nothing is known. No number is 0,
/// by which many a pass would divide.
static std::string drawValue(const Option &option, Choices &choices) {
  if (!option.cases.empty())
    return choices.among(option.cases);
  if (option.type.empty())
    return choices.oneOf({"true", "true", "false"});
  if (option.type == "number")
    return choices.oneOf({"1", "0.5", "0.1", "4"});
  if (llvm::is_contained({"int", "uint", "long", "ulong"}, option.type))
    return std::to_string(
        choices.oneOf({2, 1, 3, 4, 2, 4, 5, 7, 8, 16, 32, 64}));
  return "";
}

static void varyPass(PassText &pass, Choices &choices, const Facts &facts) {
  for (const Option &option : optionsOf(pass.name)) {
    bool isFree = !pass.option(option.name) && !hasWarning(option) &&
                  !facts.isFixedOption(pass.name, option.name);
    if (!isFree || !choices.chance(45))
      continue;
    std::vector<std::string> values(option.isList ? choices.between(1, 3) : 1);
    for (std::string &value : values)
      value = drawValue(option, choices);
    if (!values[0].empty())
      pass.options.push_back(option.name + "=" + llvm::join(values, ","));
  }
}

std::string varyOptions(StringRef pipeline, Choices &choices,
                        const Facts &facts) {
  std::vector<std::string> passes = splitPipeline(pipeline);
  for (std::string &element : passes) {
    PassText pass(element);
    varyPass(pass, choices, facts);
    element = pass.str();
  }
  return passes.empty() ? pipeline.str() : llvm::join(passes, ",");
}

} // namespace assay
