package mandelbrot.internal.variant.certified;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps upper bands until their mirror images are painted, within a fixed budget. */
final class MirrorStore {
  private final Map<Integer, Strip[]> bands = new HashMap<>();
  private long room;

  MirrorStore(long budget) {
    room = budget;
  }

  synchronized void offer(int firstRow, Strip[] strips) {
    long bytes = footprint(strips);
    if (bytes <= room) {
      room -= bytes;
      bands.put(firstRow, strips);
    }
  }

  /** Null if the band did not fit, or is not finished yet. */
  synchronized Strip @Nullable [] take(int firstRow) {
    Strip[] strips = bands.remove(firstRow);
    if (strips != null) {
      room += footprint(strips);
    }
    return strips;
  }

  private static long footprint(Strip[] strips) {
    long bytes = 0;
    for (Strip strip : strips) {
      bytes += strip.footprint();
    }
    return bytes;
  }
}
