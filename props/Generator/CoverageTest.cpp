// Every op that has semantics is generated, with each of its attributes and
// each value of its enums. What an op has is asked of MLIR, so a new one fails
// here.

#include "assay/Generator/Kernel.h"
#include "assay/Generator/KernelRules.h"
#include "assay/Registry/Registry.h"
#include "mlir/AsmParser/AsmParser.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/ScopedPrinter.h"

#include <set>

using namespace assay;
using namespace mlir;

namespace {

/// Not the shared one, since what other tests draw depends on the dialects that
/// are loaded.
MLIRContext &context() {
  static MLIRContext own(test::registry().dialects(),
                         MLIRContext::Threading::DISABLED);
  return own;
}

/// Matches `op`, `op attribute` or `op attribute=value`.
struct Exception {
  const char *pattern, *reason;
};

constexpr Exception exceptions[] = {
    {"(gpu|ml_program)\\.[^ ]*|builtin.unrealized_conversion_cast",
     "They are known so that what a lowering gives can be run."},
    {"llvm.intr.dbg\\.(label.*|[^ ]* locationExpr)|llvm\\.[^ ]* "
     "loop_annotation",
     "Debug information and hints, which only LLVM itself reads."},
    {"llvm.intr.experimental.noalias.scope.decl.*|"
     "llvm\\.[^ ]* (access_groups|alias_scopes|noalias_scopes|tbaa|invariant|"
     "invariantGroup|dereferenceable|inalloca|weak|op_bundle_tags|var_callee_"
     "type)",
     "Metadata and forms of which most make a run unsupported."},
    {"llvm\\.(func|mlir.global) [^ ]*|llvm.mlir.global_ctors",
     "Linkage and code generation: a module's symbols frame a kernel, and are "
     "not drawn whole."},
    {"llvm\\.[^ ]* (arg_attrs|res_attrs|memory_effects)|llvm.call "
     "(fastmathFlags|CConv|TailCallKind)",
     "Promises about a call, which have to agree with its callee."},
    {"llvm.(atomicrmw|cmpxchg) [a-z_]*ordering=[01]|llvm.fence ordering=[012]|"
     "llvm.load ordering=[56]|llvm.store ordering=[46]|llvm.cmpxchg "
     "failure_ordering=[56]",
     "The verifier refuses these orderings on these ops."},
};

using Words = std::vector<std::string>;

/// The values that the verifier takes, if they are a few small ones.
Words valuesOfInteger(OperationName op, StringAttr name, Type type) {
  auto takes = [&](int64_t number) {
    NamedAttrList list;
    list.set(name, IntegerAttr::get(type, number));
    return succeeded(op.verifyInherentAttrs(
        list, [&] { return emitError(UnknownLoc::get(name.getContext())); }));
  };
  Words values;
  if (type.isInteger(1))
    return {"0", "1"};
  for (int64_t number = 0; number < 64 && !takes(64); ++number)
    if (takes(number))
      values.push_back(std::to_string(number));
  return values;
}

/// The cases of an attribute such as `#vector.kind<add>`, which its parser
/// lists when it meets another word.
Words valuesOfEnum(StringRef text) {
  std::string message;
  ScopedDiagnosticHandler listen(
      &context(), [&](Diagnostic &said) { message += said.str() + "\n"; });
  parseAttribute((text.split('<').first + "<unknown>").str(), &context());
  SmallVector<StringRef> cases;
  llvm::SplitString(
      StringRef(message).split("one of: ").second.split('\n').first, cases,
      ", []");
  llvm::erase(cases, "none");
  return Words(cases.begin(), cases.end());
}

/// What has been generated, and what is still to be.
class Coverage {
public:
  Coverage() {
    context().loadAllAvailableDialects();
    for (RegisteredOperationName name : context().getRegisteredOperations()) {
      OperationState state(UnknownLoc::get(&context()), name);
      OwningOpRef<Operation *> op = Operation::create(state);
      if (!test::registry().semantics().unclassifiedAttributes(*op))
        continue;
      expect(name.getStringRef().str());
      for (StringRef attribute : name.getAttributeNames())
        expect((name.getStringRef() + " " + attribute).str());
    }
  }

  void see(ModuleOp module) {
    module.walk([&](Operation *op) {
      if (!lacks(op->getName().getStringRef()))
        return;
      gaps.erase(op->getName().getStringRef().str());
      for (StringAttr name : op->getName().getAttributeNames())
        if (Attribute value = op->getAttr(name))
          see(op->getName(), name, value);
    });
  }

  /// Whether anything of `op` is missing.
  bool lacks(StringRef op) const {
    auto next = gaps.lower_bound(op.str());
    return next != gaps.end() && StringRef(*next).split(' ').first == op;
  }

  std::set<std::string> gaps;
  std::set<const Exception *> used;

private:
  void expect(const std::string &what) {
    static const auto patterns =
        llvm::map_to_vector(exceptions, [](const Exception &one) {
          return std::make_shared<llvm::Regex>("^(" + std::string(one.pattern) +
                                               ")($|[ =])");
        });
    for (auto [exception, pattern] : llvm::zip(exceptions, patterns)) {
      if (pattern->match(what)) {
        used.insert(&exception);
        return;
      }
    }
    gaps.insert(what);
  }

  void see(OperationName op, StringAttr name, Attribute value) {
    std::string key = (op.getStringRef() + " " + name.getValue()).str();
    auto integer = dyn_cast<IntegerAttr>(value);
    bool isOfDialect = value.getDialect().getNamespace() != "builtin";
    std::string text = isOfDialect ? llvm::to_string(value) : "";
    if (gaps.erase(key)) {
      ScopedDiagnosticHandler quiet(&context(), [](Diagnostic &) {});
      Words values;
      if (integer)
        values = valuesOfInteger(op, name, integer.getType());
      else if (isOfDialect)
        values = valuesOfEnum(text);
      for (const std::string &one : values)
        expect(key + "=" + one);
    }
    if (integer && integer.getValue().getActiveBits() < 8)
      gaps.erase(key + "=" + std::to_string(integer.getValue().getZExtValue()));
    SmallVector<StringRef> words;
    llvm::SplitString(StringRef(text).split('<').second, words, ", >");
    for (StringRef word : words)
      gaps.erase(key + "=" + word.str());
  }
};

} // namespace

TEST_CASE("every op with semantics is generated, with all that it can have") {
  const Grammar &grammar = test::registry().grammar();
  Coverage coverage;
  Profile profile = Profile::general();
  profile.setByName("fast-math", 70).setByName("poison-flags", 70);
  profile.set({Feature::Tuples, Feature::MhloTuples, Feature::Dma}, 60);
  uint64_t index = 0;
  for (const std::string &name : kernelOpsOf(grammar, profile)) {
    for (unsigned drawn = 0; drawn < 4 || (drawn < 600 && coverage.lacks(name));
         ++drawn) {
      std::vector<uint8_t> bytes = Choices::fromSeed(17, index++);
      Choices choices(bytes);
      coverage.see(
          *generateKernel(grammar, context(), choices, profile, name).module);
    }
  }
  for (unsigned drawn = 0; drawn < 300; ++drawn) {
    std::vector<uint8_t> bytes = Choices::fromSeed(17, index++);
    Choices choices(bytes);
    coverage.see(*generate(grammar, context(), choices, profile).module);
  }
  INFO("never generated:\n" << llvm::join(coverage.gaps, "\n"));
  CHECK(coverage.gaps.empty());
  for (const Exception &exception : exceptions) {
    INFO("this exception is not needed: " << exception.pattern);
    CHECK(coverage.used.contains(&exception));
  }
}
