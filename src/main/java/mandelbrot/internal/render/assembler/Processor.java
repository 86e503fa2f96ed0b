package mandelbrot.internal.render.assembler;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import mandelbrot.internal.render.UnavailableException;
import org.jspecify.annotations.Nullable;

/** The kinds of processor that we can write code for. Each x86 kind has all of the one before. */
public enum Processor {
  AVX,
  FMA,
  AVX512,
  NEON;

  /** The property that limits the code to an older instruction set, for comparisons and tests. */
  public static final String PROPERTY = "mandelbrot.instructions";

  static final boolean IS_ARM = "aarch64".equals(System.getProperty("os.arch"));

  private static final String SYSTEM =
      System.getProperty("os.name") + " on " + System.getProperty("os.arch");

  static final boolean IS_WINDOWS = SYSTEM.startsWith("Windows");

  static final String REMEDY = "Use the variant vector or auto-vectorised";

  private static @Nullable Processor current;

  /** This machine's, or the reason why it cannot run our code. */
  public static synchronized Processor current() throws UnavailableException {
    if (current == null) {
      current = choose(detect());
    }
    return current;
  }

  /** The name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** An assembler for one new function. */
  public Assembler assembler() {
    return this == NEON ? new ArmAssembler() : new X86Assembler(this == AVX512, this != AVX);
  }

  private static Processor choose(Processor best) throws UnavailableException {
    String wanted = System.getProperty(PROPERTY, best.label());
    StringJoiner possible = new StringJoiner(", ");
    for (Processor kind : values()) {
      if (kind == best || (best != NEON && kind.compareTo(best) < 0)) {
        if (kind.label().equalsIgnoreCase(wanted)) {
          return kind;
        }
        possible.add(kind.label());
      }
    }
    throw new UnavailableException(
        "-D" + PROPERTY + "=" + wanted + " names nothing that this processor has",
        "Leave it out, or name one of " + possible);
  }

  /** Whether we have code for this system at all. Unlike {@link #current}, it loads none. */
  public static boolean knowsThisSystem() {
    return IS_WINDOWS
        ? SYSTEM.endsWith(" on amd64")
        : List.of("Linux on amd64", "Linux on x86_64", "Linux on aarch64").contains(SYSTEM);
  }

  private static Processor detect() throws UnavailableException {
    if (!knowsThisSystem()) {
      throw new UnavailableException(
          "its code is for Linux on x86-64 or AArch64 and Windows on x86-64, and this is " + SYSTEM,
          REMEDY);
    }
    Assembler address = (IS_ARM ? NEON : AVX).assembler();
    address.returnBufferAddress();
    NativeLibrary library = new NativeLibrary().with(NativeBuffer.class, "address", address);
    if (IS_ARM) {
      library.load();
      return NEON;
    }
    X86Assembler cpuid = new X86Assembler(false, false);
    cpuid.returnCpuid();
    X86Assembler xgetbv = new X86Assembler(false, false);
    xgetbv.returnXgetbv();
    library.with(Processor.class, "cpuid", cpuid).with(Processor.class, "xgetbv", xgetbv).load();
    return askX86();
  }

  /** cpuid tells what the processor has, and xgetbv which of its registers the system preserves. */
  private static Processor askX86() throws UnavailableException {
    long features = cpuid(1);
    if (!hasAll(features, /* xgetbv */ 1 << 27 | /* AVX */ 1 << 28) || !hasAll(xgetbv(), 0b110)) {
      throw new UnavailableException("this processor has no AVX, or it is turned off", REMEDY);
    }
    if (!hasAll(features, /* FMA */ 1 << 12)) {
      return AVX;
    }
    return hasAll(xgetbv(), 0b1110_0000)
            && hasAll(cpuid(7) >> 32, /* F */ 1 << 16 | /* DQ */ 1 << 17)
        ? AVX512
        : FMA;
  }

  private static boolean hasAll(long bits, int wanted) {
    return (bits & wanted) == wanted;
  }

  private static native long cpuid(int leaf);

  private static native int xgetbv();
}
