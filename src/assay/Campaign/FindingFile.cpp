// Findings and corpus cases as files.

#include "assay/Campaign/Finding.h"
#include "assay/Check/FailureSignature.h"
#include "assay/Check/FloatModes.h"
#include "assay/Check/ModelOptions.h"
#include "assay/Execute/Model/GivenInputs.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

/// The fields of a header that are those of an outcome.
static constexpr std::pair<const char *, std::string Outcome::*>
    outcomeFields[] = {
        {"PASS", &Outcome::pass},         {"REASON", &Outcome::reason},
        {"ENTRY", &Outcome::entry},       {"INPUTS", &Outcome::inputs},
        {"EXPECTED", &Outcome::expected}, {"ACTUAL", &Outcome::actual},
        {"DETAILS", &Outcome::details}};

static constexpr std::pair<const char *, double FloatOptions::*>
    toleranceFields[] = {{"RTOL", &FloatOptions::rtol},
                         {"ATOL", &FloatOptions::atol}};

/// Those that the verdict depends on, where they are not the default.
static void storeOptions(const CheckOptions &options, Header &header) {
  header.set("LOWER-WITH", options.lowerWith);
  if (modelOf(options).isNative)
    header.set("ENGINE", "jit");
  if (modelOf(options).drawsWeights)
    header.set("DRAW-WEIGHTS", std::to_string(options.seed));
  if (options.leaks != CheckOptions::Leaks::Auto)
    header.set("LEAKS",
               options.leaks == CheckOptions::Leaks::On ? "on" : "off");
  if (options.floats.mode != FloatOptions::Mode::Auto)
    header.set("FLOATS", nameOf(options.floats.mode));
  for (auto [key, field] : toleranceFields)
    if (options.floats.*field > 0)
      header.set(key,
                 llvm::to_string(llvm::format("%.15g", options.floats.*field)));
}

static llvm::Error checkFloatOptions(const Header &header, StringRef path) {
  if (!header["FLOATS"].empty() && !floatModeNamed(header["FLOATS"].trim()))
    return makeError(path + ": error: FLOATS takes auto, exact or rounding");
  for (auto [key, field] : toleranceFields) {
    double tolerance = 0;
    if (!header[key].empty() &&
        !(llvm::to_float(header[key].trim(), tolerance) &&
          isTolerance(tolerance)))
      return makeError(path + ": error: " + key +
                       " takes a number that is not negative");
  }
  return llvm::Error::success();
}

/// Any key is allowed, as prose. But one that is nearly a key which the header
/// lacks would make the case check less than its author meant.
static llvm::Error checkSpelling(const Header &header, StringRef text,
                                 StringRef path) {
  for (auto [number, line] : llvm::enumerate(linesOf(text))) {
    StringRef comment = line.trim();
    if (!comment.empty() && !comment.consume_front("//"))
      break;
    StringRef key = comment.split(':').first.trim(),
              value = comment.split(':').second.trim();
    bool isSentence = key != key.upper() && value.contains(' ');
    if (value.empty() || isSentence)
      continue;
    for (StringRef meant :
         {"RESULT", "EXPECT", "PIPELINE", "LOWER-WITH", "TIMEOUT"})
      if (header[meant].empty() && key.edit_distance_insensitive(meant) <= 1)
        return makeError(path + ":" + Twine(number + 1) + ": error: '" +
                         comment.split(':').first.ltrim() +
                         "' is no key; is it " + meant + "?");
  }
  return llvm::Error::success();
}

std::string Finding::print(const Environment &environment,
                           Header header) const {
  header.set("PIPELINE", subject.pipeline);
  header.set("OPT", subject.command);
  storeOptions(environment.options, header);
  // A hang is only as good as the time that it was given.
  if (outcome.kind == Kind::Hang && (passSeconds > 0 || !outcome.compared))
    header.set(
        "TIMEOUT",
        llvm::to_string(llvm::format(
            "%g", passSeconds > 0 ? passSeconds : environment.passSeconds)));
  header.set("KIND", nameOf(outcome.kind));
  header.set("WHY", printReason(outcome.why));
  header.set("PATTERN", pattern);
  for (auto [key, field] : outcomeFields)
    header.set(key, outcome.*field);
  if (outcome.isFinding() && outcome.expected.empty()) {
    header.set("EXPECTED",
               "valid IR that behaves as this does, or a diagnostic");
    header.set("ACTUAL", outcome.reason);
  }
  if (isFlaky())
    header.set("FLAKY", std::to_string(failures) + "/" + std::to_string(tries));
  return header.print() + text;
}

std::string Finding::fileName() const {
  std::string pass = outcome.pass.empty() ? "tool" : outcome.pass.substr(0, 48);
  std::ranges::replace_if(pass, std::not_fn(llvm::isAlnum), '-');
  uint64_t hash = llvm::xxh3_64bits(subject.name() + text);
  return pass + "-" + nameOf(outcome.kind).str() + "-" +
         llvm::utohexstr(hash >> 32, /*LowerCase=*/true, 8) + ".mlir";
}

std::string Finding::command(StringRef path) const {
  std::string replay = "assay replay " + shellQuote(path);
  return subject.isTool() ? replay + " --opt " + shellQuote(subject.command)
                          : replay;
}

static void loadModelOptions(const Header &header, CheckOptions &options) {
  bool isNative = header["ENGINE"].trim() == "jit";
  bool drawsWeights =
      llvm::to_integer(header["DRAW-WEIGHTS"].trim(), options.seed);
  if (!isNative && !drawsWeights)
    return;
  ModelOptions model = modelOf(options);
  model.isNative |= isNative;
  model.drawsWeights |= drawsWeights;
  if (model.entry.empty())
    model.entry = header["ENTRY"].trim();
  setModel(options, std::move(model));
}

