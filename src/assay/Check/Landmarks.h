#ifndef ASSAY_CHECK_LANDMARKS_H
#define ASSAY_CHECK_LANDMARKS_H

#include "assay/Check/Facts.h"

#include <vector>

namespace assay {

/// The numbers at which a program's behaviour is likely to change, and so an
/// error of one to show.
struct Landmarks {
  /// Takes the constants that the ops in `root` compare with or switch on.
  Landmarks(mlir::Operation *root, const Facts &facts);

  std::vector<int64_t> integers;
  std::vector<double> floats;
};

} // namespace assay

#endif // ASSAY_CHECK_LANDMARKS_H
