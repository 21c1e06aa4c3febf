#ifndef ASSAY_EXECUTE_MODEL_HOSTCALL_H
#define ASSAY_EXECUTE_MODEL_HOSTCALL_H

#include "assay/Check/Bridge.h"
#include "assay/Execute/Model/Array.h"

namespace assay {

/// Heap memory that is full of `fill`, and has a margin of it on either side.
/// It is never freed, and so is for a process that ends with its run.
char *allocateFilled(uint64_t size, uint8_t fill);

/// The contents of the buffer that an LLVM descriptor of `rank` describes.
Array readDescriptor(const char *descriptor, int64_t rank,
                     const ArrayType &type);

/// Why `bridge` cannot be crossed with arrays, or nothing.
std::string findHostObstacle(const Bridge &bridge);

/// One call of compiled code across a bridge, in this process.
class HostCall {
public:
  /// `expected` are the original's outputs, which size out-parameters.
  HostCall(const Bridge &bridge, const Arrays &inputs, const Arrays *expected,
           uint8_t fill);

  /// What the function's packed interface takes.
  void **slots() { return pointers.data(); }
  /// After the call: the results, and then the buffers among the arguments.
  Arrays readOutputs();

private:
  void pass(const Passage &passage, const Array &array, bool isInitialized);
  void passBuffer(const Passage &passage, const View &buffer);
  char *slotFor(unsigned position);
  Array readReturned(const Passage &passage, llvm::ArrayRef<int64_t> sizes);
  Shape sizesOfResult(size_t position) const;

  const Bridge &bridge;
  const Arrays &inputs;
  const Arrays *expected;
  uint8_t fill;
  Formats formats;
  mlir::Type returned;
  std::vector<void *> pointers;
  /// The buffers that were passed, with the original's indices, by their place.
  std::map<unsigned, View> views;
};

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_HOSTCALL_H
