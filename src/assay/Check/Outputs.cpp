#include "assay/Check/Outputs.h"

#include "assay/Support/Source.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

double Scalar::number() const {
  if (type.semantics)
    return datum->real(type);
  return type.width == 0 ? 0 : datum->integer(type.width).signedRoundToDouble();
}

bool Scalar::hasBitsOf(const Scalar &other) const {
  return datum->integer(type.width) == other.datum->integer(type.width);
}

Outputs::Outputs(const Observation &seen) : seen(seen) {
  for (const Observation::Item &item : seen.items) {
    starts.push_back(scalars.size());
    if (item.type)
      forEachScalar(item.value,
                    [&, type = ScalarType::of(item.type)](const Datum &value) {
                      scalars.push_back({&value, type});
                    });
  }
  starts.push_back(scalars.size());
  for (const Trace::Event &event : seen.trace.events())
    scalars.push_back({&event.number, event.type});
  starts.push_back(scalars.size());
}

bool Outputs::isIn(const Outputs &other, size_t output) const {
  return isTrace(output) ||
         (seen.items[output].type && other.seen.items[output].type);
}

static bool haveSameText(const Trace::Event &one, const Trace::Event &other) {
  return one.text == other.text && one.type == other.type;
}

bool Outputs::hasFormOf(const Outputs &other, size_t output) const {
  if ((*this)[output].size() != other[output].size())
    return false;
  if (isTrace(output))
    return seen.trace.tail() == other.seen.trace.tail() &&
           llvm::equal(seen.trace.events(), other.seen.trace.events(),
                       haveSameText);
  const Datum &ours = seen.items[output].value,
              &theirs = other.seen.items[output].value;
  if (!isShaped(seen.items[output].type))
    return true;
  return ours.object && theirs.object &&
         ours.aggregate().shape == theirs.aggregate().shape;
}

size_t Outputs::firstDifferingEvent(const Outputs &other) const {
  ArrayRef<Trace::Event> ours = seen.trace.events(),
                         theirs = other.seen.trace.events();
  return std::ranges::mismatch(ours, theirs, haveSameText).in1 - ours.begin();
}

std::string Outputs::labelOf(size_t output) const {
  return isTrace(output) ? "the sequence of prints and external calls"
                         : seen.items[output].label;
}

/// A few events from `first` on, as one line.
static std::string showEvents(const Trace &trace, size_t first) {
  constexpr size_t before = 3, shown = 8;
  first -= std::min(first, before);
  std::string text = first > 0 ? "..." : "";
  ArrayRef<Trace::Event> events = trace.events().drop_front(first);
  for (const Trace::Event &event : events.take_front(shown))
    text += event.text + formatScalar(event.number, event.type);
  text += events.size() > shown ? "..." : trace.tail();
  llvm::replace(text, '\n', ';');
  return text.empty() ? "nothing" : abbreviate(text, 400);
}

std::string Outputs::show(Place place) const {
  if (isTrace(place.output))
    return showEvents(seen.trace, place.position);
  constexpr size_t shown = 24;
  const Observation::Item &item = seen.items[place.output];
  std::string text = formatLeaf(item.value, item.type, shown);
  if (place.position < shown)
    return text;
  const Scalar &scalar = (*this)[place];
  return formatScalar(*scalar.datum, scalar.type) + " at element " +
         std::to_string(place.position) + " of " + text;
}

std::string Outputs::indexOf(Place place) const {
  if (isTrace(place.output) || !isa<ShapedType>(seen.items[place.output].type))
    return "";
  const Aggregate &all = seen.items[place.output].value.aggregate();
  // An element may be a vector or a complex number.
  auto element = static_cast<int64_t>(place.position * all.elements.size() /
                                      (*this)[place.output].size());
  Shape index = rowMajorStrides(all.shape);
  for (auto [stride, size] : llvm::zip(index, all.shape))
    stride = element / stride % size;
  return formatIndices(index);
}

} // namespace assay
