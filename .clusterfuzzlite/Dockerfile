FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN curl -fsSL https://apt.llvm.org/llvm-snapshot.gpg.key -o /etc/apt/keyrings/llvm.asc && \
    echo 'deb [signed-by=/etc/apt/keyrings/llvm.asc] https://apt.llvm.org/noble/ llvm-toolchain-noble-22 main' \
      >/etc/apt/sources.list.d/llvm.list && \
    apt-get update && \
    apt-get install -y --no-install-recommends llvm-22-dev llvm-22-tools libmlir-22-dev \
      mlir-22-tools libz3-dev libzstd-dev zlib1g-dev libjs-chart.js librapidcheck-dev catch2 \
      libbenchmark-dev ninja-build
COPY . $SRC/assay
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/assay
