package mandelbrot.internal.process;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The two calls of 64-bit Linux that Java has no counterpart for. */
interface Libc extends Library {
  int PR_SET_CHILD_SUBREAPER = 36;
  int WNOHANG = 1;
  int EINTR = 4;

  /** A {@code struct rusage} is two times, each in seconds and microseconds, and 14 counters. */
  int RUSAGE_LONGS = 18;

  int prctl(int option, long value, long unused3, long unused4, long unused5);

  int wait4(int pid, int[] status, int options, long[] rusage) throws LastErrorException;

  /** The library, if this system has all that {@link LinuxChild} needs. */
  static Optional<Libc> load() {
    try {
      if (!Platform.isLinux()
          || !Platform.is64Bit()
          || !Files.isExecutable(Path.of("/bin/sh"))
          || !Files.isReadable(Path.of("/proc/self/stat"))) {
        return Optional.empty();
      }
      Libc libc = Native.load(Platform.C_LIBRARY_NAME, Libc.class);
      // Some sandboxes and emulators refuse the call.
      return libc.prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0) == 0
          ? Optional.of(libc)
          : Optional.empty();
    } catch (LinkageError e) {
      return Optional.empty();
    }
  }
}
