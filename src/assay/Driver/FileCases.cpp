#include "assay/Driver/FileCases.h"

#include "assay/Driver/OwnPipeline.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

static FileCases unreadableFile(const std::string &file, Error error) {
  Outcome outcome{Verdict::Unreadable, Kind::None, toString(std::move(error))};
  return {{{.chunk = {file}, .outcome = outcome}}};
}

static FileCases casesOfDumps(const Source &source) {
  if (const Chunk &first = source.chunks[0]; !first.dumpedAfter.empty())
    errs() << first.file << ": note: " << first.dumpedAfter
           << " is not checked, because the log lacks its input; add "
              "--mlir-print-ir-before-all\n";
  FileCases read;
  for (auto [before, after] : zip(source.chunks, drop_begin(source.chunks)))
    if (!after.dumpedAfter.empty() || before.text != after.text)
      read.cases.push_back(
          {before, PairSubject{after, after.dumpedAfter}, true});
  return read;
}

/// Why a pipeline that a file names for itself cannot run, if it cannot.
static std::optional<Outcome> findObstacle(const std::string &pipeline,
                                           const Environment &environment) {
  auto obstacle = [](const Twine &message) {
    return Outcome::inconclusive({Reason::BadPipeline}, message.str());
  };
  if (pipeline.empty())
    return obstacle(
        "no --pipeline was given, and the file has no RUN line with a pass");
  for (const std::string &pass : passNamesOf(pipeline))
    if (!isRegisteredPass(pass))
      return obstacle("unknown pass '" + abbreviate(pass, 80) + "'");
  if (auto error =
          Pipeline::parse(pipeline, *environment.makeContext()).takeError())
    return obstacle(toString(std::move(error)));
  return std::nullopt;
}

static FileCases casesOfChunks(const Source &source, Subject subject,
                               const Environment &environment) {
  if (source.isDumpLog)
    errs() << source.chunks[0].file
           << ": note: each dump is taken as an input; "
              "give no pipeline to compare it with the next\n";
  std::optional<Outcome> obstacle;
  if (subject.name().empty()) {
    subject.pipeline = ownPipeline(source.text);
    obstacle = findObstacle(subject.pipeline, environment);
  }
  FileCases read;
  for (const Chunk &chunk : source.chunks) {
    if (chunk.expectsError)
      ++read.skipped;
    else
      read.cases.push_back(
          {chunk, loadSubject(subject), source.chunks.size() > 1, obstacle});
  }
  return read;
}

FileCases readFileCases(const std::string &file, const Subject &subject,
                        const Environment &environment) {
  auto source = readSource(file, environment.limits);
  if (!source)
    return unreadableFile(file, source.takeError());
  if (source->isDumpLog && subject.name().empty())
    return casesOfDumps(*source);
  return casesOfChunks(*source, subject, environment);
}

FileCases readPairCases(const std::string &file, const std::string &afterFile,
                        const Environment &environment) {
  Source before, after;
  for (auto [path, source] : {std::pair(&file, &before), {&afterFile, &after}})
    if (auto error = readSource(*path, environment.limits).moveInto(*source))
      return unreadableFile(file, std::move(error));
  std::string beforeFile = before.chunks[0].file;
  bool isSplit = before.chunks.size() > 1;
  FileCases read;
  // A tool prints nothing for a chunk on which it fails.
  if (after.chunks.size() != before.chunks.size())
    read.skipped =
        std::erase_if(before.chunks, std::mem_fn(&Chunk::expectsError));
  if (after.chunks.size() != before.chunks.size())
    return unreadableFile(
        file, makeError(formatv("{0}: error: has {1} modules, but {2} has {3}",
                                afterFile, after.chunks.size(), beforeFile,
                                before.chunks.size())));
  for (auto [input, output] : zip(before.chunks, after.chunks)) {
    if (isSplit && input.expectsError)
      ++read.skipped;
    else
      read.cases.push_back({input, PairSubject{output}, isSplit});
  }
  return read;
}

} // namespace assay
