#include "Expect.h"
#include "assay/Dialect/TupleDialects.h"
#include "mlir/Parser/Parser.h"

using namespace assay;
using namespace mlir;

namespace released {

static void runDialectProgram() {
  DialectRegistry registry;
  registerTupleDialects(registry);
  MLIRContext own(registry);
  EXPECT(parseSourceString<ModuleOp>(R"(
    %a = "stablehlo.anything"() : () -> tensor<i8>
    %t = stablehlo.tuple %a : tuple<tensor<i8>>
    %b = mhlo.get_tuple_element %t[0] : (tuple<tensor<i8>>) -> tensor<i8>)",
                                     &own));
}

static const Main mainOfDialect(runDialectProgram);

} // namespace released
