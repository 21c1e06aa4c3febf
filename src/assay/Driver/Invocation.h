// One run of a command: its command line, and what the commands share.

#ifndef ASSAY_DRIVER_INVOCATION_H
#define ASSAY_DRIVER_INVOCATION_H

#include "assay/Execute/Schedule.h"
#include "assay/Registry/Registry.h"
#include "llvm/Support/CommandLine.h"

namespace assay {

enum ExitStatus { Clean = 0, Found = 1, BadUsage = 2, NothingCompared = 3 };

class Invocation;

struct Command {
  const char *name;
  /// What follows the name in the usage line.
  const char *usage;
  const char *summary;
  /// Lines of the form `assay ...`.
  const char *examples;
  int (*run)(Invocation &);
};

/// A command declares its flags, calls `parse`, and then does its work.
class Invocation {
public:
  Invocation(const Command &command, llvm::ArrayRef<char *> arguments,
             Registry &registry);

  /// Binds `--name` to a variable that holds its default. `Value` is one of
  /// `bool`, `unsigned`, `uint64_t`, `double`, `std::string`, and
  /// `std::vector<std::string>` for a flag that may be repeated.
  template <typename Value>
  void flag(const char *name, const char *valueName, const char *help,
            Value &value);

  /// The flags of a command that reads IR: plugins and limits.
  void readsIR();
  /// Those and the flags of one that checks it, `--pipeline` and `--opt` too.
  void checksIR();
  void runsInParallel();
  /// `--prove` and `--proof-effort`.
  void takesProofs();
  /// `--schedule`. If it is given, `parse` sets `schedule`, and makes `subject`
  /// run that first.
  void takesSchedule();

  /// Parses the command line, loads plugins and validates the pipeline. Gives
  /// the status to exit with if there is nothing more to do.
  std::optional<int> parse(size_t leastPaths, size_t mostPaths = SIZE_MAX);
  bool isGiven(llvm::StringRef name) const;
  /// The words that load the same plugins, from any folder.
  std::vector<std::string> pluginFlags() const;

  /// The schedules to try on each module of a file: several if they are drawn,
  /// and without `--schedule` one that is nothing.
  std::vector<std::optional<Schedule>> schedulesForFiles() const;

  /// Whether `name` is a target; if not, the error lists those there are.
  llvm::Error checkTarget(llvm::StringRef name) const;

  /// Print a message, and give `BadUsage`.
  int fail(const llvm::Twine &message) const;
  int fail(llvm::Error error) const;

  Registry &registry;
  std::vector<std::string> paths;
  Environment environment;
  Subject subject;
  std::optional<Schedule> schedule;
  unsigned jobs = 1;

private:
  void printHelp() const;
  llvm::Error loadPlugins();
  llvm::Error readCheckOptions();
  llvm::Error readScheduleFlag();
  llvm::Error validate();

  const Command &command;
  llvm::ArrayRef<char *> arguments;
  llvm::cl::SubCommand parser;
  std::vector<std::unique_ptr<llvm::cl::Option>> flags;
  std::vector<std::string> passPlugins, dialectPlugins;
  std::string leaks = "auto", floats = "auto", schedulePath;
  bool proves = false;
};

/// From now on Ctrl-C and SIGTERM only make the result return true. A second
/// one ends the process.
std::function<bool()> catchInterrupts();

} // namespace assay

#endif // ASSAY_DRIVER_INVOCATION_H
