// Pairing the dumps of a log.

#include "assay/Driver/FileCases.h"
#include "assay/Support/Dumps.h"

using namespace llvm;

namespace assay {

namespace {
struct Dump {
  const Chunk *chunk;
  /// Empty for the module that a log may start with.
  DumpHeading heading;
};
} // namespace

/// Without dumps before the passes, nothing marks where the next part of a
/// split file starts. It may wherever the last pass is followed by the first.
static bool mayStartOver(ArrayRef<Dump> dumps, size_t position) {
  // What the tool printed as its result may follow the last dump.
  auto last = find_if(reverse(dumps), [](const Dump &dump) {
    return !dump.heading.pass.empty();
  });
  return dumps[position].heading.isOfSameRun(dumps.front().heading) &&
         dumps[position - 1].heading.pass == last->heading.pass;
}

static FileCase caseOf(const Chunk &input, const Dump &output) {
  FileCase pair{.chunk = input, .isOneOfMany = true};
  if (output.heading.hasFailed)
    pair.outcome = {.verdict = Verdict::Declined,
                    .reason = "the pass failed",
                    .pass = output.heading.pass};
  else
    pair.subjects = {PairSubject{*output.chunk, output.heading.pass}};
  return pair;
}

FileCases casesOfDumps(const Source &log) {
  std::vector<Dump> dumps;
  dumps.reserve(log.chunks.size());
  for (const Chunk &chunk : log.chunks)
    dumps.push_back(
        {&chunk, DumpHeading::parse(chunk.heading).value_or(DumpHeading())});

  FileCases read;
  // The passes that have started and not ended. One may run others.
  std::vector<const Dump *> open;
  for (auto [position, dump] : enumerate(dumps)) {
    if (dump.heading.isBefore)
      open.push_back(&dump);
    if (dump.chunk->dumpedAfter.empty())
      continue;
    auto start = find_if(reverse(open), [&](const Dump *before) {
      return before->heading.isOfSameRun(dump.heading);
    });
    if (start != open.rend()) {
      read.cases.push_back(caseOf(*(*start)->chunk, dump));
      open.erase(start.base() - 1, open.end());
    } else if (position > 0 || dump.heading.hasFailed) {
      read.cases.push_back(
          caseOf(*dumps[position > 0 ? position - 1 : 0].chunk, dump));
      if (position > 0 && mayStartOver(dumps, position))
        read.cases.back().doubt = "a difference, but another input may start "
                                  "here; add --mlir-print-ir-before-all";
    } else {
      errs() << dump.chunk->file << ": note: " << dump.heading.pass
             << " is not checked, because the log lacks its input; add "
                "--mlir-print-ir-before-all\n";
    }
  }
  return read;
}

} // namespace assay
