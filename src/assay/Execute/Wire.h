// Requests and results as bytes, between a process and its own fork.

#ifndef ASSAY_EXECUTE_WIRE_H
#define ASSAY_EXECUTE_WIRE_H

#include "assay/Execute/Request.h"

namespace assay {

/// Names all fields of `Type`, to send them. A structured binding has to name
/// every one, so one that is added later and forgotten here does not compile.
#define ASSAY_SEND(Type, ...)                                                  \
  template <typename Wire>                                                     \
  void transferFields(Wire &wire, Type &whole) {                               \
    auto &[__VA_ARGS__] = whole;                                               \
    wire(__VA_ARGS__);                                                         \
  }

ASSAY_SEND(Chunk, file, text, firstLine, expectsError, dumpedAfter, heading)
ASSAY_SEND(Profile, percent, size, percentByName, enabled, disabled)
ASSAY_SEND(ChoiceBytes, seed, index, given)
ASSAY_SEND(FileSource, chunk)
ASSAY_SEND(ProgramSource, choices, kind)
ASSAY_SEND(KernelSource, choices, profile, op)
ASSAY_SEND(MutantSource, seed, choices, target, donor, limits)
ASSAY_SEND(Schedule, script, choices)
ASSAY_SEND(PipelineSubject, pipeline)
ASSAY_SEND(ToolSubject, command)
ASSAY_SEND(PairSubject, after, pass)
ASSAY_SEND(StoredInputs, entry, values)
ASSAY_SEND(PatternFilter, skipped, limit)
ASSAY_SEND(CheckTask, subject, inputs, needsDefined, wantsAfter,
           needsSoundScript, watch, proofEffort)
ASSAY_SEND(RunAloneTask, pipeline, inputs)
ASSAY_SEND(TransformTask, subject)
ASSAY_SEND(EvaluateTask, entry)
ASSAY_SEND(Request, source, task, passSeconds, wantsOpNames, wantsFreshWorker,
           id, schedule, avoided, wantsTraits)
ASSAY_SEND(Reason, code, subject)
ASSAY_SEND(FunctionOutcome, name, verdict, reason, evidence, evidenceNote)
ASSAY_SEND(Outcome, verdict, kind, reason, details, pass, entry, inputs,
           expected, actual, changed, fired, compared, why, functions, evidence,
           evidenceNote)
ASSAY_SEND(Result, outcome, after, ops, features, opNames, furtherFeatures)
ASSAY_SEND(PatternUse, name, tried, fired, root, isBroad)
ASSAY_SEND(Feedback, fired, patterns, firstCutOff, rewrite, dropped, actedOn,
           events, corners, traits, text, invalidIR)

#undef ASSAY_SEND

template <typename Wire>
void transferFields(Wire &wire, Answer &answer) {
  wire(static_cast<Result &>(answer), answer.feedback);
}

/// Walks a value for `Direction`, whose `raw` writes or reads bytes. One walk
/// serves both, so they cannot disagree.
template <typename Direction>
class Wire {
public:
  template <typename... Values>
  void operator()(Values &...values) {
    (transfer(values), ...);
  }

private:
  void raw(void *data, size_t size) {
    static_cast<Direction *>(this)->raw(static_cast<char *>(data), size);
  }
  size_t exchange(size_t number) {
    raw(&number, sizeof number);
    return number;
  }

  template <typename Value>
  void transfer(Value &value) {
    if constexpr (std::is_trivially_copyable_v<Value>)
      raw(&value, sizeof value);
    else
      transferFields(*this, value);
  }
  void transfer(std::string &text) {
    text.resize(exchange(text.size()));
    raw(text.data(), text.size());
  }
  template <typename Value>
  void transfer(std::vector<Value> &values) {
    values.resize(exchange(values.size()));
    for (Value &value : values)
      transfer(value);
  }
  template <typename First, typename Second>
  void transfer(std::pair<First, Second> &pair) {
    (*this)(pair.first, pair.second);
  }
  template <typename Key, typename Value, typename Less>
  void transfer(std::map<Key, Value, Less> &map) {
    std::vector<std::pair<Key, Value>> entries(map.begin(), map.end());
    transfer(entries);
    map.insert(entries.begin(), entries.end());
  }
  template <typename Value>
  void transfer(std::set<Value> &set) {
    std::vector<Value> values(set.begin(), set.end());
    transfer(values);
    set.insert(values.begin(), values.end());
  }
  template <typename Value>
  void transfer(std::optional<Value> &value) {
    if (exchange(value.has_value()))
      transfer(value ? *value : value.emplace());
  }
  template <typename... Values>
  void transfer(std::variant<Values...> &value) {
    size_t wanted = exchange(value.index()), position = 0;
    if (wanted != value.index())
      ((position++ == wanted ? void(value.template emplace<Values>()) : void()),
       ...);
    std::visit([this](auto &held) { this->transfer(held); }, value);
  }
};

struct WireWriter : Wire<WireWriter> {
  void raw(const char *data, size_t size) { bytes.append(data, size); }

  std::string bytes;
};

struct WireReader : Wire<WireReader> {
  explicit WireReader(llvm::StringRef bytes) : bytes(bytes) {}
  void raw(char *data, size_t size) {
    llvm::copy(bytes.take_front(size), data);
    bytes = bytes.substr(size);
  }

  llvm::StringRef bytes;
};

} // namespace assay

#endif // ASSAY_EXECUTE_WIRE_H
