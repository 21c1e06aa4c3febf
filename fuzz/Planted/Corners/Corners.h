// Rewrites that are right on most of what they match, and wrong in one corner.
// Their names start with `corner-`, and each has a module in `witnesses`.

#ifndef ASSAY_FUZZ_PLANTED_CORNERS_CORNERS_H
#define ASSAY_FUZZ_PLANTED_CORNERS_CORNERS_H

#include "../Fault.h"

namespace assay::planted {

std::vector<Fault> affineCorners();
std::vector<Fault> linalgCorners();
std::vector<Fault> scfCorners();
std::vector<Fault> tensorCorners();
std::vector<Fault> tosaCorners();
std::vector<Fault> vectorCorners();

} // namespace assay::planted

#endif // ASSAY_FUZZ_PLANTED_CORNERS_CORNERS_H
