// What each of the three passes owes to any input.

#ifndef ASSAY_PROPS_MEMREFUSES_EXPECT_H
#define ASSAY_PROPS_MEMREFUSES_EXPECT_H

#include "props/Support/Testing.h"

namespace assay::test {

/// The pass changes `text` silently, once, into something with these parts.
inline void expectChanged(llvm::StringRef pass, const std::string &text,
                          std::initializer_list<const char *> parts) {
  Transformed result = transform(text, pass);
  INFO(text << result.diagnostics);
  REQUIRE(result.succeeded);
  CHECK(result.diagnostics.empty());
  CHECK(result.text != reprint(text));
  for (const char *part : parts)
    CHECK_THAT(result.text, contains(part));
  CHECK(transform(result.text, pass).text == reprint(result.text));
}

/// The pass leaves `text` alone, and gives this reason.
inline void expectDeclined(llvm::StringRef pass, const std::string &text,
                           const char *reason, bool succeeds = true) {
  Transformed result = transform(text, pass);
  INFO(text);
  CHECK(result.succeeded == succeeds);
  CHECK_THAT(result.diagnostics, contains(reason));
  CHECK(result.text == reprint(text));
}

/// A function around `body`, in which `!t` is `type`.
inline std::string inFunction(const std::string &type,
                              const std::string &body) {
  return "!t = " + type + R"(
    !x = memref<64xi32>
    func.func @f(%x: !x, %n: index, %v: i32, %c: i1) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
    )" + body +
         "\n return\n}";
}

} // namespace assay::test

#endif // ASSAY_PROPS_MEMREFUSES_EXPECT_H
