#ifndef ASSAY_INTERPRETER_MEMORY_H
#define ASSAY_INTERPRETER_MEMORY_H

#include "assay/Interpreter/Format.h"
#include "mlir/IR/Operation.h"

#include <cstdlib>

namespace assay {

struct Allocation {
  enum Kind : uint8_t {
    Heap,
    Stack,
    Global,
    /// Belongs to the caller or the interpreter: never freed, never a leak.
    Borrowed,
    /// Has no bytes; `origin` is the function.
    Function,
  };
  struct Free {
    void operator()(uint8_t *bytes) const { std::free(bytes); }
  };

  /// `size` bytes, then the shadow of each. Null once released.
  std::unique_ptr<uint8_t[], Free> bytes;
  uint64_t size = 0;
  /// The ops that allocated and released it, where there are any.
  mlir::Operation *origin = nullptr, *releasedBy = nullptr;
  /// Where in its range of addresses the first byte is.
  uint32_t start = 0;
  Kind kind = Heap;
  bool isConstant = false;

  bool isLive() const { return bytes != nullptr; }
};

/// One byte-addressed memory, with a taint for each byte.
///
/// Each allocation has a range of addresses to itself, which is never reused,
/// so an address names its allocation even when it is out of bounds or stale.
/// An allocation is exactly as aligned as was asked, and no more.
class Memory {
public:
  Memory() : allocations(1) {}

  /// The address of `size` uninitialised bytes; 0 if the host has none.
  uint64_t allocate(uint64_t size, uint64_t alignment, Allocation::Kind kind,
                    mlir::Operation *origin);
  void release(Allocation &allocation, mlir::Operation *by);

  /// The allocation in whose range `address` lies, or null.
  Allocation *find(uint64_t address) {
    uint64_t id = (address + halfRange) >> rangeBits;
    return id - 1 < allocations.size() - 1 ? &allocations[id] : nullptr;
  }
  uint64_t addressOf(const Allocation &allocation) const {
    return (static_cast<uint64_t>(&allocation - allocations.data())
            << rangeBits) +
           allocation.start;
  }

  /// These do not check: the bytes must be inside `allocation`.
  Datum read(const Allocation &allocation, uint64_t offset,
             const Format &format) const;
  void write(Allocation &allocation, uint64_t offset, const Format &format,
             const Datum &value);
  static void move(Allocation &to, uint64_t toOffset, const Allocation &from,
                   uint64_t fromOffset, uint64_t size);

  /// The live heap allocations that neither `roots` nor any global or borrowed
  /// buffer reaches, directly or through pointers in memory.
  std::vector<const Allocation *> leaks(llvm::ArrayRef<Datum> roots);

  /// What counts towards the memory limit.
  uint64_t liveBytes() const {
    return live + allocations.size() * sizeof(Allocation);
  }

  static constexpr unsigned rangeBits = 36;
  static constexpr uint64_t halfRange = uint64_t(1) << (rangeBits - 1);

private:
  /// The first stands for null.
  std::vector<Allocation> allocations;
  std::vector<Datum> boxes;
  uint64_t live = 0;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_MEMORY_H
