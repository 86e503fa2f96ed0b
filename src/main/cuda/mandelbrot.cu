// One band of the picture, as PBM rows. After a change, run make-ptx.sh.
//
// A step is six double-precision operations, and every other instruction takes time from those. So
// a block walks down a tile, which spreads the slow divisions over many pixels, and each thread
// iterates several rows together, which lets them share their tests for escape.
//
// The _rn intrinsics keep the compilers from fusing a multiplication with an addition.

constexpr int STEPS = 50;
constexpr int TILE_ROWS = 32;  // The same as in Kernel.java.
constexpr int CHAINS = 4;      // Rows that are iterated together; at most 8.
constexpr unsigned WARP = 0xffffffff;

// Most orbits that escape do so early; later on, a test seldom pays. Never the last step.
__device__ constexpr bool isTested(int step) {
  return step == 4 || step == 5 || step == 7 || step == 9 || step == 12 || step == 16 ||
         step == 21 || step == 28 || step == 37;
}

// Whether every lane has the top bit of the exponent set, as doubles have from 2 upwards, and
// infinity and NaN too. A float keeps that bit in the same place, and is quicker to test.
__device__ bool allReachTwo(int highWord) {
  return __all_sync(WARP, !(fabsf(__int_as_float(highWord)) < 2.0f));
}

// An orbit at exactly 2 is still inside, but is sure to leave with the next step.
__device__ bool allEscape(const double (&zr)[CHAINS], const double (&zi)[CHAINS]) {
  int bits = __double2hiint(zr[0]) | __double2hiint(zi[0]);
  if (!allReachTwo(bits)) {  // Usually one row settles it.
    return false;
  }
  for (int k = 1; k < CHAINS; k++) {
    bits &= __double2hiint(zr[k]) | __double2hiint(zi[k]);
  }
  return allReachTwo(bits);
}

// Iterates a column of pixels in each lane, and returns the ballot of black ones in wantedRow.
__device__ unsigned iterate(double cr, const double *rowCi, int wantedRow) {
  double ci[CHAINS], zr[CHAINS], zi[CHAINS];
  for (int k = 0; k < CHAINS; k++) {
    zr[k] = cr;
    zi[k] = ci[k] = rowCi[k];
  }
#pragma unroll
  for (int step = 2; step <= STEPS; step++) {
    for (int k = 0; k < CHAINS; k++) {
      double product = __dmul_rn(zr[k], zi[k]);
      zr[k] = __dadd_rn(__dsub_rn(__dmul_rn(zr[k], zr[k]), __dmul_rn(zi[k], zi[k])), cr);
      zi[k] = __fma_rn(product, 2.0, ci[k]);  // Doubling is exact, so fusing changes nothing here.
    }
    if (isTested(step) && allEscape(zr, zi)) {
      return 0;
    }
  }
  // An orbit past 2 never returns, so one exact test at the end stands for all of them.
  unsigned black = 0;
  for (int k = 0; k < CHAINS; k++) {
    double square = __dadd_rn(__dmul_rn(zr[k], zr[k]), __dmul_rn(zi[k], zi[k]));
    unsigned ballot = __ballot_sync(WARP, square <= 4.0);
    black = k == wantedRow ? ballot : black;
  }
  return black;
}

extern "C" __global__ void band(unsigned char *out, int size, int firstRow, int rows) {
  int lane = threadIdx.x % 32;
  // Each eight lanes run from right to left, so the bytes of a ballot are PBM bytes as they stand.
  int x = (blockIdx.x * blockDim.x + threadIdx.x) ^ 7;
  int top = blockIdx.y * TILE_ROWS;
  int height = min(TILE_ROWS, rows - top);
  int rowBytes = (size + 7) / 8;

  // Columns past the edge escape at once, and so become the 0 bits that pad a row.
  double cr = x < size ? __dsub_rn(__ddiv_rn(2 * x, size), 1.5) : 4.0;
  __shared__ __align__(16) double ci[TILE_ROWS];
  if (threadIdx.x < TILE_ROWS) {
    ci[threadIdx.x] = __dsub_rn(__ddiv_rn(2 * (firstRow + top + threadIdx.x), size), 1.0);
  }
  __syncthreads();

  // Rows start at any address, so they are stored in bytes: eight lanes share a column of them.
  int ownRow = lane % 8;
  int ownEnd = ownRow < CHAINS && x / 8 < rowBytes ? height - ownRow : 0;
  unsigned char *byte = out + (top + ownRow) * rowBytes + x / 8;
#pragma unroll 1
  for (int row = 0; row < height; row += CHAINS, byte += CHAINS * rowBytes) {
    unsigned black = iterate(cr, ci + row, ownRow);
    if (row < ownEnd) {
      *byte = black >> (lane - ownRow);
    }
  }
}
