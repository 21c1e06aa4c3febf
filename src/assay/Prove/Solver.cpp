#include "assay/Prove/Solver.h"

#include "assay/Prove/Translation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace assay {

/// Making a context, and setting up one query, which Z3 does not count.
static constexpr uint64_t costOfContext = 30'000, costOfQuery = 5'000;

/// About how many units it takes to turn `node` into clauses. Z3 counts too few
/// for that, and would run out of memory first.
static uint64_t costOfGates(const TermNode &node, bool isExact) {
  using enum TermOp;
  uint64_t width = node.width;
  if (Translation::isFloatArithmetic(node.op) && isExact)
    return width * width * (node.op == FloatDivide ? 64 : 16);
  if (is_contained(
          {UnsignedDivide, SignedDivide, UnsignedRemainder, SignedRemainder},
          node.op))
    return 16 * width * width;
  return node.op == Multiply ? 8 * width * width : 4 * width;
}

static Z3_context makeContext() {
  // Else the bits of a NaN, which no translation uses, cannot become clauses.
  Z3_global_param_set("rewriter.hi_fp_unspecified", "true");
  Z3_config config = Z3_mk_config();
  Z3_context z3 = Z3_mk_context(config);
  Z3_del_config(config);
  // An error then makes a query undecided, and does not end the process.
  Z3_set_error_handler(z3, nullptr);
  return z3;
}

class Solver::Session {
public:
  explicit Session(Solver &solver)
      : solver(solver), z3(makeContext()), abstract(z3, solver.graph, false),
        exact(z3, solver.graph, true) {}
  Session(const Session &) = delete;
  ~Session() { Z3_del_context(z3); }

  /// Spends at most `limit` units on the condition that ends `parts`.
  Answer solve(ArrayRef<uint32_t> parts, bool isExact, uint64_t limit);

private:
  Z3_solver makeSolver(bool hasFloats, bool makesClauses, uint64_t limit);
  void charge(Z3_solver query);
  bool readModel(Z3_solver query, ArrayRef<uint32_t> parts,
                 const Translation &translation);

  Solver &solver;
  Z3_context z3;
  Translation abstract, exact;
  /// Z3's count of resources, as far as it has been charged.
  uint64_t counted = 0;
};

/// Simplifies words first, which settles reordered sums and products.
Z3_solver Solver::Session::makeSolver(bool hasFloats, bool makesClauses,
                                      uint64_t limit) {
  SmallVector<Z3_tactic> held;
  auto hold = [&](Z3_tactic tactic) {
    Z3_tactic_inc_ref(z3, tactic);
    return held.emplace_back(tactic);
  };
  auto named = [&](const char *name) { return hold(Z3_mk_tactic(z3, name)); };
  Z3_params expanding = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, expanding);
  Z3_params_set_bool(z3, expanding, Z3_mk_string_symbol(z3, "som"), true);
  SmallVector<Z3_tactic> steps = {
      named("simplify"), named("propagate-values"), named("solve-eqs"),
      hold(Z3_tactic_using_params(z3, named("simplify"), expanding))};
  if (makesClauses && hasFloats)
    steps.append({named("fpa2bv"), named("simplify")});
  if (makesClauses)
    steps.append({named("max-bv-sharing"), named("bit-blast"),
                  named("simplify"), named("sat")});
  Z3_tactic all = steps.front();
  for (Z3_tactic step : drop_begin(steps))
    all = hold(Z3_tactic_and_then(z3, all, step));
  Z3_solver query = Z3_mk_solver_from_tactic(z3, all);
  Z3_solver_inc_ref(z3, query);
  Z3_params_dec_ref(z3, expanding);
  for (Z3_tactic tactic : held)
    Z3_tactic_dec_ref(z3, tactic);

  Z3_params limits = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, limits);
  // To Z3, a limit of 0 is none.
  Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "rlimit"),
                     std::clamp<uint64_t>(limit, 1, INT32_MAX));
  Z3_solver_set_params(z3, query, limits);
  Z3_params_dec_ref(z3, limits);
  return query;
}

void Solver::Session::charge(Z3_solver query) {
  Z3_stats statistics = Z3_solver_get_statistics(z3, query);
  Z3_stats_inc_ref(z3, statistics);
  for (unsigned i = 0; i < Z3_stats_size(z3, statistics); ++i)
    if (StringRef(Z3_stats_get_key(z3, statistics, i)) == "rlimit count" &&
        Z3_stats_is_uint(z3, statistics, i)) {
      uint64_t total = Z3_stats_get_uint_value(z3, statistics, i);
      solver.effort.spend(total - std::exchange(counted, total));
    }
  Z3_stats_dec_ref(z3, statistics);
}

bool Solver::Session::readModel(Z3_solver query, ArrayRef<uint32_t> parts,
                                const Translation &translation) {
  Z3_model found = Z3_solver_get_model(z3, query);
  if (!found)
    return false;
  Z3_model_inc_ref(z3, found);
  scope_exit release([&] { Z3_model_dec_ref(z3, found); });
  for (uint32_t id : parts) {
    const TermNode &node = solver.graph[id];
    if (node.op != TermOp::Variable)
      continue;
    Z3_ast value = nullptr;
    if (!Z3_model_eval(z3, found, translation[id], /*model_completion=*/true,
                       &value) ||
        !Z3_is_numeral_ast(z3, value))
      return false;
    solver.model[id] = APInt(node.width, Z3_get_numeral_string(z3, value), 10);
  }
  return true;
}

Solver::Answer Solver::Session::solve(ArrayRef<uint32_t> parts, bool isExact,
                                      uint64_t limit) {
  uint64_t gates = 0;
  for (uint32_t id : parts)
    gates += costOfGates(solver.graph[id], isExact);
  bool makesClauses = gates < limit;
  uint64_t overhead = costOfQuery + parts.size() + (makesClauses ? gates : 0);
  if (overhead >= limit)
    return Unknown;
  solver.effort.spend(overhead);

  Translation &translation = isExact ? exact : abstract;
  Z3_solver query = makeSolver(isExact, makesClauses, limit - overhead);
  scope_exit release([&] { Z3_solver_dec_ref(z3, query); });
  for (Z3_ast fact : translation.translate(parts))
    Z3_solver_assert(z3, query, fact);
  Z3_lbool answer = Z3_solver_check(z3, query);
  charge(query);
  if (answer == Z3_L_FALSE)
    return Never;
  return answer == Z3_L_TRUE && readModel(query, parts, translation) ? Sometimes
                                                                     : Unknown;
}

Solver::Solver(const TermGraph &graph, Effort &effort)
    : graph(graph), effort(effort) {}
Solver::~Solver() = default;

Solver::Answer Solver::solve(Term condition) {
  model.clear();
  if (condition.isNever())
    return Never;
  if (condition.isAlways())
    return Sometimes;
  if (!session) {
    effort.spend(costOfContext);
    session = std::make_unique<Session>(*this);
  }
  std::vector<uint32_t> parts = graph.partsOf(condition);
  bool hasFloats = any_of(parts, [&](uint32_t id) {
    return Translation::isFloatArithmetic(graph[id].op);
  });
  if (hasFloats &&
      session->solve(parts, /*isExact=*/false, effort.left() / 4) == Never)
    return Never;
  return session->solve(parts, hasFloats, effort.left());
}

const APInt *Solver::valueOf(Term variable) const {
  auto found = model.find(variable.id());
  return found == model.end() ? nullptr : &found->second;
}

} // namespace assay
