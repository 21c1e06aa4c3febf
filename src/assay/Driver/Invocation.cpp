#include "assay/Driver/Invocation.h"

#include "assay/Check/FloatModes.h"
#include "assay/Execute/Shell.h"
#include "assay/Prove/Effort.h"
#include "assay/Registration/Registration.h"
#include "assay/Support/Files.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

#include <csignal>

using namespace llvm;

namespace assay {

Invocation::Invocation(const Command &command, ArrayRef<char *> arguments,
                       Registry &registry)
    : registry(registry), environment(Environment::of(registry)),
      command(command), arguments(arguments), parser(command.name) {}

template <typename Value>
void Invocation::flag(const char *name, const char *valueName, const char *help,
                      Value &value) {
  if constexpr (std::is_same_v<Value, std::vector<std::string>>)
    flags.push_back(std::make_unique<cl::list<std::string, Value>>(
        StringRef(name), cl::desc(help), cl::value_desc(valueName),
        cl::sub(parser), cl::location(value)));
  else
    flags.push_back(std::make_unique<cl::opt<Value, true>>(
        StringRef(name), cl::desc(help), cl::value_desc(valueName),
        cl::sub(parser), cl::location(value)));
  if (StringRef(valueName).starts_with("[="))
    flags.back()->setValueExpectedFlag(cl::ValueOptional);
}

template void Invocation::flag(const char *, const char *, const char *,
                               bool &);
template void Invocation::flag(const char *, const char *, const char *,
                               unsigned &);
template void Invocation::flag(const char *, const char *, const char *,
                               uint64_t &);
template void Invocation::flag(const char *, const char *, const char *,
                               double &);
template void Invocation::flag(const char *, const char *, const char *,
                               std::string &);
template void Invocation::flag(const char *, const char *, const char *,
                               std::vector<std::string> &);

void Invocation::readsIR() {
  Limits &limits = environment.limits;
  flag("load-pass-plugin", "FILE", "Load passes, as mlir-opt does",
       passPlugins);
  flag("load-dialect-plugin", "FILE", "Load dialects, as mlir-opt does",
       dialectPlugins);
  flag("max-file-bytes", "N", "Largest file (1 GiB)", limits.fileBytes);
  flag("max-nesting", "N", "Depth of regions or brackets (512)",
       limits.nesting);
  flag("max-tuple-depth", "N", "Depth of a tuple (64)", limits.tupleDepth);
  flag("max-expanded-nodes", "N", "Size of a tuple or alias, expanded (65536)",
       limits.expandedNodes);
  flag("max-affine-operators", "N", "Operators in an affine map (256)",
       limits.affineOperators);
  flag("max-memory-bytes", "N", "Memory of an interpreted run (1 GiB)",
       environment.options.memoryBytes);
}

void Invocation::checksIR() {
  CheckOptions &options = environment.options;
  flag("pipeline", "P", "builtin.module(...), or a bare list of passes",
       subject.pipeline);
  flag("opt", "COMMAND",
       "Your own tool, from standard input to standard output",
       subject.command);
  flag("lower-with", "Q", "A trusted pipeline to run on both sides first",
       options.lowerWith);
  flag("leaks", "on|off|auto", "Whether a new leak is a finding", leaks);
  flag("floats", "auto|exact|rounding",
       "Which roundings may change: those that the original leaves open, none, "
       "or all",
       floats);
  flag("rtol", "X", "Floats this near, relative to the expected one, agree (0)",
       options.floats.rtol);
  flag("atol", "X", "Floats this near agree (0)", options.floats.atol);
  flag("fuel", "N",
       "Steps of a run of the original (200 million; in a campaign 5 million)",
       options.fuel);
  flag("timeout", "SECONDS",
       "Time after which a pass hangs (30; in a campaign 2, or 10 with --opt)",
       environment.passSeconds);
  flag("max-child-bytes", "N", "Memory of a pipeline and its check (8 GiB)",
       environment.childBytes);
  readsIR();
}

void Invocation::takesProofs() {
  flag("prove", "",
       "Ask the solver about all inputs; in a campaign, more often", proves);
  flag("proof-effort", "N",
       "The solver's work for a function (20000; in a campaign 1500, or 6000 "
       "with --prove)",
       environment.options.proofEffort);
}

void Invocation::runsInParallel() {
  jobs = hardware_concurrency().compute_thread_count();
  flag("jobs", "N", "Worker processes (one for each core)", jobs);
}

void Invocation::takesSchedule() {
  flag("schedule", "FILE|random",
       "A transform script to run, before the pipeline if there is one",
       schedulePath);
}

Error Invocation::readScheduleFlag() {
  if (!isGiven("schedule"))
    return Error::success();
  if (schedulePath.empty())
    return makeError("--schedule takes a file, or random");
  subject = scheduled(subject);
  schedule.emplace();
  if (schedulePath == "random")
    return Error::success();
  return readSchedule(schedulePath, environment).moveInto(*schedule);
}

std::vector<std::optional<Schedule>> Invocation::schedulesForFiles() const {
  if (!schedule || !schedule->script.empty())
    return {schedule};
  constexpr uint64_t draws = 16;
  std::vector<std::optional<Schedule>> drawn;
  drawn.reserve(draws);
  for (uint64_t index = 0; index < draws; ++index)
    drawn.emplace_back(Schedule{"", {environment.options.seed, index}});
  return drawn;
}

void Invocation::printHelp() const {
  outs() << formatv("Usage: assay {0} {1}\n\n{2}\n", command.name,
                    command.usage, command.summary);
  if (!flags.empty())
    outs() << "\nOptions:\n";
  for (const auto &option : flags) {
    const char *gap = option->ValueStr.starts_with("[=") ? "" : " ";
    outs() << formatv("  {0,-28} {1}\n",
                      ("--" + option->ArgStr + gap + option->ValueStr).str(),
                      option->HelpStr);
  }
  outs() << "\nExamples:\n";
  for (StringRef line : split(command.examples, '\n'))
    outs() << "  " << line << "\n";
}

Error Invocation::loadPlugins() {
  for (const std::string &path : dialectPlugins) {
    auto plugin = mlir::DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry.dialects());
  }
  // Ours come last, so that a real StableHLO wins over the stand-in.
  registerDialects(registry.dialects());
  for (const std::string &path : passPlugins) {
    auto plugin = mlir::PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    if (plugin->getPluginName() != "Assay") // Its passes are here already.
      plugin->registerPassRegistryCallbacks();
  }
  return Error::success();
}

