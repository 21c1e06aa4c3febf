#include "assay/Generator/Emitter.h"
#include "assay/Generator/Writer.h"
#include "released/ProcessRegistry.h"

namespace assay {
namespace {

class WriterSite final : public Site {
public:
  explicit WriterSite(gen::Writer &writer) : w(writer) {}

  mlir::OpBuilder &getBuilder() override { return w.builder(); }
  mlir::Location getLoc() const override { return w.loc(); }
  Choices &getChoices() override { return w.choices(); }
  bool has(Feature feature) const override { return w.has(feature); }
  mlir::Type scalarType() override { return w.types().drawScalar(); }
  mlir::Value pick(mlir::Type type) override { return w.pick(type); }
  void offer(mlir::Value value) override { w.offer(value); }

private:
  gen::Writer &w;
};

} // namespace

void registerEmitter(const Emitter &emitter) {
  Grammar &grammar = processRegistry().grammar();
  auto emitAtSite = [emit = emitter.emit](gen::Writer &w) {
    WriterSite site(w);
    emit(site);
  };
  // Were it favoured, stored choices would give other programs than they did.
  grammar.addEmitters(EmitterInfo{
      .name = "registered-" + std::to_string(grammar.emitters().size()),
      .needs = emitter.needs ? FeatureName(*emitter.needs) : FeatureName(),
      .weight = emitter.weight,
      .emit = emitAtSite,
      .mayBeFavoured = false});
}

Generated generate(mlir::MLIRContext &context, Choices &choices,
                   const Profile &profile) {
  return generate(processRegistry().grammar(), context, choices, profile);
}

} // namespace assay
