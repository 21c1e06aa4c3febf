#ifndef ASSAY_PROPS_TRANSFORMS_OUTCOMES_H
#define ASSAY_PROPS_TRANSFORMS_OUTCOMES_H

#include "props/Support/Testing.h"

namespace assay::test {

inline const std::string toLLVM = "assay-lower-to-llvm";
inline const std::string wrapMemRefs = "assay-dps-wrap{memrefs=true}";

/// What `pipeline` makes of `text`; it must succeed.
inline std::string outputOf(const std::string &text,
                            const std::string &pipeline) {
  Transformed result = transform(text, pipeline);
  INFO(text << result.diagnostics);
  REQUIRE(result.succeeded);
  return result.text;
}

/// `pipeline` leaves `text` as it is, with an error or a remark.
inline void checkLeftAlone(const std::string &text, const std::string &pipeline,
                           const std::string &reason) {
  Transformed result = transform(text, pipeline);
  INFO(text << pipeline);
  CHECK(result.text == reprint(text));
  CHECK_THAT(result.diagnostics, contains(reason));
}

} // namespace assay::test

#endif // ASSAY_PROPS_TRANSFORMS_OUTCOMES_H
