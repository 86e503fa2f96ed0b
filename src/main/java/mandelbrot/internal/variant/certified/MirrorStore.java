package mandelbrot.internal.variant.certified;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the upper half's bands for their mirror images, as far as a fixed budget goes. */
final class MirrorStore {
  private final Map<Integer, Strip[]> bands = new HashMap<>();
  private long room;

  MirrorStore(long budget) {
    room = budget;
  }

  synchronized void offer(int firstRow, Strip[] strips) {
    long bytes = 0;
    for (Strip strip : strips) {
      bytes += strip.footprint();
    }
    if (bytes <= room) {
      room -= bytes;
      bands.put(firstRow, strips);
    }
  }

  /** Null if the band did not fit, or is not finished yet. */
  synchronized Strip @Nullable [] take(int firstRow) {
    return bands.remove(firstRow);
  }
}
