// FORMAT: 1
// The results of extract_strided_metadata that only bound a loop become poison.
// EXPECT: known-fault
// PIPELINE: remove-dead-values
// KIND: wrong-result
// WHY: differs
// PASS: remove-dead-values
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 1
// ACTUAL: poison
module {
  func.func @main() -> index {
    %alloc = memref.alloc() : memref<1x1xindex>
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %alloc : memref<1x1xindex> -> memref<index>, index, index, index, index, index
    %0 = scf.for %arg0 = %offset to %sizes#0 step %sizes#0 iter_args(%arg1 = %sizes#0) -> (index) {
      scf.yield %arg1 : index
    }
    return %0 : index
  }
}
