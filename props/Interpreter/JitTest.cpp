// The JIT as a second opinion on the interpreter.

#include "assay/Execute/Run.h"
#include "assay/Execute/Target.h"
#include "assay/Support/Source.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;
using namespace assay::test;
using namespace mlir;
using Lines = std::vector<std::string>;

static std::optional<Lines> runOn(ModuleOp module, RunOptions::Engine engine) {
  return llvm::expectedToOptional(
      runFunction(module, {"closed", engine}, llvm::nulls()));
}

/// Whether two results are the same, but for the sign of a NaN.
static bool agree(StringRef interpreted, StringRef compiled) {
  auto plain = [](StringRef text) {
    std::string result = text.str();
    for (size_t at = 0; (at = result.find("-nan")) != std::string::npos;)
      result.erase(at, 1);
    return result;
  };
  return plain(interpreted) == plain(compiled);
}

static Lines edgesOf(StringRef type) {
  if (type == "f32")
    return {"0.0",    "-0.0",    "1.5",        "-2.5",
            "3.0e38", "1.0e-40", "0x7F800000", "0x7FC00000"};
  if (type == "f64")
    return {"0.0",
            "-0.0",
            "0.1",
            "-2.5",
            "1.0e308",
            "0xFFF0000000000000",
            "0x7FF8000000000000"};
  unsigned width = 64;
  (void)type.drop_front().getAsInteger(10, width);
  return {"0",
          "1",
          "-1",
          "3",
          "-7",
          llvm::toString(APInt::getSignedMinValue(width), 10, true),
          llvm::toString(APInt::getSignedMaxValue(width), 10, true)};
}

namespace {
enum class Expect { Value, Poison, Undefined };
} // namespace

/// What the definition of an op says of two operands, as they are written.
using Expectation = std::function<Expect(StringRef a, StringRef b)>;

static Expect alwaysValue(StringRef, StringRef) { return Expect::Value; }

static Expectation ofIntegerOp(StringRef op, const std::string &type) {
  unsigned width = std::stoi(type.substr(1));
  return [op = op.str(), width](StringRef a, StringRef b) {
    int64_t lhs = std::stoll(a.str()), rhs = std::stoll(b.str());
    StringRef name = op;
    if (name.starts_with("sh"))
      return rhs < 0 || rhs >= width ? Expect::Poison : Expect::Value;
    bool overflows =
        name.ends_with("si") && lhs == llvm::minIntN(width) && rhs == -1;
    bool divides = name.contains("div") || name.starts_with("rem");
    return divides && (rhs == 0 || overflows) ? Expect::Undefined
                                              : Expect::Value;
  };
}

static Expect ofConversionToI32(StringRef a, StringRef) {
  bool isFinite = !a.starts_with("0x");
  return isFinite && std::abs(std::stod(a.str())) < 0x1p31 ? Expect::Value
                                                           : Expect::Poison;
}

static Expect classify(const std::optional<Lines> &result) {
  if (!result)
    return Expect::Undefined;
  return result->front() == "poison" ? Expect::Poison : Expect::Value;
}

/// `@closed`, whose `body` defines the results `names` by calls of `callee`.
static OwningOpRef<ModuleOp> closedModule(const std::string &callee,
                                          const std::string &body,
                                          const Lines &names,
                                          const std::string &type) {
  std::string types = llvm::join(Lines(names.size(), type), ", ");
  return parse(callee + "func.func @closed() -> (" + types + ") {\n" + body +
               "return " + llvm::join(names, ", ") + " : " + types + "\n}");
}

/// Runs `op`, which uses `%a` and `%b` of `type`, on every pair of edge values.
/// It must be poison or undefined just where `expect` says, and elsewhere give
/// what compiled code does.
static void compareOnEdges(const std::string &op, const std::string &type,
                           const std::string &resultType,
                           const Expectation &expect = alwaysValue) {
  INFO(op);
  std::string callee =
      llvm::formatv("func.func private @op(%a: {0}, %b: {0}) -> {1} {{\n%r = "
                    "{2}\nreturn %r : {1}\n}\n",
                    type, resultType, op);
  std::string body;
  Lines names, operands, expected;
  for (const std::string &a : edgesOf(type))
    for (const std::string &b : edgesOf(type)) {
      std::string name = "%r" + std::to_string(names.size());
      std::string call =
          llvm::formatv("{0}a = arith.constant {1} : {3}\n"
                        "{0}b = arith.constant {2} : {3}\n"
                        "{0} = call @op({0}a, {0}b) : ({3}, {3}) -> {4}\n",
                        name, a, b, type, resultType);
      auto result = runOn(*closedModule(callee, call, {name}, resultType),
                          RunOptions::Interpreter);
      INFO(a << ", " << b);
      CHECK(classify(result) == expect(a, b));
      if (classify(result) != Expect::Value)
        continue;
      body += call;
      names.push_back(name);
      operands.push_back(llvm::join_items(", ", a, b));
      expected.push_back(result->front());
    }
  auto compiled =
      runOn(*closedModule(callee, body, names, resultType), RunOptions::Jit);
  REQUIRE(compiled.has_value());
  for (auto [pair, wanted, got] :
       llvm::zip_equal(operands, expected, *compiled)) {
    INFO(pair << ": " << wanted << " against " << got);
    CHECK(agree(wanted, got));
  }
}

