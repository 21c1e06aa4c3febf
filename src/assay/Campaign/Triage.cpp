#include "assay/Campaign/Triage.h"

#include "assay/Campaign/CasePlan.h"
#include "assay/Campaign/FindingFolder.h"
#include "assay/Registry/Registry.h"

using namespace mlir;

namespace assay {

Triage::Triage(const CampaignOptions &options, const Environment &environment,
               std::vector<Finding> known)
    : environment(environment), sharedPrefix(sharedPrefixOf(options)),
      known(std::move(known)), reducer(environment, reduceOptionsFor(options)),
      quota(options) {}

llvm::Expected<Finding> Triage::examine(const Request &request,
                                        const Outcome &outcome) {
  constexpr uint64_t usesPerContext = 1000;
  if (contextUses++ % usesPerContext == 0)
    context = environment.makeContext();
  auto made = makeCase(request, *context, environment);
  if (!made)
    return made.takeError();
  std::string text = printIR(*made->module);
  Subject subject =
      storeSubject(std::get<CheckTask>(request.task).subject, *made);
  Finding failure{{text, subject, outcome}};
  failure.ops = tellingOps(*made->module, environment.tables->facts());
  if (outcome.pass.empty())
    reducer.isolatePass(failure);
  if (failure.text != text)
    failure.survey(environment);
  failure.firstOps = failure.ops;
  return failure;
}

Causes::Place Triage::placeUnreduced(const Finding &failure, uint64_t index) {
  FailureSignature signature(failure.outcome);
  if (quota.isAmongFirst(signature, index))
    return {};
  if (Causes::Place place = causes.findExplaining(failure, sharedPrefix))
    return place;
  // Known findings spare no failure. Others would be reduced in its stead, and
  // so the campaign that gave those findings would give new ones.
  return quota.admits(signature, index) ? Causes::Place()
                                        : causes.findFirst(failure.outcome);
}

void Triage::reduce(Finding &failure, const Request &request) {
  Failure again = failure;
  bool isRepeatable = reducer.reproduce(again);
  // Where it is not, the campaign's own sighting is the one failure.
  failure.failures = again.failures + !isRepeatable;
  failure.tries = again.tries + !isRepeatable;
  if (isRepeatable)
    reducer.reduce(failure, &request);
  failure.survey(environment);
}

Causes::Place Triage::reduceAndPlace(Finding failure, const Request &request) {
  reduce(failure, request);
  auto same = llvm::find_if(known, [&](const Finding &finding) {
    return finding.hasSameCause(failure);
  });
  Finding first = same == known.end() ? failure : *same;
  if (first.isKnown)
    first.text = withoutHeader(first.text);
  first.firstOps = failure.firstOps;
  first.file = FindingFolder::placeOf(first);
  // A variant with few ops has the cause of almost any, so one that has joined
  // a finding must not bring others in. After the shared prefix a shard cannot
  // tell whether it has, and only one with no ops is taken to.
  Variant variant = variantOf(failure, request.id);
  variant.attracts = !causes.findSameCause(failure, sharedPrefix) &&
                     (request.id < sharedPrefix || !failure.ops.empty());
  return causes.add(std::move(variant), first);
}

} // namespace assay
