#include "assay/Generator/Grammar.h"
#include "assay/Generator/Writer.h"
#include "assay/Registry/Registry.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace mlir;
using Catch::Matchers::Equals;

namespace {

Grammar copyOfBuiltIn() { return test::registry().grammar(); }

/// The built-in grammar, and an emitter that outweighs all of its own.
Grammar dominatedBy(void (*emit)(gen::Writer &)) {
  Grammar grammar = copyOfBuiltIn();
  grammar.addEmitters({{"test", "dominant", {}, 100'000, emit}});
  return grammar;
}

/// By default, a program with no standard feature.
Generated drawFrom(const Grammar &grammar, const Profile &profile = {}) {
  std::vector<uint8_t> bytes = Choices::fromSeed(4);
  Choices choices(bytes);
  return generate(grammar, test::context(), choices, profile);
}

void offerOpaque(gen::Writer &w, Type type) {
  w.offer(w.make<UnrealizedConversionCastOp>(type, ValueRange()).getResult(0));
}

void emitNothing(gen::Writer &) {}

} // namespace

TEST_CASE("the manual has the table of features") {
  std::string table = describeFeatures(test::registry().grammar());
  INFO("docs/generator.md must have:\n" << table);
  std::string page = test::readProjectFile("docs/generator.md");
  CHECK(StringRef(page).contains("\n" + table + "\n"));
}

TEST_CASE("a grammar takes any number of features") {
  Grammar grammar = copyOfBuiltIn();
  for (unsigned i = 0; i < 200; ++i)
    grammar.addFeature({"extra-" + std::to_string(i), 0});
  grammar.addFeature({"last", 100, "", "extra-150"});

  SECTION("one is dropped without the one that it needs") {
    CHECK(drawFrom(grammar).furtherFeatures.empty());
  }
  SECTION("a profile overrides a row, and names standard features too") {
    Profile profile;
    profile.setByName("extra-150", 1).setByName("floats", 100);
    Generated program = drawFrom(grammar, profile);
    CHECK(program.furtherFeatures ==
          std::vector<std::string>{"extra-150", "last"});
    CHECK(program.features == Features().set(unsigned(Feature::Floats)));
  }
}

TEST_CASE("a context that knows no dialect gets those that the emitters need") {
  MLIRContext bare(MLIRContext::Threading::DISABLED);
  Profile profile;
  profile.percent.fill(70);
  profile.set({Feature::Tuples}, 0);
  for (unsigned index = 0; index < 200; ++index) {
    std::vector<uint8_t> bytes = Choices::fromSeed(5, index);
    Choices choices(bytes);
    Generated program =
        generate(test::registry().grammar(), bare, choices, profile);
    REQUIRE(succeeded(verify(*program.module)));
  }
  CHECK(bare.getLoadedDialect("linalg"));
  CHECK_FALSE(bare.getLoadedDialect("tosa"));
}

TEST_CASE("a type that no handler knows is an error") {
  SECTION("to observe") {
    Grammar grammar = dominatedBy(
        [](gen::Writer &w) { offerOpaque(w, w.builder().getNoneType()); });
    CHECK_THAT(drawFrom(grammar).error,
               Equals("no type handler can observe a value of none"));
  }
  SECTION("to observe inside another") {
    Grammar grammar = dominatedBy([](gen::Writer &w) {
      offerOpaque(w, w.builder().getTupleType(w.builder().getNoneType()));
    });
    CHECK_THAT(drawFrom(grammar).error,
               Equals("no type handler can observe a value of none"));
  }
  SECTION("to make") {
    Grammar grammar =
        dominatedBy([](gen::Writer &w) { w.pick(w.builder().getNoneType()); });
    CHECK_THAT(drawFrom(grammar).error,
               Equals("no type handler can make a value of none"));
  }
}

TEST_CASE("every word of a wide integer is observed") {
  Grammar grammar = dominatedBy(
      [](gen::Writer &w) { offerOpaque(w, w.builder().getIntegerType(160)); });
  unsigned values = 0, words = 0;
  Generated program = drawFrom(grammar);
  program.module->walk([&](Operation *op) {
    values += isa<UnrealizedConversionCastOp>(op);
    words +=
        isa<arith::TruncIOp>(op) && op->getOperand(0).getType().isInteger(160);
  });
  CHECK(values > 0);
  CHECK(words == 3 * values);
}

TEST_CASE("a faulty grammar or profile is reported") {
  Grammar grammar = copyOfBuiltIn();
  Profile profile;
  std::string expected;
  SECTION("a feature twice") {
    grammar.addFeature({"floats", 10});
    expected = "feature 'floats' was added twice";
  }
  SECTION("a feature before the one that it needs") {
    grammar.addFeature({"a", 10, "", "b"});
    expected = "feature 'a' needs unknown feature 'b'";
  }
  SECTION("an emitter twice") {
    grammar.addEmitters({{"scf", "if", {}, 1, emitNothing}});
    expected = "emitter 'if' of dialect 'scf' was added twice";
  }
  SECTION("an emitter of an unknown feature") {
    grammar.addEmitters({{"d", "e", "f", 1, emitNothing}});
    expected = "emitter 'e' of dialect 'd' needs unknown feature 'f'";
  }
  SECTION("an emitter that asks for an unknown feature") {
    grammar = dominatedBy([](gen::Writer &w) { w.has("f"); });
    expected = "an emitter asks for unknown feature 'f'";
  }
  SECTION("a handler that observes nothing") {
    TypeHandler handler = grammar.types().front();
    handler.observe = nullptr;
    grammar.addType(handler);
    expected = "type handler 'scalar' needs all of matches, make and observe";
  }
  SECTION("a profile with an unknown feature") {
    profile.setByName("f", 50);
    expected = "the profile names 'f', which is no further feature";
  }
  SECTION("no dialects") {
    grammar = Grammar();
    expected = "the grammar lacks the built-in dialects";
  }
  CHECK_THAT(drawFrom(grammar, profile).error, Equals(expected));
}
