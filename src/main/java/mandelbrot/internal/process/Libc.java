package mandelbrot.internal.process;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mandelbrot.internal.machine.Jna;

/** The calls of 64-bit Linux that Java has no counterpart for. */
interface Libc extends Library {
  int PR_SET_CHILD_SUBREAPER = 36;
  int WNOHANG = 1;
  int EINTR = 4;

  /** A {@code struct rusage} is two times, each in seconds and microseconds, and 14 counters. */
  int RUSAGE_LONGS = 18;

  int prctl(int option, long value, long unused3, long unused4, long unused5);

  int wait4(int pid, int[] status, int options, long[] rusage) throws LastErrorException;

  @SuppressWarnings("MethodName") // It is the C function's.
  int sched_setaffinity(int pid, long bytes, long[] mask) throws LastErrorException;

  /** The library, or an exception that says which need of {@link LinuxChild} is not met. */
  static Libc load() throws IOException {
    if (!Platform.is64Bit()
        || !Files.isExecutable(Path.of("/bin/sh"))
        || !Files.isReadable(Path.of("/proc/self/stat"))) {
      throw new IOException("that takes a 64-bit Java, /bin/sh and /proc");
    }
    Jna.start();
    try {
      Libc libc = Native.load(Platform.C_LIBRARY_NAME, Libc.class);
      if (libc.prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0) != 0) {
        throw new IOException("this sandbox or emulator does not let Java adopt processes");
      }
      return libc;
    } catch (LinkageError e) {
      throw new IOException("JNA cannot call the C library (" + e.getMessage() + ")", e);
    }
  }
}
