#include "assay/Driver/LitPipelines.h"

#include "assay/Check/Pipeline.h"
#include "assay/Driver/LitScript.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

/// Whether a flag of an `opt` tool may name a pass. One that nobody knows does:
/// without it, the rest of the pipeline would pass in the name of the whole.
static bool mayBePass(StringRef flag) {
  if (isRegisteredPass(flag))
    return true;
  static constexpr StringLiteral driverFlags[] = {"allow-unregistered-",
                                                  "color",
                                                  "debug",
                                                  "disable-verif",
                                                  "dump-pass-pipeline",
                                                  "elide-resource-",
                                                  "emit-bytecode",
                                                  "irdl-file",
                                                  "load-dialect-plugin",
                                                  "load-pass-plugin",
                                                  "log-",
                                                  "mlir-",
                                                  "no-implicit-module",
                                                  "output-split-marker",
                                                  "print-op-generic",
                                                  "profile-actions-to",
                                                  "remark",
                                                  "run-reproducer",
                                                  "split-input-file",
                                                  "verify-"};
  return flag.size() > 1 && isLower(flag[0]) &&
         none_of(driverFlags,
                 [&](StringRef start) { return flag.starts_with(start); });
}

namespace {
/// What the words of an `opt` tool ask of it.
struct OptCall {
  explicit OptCall(ArrayRef<std::string> arguments);

  std::vector<std::string> passes;
  std::string input, output, marker;
};

/// The file, on its way through the tools.
struct Chain {
  std::vector<std::string> passes = {};
  /// Set by the first `opt` tool.
  std::optional<std::string> marker = {};
  std::string obstacle = {};
  /// The `RUN` line of its last pass.
  size_t line = 0;
  /// The last tool on its way that is not an `opt`, if any.
  std::string foreignTool = {};
  /// Whether a later one has all of its passes, and more.
  bool isContinued = false;
};

class ScriptFollower {
public:
  void follow(const LitLine &line, size_t number);

  /// The first is the file as it is.
  std::vector<Chain> chains = {{}};

private:
  std::optional<size_t> run(const LitCommand &command,
                            ArrayRef<std::string> words,
                            std::optional<size_t> piped, size_t line);
  size_t runOpt(size_t from, const OptCall &call, size_t line);

  /// The chain whose result each file holds.
  StringMap<size_t> files = {{"%s", 0}};
};
} // namespace

OptCall::OptCall(ArrayRef<std::string> arguments) {
  while (!arguments.empty()) {
    StringRef word = arguments.consume_front();
    auto [name, value] = word.ltrim('-').split('=');
    bool takesNext =
        is_contained({"pass-pipeline", "p", "o"}, name) && !word.contains('=');
    if (word.starts_with("-") && takesNext && !arguments.empty())
      value = arguments.consume_front();
    if (word.starts_with("%{") || word.starts_with("%if"))
      passes.push_back(word.str());
    else if (!word.starts_with("-"))
      input = input.empty() || word == "%s" ? word.str() : input;
    else if (name == "o")
      output = value == "-" ? "" : value;
    else if (name == "split-input-file")
      marker = value.empty() ? "// -----" : value;
    else if (name == "pass-pipeline" || name == "p")
      append_range(passes, splitPipeline(value));
    else if (mayBePass(name))
      passes.push_back(value.empty() ? name.str()
                                     : (name + "{" + value + "}").str());
  }
}

size_t ScriptFollower::runOpt(size_t from, const OptCall &call, size_t line) {
  Chain next = chains[from];
  next.isContinued = false;
  next.line = line;
  next.marker = next.marker.value_or(call.marker);
  append_range(next.passes, call.passes);
  if (!next.foreignTool.empty() && !call.passes.empty())
    next.obstacle = "the RUN line sends the module through " +
                    abbreviate(next.foreignTool, 40) + " on its way to a pass";
  chains[from].isContinued = true;
  chains.push_back(std::move(next));
  return chains.size() - 1;
}

