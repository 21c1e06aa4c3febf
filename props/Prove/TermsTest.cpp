// Terms against kernels. An op is run on many operands, and the solver must
// find none of them on which the op's term says anything else. So this also
// tests the way from terms to clauses that every proof takes.

#include "assay/Prove/PathTracker.h"
#include "assay/Prove/Solver.h"
#include "assay/Registry/Registry.h"
#include "assay/Terms/FloatTerm.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <random>
#include <set>

using namespace mlir;
using namespace assay;
using namespace assay::test;

namespace {

std::vector<APInt> edgesOf(ScalarType type) {
  unsigned width = type.width;
  std::vector<APInt> edges = {
      APInt(width, 0), APInt(width, 1), APInt::getAllOnes(width),
      APInt::getSignedMinValue(width), APInt::getSignedMaxValue(width)};
  if (!type.semantics) {
    for (uint64_t value :
         std::array<uint64_t, 6>{2, width - 1, width, 2049, 65520, 0x1000001})
      edges.push_back(APInt(64, value).zextOrTrunc(width));
    return edges;
  }
  edges.push_back(APFloat::getLargest(*type.semantics).bitcastToAPInt());
  edges.push_back(
      APFloat::getSmallestNormalized(*type.semantics).bitcastToAPInt());
  for (double value : {0.5, 0.75, 1.0, 1.5, 2.5, 8.0, 9.0, 16.0, 127.5, 128.0,
                       129.0, 256.0, 65520.0, 0x1p23, 0x1p31, 0x1p63, HUGE_VAL})
    for (double sign : {1, -1})
      edges.push_back(Datum::ofFloat(sign * value, type).integer(width));
  return edges;
}

/// All values of a narrow type, and else edges and random operands. Then
/// poison.
std::vector<Datum> valuesOf(ScalarType type, std::mt19937_64 &random) {
  std::vector<Datum> values;
  if (type.width <= 4) {
    for (uint64_t bits = 0; bits < 1U << type.width; ++bits)
      values.push_back({bits});
  } else {
    for (const APInt &edge : edgesOf(type))
      values.push_back(Datum::ofInteger(edge));
    for (unsigned i = 0; i < 8; ++i)
      values.push_back(
          Datum::ofInteger(APInt(128, {random(), random()}).trunc(type.width)));
  }
  values.push_back(Datum::poison());
  return values;
}

/// Every combination of those if they are few, and else each with some others.
std::vector<Data> operandsFor(ArrayRef<Type> types) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat.
  std::mt19937_64 random(1);
  std::vector<std::vector<Datum>> values;
  Shape counts;
  for (Type type : types)
    counts.push_back(
        values.emplace_back(valuesOf(ScalarType::of(type), random)).size());
  bool takesAll = llvm::all_of(
      types, [](Type type) { return ScalarType::of(type).width <= 4; });
  std::vector<Data> all;
  forEachIndex(takesAll ? counts : Shape{*llvm::max_element(counts)},
               [&](ArrayRef<int64_t> at) {
                 Data &operands = all.emplace_back();
                 for (auto [i, some] : llvm::enumerate(values))
                   operands.push_back(
                       some[takesAll ? at[i]
                                     : (i == 0 ? uint64_t(at[0]) : random()) %
                                           some.size()]);
                 return true;
               });
  return all;
}

/// A function of one op, with the terms of its results.
class TermCheck {
public:
  explicit TermCheck(FunctionOpInterface function)
      : function(function), program(registry().semantics()) {
    // 0 and then ones: no op is undefined on these.
    Data operands;
    for (Type type : function.getArgumentTypes()) {
      variables.push_back(
          {graph.variable(ScalarType::of(type).width), graph.variable(1)});
      operands.push_back(
          withTerms(Datum::ofIndex(!operands.empty()), variables.back()));
    }
    Machine machine(program);
    PathTracker tracker(registry().terms(), graph, path);
    REQUIRE(machine.call(function, operands, results));
    REQUIRE(path.obstacle.empty());
  }