TEST_CASE("integer ops agree with the JIT on edge values") {
  for (std::string type : {"i7", "i64"}) {
    for (std::string op :
         {"addi",  "subi",  "muli",      "divsi",     "divui",
          "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi",
          "andi",  "ori",   "xori",      "shli",      "shrsi",
          "shrui", "maxsi", "maxui",     "minsi",     "minui"})
      compareOnEdges("arith." + op + " %a, %b : " + type, type, type,
                     ofIntegerOp(op, type));
    for (std::string op : {"absi", "ctlz", "cttz", "ctpop"})
      compareOnEdges("math." + op + " %a : " + type, type, type);
    for (std::string op : {"sitofp", "uitofp"})
      compareOnEdges("arith." + op + " %a : " + type + " to f32", type, "f32");
  }
  for (std::string predicate :
       {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    compareOnEdges("arith.cmpi " + predicate + ", %a, %b : i7", "i7", "i1");
}

TEST_CASE("float ops agree with the JIT on edge values") {
  for (std::string type : {"f32", "f64"}) {
    for (std::string op :
         {"arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.remf",
          "arith.maximumf", "arith.minimumf"})
      compareOnEdges(op + " %a, %b : " + type, type, type);
    for (std::string op :
         {"arith.negf", "math.absf", "math.sqrt", "math.floor", "math.ceil",
          "math.round", "math.roundeven", "math.trunc"})
      compareOnEdges(op + " %a : " + type, type, type);
    compareOnEdges("math.fma %a, %b, %a : " + type, type, type);
    compareOnEdges("arith.fptosi %a : " + type + " to i32", type, "i32",
                   ofConversionToI32);
  }
  compareOnEdges("arith.truncf %a : f64 to f32", "f64", "f32");
  for (std::string predicate :
       {"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge",
        "ult", "ule", "une", "uno"})
    compareOnEdges("arith.cmpf " + predicate + ", %a, %b : f32", "f32", "i1");
}

/// Adds `@closed`, which calls `@main` with constants. False if `@main` takes
/// more than scalars.
static bool close(ModuleOp module, int64_t value) {
  auto main = module.lookupSymbol<func::FuncOp>("main");
  if (!llvm::all_of(main.getArgumentTypes(),
                    std::mem_fn(&Type::isIntOrIndexOrFloat)))
    return false;
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  Location loc = module.getLoc();
  auto closed =
      func::FuncOp::create(builder, loc, "closed",
                           builder.getFunctionType({}, main.getResultTypes()));
  builder.setInsertionPointToStart(closed.addEntryBlock());
  SmallVector<Value> arguments;
  for (Type type : main.getArgumentTypes())
    arguments.push_back(arith::ConstantOp::create(
        builder, loc,
        isa<FloatType>(type)
            ? TypedAttr(
                  builder.getFloatAttr(type, static_cast<double>(value++) / 3))
            : builder.getIntegerAttr(
                  type, APInt(64, value++)
                            .sextOrTrunc(type.isIndex()
                                             ? 64
                                             : type.getIntOrFloatBitWidth()))));
  func::ReturnOp::create(
      builder, loc,
      func::CallOp::create(builder, loc, main, arguments).getResults());
  return true;
}

/// Whether upstream's passes crash on `module`, as they do on some reshapes.
/// The JIT would run them in this process.
static bool crashesLowering(ModuleOp module) {
  pid_t child = fork();
  if (child == 0) {
    std::signal(SIGSEGV, [](int) { _exit(1); });
    transform(module, "assay-flatten-tuples," + stockLowering(module));
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status != 0;
}

/// Compares programs of `profile`, and counts those whose text has `wanted`. A
/// generated program is defined and gives no poison, so the interpreter may
/// report neither.
static unsigned compareGenerated(Profile profile, StringRef wanted) {
  using enum Feature;
  // What upstream's lowering lacks or is known to get wrong: see
  // corpus/upstream.
  profile.set({Declarations, Prints, Dma, MapLayouts, StridedLayouts,
               MemorySpaces, NegativeStrides, EmptyShapes},
              0);
  Target target;
  target.profile = profile;
  unsigned count = 0;
  checkProperty("interpreter and JIT agree", [&](uint32_t seed, int8_t input) {
    Case drawn = drawCase(context(), target, Choices::fromSeed(seed));
    if (!close(*drawn.module, input))
      return;
    std::string text = printIR(*drawn.module);
    RC_LOG() << text;
    auto interpreted = runOn(*drawn.module, RunOptions::Interpreter);
    RC_ASSERT(interpreted.has_value());
    if (crashesLowering(*drawn.module))
      return;
    auto compiled = runOn(*drawn.module, RunOptions::Jit);
    if (!compiled)
      return;
    count += StringRef(text).contains(wanted);
    RC_LOG() << llvm::join(*interpreted, " ") << "\n"
             << llvm::join(*compiled, " ");
    RC_ASSERT(llvm::equal(*interpreted, *compiled, agree));
  });
  return count;
}

TEST_CASE("generated programs give the same under the JIT") {
  using enum Feature;
  Profile profile = Profile::general();
  profile.set({Tensors, DynamicShapes}, 0);
  CHECK(compareGenerated(profile, "@main") >= 25);
}

TEST_CASE(
    "generated programs with dynamic shapes give the same under the JIT") {
  using enum Feature;
  Profile profile = Profile::general();
  profile.set({Tensors}, 0);
  profile.set({MemRefs, DynamicShapes}, 100);
  CHECK(compareGenerated(profile, "memref<?") >= 10);
}

TEST_CASE("generated programs with tensors give the same under the JIT") {
  using enum Feature;
  Profile profile = Profile::general();
  profile.set({Tensors, DynamicShapes}, 100);
  // Upstream writes in place to tensors that pass through these.
  profile.set({Branches, Calls, Switches, Affine, Unranked}, 0);
  CHECK(compareGenerated(profile, "tensor<?") >= 10);
}