/// Gives the chain that it writes to standard output, if any.
std::optional<size_t> ScriptFollower::run(const LitCommand &command,
                                          ArrayRef<std::string> words,
                                          std::optional<size_t> piped,
                                          size_t line) {
  auto holderOf = [&](StringRef file) {
    return files.contains(file) ? std::optional(files.lookup(file))
                                : std::nullopt;
  };
  std::optional<size_t> from =
      command.input.empty() ? piped : holderOf(command.input);
  StringRef tool = words.consume_front();
  if (tool.ends_with("-opt") || tool.contains("-opt-")) {
    OptCall call(words);
    from = call.input.empty() ? from : holderOf(call.input);
    if (!from)
      return std::nullopt;
    size_t made = runOpt(*from, call, line);
    if (call.output.empty())
      return made;
    files[call.output] = made;
    return std::nullopt;
  }
  for (const std::string &word : words)
    from = from ? from : holderOf(word);
  if (!from || tool == "cat" || tool == "tee")
    return from;
  Chain edited = chains[*from];
  edited.foreignTool = tool;
  edited.isContinued = true;
  chains.push_back(std::move(edited));
  return chains.size() - 1;
}

void ScriptFollower::follow(const LitLine &line, size_t number) {
  std::optional<size_t> piped;
  for (const LitCommand &command : line) {
    ArrayRef<std::string> words =
        ArrayRef(command.words).drop_while([](StringRef word) {
          return is_contained({"not", "--crash", "env", "("}, word) ||
                 word.contains('=');
        });
    // What follows `%if` is a condition, and then the command in braces.
    if (const auto *brace = find(words, "%{");
        brace != words.end() && command.words[0] == "%if")
      words = words.drop_front(brace - words.begin() + 1);
    if (!command.readsPipe)
      piped.reset();
    piped = words.empty() ? std::nullopt : run(command, words, piped, number);
    if (piped && !command.output.empty())
      files[command.output] = *std::exchange(piped, std::nullopt);
  }
}

/// `item` of an option's value with lit's names for `file` and its folder
/// replaced, and quoted if those need it.
static std::string withPaths(StringRef item, StringRef file) {
  StringRef folder = sys::path::parent_path(file);
  if (folder.empty())
    folder = ".";
  for (auto [name, path] :
       {std::pair("%s", file), {"%S", folder}, {"%p", folder}})
    if (item.consume_front(name)) {
      std::string whole = (path + item).str();
      return path.find_first_of(" ,{}()'") == StringRef::npos
                 ? whole
                 : "\"" + whole + "\"";
    }
  return item.str();
}

/// Also says what lit would have replaced and we cannot, if anything.
static std::string withPaths(const std::string &element, StringRef file,
                             std::string &unknown) {
  if (!StringRef(element).contains('%'))
    return element;
  PassText pass(element);
  if (pass.name.starts_with("%"))
    unknown = element;
  for (std::string &option : pass.options) {
    auto [key, value] = StringRef(option).split('=');
    std::vector<std::string> items;
    for (StringRef item : split(value.trim("\"'"), ',')) {
      items.push_back(withPaths(item, file));
      if (items.back() == item && item.contains('%'))
        unknown = item;
    }
    if (value.contains('%'))
      option = key.str() + "=" + join(items, ",");
    else if (key.contains('%'))
      unknown = key;
  }
  return pass.str();
}

static OwnPipeline pipelineOf(const Chain &chain, StringRef file) {
  std::string unknown;
  std::vector<std::string> passes;
  passes.reserve(chain.passes.size());
  for (const std::string &element : chain.passes)
    passes.push_back(withPaths(element, file, unknown));
  OwnPipeline own{join(passes, ","), chain.marker, chain.obstacle};
  if (!unknown.empty())
    own.obstacle = "the RUN line has " + abbreviate(unknown, 40) +
                   ", which only lit can expand";
  return own;
}

std::vector<std::vector<OwnPipeline>> followRunLines(StringRef text,
                                                     StringRef file) {
  std::vector<LitLine> script = readLitScript(text);
  ScriptFollower follower;
  for (auto [number, line] : enumerate(script))
    follower.follow(line, number);
  std::vector<std::vector<OwnPipeline>> lines(script.size());
  for (const Chain &chain : follower.chains)
    if (!chain.isContinued && !chain.passes.empty())
      lines[chain.line].push_back(pipelineOf(chain, file));
  return lines;
}

} // namespace assay
