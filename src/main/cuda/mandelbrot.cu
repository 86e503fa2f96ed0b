// One band of the picture, as PBM rows. After a change, run make-ptx.sh.
//
// The double-precision unit is the bottleneck, so it does the six operations of a step and next to
// nothing else. A warp takes 32 columns and walks down them, which spreads the two slow divisions
// over many pixels, and it looks for escape on another unit, in slots that would be idle.
//
// The _rn intrinsics keep the compilers from fusing a multiplication with an addition.

constexpr int STEPS = 50;
constexpr int TILE_ROWS = 16;  // The same as in Kernel.java, and at most 32.
constexpr unsigned WARP = 0xffffffff;

// False only if |value| > 2, infinity and NaN included. Read as a float, the high word of a double
// grows with the double, and that of 2.0 happens to be 2.0f.
__device__ bool mayBeInside(double value) {
  return fabsf(__int_as_float(__double2hiint(value))) <= 2.0f;
}

// A bit for each lane whose pixel is black.
__device__ unsigned blackLanes(double cr, double ci) {
  double zr = cr, zi = ci;
#pragma unroll
  for (int step = 2; step <= STEPS; step++) {
    double product = __dmul_rn(zr, zi);
    zr = __dadd_rn(__dsub_rn(__dmul_rn(zr, zr), __dmul_rn(zi, zi)), cr);
    zi = __fma_rn(product, 2.0, ci);  // Doubling is exact, so fusing changes nothing here.
    // Most orbits that escape do so early; later on, a test seldom pays.
    bool test = step <= 12 || step % 4 == 0;
    if (test && !__any_sync(WARP, mayBeInside(zr) & mayBeInside(zi))) {
      return 0;
    }
  }
  // An orbit past 2 never returns, so one exact test at the end stands for all of them.
  return __ballot_sync(WARP, __dadd_rn(__dmul_rn(zr, zr), __dmul_rn(zi, zi)) <= 4.0);
}

extern "C" __global__ void band(unsigned char *out, int size, int firstRow, int rows) {
  int lane = threadIdx.x % 32;
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int top = blockIdx.y * TILE_ROWS;
  int rowBytes = (size + 7) / 8;

  // Columns past the edge escape at once, and so become the 0 bits that pad a row.
  double cr = x < size ? __dsub_rn(__ddiv_rn(2 * x, size), 1.5) : 4.0;
  // Lane k divides for row k of the tile, on behalf of the whole warp.
  double laneCi = __dsub_rn(__ddiv_rn(2 * (firstRow + top + lane), size), 1.0);

  // Rows start at any address, so lanes 0, 8, 16 and 24 store a byte each.
  bool stores = lane % 8 == 0 && x < size;
  unsigned char *byte = out + top * rowBytes + x / 8;
  int height = min(TILE_ROWS, rows - top);
#pragma unroll 1
  for (int row = 0; row < height; row++, byte += rowBytes) {
    unsigned black = blackLanes(cr, __shfl_sync(WARP, laneCi, row));
    if (stores) {
      *byte = __brev(black >> lane) >> 24;  // The leftmost pixel is the highest bit.
    }
  }
}
