#include "ChoiceMutator.h"

#include "assay/Execute/CaseBytes.h"

#include <algorithm>
#include <array>

namespace assay::fuzz {

/// Past its last byte a program only closes its open scopes, so a number of
/// bytes bounds its cost. Nor is a mutation then spent on bytes that nothing
/// reads.
static constexpr size_t freshBytes = 160, mostBytes = 288;
/// About one statement.
static constexpr size_t longestRun = 24;

void ChoiceMutator::appendDrawn(Bytes &bytes, size_t count) {
  std::generate_n(std::back_inserter(bytes), count, [&] { return drawByte(); });
}

size_t ChoiceMutator::drawPosition(const Bytes &bytes) {
  return headBytes + below(bytes.size() - headBytes);
}

size_t ChoiceMutator::drawLength(size_t size, size_t position) {
  return std::min(1 + below(longestRun), size - position);
}

void ChoiceMutator::drawAfresh(Bytes &bytes) {
  bytes.clear();
  // Some code is reached only by programs of a campaign's size.
  constexpr size_t wholeProgram = 2048;
  bool isWhole = below(4) == 0;
  appendDrawn(bytes,
              headBytes + (isWhole ? wholeProgram : 1 + below(freshBytes)));
}

void ChoiceMutator::changeTargetChoices(Bytes &bytes) {
  size_t first = below(2) ? 0 : below(pipelineBytes / 2);
  for (size_t i = first; i < pipelineBytes; ++i)
    bytes[i] = drawByte();
}

/// All of a target's decorations follow from a few bytes, so that no small step
/// leads from one to the next. A short program leaves the time to them.
void ChoiceMutator::decorateAfresh(Bytes &bytes) {
  bytes = {UINT8_MAX};
  appendDrawn(bytes, headBytes + below(longestRun));
}

/// Zero is never chosen, and the highest byte always.
void ChoiceMutator::toggleFeature(Bytes &bytes) {
  bytes[pipelineBytes + below(headBytes - pipelineBytes)] =
      below(2) ? UINT8_MAX : 0;
}

/// To the next option, the simplest, or any.
void ChoiceMutator::changeChoice(Bytes &bytes) {
  if (bytes.size() == headBytes)
    return appendDrawn(bytes, longestRun);
  uint8_t &choice = bytes[drawPosition(bytes)];
  choice = std::array<uint8_t, 4>{uint8_t(choice + 1), 0, drawByte(),
                                  drawByte()}[below(4)];
}

void ChoiceMutator::drawTailAgain(Bytes &bytes) {
  bytes.resize(drawPosition(bytes));
  appendDrawn(bytes, below(freshBytes / 2));
}

void ChoiceMutator::deleteRun(Bytes &bytes) {
  size_t first = drawPosition(bytes);
  auto start = bytes.begin() + first;
  bytes.erase(start, start + drawLength(bytes.size(), first));
}

void ChoiceMutator::repeatRun(Bytes &bytes) {
  size_t first = drawPosition(bytes);
  auto start = bytes.begin() + first;
  Bytes run(start, start + drawLength(bytes.size(), first));
  bytes.insert(start, run.begin(), run.end());
}

static size_t copyInto(std::span<uint8_t> buffer,
                       const std::vector<uint8_t> &bytes) {
  size_t size = std::min(bytes.size(), buffer.size());
  std::copy_n(bytes.begin(), size, buffer.begin());
  return size;
}

size_t ChoiceMutator::mutate(std::span<uint8_t> buffer, size_t size) {
  static constexpr std::array mutations = {
      &ChoiceMutator::drawAfresh,    &ChoiceMutator::changeTargetChoices,
      &ChoiceMutator::toggleFeature, &ChoiceMutator::changeChoice,
      &ChoiceMutator::changeChoice,  &ChoiceMutator::drawTailAgain,
      &ChoiceMutator::drawTailAgain, &ChoiceMutator::deleteRun,
      &ChoiceMutator::repeatRun,     &ChoiceMutator::decorateAfresh,
      &ChoiceMutator::decorateAfresh};
  Bytes bytes(buffer.begin(), buffer.begin() + size);
  // A choice that is missing is zero.
  bytes.resize(std::clamp(size, headBytes, headBytes + mostBytes));
  (this->*mutations[below(mutations.size())])(bytes);
  return copyInto(buffer, bytes);
}

size_t ChoiceMutator::cross(std::span<const uint8_t> first,
                            std::span<const uint8_t> second,
                            std::span<uint8_t> buffer) {
  Bytes bytes(first.begin(), first.end());
  bytes.resize(std::clamp(bytes.size(), headBytes, headBytes + mostBytes));
  bytes.resize(drawPosition(bytes));
  if (second.size() > headBytes)
    bytes.insert(bytes.end(),
                 second.begin() + headBytes + below(second.size() - headBytes),
                 second.end());
  bytes.resize(std::min(bytes.size(), headBytes + mostBytes));
  return copyInto(buffer, bytes);
}

} // namespace assay::fuzz
