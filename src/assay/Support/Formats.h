#ifndef ASSAY_SUPPORT_FORMATS_H
#define ASSAY_SUPPORT_FORMATS_H

#include "llvm/ADT/Twine.h"

#include <string>

namespace assay {

/// Why stored data of format `found` is refused by a reader of `latest`.
inline std::string describeLaterFormat(const llvm::Twine &found,
                                       unsigned latest) {
  return ("has format " + found + ", and this Assay reads up to " +
          llvm::Twine(latest) + "; upgrade Assay")
      .str();
}

} // namespace assay

#endif // ASSAY_SUPPORT_FORMATS_H
