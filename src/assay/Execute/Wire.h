// Jobs and results as bytes, between a process and its own fork.

#ifndef ASSAY_EXECUTE_WIRE_H
#define ASSAY_EXECUTE_WIRE_H

#include "assay/Execute/Job.h"

namespace assay {

struct WireWriter {
  void field(const std::string &text) {
    field(text.size());
    bytes += text;
  }
  void field(const std::map<std::string, uint8_t> &map) {
    field(map.size());
    for (const auto &[key, value] : map)
      (*this)(key, value);
  }
  template <typename Plain>
    requires std::is_trivially_copyable_v<Plain>
  void field(const Plain &value) {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
  }
  template <typename... Fields>
  void operator()(const Fields &...fields) {
    (field(fields), ...);
  }

  std::string bytes;
};

struct WireReader {
  void field(std::string &text) {
    size_t size = 0;
    field(size);
    text = bytes.take_front(size);
    bytes = bytes.substr(size);
  }
  void field(std::map<std::string, uint8_t> &map) {
    size_t size = 0;
    field(size);
    for (std::string key; size > 0; --size) {
      field(key);
      field(map[key]);
    }
  }
  template <typename Plain>
    requires std::is_trivially_copyable_v<Plain>
  void field(Plain &value) {
    llvm::copy(bytes.take_front(sizeof value),
               reinterpret_cast<char *>(&value));
    bytes = bytes.substr(sizeof value);
  }
  template <typename... Fields>
  void operator()(Fields &...fields) {
    (field(fields), ...);
  }

  llvm::StringRef bytes;
};

template <typename Wire>
void transfer(Wire &wire, Job &job) {
  for (Chunk *chunk : {&job.source, &job.after})
    wire(chunk->file, chunk->text, chunk->firstLine);
  wire(job.task, job.subject.pipeline, job.subject.command, job.usesChoices,
       job.choices, job.seed, job.index, job.target, job.profile.percent,
       job.profile.size, job.profile.percentByName, job.entry, job.inputs,
       job.needsDefined, job.wantsAfter, job.wantsOpCounts, job.passSeconds);
}

template <typename Wire>
void transfer(Wire &wire, Result &result) {
  Outcome &outcome = result.outcome;
  wire(outcome.verdict, outcome.kind, outcome.reason, outcome.details,
       outcome.pass, outcome.entry, outcome.inputs, outcome.expected,
       outcome.actual, outcome.changed, outcome.fired, outcome.compared,
       result.after, result.ops, result.features, result.opNames);
}

} // namespace assay

#endif // ASSAY_EXECUTE_WIRE_H