  /// The operands on which term and kernel differ, or the empty string.
  std::string findDifference() {
    Term differs = graph.truth(false);
    for (const Data &operands : operandsFor(function.getArgumentTypes()))
      differs = differs | (areGiven(operands) & ~matchesRun(operands));
    Effort effort(1'000'000'000);
    Solver solver(graph, effort);
    if (solver.solve(differs) == Solver::Never)
      return "";
    std::string found = "operands";
    for (const Symbolic &variable : variables)
      if (const APInt *bits = solver.valueOf(variable.bits))
        found += " 0x" + llvm::toString(*bits, 16, false);
    return found;
  }

private:
  Term areGiven(const Data &operands) {
    Term all = graph.truth(true);
    for (auto [variable, operand] : llvm::zip(variables, operands))
      all = all & variable.isPoison.eq(graph.truth(operand.isPoison())) &
            variable.bits.eq(
                graph.constant(operand.integer(variable.bits.width())));
    return all;
  }

  Term matchesRun(const Data &operands) {
    Machine machine(program);
    Data concrete;
    if (!machine.call(function, operands, concrete))
      return ~path.inputs(graph);
    Term all = path.inputs(graph);
    for (auto [wanted, got, type] :
         llvm::zip(concrete, results, function.getResultTypes())) {
      ScalarType scalar = ScalarType::of(type);
      Symbolic terms = *termsOf(got, scalar, graph);
      all = all & terms.isPoison.eq(graph.truth(wanted.isPoison()));
      if (wanted.isPoison() || (wanted.taint & Unstable))
        continue;
      bool isNaN = scalar.semantics && std::isnan(wanted.real(scalar));
      all =
          all &
          (isNaN ? FloatTerm{terms.bits, scalar.semantics}.isNaN()
                 : terms.bits.eq(graph.constant(wanted.integer(scalar.width))));
    }
    return all;
  }

  FunctionOpInterface function;
  Program program;
  TermGraph graph;
  Path path;
  std::vector<Symbolic> variables;
  Data results;
};

/// Ops that differ in one word, which stands for `@`. `T` is a type.
struct Family {
  StringRef words, text, operands, results = "T";
};

std::string replaced(StringRef text, char mark, StringRef by) {
  return llvm::join(llvm::split(text, mark), by);
}

std::string moduleOf(const Family &family, StringRef word, StringRef type) {
  std::vector<std::string> arguments, names;
  for (StringRef operand : llvm::split(family.operands, ' '))
    arguments.push_back("%" + std::string(1, 'a' + arguments.size()) + ": " +
                        operand.str());
  bool hasTwo = family.results.contains(',');
  std::string results = hasTwo ? "%r, %s" : "%r";
  std::string body = results + " = " + replaced(family.text, '@', word);
  return replaced("func.func @f(" + llvm::join(arguments, ", ") + ") -> (" +
                      family.results.str() + ") {\n" + body + "\nreturn " +
                      results + " : " + family.results.str() + "\n}",
                  'T', type);
}

/// Calls `visit` on the function of each op of `families` at each of `types`.
void forEachOp(ArrayRef<Family> families, StringRef types,
               function_ref<void(FunctionOpInterface)> visit) {
  for (const Family &family : families)
    for (StringRef word : llvm::split(family.words, ' '))
      for (StringRef type : llvm::split(types, ' ')) {
        std::string text = moduleOf(family, word, type);
        INFO(text);
        visit(cast<FunctionOpInterface>(parse(text)->getBody()->front()));
      }
}

void checkTerms(ArrayRef<Family> families, StringRef types) {
  forEachOp(families, types, [](FunctionOpInterface function) {
    std::string difference = TermCheck(function).findDifference();
    INFO(difference);
    CHECK(difference.empty());
  });
}

const Family integerOps[] = {
    {"addi subi andi ori xori shli shrsi shrui maxsi minsi maxui minui",
     "arith.@ %a, %b : T", "T T"},
    {"addi subi shli", "arith.@ %a, %b overflow<nsw> : T", "T T"},
    {"addi subi shli", "arith.@ %a, %b overflow<nuw> : T", "T T"},
    {"shrsi shrui", "arith.@ %a, %b exact : T", "T T"},
    {"or", "llvm.@ disjoint %a, %b : T", "T T"},
    {"eq ne slt sle sgt sge ult ule ugt uge", "arith.cmpi @, %a, %b : T", "T T",
     "i1"},
    {"slt uge", "llvm.icmp \"@\" %a, %b : T", "T T", "i1"},
    {"addui_extended", "arith.@ %a, %b : T, i1", "T T", "T, i1"},
    {"select", "arith.@ %a, %b, %c : T", "i1 T T"},
    {"absi ctlz cttz ctpop", "math.@ %a : T", "T"},
    {"abs", "\"llvm.intr.@\"(%a) <{is_int_min_poison = true}> : (T) -> T", "T"},
    {"ctlz cttz", "\"llvm.intr.@\"(%a) <{is_zero_poison = true}> : (T) -> T",
     "T"},
    {"extsi extui", "arith.@ %a : T to i128", "T", "i128"},
    {"zext", "llvm.@ nneg %a : T to i128", "T", "i128"},
    {"none nsw nuw", "arith.trunci %a overflow<@> : T to i2", "T", "i2"},
    {"index_cast index_castui", "arith.@ %a : T to index", "T", "index"}};

/// Their circuits grow as the square of the width.
const Family productOps[] = {
    {"divsi divui remsi remui floordivsi ceildivsi ceildivui",
     "arith.@ %a, %b : T", "T T"},
    {"none nsw nuw", "arith.muli %a, %b overflow<@> : T", "T T"},
    {"divsi divui", "arith.@ %a, %b exact : T", "T T"},
    {"mulsi_extended mului_extended", "arith.@ %a, %b : T", "T T", "T, T"}};

const Family floatOps[] = {
    {"maximumf minimumf maxnumf minnumf", "arith.@ %a, %b : T", "T T"},
    {"nnan ninf", "arith.maxnumf %a, %b fastmath<@> : T", "T T"},
    {"negf", "arith.@ %a : T", "T"},
    {"absf ceil floor trunc round roundeven", "math.@ %a : T", "T"},
    {"copysign", "math.@ %a, %b : T", "T T"},
    {"isnan isinf isfinite isnormal", "math.@ %a : T", "T", "i1"},
    {"144 612", "\"llvm.intr.is.fpclass\"(%a) <{bit = @ : i32}> : (T) -> i1",
     "T", "i1"},
    {"false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
     "arith.cmpf @, %a, %b : T", "T T", "i1"},
    {"nnan",
     "llvm.select %a, %b, %c {fastmathFlags = #llvm.fastmath<@>} : i1, T",
     "i1 T T"},
    {"fptosi fptoui", "arith.@ %a : T to i1", "T", "i1"},
    {"fptosi fptoui", "arith.@ %a : T to i8", "T", "i8"},
    {"fptosi fptoui", "arith.@ %a : T to i64", "T", "i64"},
    {"sitofp uitofp", "arith.@ %a : i1 to T", "i1"},
    {"sitofp uitofp", "arith.@ %a : i4 to T", "i4"},
    {"sitofp uitofp", "arith.@ %a : i32 to T", "i32"},
    {"sitofp uitofp", "arith.@ %a : i64 to T", "i64"}};

const Family roundingOps[] = {
    {"addf subf mulf divf", "arith.@ %a, %b : T", "T T"}};

const Family conversionOps[] = {
    {"extf", "arith.@ %a : T to f64", "T", "f64"},
    {"to_nearest_even downward upward toward_zero to_nearest_away",
     "arith.truncf %a @ : f64 to T", "f64"}};

const Family bitcastOps[] = {{"bitcast", "arith.@ %a : i32 to T", "i32"}};

} // namespace

