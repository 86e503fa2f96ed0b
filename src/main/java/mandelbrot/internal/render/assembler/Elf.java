package mandelbrot.internal.render.assembler;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;

/**
 * The least that Linux's loaders accept as a shared library: functions, and a table of their names.
 * The layout is that of the System V ABI.
 */
final class Elf {
  /** The largest page of any system. The code gets a page apart from the tables. */
  private static final int PAGE = 0x10000;

  private static final int DYNAMIC = 320, HASH = 448, SYMBOLS = 512, NAMES = 768, CODE = 2048;
  private static final int SYMBOL_BYTES = 24;
  private static final int READ = 4, WRITE = 2, EXECUTE = 1;

  private Elf() {}

  /** A library of at most eight functions, by name. */
  static byte[] of(Map<String, byte[]> functions, boolean arm) {
    ByteBuffer file = ByteBuffer.allocate(16384).order(ByteOrder.LITTLE_ENDIAN);
    int nameAt = NAMES + 1;
    int codeAt = CODE;
    int count = 0;
    for (Map.Entry<String, byte[]> function : functions.entrySet()) {
      byte[] name = function.getKey().getBytes(US_ASCII);
      byte[] code = function.getValue();
      file.put(nameAt, name).put(codeAt, code).position(SYMBOLS + SYMBOL_BYTES * ++count);
      // Its name; a global function; defined here; its address and length.
      file.putInt(nameAt - NAMES).putShort((short) 0x12).putShort((short) 1);
      file.putLong(PAGE + codeAt).putLong(code.length);
      // The hash table has one bucket, in whose chain each symbol leads to the one before.
      file.putInt(HASH + 12 + 4 * count, count - 1);
      nameAt += name.length + 1;
      codeAt += (code.length + 63) & -64;
    }
    file.position(HASH).putInt(1).putInt(count + 1).putInt(count);
    // Tags and their values: the three tables, the length of the names, and that of a symbol.
    file.position(DYNAMIC).putLong(4).putLong(HASH);
    file.putLong(5).putLong(NAMES).putLong(6).putLong(SYMBOLS);
    file.putLong(10).putLong(nameAt - NAMES).putLong(11).putLong(SYMBOL_BYTES);

    // 64 bits, little-endian; a shared library; its processor; where its four segments are listed.
    file.position(0).putInt(0x464c457f).putInt(0x010102).putLong(0);
    file.putShort((short) 3).putShort((short) (arm ? 183 : 62)).putInt(1);
    file.putLong(0).putLong(64).putLong(0).putInt(0);
    file.putShort((short) 64)
        .putShort((short) 56)
        .putShort((short) 4)
        .putShort((short) 64)
        .putInt(0);
    // The tables are writable, because glibc before 2.35 writes to the dynamic section.
    segment(file, /* load */ 1, READ | WRITE, 0, 0, CODE);
    segment(file, /* load */ 1, READ | EXECUTE, CODE, PAGE + CODE, codeAt - CODE);
    segment(file, /* dynamic */ 2, READ | WRITE, DYNAMIC, DYNAMIC, 96);
    // Without this, the loader would make every stack executable.
    segment(file, /* stack */ 0x6474e551, READ | WRITE, 0, 0, 0);
    return Arrays.copyOf(file.array(), codeAt);
  }

  private static void segment(
      ByteBuffer file, int type, int rights, int offset, int address, int length) {
    file.putInt(type).putInt(rights).putLong(offset).putLong(address).putLong(address);
    file.putLong(length).putLong(length).putLong(type == 1 ? PAGE : 8);
  }
}
