#include "props/Lowering/Jit.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "props/Support/Catch.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/TargetSelect.h"

#include <cstdlib>

using namespace mlir;

namespace assay::test {

static HeapUse heapUse;
static llvm::DenseSet<void *> liveBlocks;

static void *record(void *block) {
  ++heapUse.allocations;
  liveBlocks.insert(block);
  return block;
}

// The sizes are narrow so that these also serve a 32-bit index.
static void *countedMalloc(uint32_t size) { return record(std::malloc(size)); }

static void *countedAlignedAlloc(uint32_t alignment, uint32_t size) {
  return record(std::aligned_alloc(alignment, size));
}

static void countedFree(void *block) {
  if (liveBlocks.erase(block))
    std::free(block);
  else
    ++heapUse.badFrees;
}

static llvm::orc::SymbolMap getHeapSymbols(llvm::orc::MangleAndInterner name) {
  auto at = [](auto *function) {
    return llvm::orc::ExecutorSymbolDef::fromPtr(
        function, llvm::JITSymbolFlags::Exported);
  };
  return {{name("malloc"), at(countedMalloc)},
          {name("aligned_alloc"), at(countedAlignedAlloc)},
          {name("free"), at(countedFree)}};
}

HeapUse invoke(ModuleOp module, StringRef function,
               MutableArrayRef<void *> arguments) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  ExecutionEngineOptions options;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(module, options);
  if (!engine)
    FAIL(llvm::toString(engine.takeError()));
  (*engine)->registerSymbols(getHeapSymbols);
  heapUse = {};
  liveBlocks.clear();
  if (llvm::Error error = (*engine)->invokePacked(function, arguments))
    FAIL(llvm::toString(std::move(error)));
  heapUse.leaks = liveBlocks.size();
  return heapUse;
}

int64_t runMain(ModuleOp module) {
  int64_t result = 0;
  void *arguments[] = {&result};
  HeapUse heap = invoke(module, "main", arguments);
  CHECK(heap.leaks == 0);
  CHECK(heap.badFrees == 0);
  return result;
}

} // namespace assay::test