TEST_CASE("integer terms agree with their kernels") {
  checkTerms(integerOps, "i4 i32 i65");
  checkTerms(productOps, "i1 i4 i13");
}

TEST_CASE("float terms agree with their kernels") {
  checkTerms(floatOps, "f16 bf16 f32 f64");
  checkTerms(roundingOps, "f16 bf16 f32");
  checkTerms(conversionOps, "f16 bf16 f32");
  checkTerms(bitcastOps, "f32");
}

TEST_CASE("every term that says what its kernel computes is tested") {
  const Semantics &semantics = registry().semantics();
  auto termOf = [&](StringRef op) {
    return registry().terms().find(semantics.findKernel(op));
  };
  // These are only known to be functions of their operands.
  std::set<TermKernel> tested = {nullptr, termOf("math.exp"),
                                 termOf("vector.fma")};
  auto note = [&](FunctionOpInterface function) {
    tested.insert(termOf(
        function.getFunctionBody().front().front().getName().getStringRef()));
  };
  for (ArrayRef<Family> families :
       {ArrayRef<Family>(integerOps), ArrayRef<Family>(productOps)})
    forEachOp(families, "i4", note);
  for (ArrayRef<Family> families :
       {ArrayRef<Family>(floatOps), ArrayRef<Family>(roundingOps),
        ArrayRef<Family>(conversionOps), ArrayRef<Family>(bitcastOps)})
    forEachOp(families, "f32", note);
  for (const std::string &op : semantics.names()) {
    INFO(op);
    CHECK(tested.contains(termOf(op)));
  }
}

TEST_CASE("every op that has a role in proofs has semantics") {
  std::vector<std::string> known = registry().semantics().names();
  for (StringRef op : registry().terms().opsWithRoles()) {
    INFO(op.str());
    CHECK(llvm::is_contained(known, op));
  }
}
