#include "assay/Campaign/Search.h"

#include "assay/Execute/Observer.h"
#include "assay/Execute/VaryOptions.h"
#include "assay/Generator/Kernel.h"
#include "assay/Generator/KernelRules.h"
#include "assay/Registry/Registry.h"

namespace assay {

/// Each as often as it has turns.
static std::vector<std::string> kernelOpsFor(const CampaignOptions &options,
                                             const Grammar &grammar) {
  if (!options.seeds.empty() || !options.mechanisms.kernels)
    return {};
  std::vector<std::string> ops;
  for (const std::string &op : kernelOpsOf(grammar, options.profile))
    ops.insert(ops.end(), grammar.kernels().find(op)->turns, op);
  return ops;
}

/// What is known of the subject before it has run.
static std::string hintOf(const CampaignOptions &options) {
  if (!options.mechanisms.feedback)
    return "";
  return options.subject.name() + " " + options.schedule.value_or("");
}

Search::Search(const CampaignOptions &options, const Registry &registry)
    : options(options), facts(registry.facts()),
      kernelOps(kernelOpsFor(options, registry.grammar())), leads(kernelOps),
      origins(options.seeds.empty() ? Origins(kernelOps, hintOf(options))
                                    : Origins(options.seeds.size())),
      learner(registry.grammar(), options.profile) {
  const Grammar &grammar = registry.grammar();
  // A mutant can be checked for ops, but not for features.
  mutates =
      options.mechanisms.mutation &&
      llvm::none_of(options.profile.disabled, [&](const std::string &name) {
        return grammar.findFeature(name);
      });
  if (!options.profile.disabled.empty())
    limits = options.profile;
}

// Of the cases that are no mutants. A program costs about as much as five
// kernels, so with 25 in a hundred, programs take half of all the time.
unsigned Search::percentOfPrograms(uint64_t index) const {
  constexpr uint64_t warmUp = 512, seldom = 50;
  if (origins.empty())
    return 100;
  if (!options.seeds.empty() || !options.mechanisms.programs)
    return 0;
  if (index < warmUp)
    return 50;
  if (!options.mechanisms.feedback)
    return 25;
  if (programs.useful > 0 && others.useful == 0)
    return 50;
  return programs.useful * seldom < programs.cases ? 8 : 25;
}

// A mutant costs three kernels, and at first those find more: in 15 s on
// `canonicalize`, 260 patterns fire with no mutants and 236 with 40 in a
// hundred.
unsigned Search::percentOfMutants(uint64_t index) const {
  constexpr uint64_t early = 8192;
  return index < early && !kernelOps.empty() ? 10 : 35;
}

const Specimen *Search::pickParent(Dice &dice) const {
  if (!mutates)
    return nullptr;
  uint64_t lot = dice.below(100);
  if (lot < (judgesFolds() ? 20 : 10))
    return folded.pick(dice);
  const Specimen *near = tried.pick(dice), *hit = fired.pick(dice);
  return !hit || (near && lot < 30) ? near : hit;
}

std::string Search::pipelineFor(const std::string &given,
                                uint64_t index) const {
  if (!options.variesOptions)
    return given;
  std::vector<uint8_t> bytes = Choices::fromSeed(~options.seed, index);
  Choices choices(bytes);
  return varyOptions(given, choices, facts);
}

Draw Search::fromOrigin(size_t origin, uint64_t index, Dice &dice) const {
  ChoiceBytes choices{options.seed, index};
  if (options.seeds.empty())
    return {KernelSource{choices, options.profile, kernelOps[origin]},
            pipelineFor(options.subject.pipeline, index), origin};
  const Chunk &donor = options.seeds[dice.below(options.seeds.size())];
  return {MutantSource{.seed = options.seeds[origin],
                       .choices = choices,
                       .donor = donor.text,
                       .limits = limits},
          pipelineFor(options.seedPipelines.empty()
                          ? options.subject.pipeline
                          : options.seedPipelines[origin],
                      index),
          origin};
}

// Enabled ops are drawn beside one another. A name does not say which op comes
// first, so the kernel is sometimes around the other.
Draw Search::fromLead(const Lead &lead, uint64_t index, Dice &dice) const {
  KernelSource kernel{{options.seed, index}, options.profile, lead.root};
  kernel.profile.enabled.push_back(lead.root);
  for (unsigned drawn = 0; drawn < 2 && !lead.mentioned.empty(); ++drawn)
    kernel.profile.enabled.push_back(
        lead.mentioned[dice.below(lead.mentioned.size())]);
  if (dice.percent(35))
    kernel.op = kernel.profile.enabled.back();
  return {std::move(kernel), pipelineFor(options.subject.pipeline, index)};
}

Draw Search::mutantOf(const Specimen &parent, uint64_t index,
                      Dice &dice) const {
  MutantSource mutant{.seed = {.text = parent.text},
                      .choices = {options.seed, index},
                      .limits = limits};
  if (const Specimen *donor = fired.pick(dice); donor && dice.percent(25))
    mutant.donor = donor->text;
  bool keepsOptions = !options.seedPipelines.empty() || dice.percent(60);
  return {std::move(mutant),
          keepsOptions ? parent.pipeline
                       : pipelineFor(options.subject.pipeline, index)};
}

Draw Search::draw(uint64_t index, const Specimen *favourite) const {
  Dice dice(options.seed, index);
  if (index < options.corpus.size())
    return {FileSource{options.corpus[index]},
            pipelineFor(options.subject.pipeline, index)};
  if (uint64_t turn = index - options.corpus.size();
      turn < options.seeds.size())
    return fromOrigin(turn, index, dice);
  if (favourite && mutates && dice.percent(50))
    return mutantOf(*favourite, index, dice);
  if (const Specimen *parent =
          dice.percent(percentOfMutants(index)) ? pickParent(dice) : nullptr)
    return mutantOf(*parent, index, dice);
  if (const Lead *lead = dice.percent(30) ? leads.pick(dice) : nullptr)
    return fromLead(*lead, index, dice);
  if (dice.percent(percentOfPrograms(index)))
    return {ProgramSource{{options.seed, index}, learner.profile()},
            pipelineFor(options.subject.pipeline, index)};
  return fromOrigin(origins.pick(index, options.seed, dice), index, dice);
}

// Some cases have to show whether a dead end still is one.
Signals Search::avoidedIn(uint64_t index) const {
  constexpr uint64_t oneIn = 31;
  return index % oneIn == 0 ? Signals() : deadEnds.traits();
}

/// Whether a mutant of the case could be judged, and is not bound to fail.
static bool isSound(const Answer &answer) {
  return answer.outcome.verdict == Verdict::Pass;
}

double Search::file(const Draw &drawn, const Answer &answer, Dice &dice) {
  const Feedback &feedback = answer.feedback;
  std::shared_ptr<const Specimen> specimen;
  if (!feedback.text.empty())
    specimen = std::make_shared<Specimen>(
        Specimen{feedback.text, drawn.pipeline, answer.ops});
  Signals misses;
  for (const PatternUse &pattern : feedback.patterns) {
    if (pattern.fired)
      tried.retire(eventOf(pattern));
    else
      misses.push_back(eventOf(pattern));
  }
  tried.add(misses, feedback.corners, specimen, dice);
  Archive &archive = feedback.fired ? fired : folded;
  archive.add(feedback.events, feedback.corners, specimen, dice);
  constexpr double worthOfMiss = 0.25;
  double worth = feedback.fired || judgesFolds() ? 1 : 0;
  return std::max(worth * archive.rarityOf(feedback.events),
                  worthOfMiss * tried.rarityOf(misses));
}

void Search::learn(uint64_t index, const Draw &drawn, const Answer &answer) {
  if (!options.mechanisms.feedback)
    return;
  for (const PatternUse &pattern : answer.feedback.patterns)
    leads.learn(pattern);
  bool isUseful =
      answer.outcome.isFinding() || (answer.feedback.fired && isSound(answer));
  deadEnds.add(answer.feedback.traits,
               answer.outcome.isFinding() || answer.outcome.compared);
  bool isProgram = std::holds_alternative<ProgramSource>(drawn.source);
  if (isProgram)
    learner.add(answer, isUseful);
  if (isProgram || drawn.origin) {
    Yield &yield = isProgram ? programs : others;
    ++yield.cases;
    yield.useful += isUseful;
  }
  Dice dice(~options.seed, index);
  double reward = isSound(answer) ? file(drawn, answer, dice) : 0;
  if (drawn.origin)
    origins.learn(*drawn.origin, answer.outcome.isFinding() || isSound(answer),
                  reward);
}

std::optional<Specimen> Search::asNews(const Draw &drawn,
                                       const Answer &answer) const {
  const Feedback &feedback = answer.feedback;
  if (!options.mechanisms.feedback || !isSound(answer) || !feedback.fired ||
      feedback.text.empty() || !fired.isNews(feedback.events, feedback.corners))
    return std::nullopt;
  return Specimen{feedback.text, drawn.pipeline, answer.ops};
}

} // namespace assay
