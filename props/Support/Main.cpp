#define CATCH_CONFIG_RUNNER
// Tests make child processes crash on purpose; Catch2 must not report those.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "Catch.h"

// NOLINTNEXTLINE(bugprone-exception-escape): Catch2 catches what tests throw.
int main(int argc, char **argv) { return Catch::Session().run(argc, argv); }
