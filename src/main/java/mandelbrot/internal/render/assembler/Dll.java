package mandelbrot.internal.render.assembler;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * The least that Windows accepts as a library: functions, a table of their names, and how to unwind
 * them. It imports nothing, so Windows loads no other file for it, and it runs at any address. The
 * layout is that of Microsoft's "PE Format".
 */
final class Dll {
  /** Sections start on pages in the file too, so an offset in it is also an address. */
  private static final int PAGE = 0x1000;

  private static final int SIGNATURE = 64, RDATA = PAGE, PDATA = 2 * PAGE, TEXT = 3 * PAGE;

  /** The tables within .rdata. The export directory comes first. */
  private static final int ADDRESSES = RDATA + 64, NAME_ADDRESSES = RDATA + 96;

  private static final int ORDINALS = RDATA + 128, NAMES = RDATA + 256, UNWIND_INFO = PDATA - 256;
  private static final int RUNTIME_FUNCTION_BYTES = 12;
  private static final int READABLE_DATA = 0x40000040, EXECUTABLE_CODE = 0x60000020;

  static final int MAX_BYTES = 8 * PAGE;

  private Dll() {}

  /** A library of at most eight functions, by name. Each starts with a {@link WindowsThunk}. */
  static byte[] of(Map<String, byte[]> functions) {
    ByteBuffer file = ByteBuffer.allocate(MAX_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    byte[] ownName = "code.dll".getBytes(US_ASCII);
    file.put(NAMES, ownName).put(UNWIND_INFO, WindowsThunk.unwindInfo());
    int nameAt = NAMES + ownName.length + 1;
    int codeAt = TEXT;
    int count = 0;
    // Windows finds a name by binary search.
    for (Map.Entry<String, byte[]> function : new TreeMap<>(functions).entrySet()) {
      byte[] name = function.getKey().getBytes(US_ASCII);
      byte[] code = function.getValue();
      file.put(nameAt, name).put(codeAt, code);
      file.putInt(ADDRESSES + 4 * count, codeAt).putInt(NAME_ADDRESSES + 4 * count, nameAt);
      file.putShort(ORDINALS + 2 * count, (short) count);
      file.position(PDATA + RUNTIME_FUNCTION_BYTES * count++);
      file.putInt(codeAt).putInt(codeAt + WindowsThunk.LENGTH).putInt(UNWIND_INFO);
      nameAt += name.length + 1;
      codeAt += (code.length + 63) & -64;
    }
    // The export directory: the library's name, the first ordinal, and the three tables.
    file.position(RDATA + 12).putInt(NAMES).putInt(1).putInt(count).putInt(count);
    file.putInt(ADDRESSES).putInt(NAME_ADDRESSES).putInt(ORDINALS);

    int length = (codeAt + PAGE - 1) & -PAGE;
    headers(file, length);
    // Of the 16 directories, the first has the exports and the fourth the table for unwinding.
    file.putInt(16).putInt(RDATA).putInt(nameAt - RDATA).putLong(0).putLong(0);
    file.putInt(PDATA).putInt(RUNTIME_FUNCTION_BYTES * count).put(new byte[12 * 8]);
    section(file, ".rdata", RDATA, PAGE, READABLE_DATA);
    section(file, ".pdata", PDATA, RUNTIME_FUNCTION_BYTES * count, READABLE_DATA);
    section(file, ".text", TEXT, codeAt - TEXT, EXECUTABLE_CODE);
    return Arrays.copyOf(file.array(), length);
  }

  /** All that comes before the number of directories. */
  private static void headers(ByteBuffer file, int length) {
    file.put(0, "MZ".getBytes(US_ASCII)).putInt(0x3c, SIGNATURE);
    // x86-64, with three sections; no date or symbols; the next header's length.
    file.position(SIGNATURE).put("PE\0\0".getBytes(US_ASCII));
    file.putShort((short) 0x8664).putShort((short) 3).put(new byte[12]).putShort((short) 240);
    file.putShort((short) (/* executable */ 0x2 | /* large addresses */ 0x20 | /* DLL */ 0x2000));
    // 64 bits, and no linker; the lengths of code and data; no entry point; where the code starts.
    file.putInt(0x20b).putInt(length - TEXT).putInt(TEXT - RDATA).putInt(0).putInt(0).putInt(TEXT);
    // The preferred address; the alignments in memory and in the file; for Windows 6.0 or later.
    file.putLong(0x1_8000_0000L).putInt(PAGE).putInt(PAGE).putInt(6).putInt(0).putInt(6).putInt(0);
    // The lengths of the whole and of the headers; no checksum; for a console.
    file.putInt(length).putInt(PAGE).putInt(0).putShort((short) 3);
    file.putShort((short) (/* any address */ 0x20 | 0x40 | /* data is not executable */ 0x100));
    // The usual sizes of stack and heap, which only a program's own file decides.
    file.putLong(1 << 20).putLong(PAGE).putLong(1 << 20).putLong(PAGE).putInt(0);
  }

  private static void section(ByteBuffer file, String name, int start, int length, int kind) {
    file.put(Arrays.copyOf(name.getBytes(US_ASCII), 8)).putInt(length).putInt(start);
    file.putInt((length + PAGE - 1) & -PAGE).putInt(start).put(new byte[12]).putInt(kind);
  }
}
