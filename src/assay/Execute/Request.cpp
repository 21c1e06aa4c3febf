#include "assay/Execute/Request.h"

#include "assay/Execute/Corners.h"

using namespace mlir;

namespace assay {

/// Gives `source` other choices. False if it has none.
static bool redraw(CaseSource &source) {
  return std::visit(
      [](auto &one) {
        if constexpr (requires { one.choices; }) {
          constexpr uint64_t farAway = 0x9E3779B97F4A7C15;
          one.choices.seed += farAway;
        }
        return requires { one.choices; };
      },
      source);
}

static bool hasAny(ModuleOp module, const Signals &avoided) {
  return !avoided.empty() &&
         llvm::any_of(cornersOf(module), [&](uint64_t corner) {
           return std::ranges::binary_search(avoided, corner);
         });
}

llvm::Expected<Case> makeCase(const Request &request, MLIRContext &context,
                              const Environment &environment) {
  constexpr unsigned mostRedraws = 5;
  auto made = makeCase(request.source, context, environment);
  std::optional<CaseSource> other;
  for (unsigned redrawn = 0;
       made && redrawn < mostRedraws &&
       hasAny(*made->module, request.avoided) &&
       redraw(other ? *other : other.emplace(request.source));
       ++redrawn)
    made = makeCase(*other, context, environment);
  if (made && request.schedule)
    if (auto error = addSchedule(*made->module, *request.schedule, environment))
      return error;
  return made;
}

} // namespace assay