Environment StoredCase::adjust(Environment environment) const {
  loadModelOptions(header, environment.options);
  if (!header["LOWER-WITH"].empty())
    environment.options.lowerWith = header["LOWER-WITH"];
  if (!header["LEAKS"].empty())
    environment.options.leaks = header["LEAKS"] == "on"
                                    ? CheckOptions::Leaks::On
                                    : CheckOptions::Leaks::Off;
  FloatOptions &floats = environment.options.floats;
  floats.mode = floatModeNamed(header["FLOATS"].trim()).value_or(floats.mode);
  for (auto [key, field] : toleranceFields)
    if (!header[key].empty())
      llvm::to_float(header[key].trim(), floats.*field);
  return environment;
}

/// The one module of a case, as text that a header can go in front of.
static llvm::Expected<std::string> moduleOf(const Source &source,
                                            const Environment &environment) {
  bool isBytecode = source.text.empty();
  if (!isBytecode && source.chunks.size() == 1)
    return source.text;
  const Chunk &first = source.chunks[0];
  auto context = environment.makeContext();
  auto module = parseChunk(isBytecode ? first : Chunk{first.file, source.text},
                           *context, environment.limits);
  if (module)
    return isBytecode ? printIR(**module) : source.text;
  if (isBytecode)
    return module.takeError();
  llvm::consumeError(module.takeError());
  return makeError(first.file + ":" + Twine(source.chunks[1].firstLine - 1) +
                   ": error: a second module starts here, and a case holds "
                   "one; `assay reduce` picks one that fails");
}

static llvm::Expected<Outcome> readOutcome(const Header &header,
                                           StringRef path) {
  Outcome outcome;
  if (!header["KIND"].empty()) {
    auto kind = kindNamed(header["KIND"].trim());
    if (!kind)
      return makeError(path + ": error: no kind of finding is called '" +
                       abbreviate(header["KIND"], 40) + "'");
    outcome = Outcome::finding(*kind, "");
  }
  if (!header["WHY"].empty()) {
    auto why = parseReason(header["WHY"]);
    if (!why)
      return makeError(path + ": error: no reason is called '" +
                       abbreviate(header["WHY"], 40) + "'");
    outcome.why = *why;
  }
  for (auto [key, field] : outcomeFields)
    outcome.*field = header[key];
  return outcome;
}

llvm::Expected<StoredCase> readCase(StringRef path,
                                    const Environment &environment) {
  auto source = readSource(path, environment.limits);
  if (!source)
    return source.takeError();
  StoredCase stored;
  if (auto error = Header::parse(source->text, path).moveInto(stored.header))
    return error;
  const Header &header = stored.header;
  if (auto error = checkFloatOptions(header, path))
    return error;
  if (auto error = checkSpelling(header, source->text, path))
    return error;
  Finding &finding = stored.finding;
  finding.file = path;
  finding.pattern = header["PATTERN"].trim();
  if (auto error = moduleOf(*source, environment).moveInto(finding.text))
    return error;
  if (StringRef timeout = header["TIMEOUT"].trim(); !timeout.empty())
    if (!llvm::to_float(timeout, finding.passSeconds) ||
        !(finding.passSeconds > 0 && finding.passSeconds < 1e9))
      return makeError(path +
                       ": error: TIMEOUT takes a positive number of seconds");
  finding.subject = {header["PIPELINE"].trim().str(), header["OPT"].str()};
  if (auto error = readOutcome(header, path).moveInto(finding.outcome))
    return error;
  if (auto error = InputFiles(path.str())
                       .load(header["INPUTS"])
                       .moveInto(finding.outcome.inputs))
    return error;
  auto [failures, tries] = header["FLAKY"].trim().split('/');
  if (failures.getAsInteger(10, finding.failures) ||
      tries.getAsInteger(10, finding.tries) || finding.failures == 0)
    finding.failures = finding.tries = 0;
  return stored;
}

static llvm::Error checkWhole(const Finding &finding,
                              const Environment &environment) {
  bool hasProgram =
      llvm::any_of(llvm::split(finding.text, '\n'), [](StringRef line) {
        return !line.trim().empty() && !line.ltrim().starts_with("/");
      });
  if (!hasProgram)
    return makeError(finding.file +
                     ": error: it has no module; has it been cut short?");
  if (!finding.outcome.isFinding())
    return llvm::Error::success();
  auto context = environment.makeContext();
  return parseChunk({finding.file, finding.text}, *context, environment.limits)
      .takeError();
}

llvm::Expected<std::vector<Finding>>
readKnownFindings(ArrayRef<std::string> paths, const Environment &environment) {
  std::vector<Finding> known;
  for (const std::string &path : findMlirFiles(paths)) {
    auto stored = readCase(path, environment);
    if (!stored)
      return stored.takeError();
    if (auto error = checkWhole(stored->finding, environment))
      return error;
    StringRef expects = stored->header["EXPECT"].trim();
    bool isFixed = !expects.empty() && expects != "known-fault";
    if (!stored->finding.outcome.isFinding() || isFixed)
      continue;
    Finding &finding = known.emplace_back(std::move(stored->finding));
    finding.isKnown = true;
    finding.survey(environment);
    // Causes are matched by pass, and a case need not name one.
    blameLastPass(finding);
  }
  return known;
}

} // namespace assay
