// Linked into each program. A definition in a library would either lose to the
// weak one of ASan's static runtime, or clash with that of the library's user.

/// A stock verifier that is tried on an edit may hand `memcmp` a wild pointer.
/// That must become a crash, from which there is a way back, and not a report.
// NOLINTNEXTLINE(bugprone-reserved-identifier): ASan looks for this name.
extern "C" const char *__asan_default_suppressions() {
  return "interceptor_via_fun:^mlir::verify\n"
         "interceptor_via_fun:assay::mutation::isValidAlone\n";
}
