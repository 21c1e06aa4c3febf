// Catch2, in whichever major version is installed.

#ifndef ASSAY_PROPS_SUPPORT_CATCH_H
#define ASSAY_PROPS_SUPPORT_CATCH_H

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

namespace assay::test {

/// Matches a string that has `part` in it: `CHECK_THAT(text, contains("x"))`.
inline auto contains(const std::string &part) {
#if CATCH_VERSION_MAJOR >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

} // namespace assay::test

#endif // ASSAY_PROPS_SUPPORT_CATCH_H