Error Invocation::readCheckOptions() {
  if (!is_contained({"on", "off", "auto"}, leaks))
    return makeError("--leaks takes on, off or auto");
  if (leaks != "auto")
    environment.options.leaks =
        leaks == "on" ? CheckOptions::Leaks::On : CheckOptions::Leaks::Off;
  if (proves && !isGiven("proof-effort"))
    environment.options.proofEffort = thoroughProofEffort;
  FloatOptions &options = environment.options.floats;
  std::optional<FloatOptions::Mode> mode = floatModeNamed(floats);
  if (!mode)
    return makeError("--floats takes auto, exact or rounding");
  options.mode = *mode;
  if (!isTolerance(options.rtol) || !isTolerance(options.atol))
    return makeError("--rtol and --atol take a number that is not negative");
  return Error::success();
}

Error Invocation::validate() {
  if (auto error = readCheckOptions())
    return error;
  constexpr unsigned mostJobs = 512;
  if (jobs == 0 || jobs > mostJobs)
    return makeError("--jobs takes a number from 1 to " + Twine(mostJobs));
  if (isGiven("timeout") &&
      !(environment.passSeconds > 0 && environment.passSeconds < 1e9))
    return makeError("--timeout takes a positive number of seconds");
  if (isGiven("pipeline") && isGiven("opt"))
    return makeError("give --pipeline or --opt, not both");
  if (isGiven("opt")) {
    ShellRun trial = runShell(subject.command, "module {}\n", 60);
    if (subject.command.empty() || trial.hasNotStarted() ||
        StringRef(trial.errors).contains("Unknown command line"))
      return makeError("--opt cannot be run: " +
                       abbreviate(StringRef(trial.errors).trim(), 400));
  }
  for (auto [name, text] : {std::pair("pipeline", &subject.pipeline),
                            {"lower-with", &environment.options.lowerWith}})
    if (isGiven(name))
      if (auto error =
              Pipeline::parse(*text, *environment.makeContext()).takeError())
        return error;
  return readScheduleFlag();
}

