#include "assay/Campaign/FindingFolder.h"

#include "assay/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace assay {

std::string FindingFolder::placeOf(const Finding &finding) {
  return "findings/" + finding.fileName();
}

Error FindingFolder::store(const Finding &finding) const {
  return writeFileAtomically(root + "/" + placeOf(finding),
                             finding.print(environment));
}

Error FindingFolder::storeDraft(const Finding &failure) {
  if (!sys::fs::exists(root + "/" + placeOf(failure)))
    draft = placeOf(failure);
  return store(failure);
}

void FindingFolder::dropDraft(const Finding &finding) {
  if (draft && *draft != finding.file)
    (void)sys::fs::remove(root + "/" + *draft);
  draft.reset();
}

} // namespace assay
