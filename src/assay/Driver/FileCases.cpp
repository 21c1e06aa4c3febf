#include "assay/Driver/FileCases.h"

#include "assay/Driver/OwnPipeline.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace assay {

FileCases unreadableFile(const std::string &file, Error error) {
  Outcome outcome{Verdict::Unreadable, Kind::None, toString(std::move(error))};
  return {{{.chunk = {file}, .outcome = outcome}}};
}

/// Why a pipeline that a file names for itself cannot run, if it cannot.
static std::optional<Outcome> findObstacle(const OwnPipeline &own,
                                           const Environment &environment) {
  std::string obstacle = own.obstacle;
  if (obstacle.empty())
    obstacle = toString(
        Pipeline::parse(own.pipeline, *environment.makeContext()).takeError());
  if (obstacle.empty())
    return std::nullopt;
  return Outcome::inconclusive({Reason::BadPipeline}, obstacle);
}

static void addChunks(ArrayRef<Chunk> chunks, FileCase each, FileCases &read) {
  each.isOneOfMany = chunks.size() > 1;
  for (const Chunk &chunk : chunks) {
    each.chunk = chunk;
    if (chunk.expectsError)
      ++read.skipped;
    else
      read.cases.push_back(each);
  }
}

static FileCases casesOfOwnPipelines(const Source &source,
                                     const Environment &environment) {
  // Pipelines that split the file alike have their modules in common.
  std::map<std::optional<std::string>, FileCase> byMarker;
  std::set<std::pair<std::optional<std::string>, std::string>> seen;
  for (const OwnPipeline &own :
       findOwnPipelines(source.text, source.chunks[0].file)) {
    FileCase &each = byMarker[own.marker];
    if (std::optional<Outcome> obstacle = findObstacle(own, environment))
      each.outcome = obstacle;
    else if (seen.emplace(own.marker, own.pipeline).second)
      each.subjects.emplace_back(PipelineSubject{own.pipeline});
  }
  FileCases read;
  for (const auto &[marker, each] : byMarker)
    addChunks(OwnPipeline{.marker = marker}.chunksOf(source), each, read);
  return read;
}

FileCases readFileCases(const std::string &file, const Subject &subject,
                        const Environment &environment) {
  auto source = readSource(file, environment.limits);
  if (!source)
    return unreadableFile(file, source.takeError());
  if (subject.name().empty())
    return source->isDumpLog ? casesOfDumps(*source)
                             : casesOfOwnPipelines(*source, environment);
  if (source->isDumpLog)
    errs() << source->chunks[0].file
           << ": note: each dump is taken as an input; give no pipeline to "
              "compare it with the next\n";
  FileCases read;
  addChunks(source->chunks, {.subjects = {loadSubject(subject)}}, read);
  return read;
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
      read.cases.push_back({input, {PairSubject{output}}, isSplit});
  }
  return read;
}

} // namespace assay