/// Makes `--input @file` one word, or LLVM would read more flags from that
/// file.
static std::vector<const char *> joinFileValues(ArrayRef<char *> arguments,
                                                StringSaver &saver) {
  std::vector<const char *> words;
  for (const char *word : arguments) {
    StringRef last = words.empty() ? "" : words.back();
    bool takesFile = last.starts_with("-") &&
                     is_contained({"input", "output"}, last.ltrim('-'));
    if (takesFile && word[0] == '@')
      words.back() = saver.save(last + "=" + word).data();
    else
      words.push_back(word);
  }
  return words;
}

std::optional<int> Invocation::parse(size_t leastPaths, size_t mostPaths) {
  if (any_of(arguments,
             [](StringRef word) { return word == "--help" || word == "-h"; })) {
    printHelp();
    return Clean;
  }
  cl::list<std::string> positional(cl::Positional, cl::sub(parser));
  BumpPtrAllocator memory;
  StringSaver saver(memory);
  std::vector<const char *> words = joinFileValues(arguments, saver);
  words[0] = "assay";
  std::string problem;
  raw_string_ostream problems(problem);
  if (!cl::ParseCommandLineOptions(words.size(), words.data(), "", &problems)) {
    // LLVM's advice is about flags that are not ours.
    errs() << StringRef(problem).split('\n').first.split("  Try: ").first
           << "\nassay " << command.name << " --help lists the flags\n";
    return BadUsage;
  }
  paths.assign(positional.begin(), positional.end());
  if (paths.size() < leastPaths || paths.size() > mostPaths)
    return fail(formatv("usage: assay {0} {1}", command.name, command.usage));
  if (auto error = loadPlugins())
    return fail(std::move(error));
  if (auto error = validate())
    return fail(std::move(error));
  return std::nullopt;
}

bool Invocation::isGiven(StringRef name) const {
  return any_of(flags, [&](const auto &option) {
    return option->ArgStr == name && option->getNumOccurrences() > 0;
  });
}

std::vector<std::string> Invocation::pluginFlags() const {
  std::vector<std::string> words;
  for (auto [name, plugins] :
       {std::pair("--load-dialect-plugin=", &dialectPlugins),
        {"--load-pass-plugin=", &passPlugins}})
    for (StringRef plugin : *plugins) {
      SmallString<128> path = plugin;
      if (sys::fs::exists(path))
        (void)sys::fs::make_absolute(path);
      words.push_back((name + path).str());
    }
  return words;
}

int Invocation::fail(const Twine &message) const {
  std::string text = message.str();
  errs() << (StringRef(text).contains(": error: ") ? "" : "assay: error: ")
         << text << "\n";
  return BadUsage;
}

int Invocation::fail(Error error) const {
  return fail(toString(std::move(error)));
}

static volatile std::sig_atomic_t interrupted = 0;

std::function<bool()> catchInterrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = 1; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return [] { return interrupted != 0; };
}

Error Invocation::checkTarget(StringRef name) const {
  if (findTarget(registry, name))
    return Error::success();
  auto names = map_range(registry.targets(), std::mem_fn(&Target::name));
  return makeError("unknown target '" + abbreviate(name, 80) + "'; there are " +
                   join(names, ", "));
}

} // namespace assay
