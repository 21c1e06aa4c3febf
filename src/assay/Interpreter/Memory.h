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
    /// Has no bytes: its addresses stand for those of another allocation.
    Alias,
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
  /// Also set on a stack allocation that is outside its lifetime.
  bool isConstant = false;
  /// Whether a correct compiler may give it and a copy of it the same bytes.
  /// What follows from a write is then open.
  bool mayBeShared = false;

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
    uint64_t id = numberOf(address);
    return id - 1 < allocations.size() - 1 ? &allocations[id] : nullptr;
  }
  uint64_t addressOf(const Allocation &allocation) const {
    return (static_cast<uint64_t>(&allocation - allocations.data())
            << rangeBits) +
           allocation.start;
  }

  /// Another address for the byte at `address`. What is computed from it stays
  /// recognisable, which promises such as `noalias` need. `Machine` takes
  /// aliases wherever it takes addresses; `find` does not.
  uint64_t makeAlias(uint64_t address);
  /// The address that `pointer` stands for: itself, unless it is an alias.
  uint64_t resolve(uint64_t pointer) const {
    return aliases.empty() ? pointer : rebase(pointer, 0);
  }
  /// `pointer`, as if `alias` and later ones had never been made.
  uint64_t rebase(uint64_t pointer, uint64_t alias) const;
  /// Whether `pointer` was computed from `alias`.
  bool isBasedOn(uint64_t pointer, uint64_t alias) const;
  /// Makes every access through `alias` undefined from now on.
  void revoke(uint64_t alias);
  bool isRevoked(uint64_t pointer) const;
  /// Resolves a pointer that becomes a number, and so loses its history.
  uint64_t expose(uint64_t pointer);
  /// How many aliases have been exposed.
  uint64_t exposures() const { return exposed; }

  /// Allocations are numbered in the order in which they are made.
  static uint64_t numberOf(uint64_t address) {
    return (address + halfRange) >> rangeBits;
  }
  uint64_t nextNumber() const { return allocations.size(); }

  /// Makes all of a live allocation uninitialised again.
  static void clear(Allocation &allocation);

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
  struct Alias {
    /// The number of the allocation, or alias, that it was made from.
    uint64_t parent;
    bool isRevoked = false;
  };

  /// The first stands for null.
  std::vector<Allocation> allocations;
  std::vector<Datum> boxes;
  llvm::DenseMap<uint64_t, Alias> aliases;
  uint64_t live = 0, exposed = 0;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_MEMORY_H
