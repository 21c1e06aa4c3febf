#include "assay/Driver/ModelFlags.h"

#include "assay/Execute/Model/Bisect.h"
#include "assay/Execute/Sandbox.h"
#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

ModelFlags::ModelFlags(Invocation &call, const char *entryHelp) : call(call) {
  call.flag("entry", "NAME", entryHelp, model.entry);
  call.flag("input", "VALUE",
            "For each argument: @file.npy, 2x3xf32=1 or an attribute",
            model.inputs);
  call.flag("engine", "interpreter|jit",
            "The JIT runs whole models, and sees no undefined behaviour",
            engine);
  call.flag("draw-weights", "",
            "Replace large splat or elided constants by drawn ones",
            model.drawsWeights);
}

Error ModelFlags::apply() {
  if (engine != "interpreter" && engine != "jit")
    return makeError("--engine takes interpreter or jit");
  model.isNative = engine == "jit";
  if (StringRef name = model.entry; name.consume_front("@"))
    model.entry = name.str();
  if (model.isNative || model.drawsWeights || !model.entry.empty() ||
      !model.inputs.empty())
    setModel(call.environment.options, model);
  return Error::success();
}

Environment explainingModels(Environment environment) {
  ModelOptions model = modelOf(environment.options);
  model.explains = true;
  setModel(environment.options, std::move(model));
  return environment;
}

static const PairSubject *dumpOf(const FileCase &each) {
  return each.subjects.size() == 1 ? std::get_if<PairSubject>(&each.subjects[0])
                                   : nullptr;
}

/// The cases that change the module, if each starts from what the last has
/// left.
static std::vector<const FileCase *> findChain(const FileCases &dumps) {
  std::vector<const FileCase *> chain;
  std::optional<StringRef> last;
  for (const FileCase &each : dumps.cases) {
    const PairSubject *dump = dumpOf(each);
    StringRef input = StringRef(each.chunk.text).trim();
    if (!dump || dump->pass.empty() || !each.doubt.empty() ||
        last.value_or(input) != input)
      return {};
    last = StringRef(dump->after.text).trim();
    if (*last != input)
      chain.push_back(&each);
  }
  return chain;
}

FileCases bisectDumps(FileCases dumps, const Environment &environment) {
  std::vector<const FileCase *> chain = findChain(dumps);
  if (!modelOf(environment.options).isNative || chain.size() < 2)
    return dumps;
  Sandbox sandbox(environment);
  auto judge = [&](size_t stage) {
    return sandbox
        .run({FileSource{chain[0]->chunk},
              CheckTask{chain[stage - 1]->subjects[0]}})
        .outcome.verdict;
  };
  Verdict whole = judge(chain.size());
  if (whole == Verdict::Inconclusive)
    return dumps;
  FileCase only = *chain[0];
  size_t stage = whole == Verdict::Finding
                     ? bisectStages(chain.size(), judge).wrong
                     : chain.size();
  only.subjects = chain[stage - 1]->subjects;
  return {{only}};
}

} // namespace assay
