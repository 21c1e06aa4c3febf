#include "assay/Driver/Commands.h"
#include "assay/Driver/SelectionFlags.h"
#include "assay/Execute/CaseSource.h"
#include "assay/Generator/Kernel.h"
#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

static Expected<Case> drawProgram(Invocation &call, mlir::MLIRContext &context,
                                  const Target &target,
                                  const ChoiceBytes &choices) {
  Case made = drawCase(call.registry, context, target, choices.get());
  if (!made.error.empty())
    return makeError("no program can be generated: " + made.error);
  return made;
}

static Expected<Case> drawKernel(Invocation &call, mlir::MLIRContext &context,
                                 const KernelSource &source) {
  auto names = kernelOpsOf(call.registry.grammar(), source.profile);
  if (names.empty())
    return makeError("--disable leaves no op to draw a kernel around");
  if (!source.op.empty() && !is_contained(names, source.op))
    return makeError("no kernel is drawn around '" + abbreviate(source.op, 80) +
                     "'; `assay features` lists the ops");
  return source.make(context, call.environment);
}

static int printGenerated(Invocation &call) {
  std::string targetName, op;
  ChoiceBytes choices;
  Target target{"", {}, Profile::general()};
  unsigned count = 1;
  call.flag("target", "T", "Use this target's profile", targetName);
  call.flag("kernel", "[=OP]", "A kernel, around this op or any", op);
  call.flag("seed", "N", "Which module (0)", choices.seed);
  call.flag("case", "N", "Which case of that seed's campaign (0)",
            choices.index);
  call.flag("count", "N", "That many cases, with `// -----` between (1)",
            count);
  call.flag("size", "N", "About how many ops, without a target",
            target.profile.size);
  SelectionFlags selection(call);
  if (auto status = call.parse(0, 0))
    return *status;
  if (call.isGiven("target")) {
    if (auto error = call.checkTarget(targetName))
      return call.fail(std::move(error));
    target = *findTarget(call.registry, targetName);
  }
  if (auto error = selection.applyTo(target))
    return call.fail(std::move(error));
  auto context = call.environment.makeContext();
  // So that any tool reads it. A campaign's case is shown as it is.
  if (call.isGiven("target") && !call.isGiven("case"))
    context->allowUnregisteredDialects(false);
  for (unsigned printed = 0; printed < count; ++printed, ++choices.index) {
    auto made = call.isGiven("kernel")
                    ? drawKernel(call, *context, {choices, target.profile, op})
                    : drawProgram(call, *context, target, choices);
    if (!made)
      return call.fail(made.takeError());
    if (printed > 0)
      outs() << "// -----\n";
    if (!made->pipeline.empty())
      outs() << "// PIPELINE: " << made->pipeline << "\n";
    outs() << printIR(*made->module);
  }
  return Clean;
}

const Command genCommand = {"gen", "[--target T | --kernel[=OP]] [--seed N]",
                            "Prints a generated program or kernel.",
                            R"(assay gen --target tuples --seed 7
assay gen --kernel=vector.transfer_read --count 5 --disable scalable-vectors)",
                            printGenerated};

} // namespace assay
