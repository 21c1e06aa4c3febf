#include "assay/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace assay {

Expected<std::string> readFile(const Twine &path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    return makeError(path + ": cannot be read: " + file.getError().message());
  return (*file)->getBuffer().str();
}

static std::error_code write(StringRef path, StringRef contents) {
  std::error_code error;
  raw_fd_ostream stream(path, error);
  if (error)
    return error;
  stream << contents;
  stream.close();
  error = stream.error();
  stream.clear_error();
  return error;
}

static std::error_code writeThenRename(const std::string &path,
                                       StringRef contents) {
  SmallString<128> folder = sys::path::parent_path(path), temporary;
  if (!folder.empty())
    if (auto error = fs::create_directories(folder))
      return error;
  // Made by hand, because LLVM would take a % in the path for a placeholder.
  temporary =
      path + "." + std::to_string(sys::Process::getProcessId()) + ".tmp";
  std::error_code error = write(temporary, contents);
  if (!error)
    error = fs::rename(temporary, path);
  if (error)
    (void)fs::remove(temporary);
  return error;
}

Error writeFileAtomically(const Twine &path, StringRef contents) {
  // Renaming would replace a link, a pipe or a device with a file.
  SmallString<128> target;
  if (!fs::is_symlink_file(path) || fs::real_path(path, target))
    target = path.str();
  fs::file_status status;
  bool isSpecial = !fs::status(target, status) && fs::is_other(status);
  if (auto error = isSpecial ? write(target, contents)
                             : writeThenRename(std::string(target), contents))
    return makeError(path + ": cannot be written: " + error.message());
  return Error::success();
}

/// Follows links, but enters no folder twice.
static void findBelow(const std::string &folder,
                      std::set<fs::UniqueID> &entered,
                      std::vector<std::string> &files) {
  fs::UniqueID identity;
  std::error_code error = fs::getUniqueID(folder, identity);
  if (!error && !entered.insert(identity).second)
    return;
  std::vector<std::string> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back(entry->path());
  if (error)
    files.push_back(folder);
  llvm::sort(entries);
  for (const std::string &path : entries) {
    StringRef extension = sys::path::extension(path);
    fs::file_status status;
    bool isBarred = fs::status(path, status) == std::errc::permission_denied;
    if (fs::is_directory(status))
      findBelow(path, entered, files);
    else if (extension == ".mlir" || extension == ".mlirbc" || isBarred)
      files.push_back(path);
  }
}

std::vector<std::string> findMlirFiles(ArrayRef<std::string> paths) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    size_t first = files.size();
    std::set<fs::UniqueID> entered;
    if (fs::is_directory(path))
      findBelow(path, entered, files);
    else
      files.push_back(path);
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

std::string shellQuote(StringRef text) {
  if (!text.empty() && all_of(text, [](char c) {
        return isAlnum(c) || StringRef("_-./=:@+,").contains(c);
      }))
    return text.str();
  std::string quoted = "'";
  for (char c : text)
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

} // namespace assay
