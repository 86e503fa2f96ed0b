package mandelbrot.internal.render.variant.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A driver with two GPUs that is stricter than the real one: misuse fails the test, and queued work
 * happens only when its stream is waited for.
 */
final class FakeDriver implements InvocationHandler {
  private static final int UNKNOWN_ERROR = 999;
  private static final Memory ERROR_NAME = new Memory(32);

  /** Unlike a GPU's number, so that confusing the two shows. */
  private static final int FIRST_DEVICE = 70;

  static {
    ERROR_NAME.setString(0, "CUDA_ERROR_FAKE");
  }

  int version = 12_040;
  long deviceMemory = Long.MAX_VALUE;
  long hostMemory = Long.MAX_VALUE;
  int failingCallNumber = -1;
  boolean losesCopies;
  UnaryOperator<byte[]> corruption = UnaryOperator.identity();
  final Map<String, Integer> errors = new HashMap<>();

  final List<String> calls = new ArrayList<>();
  final Set<Long> held = new HashSet<>();
  final Set<Integer> gpusUsed = new HashSet<>();
  long largestAllocation;
  int mostBusyStreams;

  private final ThreadLocal<Long> current = new ThreadLocal<>();
  private final Map<Long, Memory> memory = new HashMap<>();
  private final Map<Long, List<Runnable>> queues = new HashMap<>();
  private long context;
  private long nextHandle = 1000;

  Driver driver() {
    return (Driver)
        Proxy.newProxyInstance(Driver.class.getClassLoader(), new Class<?>[] {Driver.class}, this);
  }

  DriverSearch search() {
    return new DriverSearch("libfake.so", List.of(), name -> driver());
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] args) {
    String call = method.getName();
    if (call.equals("cuGetErrorName")) {
      ((long[]) args[1])[0] = Pointer.nativeValue(ERROR_NAME);
      return 0;
    }
    calls.add(call);
    int error =
        calls.size() - 1 == failingCallNumber ? UNKNOWN_ERROR : errors.getOrDefault(call, 0);
    // What the program asked to release counts as released, even if the answer is an error.
    boolean releases = call.matches(".*(Release|Unload|Free|FreeHost|Destroy)");
    if (error != 0 && !releases) {
      return error;
    }
    if (call.matches("cu(Module|Mem|Stream|Launch).*")) {
      assertThat(current.get()).as("the context of " + call).isEqualTo(context);
      return Math.max(error, work(call, args));
    }
    manage(call, args);
    return error;
  }

  private void manage(String call, Object[] args) {
    switch (call) {
      case "cuInit" -> assertThat(args[0]).isEqualTo(0);
      case "cuDriverGetVersion" -> ((int[]) args[0])[0] = version;
      case "cuDeviceGetCount" -> ((int[]) args[0])[0] = 2;
      case "cuDeviceGet" -> ((int[]) args[0])[0] = FIRST_DEVICE + (int) args[1];
      case "cuDeviceGetName" -> {
        byte[] name = ((int) args[2] == FIRST_DEVICE ? "Small" : "Large").getBytes(UTF_8);
        System.arraycopy(name, 0, args[0], 0, name.length);
      }
      case "cuDeviceTotalMem" -> ((long[]) args[0])[0] = 1L << 33;
      case "cuDeviceGetAttribute" ->
          ((int[]) args[0])[0] = attribute((int) args[1], (int) args[2] != FIRST_DEVICE);
      case "cuDevicePrimaryCtxRetain" -> {
        context = acquire(args, (int) args[1]);
        gpusUsed.add((int) args[1] - FIRST_DEVICE);
      }
      case "cuDevicePrimaryCtxRelease" -> release((int) args[0]);
      case "cuCtxSetCurrent" -> current.set((Long) args[0]);
      default -> throw new AssertionError(call);
    }
  }

  private static int attribute(int attribute, boolean large) {
    return switch (attribute) {
      case Driver.CLOCK_KILOHERTZ -> 1_404_000;
      case Driver.MULTIPROCESSORS -> large ? 100 : 10;
      case Driver.CAPABILITY_MAJOR -> large ? 9 : 7;
      case Driver.CAPABILITY_MINOR -> large ? 0 : 5;
      case Driver.SINGLE_TO_DOUBLE_RATIO -> large ? 2 : 32;
      default -> throw new AssertionError(attribute);
    };
  }

  private int work(String call, Object[] args) {
    switch (call) {
      case "cuModuleLoadData" -> {
        assertThat(new String((byte[]) args[1], UTF_8)).contains(".entry band(").endsWith("\0");
        acquire(args, nextHandle++);
      }
      case "cuModuleGetFunction" -> assertThat(args[2]).isEqualTo("band");
      case "cuMemAlloc", "cuMemAllocHost" -> {
        long bytes = (long) args[1];
        if (bytes > (call.equals("cuMemAlloc") ? deviceMemory : hostMemory)) {
          return DriverException.OUT_OF_MEMORY;
        }
        largestAllocation = Math.max(largestAllocation, bytes);
        Memory area = new Memory(bytes);
        area.clear();
        memory.put(acquire(args, Pointer.nativeValue(area)), area);
      }
      case "cuStreamCreate" -> queues.put(acquire(args, nextHandle++), new ArrayList<>());
      case "cuStreamSynchronize" -> {
        long busy = queues.values().stream().filter(queue -> !queue.isEmpty()).count();
        mostBusyStreams = Math.max(mostBusyStreams, (int) busy);
        queues.get(args[0]).forEach(Runnable::run);
        queues.get(args[0]).clear();
      }
      case "cuLaunchKernel" -> launch(args);
      case "cuMemcpyDtoHAsync" -> {
        int bytes = (int) (long) args[2];
        Pointer to = at((long) args[0], bytes);
        Pointer from = at((long) args[1], bytes);
        if (!losesCopies) {
          queues.get(args[3]).add(() -> to.write(0, from.getByteArray(0, bytes), 0, bytes));
        }
      }
      default -> release((long) args[0]);
    }
    return 0;
  }

  private void launch(Object[] args) {
    Pointer[] arguments = ((Pointer) args[9]).getPointerArray(0, 4);
    int size = arguments[1].getInt(0);
    int firstRow = arguments[2].getInt(0);
    int rows = arguments[3].getInt(0);
    assertThat((int) args[1] * (int) args[4]).as("columns launched").isGreaterThanOrEqualTo(size);
    byte[] band = corruption.apply(Pictures.expected(size, firstRow, rows));
    Pointer out = at(arguments[0].getLong(0), band.length);
    queues.get(args[8]).add(() -> out.write(0, band, 0, band.length));
  }

  private Pointer at(long address, long bytes) {
    for (Map.Entry<Long, Memory> area : memory.entrySet()) {
      long offset = address - area.getKey();
      if (held.contains(area.getKey()) && offset >= 0 && offset + bytes <= area.getValue().size()) {
        return area.getValue().share(offset, bytes);
      }
    }
    throw new AssertionError("access outside any allocation");
  }

  private long acquire(Object[] args, long handle) {
    held.add(handle);
    ((long[]) args[0])[0] = handle;
    return handle;
  }

  private void release(long handle) {
    assertThat(held.remove(handle)).as("releasing what is held").isTrue();
  }
}
