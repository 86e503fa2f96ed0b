package mandelbrot.internal.render.variant.cuda;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * The calls of cuda.h that the variant makes, all of them present since CUDA 11.
 *
 * <p>Each returns 0 or an error code. Handles and addresses are longs, since CUDA is 64-bit only,
 * and an array of length 1 receives a result.
 */
interface Driver extends Library {
  int CLOCK_KILOHERTZ = 13;
  int MULTIPROCESSORS = 16;
  int CAPABILITY_MAJOR = 75;
  int CAPABILITY_MINOR = 76;
  int SINGLE_TO_DOUBLE_RATIO = 87;

  int STREAM_NON_BLOCKING = 1;

  int cuInit(int flags);

  int cuDriverGetVersion(int[] version);

  int cuGetErrorName(int code, long[] name);

  int cuDeviceGetCount(int[] count);

  int cuDeviceGet(int[] device, int number);

  int cuDeviceGetName(byte[] name, int length, int device);

  int cuDeviceTotalMem(long[] bytes, int device);

  int cuDeviceGetAttribute(int[] value, int attribute, int device);

  int cuDevicePrimaryCtxRetain(long[] context, int device);

  int cuDevicePrimaryCtxRelease(int device);

  int cuCtxSetCurrent(long context);

  int cuModuleLoadData(long[] module, byte[] image);

  int cuModuleGetFunction(long[] function, long module, String name);

  int cuModuleUnload(long module);

  int cuMemAlloc(long[] address, long bytes);

  int cuMemFree(long address);

  int cuMemAllocHost(long[] address, long bytes);

  int cuMemFreeHost(long address);

  int cuStreamCreate(long[] stream, int flags);

  int cuStreamSynchronize(long stream);

  int cuStreamDestroy(long stream);

  int cuMemcpyDtoHAsync(long host, long device, long bytes, long stream);

  int cuLaunchKernel(
      long function,
      int gridX,
      int gridY,
      int gridZ,
      int blockX,
      int blockY,
      int blockZ,
      int sharedBytes,
      long stream,
      Pointer arguments,
      @Nullable Pointer extra);
}
