// FORMAT: 1
// An empty subview is taken of a subview that changes nothing.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: SubViewOpMemRefCastFolder
// PASS: canonicalize
// REASON: SIGSEGV
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: memref<1x1x1x1x1xf32>) -> memref<0x0x0x0x0xf32, strided<[0, 0, 0, 0, 0]>> {
    %subview = memref.subview %arg0[0, 0, 0, 0, 0] [1, 1, 1, 1, 1] [1, 1, 1, 1, 1] : memref<1x1x1x1x1xf32> to memref<1x1x1x1x1xf32, strided<[1, 1, 1, 1, 1]>>
    %subview_0 = memref.subview %subview[0, 0, 0, 0, 0] [0, 0, 0, 0, 0] [0, 0, 0, 0, 0] : memref<1x1x1x1x1xf32, strided<[1, 1, 1, 1, 1]>> to memref<0x0x0x0x0xf32, strided<[0, 0, 0, 0, 0]>>
    return %subview_0 : memref<0x0x0x0x0xf32, strided<[0, 0, 0, 0, 0]>>
  }
}
