package mandelbrot.internal.compare.results;

import java.util.List;

/**
 * An entry that gets no time and no rank.
 *
 * @param status "wrong output", "crashed", "timed out" and the like
 * @param diagnosis sentences that say why
 */
public record FailedEntry(Entry entry, String status, List<String> diagnosis) {}
