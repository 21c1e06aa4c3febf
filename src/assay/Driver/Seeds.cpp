#include "assay/Driver/Seeds.h"

#include "assay/Driver/FileCases.h"
#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

/// Each module of `files` with each pipeline that its file can be run with.
static std::vector<std::pair<Chunk, std::string>>
pairWithOwnPipelines(ArrayRef<std::string> files,
                     const Environment &environment, uint64_t &unused) {
  std::vector<std::pair<Chunk, std::string>> pairs;
  for (const std::string &file : files)
    for (const FileCase &each : readFileCases(file, {}, environment).cases) {
      size_t before = pairs.size();
      for (const TestSubject &subject : each.subjects)
        if (const auto *own = std::get_if<PipelineSubject>(&subject))
          pairs.emplace_back(each.chunk, own->pipeline);
      unused += pairs.size() == before;
    }
  return pairs;
}

Error readSeeds(ArrayRef<std::string> paths, const Environment &environment,
                CampaignOptions &options, raw_ostream &log) {
  std::vector<std::string> files = findMlirFiles(paths);
  std::vector<std::pair<Chunk, std::string>> pairs;
  if (options.subject.name().empty() && options.targets.empty())
    pairs = pairWithOwnPipelines(files, environment, options.unusedSeeds);
  bool hasOwnPipelines = !pairs.empty();
  if (hasOwnPipelines)
    files.clear();
  else
    options.unusedSeeds = 0;
  for (const std::string &file : files) {
    auto source = readSource(file, environment.limits);
    if (!source && ArrayRef(files) == paths && paths.size() == 1)
      return source.takeError();
    if (errorToBool(source.takeError()))
      ++options.unusedSeeds;
    else
      for (const Chunk &chunk : source->chunks)
        pairs.emplace_back(chunk, "");
  }

  auto context = environment.makeContext();
  for (auto &[chunk, pipeline] : pairs) {
    if (errorToBool(
            parseChunk(chunk, *context, environment.limits).takeError())) {
      options.unusedSeeds += !chunk.expectsError;
      continue;
    }
    options.seeds.push_back(std::move(chunk));
    if (hasOwnPipelines)
      options.seedPipelines.push_back(std::move(pipeline));
  }
  log << options.seeds.size() << " seeds; " << options.unusedSeeds
      << " left out as unreadable"
      << (hasOwnPipelines ? ", or for want of a pipeline that can be run\n"
                          : "\n");
  return options.seeds.empty()
             ? makeError("--seeds has no module that can be read")
             : Error::success();
}

} // namespace assay
