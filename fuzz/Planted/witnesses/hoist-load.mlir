// FORMAT: 1
// PIPELINE: planted-hoist-load
// KIND: undefined-behavior
// WHY: undefined poison-use
// PASS: planted-hoist-load
// REASON: @main: poison used as a branch condition
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: a defined run
// ACTUAL: poison used as a branch condition
module {
  func.func @main(%arg0: i32) {
    %c2 = arith.constant 2 : index
    %alloc = memref.alloc() : memref<i32>
    %c3 = arith.constant 3 : index
    %0 = scf.for %arg1 = %c2 to %c3 step %c2 iter_args(%arg2 = %arg0) -> (i32) {
      %c1 = arith.constant 1 : index
      scf.for %arg3 = %c1 to %c2 step %c1 {
        memref.store %arg2, %alloc[] : memref<i32>
      }
      %2 = memref.load %alloc[] : memref<i32>
      scf.yield %2 : i32
    }
    %1 = arith.index_cast %0 : i32 to index
    scf.while : () -> () {
      %2 = arith.cmpi ne, %1, %1 : index
      scf.condition(%2)
    } do {
      scf.yield
    }
    return
  }
}
