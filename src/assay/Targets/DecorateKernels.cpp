// The decorations that are kernels. A whole program has only the ops that can
// be guarded against undefined behaviour, and a kernel may have any.

#include "assay/Generator/Kernel.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Walk.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Firing.h"

using namespace mlir;

namespace assay::decoration {

namespace {
/// Some kernels to choose from.
class KernelMenu {
public:
  /// A dialect or an op that `around` repeats is drawn more often.
  KernelMenu(Profile profile, std::initializer_list<const char *> around)
      : profile(std::move(profile)) {
    for (const char *name : around) {
      Profile focused = this->profile;
      focused.enabled = {name};
      llvm::append_range(ops, kernelOpsOf(builtIns().grammar(), focused));
    }
  }

  OwningOpRef<ModuleOp> draw(MLIRContext &context, Choices &choices) const {
    std::vector<uint8_t> bytes = Choices::fromSeed(choices.below(1 << 22));
    Choices own(bytes);
    Generated kernel = generateKernel(builtIns().grammar(), context, own,
                                      profile, choices.among(ops));
    if (choices.chance(12))
      mutateFreely(*kernel.module, own);
    return std::move(kernel.module);
  }

private:
  Profile profile;
  std::vector<std::string> ops;
};
} // namespace

/// Moves the symbols of `kernel` to `module`, with `prefix` before their names.
static void moveInto(ModuleOp module, ModuleOp kernel, const Twine &prefix) {
  SymbolTable symbols(kernel);
  for (auto symbol : kernel.getOps<SymbolOpInterface>())
    (void)symbols.rename(symbol, (prefix + symbol.getName()).str());
  Block *body = module.getBody();
  body->getOperations().splice(body->end(), kernel.getBody()->getOperations());
}

static void addKernels(ModuleOp module, Choices &choices,
                       const KernelMenu &menu, unsigned most,
                       function_ref<bool(ModuleOp)> isWanted) {
  for (int64_t number : llvm::seq(choices.between(1, most)))
    if (OwningOpRef<ModuleOp> kernel = menu.draw(*module.getContext(), choices);
        isWanted(*kernel))
      moveInto(module, *kernel, "kernel" + Twine(number) + "_");
}

static Profile withoutTensors() {
  Profile profile = Profile::general();
  profile.set({Feature::Tensors, Feature::Linalg}, 0);
  profile.disabled = {"bufferization", "linalg", "tensor", "tosa"};
  return profile;
}

void addLowerableKernels(ModuleOp module, Choices &choices) {
  static const KernelMenu menu(withoutTensors().set({Feature::MapLayouts}, 0),
                               {"affine", "arith", "cf", "complex", "func",
                                "index", "math", "memref", "memref", "scf",
                                "ub", "vector", "vector", "vector", "vector"});
  // One that is declined keeps the rest of the module from being compared.
  addKernels(module, choices, menu, 12, [&](ModuleOp kernel) {
    return firing::mustBeLowered(kernel) || choices.chance(15);
  });
}

void addTensorKernels(ModuleOp module, Choices &choices) {
  static const KernelMenu menu(
      Profile::general().set({Feature::DynamicShapes}, 100),
      {"tensor", "tensor", "bufferization", "memref", "scf", "linalg.generic",
       "linalg.fill", "arith.addi", "arith.select"});
  addKernels(module, choices, menu, 3, [](ModuleOp) { return true; });
}

void addAccessKernels(ModuleOp module, Choices &choices) {
  static const KernelMenu menu(
      withoutTensors().set({Feature::StridedLayouts}, 100),
      {"affine", "memref", "cf", "func"});
  addKernels(module, choices, menu, 3, [](ModuleOp) { return true; });
}

} // namespace assay::decoration
